"""An ablation with no config."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pegout._commands import Game, Player, Rules, StrPath, _flags, _path, run
from pegout._notebook.config import USUAL_OPPONENTS, name_of, unwrapped
from pegout._program import InputError, call
from pegout._result import Result

LANGUAGES = {".py": "python", ".hs": "haskell", ".lhs": "haskell"}


def ablate(
    player: Player | StrPath,
    *,
    game: Game | None = None,
    against: Player | Sequence[Player] | None = None,
    games: int | None = None,
    seed: int | None = None,
    seeds: str | Iterable[int] | None = None,
    rules: Rules | None = None,
    out: StrPath | None = None,
    pdf: bool = False,
    function: str | None = None,
    name: str | None = None,
    params: Mapping[str, Any] | None = None,
    methods: str | Sequence[str] | None = None,
    measure: str | None = None,
    random_moves: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Shows what each part of a player is worth, by leaving out each in turn.

    The player is a list of tactics, a function with branches, a file or a name. `against` lists its
    opponents. Each is a name, a list of tactics, or a function that is its only tactic.
    """
    opponents = [against] if isinstance(against, str) or callable(against) else against
    file = Path(_path(player)) if isinstance(player, (str, os.PathLike)) else Path()
    language = LANGUAGES.get(file.suffix.lower())
    if function is not None and not language:
        raise InputError("`function` names a player in a .py or .hs file")
    needs_config = any(
        it is not None for it in (game, name, params, methods, measure, random_moves)
    )
    if language and not needs_config and all(isinstance(it, str) for it in opponents or []):
        # The command can choose among a file's players, and leaves a study.toml.
        flags = _flags(function=function, games=games, seed=seed, seeds=seeds, rules=rules)
        flags += _flags(out=None if out is None else _path(out), pdf=bool(pdf), threads=threads)
        flags += [f"--against={it}" for it in opponents or []]
        return Result(
            Path(call(["ablate", *flags, "--json", "--", str(file)], "", progress)["folder"])
        )

    table: dict[str, Any] | None
    if language:
        table, usual = {language: file, "function": function}, function or file.stem
    elif callable(player):
        _check_has_source(player)
        table, usual = {"function": player}, name_of(player)
    elif isinstance(player, (list, tuple)):
        table, usual = {"tactics": player}, "mine"
    elif not isinstance(player, (str, os.PathLike)):
        raise InputError(
            f"a player is a list of tactics, a function, a file or a name, not {player!r}"
        )
    elif name is None and params is None:
        table, usual = None, str(player)
    else:
        raise InputError(f"{player} is named already; to set `name` or `params`, give a list")
    name = name or (f"my-{usual}" if table and usual in USUAL_OPPONENTS else usual)
    methods = [methods] if isinstance(methods, str) else methods
    study = {"player": name, "against": opponents or None, "methods": methods, "measure": measure}
    config = {
        "title": f"What is each part of {name} worth?",
        "game": game,
        "random_moves": random_moves,
        "players": table and {name: {**table, "params": params}},
        "ablation": [study],
    }
    if out is None:
        out = Path("results", "".join(it if it.isalnum() or it == "_" else "-" for it in name))
    return run(
        config,
        out=out,
        games=games,
        seed=seed,
        seeds=seeds,
        rules=rules,
        threads=threads,
        pdf=pdf,
        progress=progress,
    )


def _check_has_source(function: Any) -> None:
    from pegout._notebook import branches

    if not branches.own_file(function) and not branches.source(unwrapped(function), set())[1]:
        raise InputError(
            f"the branches of {name_of(function)} can't be found. It must be a `def` in a notebook "
            "or a file, with no wrapper or `nonlocal`; or give a list of tactics"
        )
