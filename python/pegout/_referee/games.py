"""Finds the user's game, starts it, and holds what it says to the interface."""

from __future__ import annotations

import importlib
import json
import math
import reprlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .errors import Mistake
from .loading import Files, find

METHODS = {
    "moves": "which gives the moves that may be made, and none once the game is over",
    "play": "which makes a move",
    "scores": "which gives a number for each seat at the end",
}


class GameClass:
    def __init__(self, spec: dict[str, Any], files: Files) -> None:
        self.is_adapter = "python" not in spec
        if self.is_adapter:
            library = "openspiel" if "openspiel" in spec else "pettingzoo"
            adapter = importlib.import_module(f".{library}", __package__)
            try:
                self.make = adapter.game_class(spec[library])
            except (ImportError, ValueError) as error:
                raise Mistake(str(error)) from None
            self.name: str = self.make._name
        else:
            module = files.module(spec["python"])
            self.name = spec.get("class") or _only_game(vars(module), Path(spec["python"]).name)
            self.make = find(module, self.name, "class")

    def start(self, seed: int, rules: dict[str, Any]) -> Any:
        try:
            # A game may use up a list that it is given.
            game = self.make(seed, **json.loads(json.dumps(rules))) if rules else self.make(seed)
        except (ImportError, ValueError) as error:
            if self.is_adapter:
                raise Mistake(str(error)) from None
            raise
        except TypeError:
            from .explaining import wrong_arguments

            why = wrong_arguments(self.make, self.name, rules)
            if why:
                raise Mistake(why) from None
            raise
        for method, purpose in METHODS.items():
            if not callable(getattr(game, method, None)):
                raise Mistake(f"{self.name} needs a method `{method}`, {purpose}")
        return game

    def seating(self, game: Any) -> dict[str, Any]:
        """The `seats` and `teams` that a game says it has, or None for each."""
        seats, teams = getattr(game, "seats", None), getattr(game, "teams", None)
        if seats is not None and not (hasattr(seats, "__index__") and seats > 0):
            raise Mistake(f"{self.name}'s `seats` must be how many play, but is {brief(seats)}")
        try:
            teams = None if teams is None else [[it.__index__() for it in team] for team in teams]
        except (AttributeError, TypeError):
            raise Mistake(
                f"{self.name}'s `teams` must be lists of seats, such as [[0, 2], [1, 3]], "
                f"but is {brief(teams)}"
            ) from None
        return {"seats": seats and int(seats), "teams": teams}


def _only_game(names: dict[str, Any], file: str) -> str:
    classes = {it: name for name, it in names.items() if isinstance(it, type)}
    own = {it: name for it, name in classes.items() if it.__module__ == names["__name__"]}
    games = [it for it in classes if hasattr(it, "moves") and hasattr(it, "play")]
    # A class that lacks a method is still found if it is alone, so that we can say what it lacks.
    found = [it for it in games if it in own] or games or list(own)
    if len(found) == 1:
        return classes[found[0]]
    if not found:
        raise Mistake(f"{file} has no class; a game is one with `moves`, `play` and `scores`")
    known = ", ".join(classes[it] for it in found)
    raise Mistake(f"`class` must say which is the game in {file}; it has {known}")


def brief(value: object) -> str:
    return reprlib.repr(value)


def numbers(values: Any, seats: int, source: str) -> list[float]:
    """One finite number for each seat, as JSON can hold them."""
    found = None
    if type(values) in (list, tuple) and len(values) == seats:
        for it in values:
            if type(it) not in (int, float) or not -(2**53) < it < 2**53:
                break
        else:
            return [*values]
    if isinstance(values, Iterable) and not isinstance(values, (Mapping, set, str)):
        values = list(values)
        if all(hasattr(it, "__float__") for it in values):
            try:
                found = [float(it) for it in values]
            except (OverflowError, TypeError, ValueError):
                found = None
    if found is None or len(found) != seats:
        each = (
            "one number, for its one seat" if seats == 1 else f"{seats} numbers, one for each seat"
        )
        raise Mistake(f"{source} must give a list of {each}, but gave {brief(values)}")
    if not all(map(math.isfinite, found)):
        raise Mistake(f"{source} must give finite numbers, but gave {brief(values)}")
    return found


def measures(given: Any, seats: int, source: str) -> dict[str, list[float]]:
    if not isinstance(given, (dict, Mapping)) or not {str}.issuperset(map(type, given)):
        raise Mistake(
            f"{source} must give a dict such as {{'tricks': [6, 4]}}, but gave {brief(given)}"
        )
    return {name: numbers(it, seats, f"`{name}` in {source}") for name, it in given.items()}
