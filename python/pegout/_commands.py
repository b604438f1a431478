"""pegout's commands, as functions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Union

from pegout._notebook.config import Draft, has_code
from pegout._program import InputError, call
from pegout._result import DIGEST, Result

StrPath = Union[str, "os.PathLike[str]"]
Config = Union[StrPath, Mapping[str, Any]]
Rules = Union[str, Mapping[str, Any]]
Function = Callable[..., Any]
Player = Union[str, Function, Sequence[Union[str, Function, Mapping[str, Any]]]]
Game = Union[str, Function, Mapping[str, Any]]


@dataclass(frozen=True)
class MatchResult:
    """How a match came out. Pairs of figures are the first player's, then the second's.

    If every pair of games was the same, `different_games` is 1 or 2, and there is no interval.
    """

    players: tuple[str, str]
    games: int
    wins: tuple[int, int]
    draws: int
    faults: tuple[int, int]
    win_rate: float
    ci: tuple[float, float] | tuple[None, None]
    different_games: int | None = None


def run(
    config: Config | None = None,
    *,
    out: StrPath | None = None,
    games: int | None = None,
    seed: int | None = None,
    seeds: str | Iterable[int] | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    fresh: bool = False,
    redo: str | Iterable[str] | None = None,
    pdf: bool = False,
    bot_logs: bool = False,
    progress: bool = True,
) -> Result:
    """Plays a config, as `pegout run` does. It is a path, or a dict shaped like the TOML.

    A dict's paths start from the current folder, and it may hold a function or a class in place of
    its name. Games that `out` holds are not played again.
    """
    config, rules = _with_rules(config, rules)
    folder = None if out is None else _path(out)
    flags = _flags(out=folder, games=games, seed=seed, seeds=seeds, rules=rules, threads=threads)
    flags += _flags(fresh=bool(fresh), pdf=bool(pdf), bot_logs=bool(bot_logs))
    flags += [f"--redo={player}" for player in ([redo] if isinstance(redo, str) else redo or [])]
    path, given = _source(config)
    printed = call(["run", *flags, "--json", "--", *filter(None, [path])], given, progress)
    return Result(Path(printed["folder"]))


def load(folder: StrPath) -> Result:
    """Reads a result folder. One from an earlier pegout is first redrawn, with no play."""
    folder = _path(folder)
    if not (Path(folder) / DIGEST).is_file():
        call(["report", "--json", "--", folder], "", False)
    return Result(Path(folder))


def match(
    a: Player,
    b: Player,
    *,
    games: int | None = None,
    seed: int | None = None,
    random_moves: int | None = None,
    config: Config | None = None,
    game: Game | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> MatchResult:
    """Plays one match. A player is a name, a function or a list of tactics, as in "win,highest"."""
    is_own_game = game is not None and not isinstance(game, str)
    if is_own_game or has_code([a, b]):
        if config is not None and not isinstance(config, Mapping):
            raise InputError("beside a function or a game of your own, `config` must be a dict")
        draft = Draft({**(config or {}), **({} if game is None else {"game": game})})
        a, b = draft.player(a), draft.player(b)
        config, game = draft.finish(), None
    config, rules = _with_rules(config, rules)
    path, given = _source(config)
    flags = _flags(games=games, seed=seed, config=path, game=game, rules=rules, threads=threads)
    flags += _flags(random_moves=random_moves)
    printed = call(["match", *flags, "--json", "--", _word(a), _word(b)], given, progress)
    values: list[Any] = [printed.get(field.name) for field in fields(MatchResult)]
    values = [tuple(value) if isinstance(value, list) else value for value in values]
    return MatchResult(*values)


def check(config: Config, *, rules: Rules | None = None) -> dict[str, Any]:
    """Validates a config and tries its bots. It returns the size of the run, and its `seconds`."""
    given_config, rules = _with_rules(config, rules)
    path, given = _source(given_config)
    return call(["check", *_flags(rules=rules), "--json", "--", path or ""], given, False)


def _path(path: StrPath) -> str:
    if not isinstance(path, (str, os.PathLike)) or path == "":
        raise InputError(f"{path!r} is not a path")
    return os.path.expanduser(os.fspath(path))


def _with_rules(config: Config | None, rules: Rules | None) -> tuple[Config | None, Rules | None]:
    """A game of the user's own may have lists and any text as rules, which a flag would garble."""
    if not isinstance(config, Mapping) or not isinstance(rules, Mapping):
        return config, rules
    if isinstance(config.get("game") or "", str):
        return config, rules
    return {**config, "rules": {**(config.get("rules") or {}), **rules}}, None


def _source(config: Config | None) -> tuple[str | None, str]:
    """What to name as the config, and what to give on standard input."""
    if not isinstance(config, Mapping):
        return None if config is None else _path(config), ""
    import tomli_w

    try:
        return "-", tomli_w.dumps(_plain(Draft(config).finish()))
    except TypeError as cause:
        raise InputError(f"the config can't be written as TOML: {cause}") from None


def _plain(value: Any) -> Any:
    """With paths, ranges and NumPy's values as TOML knows them. A key set to None is left out."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items() if each is not None}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    return [_plain(each) for each in value] if isinstance(value, (list, tuple, range)) else value


def _flags(**values: Any) -> list[str]:
    given = {name: it for name, it in values.items() if it is not None and it is not False}
    return [
        "--" + name.replace("_", "-") + ("" if value is True else "=" + _word(value))
        for name, value in given.items()
    ]


def _word(value: Any) -> str:
    """A value as the command line writes it."""
    if isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    value = _plain(value)
    if isinstance(value, Mapping):
        return ",".join(f"{key}={_word(each)}" for key, each in value.items())
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_word, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value)
