"""Copies a game, but only where the copy is sure to play on just as the original would.

`copy.deepcopy` is slower, and its copies share closures and break identity with a file's constants.
"""

from __future__ import annotations

import functools
import io
import pickle
import random
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from .errors import CannotShare
from .luck import Routed
from .memory import ATOMS, Memory, slots

DICTS = (dict, Counter, OrderedDict, defaultdict)
# These bases hold nothing that isn't in an object's attributes.
EMPTY_BASES = ("abc", "collections.abc", "fractions", "numbers", "typing")


@functools.cache
def _is_record(kind: type, memory: Memory) -> bool:
    """Whether all of such an object is in its attributes, or else in it as a named tuple."""
    return kind.__name__ == "SimpleNamespace" or all(
        base is tuple
        or (memory.is_users(base.__module__) or base.__module__ in EMPTY_BASES)
        and "__del__" not in vars(base)
        for base in kind.__mro__[:-1]
    )


def _is_constant(it: Any, memory: Memory) -> bool:
    if id(it) in memory.objects or isinstance(it, (type, Routed, ModuleType)):
        return True
    if type(it) is FunctionType:
        return not (it.__closure__ or vars(it)) and ATOMS.issuperset(
            map(type, it.__defaults__ or ())
        )
    return type(it) is object or type(it) is frozenset and ATOMS.issuperset(map(type, it))


class Copier:
    """Makes one copy, in which two names for one thing are still so."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.copies: dict[int, Any] = {}
        self.met_again: set[int] = set()

    def copy(self, it: Any) -> Any:
        kind: Any = type(it)
        key = id(it)
        if kind in ATOMS or key in self.memory.objects:
            return it
        if key in self.copies:
            self.met_again.add(key)
            return self.copies[key]
        new: Any
        if kind is list:
            new = self.copies[key] = it.copy()
            if not ATOMS.issuperset(map(type, it)):
                new[:] = map(self.copy, it)
        elif kind is tuple:
            if ATOMS.issuperset(map(type, it)):
                return it
            new = self.copies.setdefault(key, tuple(map(self.copy, it)))
        elif kind in DICTS:
            new = self.copies[key] = kind()
            if kind is defaultdict:
                new.default_factory = self.copy(it.default_factory)
            self._fill(new, it)
        elif kind is random.Random:
            # Its constructor would seed it for nothing.
            new = self.copies[key] = kind.__new__(kind)
            new.setstate(it.getstate())
        elif _is_record(kind, self.memory) and not _is_constant(it, self.memory):
            new = _record_like(it, self.copy, self.copies)
        else:
            new = self.copies.setdefault(key, self._copy_other(it))
        return new

    def _fill(self, new: Any, old: Any) -> None:
        for key, value in old.items():
            new[self.copy(key)] = value if type(value) in ATOMS else self.copy(value)

    def _copy_other(self, it: Any) -> Any:
        kind: Any = type(it)
        if _is_constant(it, self.memory):
            return it
        if kind is deque:
            return deque(map(self.copy, it), it.maxlen)
        if kind is bytearray:
            return it.copy()
        if kind is MethodType:
            return MethodType(self.copy(it.__func__), self.copy(it.__self__))
        if kind is BuiltinFunctionType:
            return getattr(self.copy(it.__self__), it.__name__)
        if _is_plain_numpy(it):
            return it.copy("K") if hasattr(it, "shape") else pickle.loads(pickle.dumps(it))
        # That goes for a set too, since its copy may give its members in another order.
        raise CannotShare


def _record_like(it: Any, copy: Callable[[Any], Any], copies: dict[int, Any]) -> Any:
    kind: Any = type(it)
    if isinstance(it, tuple):
        new = tuple.__new__(kind, map(copy, it))
    else:
        new = kind.__new__(kind) if kind.__module__ == "types" else object.__new__(kind)
    new = copies.setdefault(id(it), new)
    for name, value in getattr(it, "__dict__", {}).items():
        if hasattr(kind, name):
            vars(new)[name] = copy(value)
        else:
            # Asking for `vars` would leave the copy's attributes slower to use.
            object.__setattr__(new, name, value if type(value) in ATOMS else copy(value))
    for name in slots(kind):
        if hasattr(it, name):
            object.__setattr__(new, name, copy(getattr(it, name)))
    return new


def _is_plain_numpy(it: Any) -> bool:
    if not type(it).__module__.startswith("numpy"):
        return False
    numpy = sys.modules["numpy"]
    if type(it) is numpy.ndarray or isinstance(it, numpy.generic):
        # The copy of a view would no longer follow the array that it is a view of.
        return it.base is None and not it.dtype.hasobject
    return type(it).__name__ in ("Generator", "RandomState")


def fork(game: Any, moves: list[Any], memory: Memory) -> tuple[Any, Any, list[Any]]:
    """The game to go on with, a copy of it, and the same moves in that copy."""
    copier = Copier(memory)
    kind: Any = type(game)
    try:
        copy, moves = copier.copy(game), copier.copy(moves)
        if copy is game:
            raise CannotShare
        if id(game) not in copier.met_again and _is_record(kind, memory):
            # Python 3.11 is a fifth slower with an object whose `__dict__` has been looked at.
            game = _record_like(game, lambda it: it, {})
        return game, copy, moves
    except Exception:  # noqa: BLE001 - An object of the user's may refuse in any way.
        raise CannotShare from None


class _Printer(pickle.Pickler):
    memory: Memory
    states: list[Any]

    def reducer_override(self, it: Any) -> Any:
        """It gives all that an object holds, whatever its own `__getstate__` would leave out."""
        kind: Any = type(it)
        if it is int:
            return NotImplemented
        if kind is random.Random:
            self.states.append(it.getstate())
        elif _is_constant(it, self.memory):
            pass
        elif _is_record(kind, self.memory):
            held = [getattr(it, name, None) for name in ("__dict__", *slots(kind))]
            return int, (id(kind),), [held, list(it) if isinstance(it, tuple) else None]
        elif kind in (*DICTS, deque, MethodType, BuiltinFunctionType):
            return NotImplemented
        elif kind.__module__.startswith("numpy"):
            self.states.append(pickle.dumps(it))
        else:
            raise CannotShare
        return int, (id(it),)


def fingerprint(value: Any, memory: Memory) -> object:
    """Something that differs if anything within the value has changed."""
    file = io.BytesIO()
    printer = _Printer(file, pickle.HIGHEST_PROTOCOL)
    printer.memory, printer.states = memory, []
    try:
        printer.dump(value)
    except Exception:  # noqa: BLE001 - An object of the user's may refuse in any way.
        raise CannotShare from None
    return file.getvalue(), printer.states
