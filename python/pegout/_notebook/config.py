"""Finds the functions and classes in a dict config, and puts names and files in their place."""

from __future__ import annotations

import functools
import itertools
import keyword
import re
import sys
from collections.abc import Container, Mapping
from typing import Any

from pegout._program import InputError, output

STUDIES = ("tournament", "ablation", "sweep", "compare", "optimise", "review", "tune")
ONE_PLAYER = ("player", "baseline", "a", "b", "anchor")
MANY_PLAYERS = ("players", "against", "variants")
# A player of ours under one of these names would hide the usual opponent.
USUAL_OPPONENTS = ("greedy", "random")


def has_code(value: Any) -> bool:
    """Whether there is a function or a class anywhere in it."""
    if isinstance(value, Mapping):
        return any(map(has_code, value.values()))
    return any(map(has_code, value)) if isinstance(value, (list, tuple)) else callable(value)


class Draft:
    """A config that may hold functions and classes. The caller's dict is never changed."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self._config = dict(config)
        self._players: dict[str, Any] = {}
        # Each table that needs a file, with what that file must define.
        self._needs: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self._made: list[tuple[Any, str]] = []
        self._read_game()
        players = config.get("players") or {}
        if not isinstance(players, Mapping):
            raise InputError("`players` must be a dict, from each player's name to what it is")
        for name, player in players.items():
            self._players[name] = self._table(name, player) if has_code(player) else player
            self._made.append((player, name))

    def player(self, given: Any, *, is_tactic: bool = False) -> Any:
        """The name of a player that is given as a function or a list. Anything else is as it was."""
        if not callable(given) and not isinstance(given, (list, tuple)):
            return given
        known = (name for player, name in self._made if _is_same(player, given))
        name = next(known, None)
        if name is None:
            parts = [given] if callable(given) else given
            words = ",".join(map(_label, parts)) or "no tactics"
            name = _unused(words[:190], [*self._players, *USUAL_OPPONENTS], "-")
            self._players[name] = self._table(name, parts if is_tactic else given)
            self._made.append((given, name))
        return name

    def finish(self) -> dict[str, Any]:
        """Writes the files, and gives a config that TOML can hold."""
        config = self._config
        for key in STUDIES:
            if key in config:
                config[key] = self._study(config[key])
        if self._players:
            config["players"] = self._players
        if self._needs:
            self._write()
        return config

    def _read_game(self) -> None:
        game = self._config.get("game")
        if hasattr(game, "moves") and not isinstance(game, type):
            raise InputError(
                f"give the class {type(game).__name__} as the game, and not one of its games"
            )
        if callable(game):
            game = {"class" if isinstance(unwrapped(game), type) else "match": game}
        if isinstance(game, Mapping):
            table = self._config["game"] = dict(game)
            for key in filter(lambda key: callable(table.get(key)), ("class", "match")):
                name = name_of(table[key])
                self._need(table, {name: table[key]}, "the game")
                table.update({key: name, "name": table.get("name") or name})

    def _table(self, name: str, given: Any) -> dict[str, Any]:
        if callable(given):
            given = {"function": given}
        table = dict(given) if isinstance(given, Mapping) else {"tactics": given}
        things: dict[str, Any] = {}

        def named(thing: Any) -> str:
            known = (name for name, it in things.items() if it == thing)
            name = next(known, None) or _unused(name_of(thing), things, "_")
            things[name] = thing
            return name

        def tactic(entry: Any) -> Any:
            if isinstance(entry, Mapping) and callable(entry.get("use")):
                return {**entry, "use": named(entry["use"])}
            if not callable(entry):
                raise InputError(f"{name} has functions as tactics, so {entry!r} must be one too")
            return named(entry)

        if callable(table.get("function")):
            table["function"] = named(table["function"])
        if has_code(table.get("tactics")):
            tactics = table["tactics"]
            table["tactics"] = list(map(tactic, [tactics] if callable(tactics) else tactics))
        if things:
            self._need(table, things, name)
        return table

    def _need(self, table: dict[str, Any], things: dict[str, Any], owner: str) -> None:
        if table.get("python") is not None:
            raise InputError(f"{owner} is given as the thing itself, so it takes no `python` file")
        self._needs.append((table, things))

    def _study(self, study: Any) -> Any:
        if isinstance(study, (list, tuple)):
            return list(map(self._study, study))
        if not isinstance(study, Mapping):
            return study
        table = dict(study)
        # Players come first, since the other keys may name their tactics.
        for key, value in study.items():
            if key in ONE_PLAYER and has_code(value):
                table[key] = self.player(value)
            elif key in MANY_PLAYERS and (callable(value) or isinstance(value, (list, tuple))):
                each = [value] if callable(value) else value
                table[key] = [self.player(it, is_tactic=key == "against") for it in each]
        for key in ("base", "pool"):
            if isinstance(table.get(key), (list, tuple)):
                table[key] = [self._tactic_of(table.get("player"), it) for it in table[key]]
        return table

    def _tactic_of(self, player: Any, tactic: Any) -> Any:
        if not callable(tactic):
            return tactic
        own = (things for table, things in self._needs if table is self._players.get(player))
        for name, thing in next(own, {}).items():
            if thing == tactic:
                return name
        raise InputError(f"{name_of(tactic)} must be one of the tactics of the study's `player`")

    def _write(self) -> None:
        # cloudpickle is slow to import, and most calls never need it.
        from pegout._notebook.files import write

        game = self._config.get("game")
        written = write([(things, "function" in table) for table, things in self._needs])
        features = [] if isinstance(game, dict) else _features(game)
        for (table, _), file in zip(self._needs, written):
            table["python"] = str(file.path)
            process = game if isinstance(game, dict) else table
            process["interpreter"] = process.get("interpreter") or sys.executable
            if file.dir and (process is table or "python" not in process):
                process["dir"] = process.get("dir") or str(file.dir)
            if features:
                table.setdefault("features", [it for it in features if it in file.strings] or None)


def name_of(thing: Any) -> str:
    """What its user would call it, as a name that Python allows."""
    name = getattr(thing, "__name__", "")
    if not name.isidentifier():
        homes = [getattr(unwrapped(thing), "__globals__", {}), vars(sys.modules["__main__"])]
        variables = (key for home in homes for key, it in home.items() if it is thing)
        name = next((it for it in variables if not it.startswith("_")), "")
    if not name and isinstance(thing, functools.partial):
        values = [*thing.args, *thing.keywords.values()]
        plain = [str(it)[:20] for it in values if isinstance(it, (str, int, float))]
        name = "_".join([name_of(thing.func), *plain])
    name = name or ("tactic" if hasattr(thing, "__code__") else type(thing).__name__)
    name = re.sub(r"\W", "_", name)
    return name if name.isidentifier() and not keyword.iskeyword(name) else "tactic"


def unwrapped(thing: Any) -> Any:
    return unwrapped(thing.func) if isinstance(thing, functools.partial) else thing


def _label(tactic: Any) -> str:
    if isinstance(tactic, Mapping):
        return _label(tactic.get("name") or tactic.get("use"))
    return name_of(tactic) if callable(tactic) else str(tactic)


def _is_same(one: Any, other: Any) -> bool:
    if isinstance(one, (list, tuple)) and isinstance(other, (list, tuple)):
        return list(one) == list(other)
    return bool(one == other)


def _unused(name: str, taken: Container[str], joint: str) -> str:
    names = itertools.chain([name], (f"{name}{joint}{it}" for it in itertools.count(2)))
    return next(it for it in names if it not in taken)


def _features(game: Any) -> list[str]:
    listed = output(["features", *([f"--game={game}"] if game else [])], "", False)
    return re.findall(r"(?m)^ *(\w+)  ", listed)
