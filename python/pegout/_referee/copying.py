"""Copies a game, but only where the copy is sure to play on just as the original would."""

from __future__ import annotations

import collections
import io
import pickle
import random
import sys
from types import BuiltinMethodType, FunctionType, MethodType
from typing import Any

from .errors import CannotShare
from .luck import Routed
from .memory import ATOMS, Memory

# A set is not among these, since its copy may give its members in another order.
CONTAINERS = frozenset(
    {bytearray, dict, list, tuple, MethodType, BuiltinMethodType}
    | {collections.Counter, collections.OrderedDict, collections.defaultdict, collections.deque}
)
PICKLING_HOOKS = ("__getstate__", "__setstate__", "__reduce__", "__reduce_ex__", "__del__")


class Snapshot(pickle.Pickler):
    """Two that are equal were taken of the same state. What isn't the game's own is not copied."""

    def __init__(self, value: Any, memory: Memory) -> None:
        self.file = io.BytesIO()
        super().__init__(self.file, pickle.HIGHEST_PROTOCOL)
        self.memory = memory
        self.kept: dict[int, Any] = {}
        self.generators: dict[int, Any] = {}
        self.is_faithful = True
        try:
            self.dump(value)
        except Exception:  # noqa: BLE001 - Any object may refuse in its own way.
            raise CannotShare from None

    def persistent_id(self, it: Any) -> int | None:
        kind = type(it)
        if kind in ATOMS and kind is not str:
            return None
        if kind is random.Random and id(it) not in self.memory.objects:
            # Pickle would take several times as long over its 625 numbers.
            self.generators[id(it)] = it.getstate()
            return id(it)
        if kind is str or id(it) in self.memory.objects or isinstance(it, (type, Routed)):
            self.kept[id(it)] = it
            return id(it)
        if kind not in CONTAINERS and not self._is_plain(it):
            self.is_faithful = False
        return None

    def _is_plain(self, it: Any) -> bool:
        kind = type(it)
        if kind is FunctionType:
            # Pickle refuses a closure, and finds any other by its name.
            return True
        if kind.__module__.startswith("numpy"):
            # An array that is a view of another would become one of its own.
            return not isinstance(getattr(it, "base", None), sys.modules["numpy"].ndarray)
        return all(
            base in CONTAINERS
            or base in ATOMS
            or self.memory.is_users(base.__module__)
            and vars(base).keys().isdisjoint(PICKLING_HOOKS)
            or base.__module__ in ("abc", "fractions", "types", "typing")
            for base in kind.__mro__[:-1]
        )

    def is_same(self, other: Snapshot) -> bool:
        return self.file.getvalue() == other.file.getvalue() and self.generators == other.generators

    def copy(self) -> Any:
        known = dict(self.kept)
        for key, state in self.generators.items():
            known[key] = random.Random(0)
            known[key].setstate(state)
        unpickler = _Unpickler(io.BytesIO(self.file.getvalue()))
        unpickler.known = known
        try:
            return unpickler.load()
        except Exception:  # noqa: BLE001 - Any object may refuse in its own way.
            raise CannotShare from None


class _Unpickler(pickle.Unpickler):
    known: dict[int, Any]

    def persistent_load(self, key: int) -> Any:
        return self.known[key]
