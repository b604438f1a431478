"""A variant, as the tactics that it asks in turn."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable
from types import FunctionType
from typing import Any

from .errors import Mistake, trace
from .loading import Files, find
from .switches import Switches


class Tactic:
    def __init__(self, name: str, function: Any, params: dict[str, Any]) -> None:
        self.name, self.function, self.params = name, function, params
        self.stream = zlib.crc32(name.encode())
        self.ask: Callable[[Any, list[Any]], Any] = function
        if _takes_params(function, params):
            self.ask = lambda view, moves: function(view, moves, params)
        # These are for a function with branches: those that are off, and those that it last reached.
        self.off = self.reached = self.taken = 0

    def take_own_view(self) -> None:
        """A library's view is a copy to try moves on, and one tactic's must not mislead the next."""
        ask = self.ask

        def with_own_view(game: Any, moves: list[Any]) -> Any:
            try:
                view = game.view(game.turn)
            except Exception as error:  # noqa: BLE001 - Whatever it is, it isn't the tactic's fault.
                raise Mistake(f"the game raised an exception\n{trace(error)}") from None
            return ask(view, moves)

        self.ask = with_own_view

    def switch(self, switches: Switches, off: int) -> None:
        """Branches are off only while it is asked, since the game may use the same code."""
        ask, self.off = self.ask, off

        def switched(view: Any, moves: list[Any]) -> Any:
            switches.begin(off)
            try:
                answer = ask(view, moves)
                return list(answer) if hasattr(answer, "__next__") else answer
            finally:
                self.reached, self.taken, switches.off = switches.reached, switches.taken, 0

        self.ask = switched


def _takes_params(function: Any, params: dict[str, Any]) -> bool:
    is_plain = type(function) is FunctionType and not hasattr(function, "__wrapped__")
    if is_plain and function.__code__.co_argcount < 3:
        return False
    from .signatures import takes_params

    return takes_params(function, bool(params))


class Players:
    """Variants have one `Tactic` between them wherever they would ask the same thing."""

    def __init__(self, files: Files, is_for_adapter: bool) -> None:
        self.files, self.is_for_adapter = files, is_for_adapter
        self.known: dict[tuple[object, ...], Tactic] = {}

    def tactics(self, variant: dict[str, Any] | None) -> list[Tactic]:
        if variant is None:
            return []
        names = [variant["function"]] if variant.get("function") else variant.get("tactics") or ()
        return [self._tactic(name, variant) for name in names]

    def _tactic(self, name: str, variant: dict[str, Any]) -> Tactic:
        off = self.files.our_bits(variant, variant.get("off", 0))
        params = json.dumps(variant.get("params") or {})
        cached_off = off & self.files.our_bits(variant, variant.get("cached", 0))
        has_switches = bool(variant.get("switches"))
        key = (variant["file"], name, params, has_switches, off, cached_off)
        if key not in self.known:
            function = find(self.files.module(variant["file"], cached_off), name, "function")
            self.known[key] = Tactic(name, function, json.loads(params))
            if self.is_for_adapter:
                self.known[key].take_own_view()
            if has_switches:
                self.known[key].switch(self.files.switches, off)
        return self.known[key]
