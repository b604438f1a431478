"""Tells from its bytecode that a tactic only reads, so that nobody need look for what it changed."""

from __future__ import annotations

import builtins
import dis
import math
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .memory import Memory

WRITING = ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE", "STORE_GLOBAL", "DELETE_", "IMPORT_")
READING_METHODS = {"copy", "count", "endswith", "get", "index", "items", "keys", "startswith"}
READING_METHODS |= {"values", *dir(math)}
READING_BUILTINS = {"abs", "all", "any", "bool", "dict", "divmod", "enumerate", "filter", "float"}
READING_BUILTINS |= {"frozenset", "int", "isinstance", "len", "list", "map", "max", "min", "range"}
READING_BUILTINS |= {"reversed", "round", "set", "sorted", "str", "sum", "tuple", "zip"}
# Our own switches are kept in `builtins` too.
READING_BUILTINS |= {"__pegout__"}
READING_METHODS |= {"holds", "is_on"}
CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set)} - READING_METHODS


def only_reads(function: Any, memory: Memory) -> bool:
    """False wherever it is in doubt. An attribute stands for every method of that name."""
    classes = [it for it in memory.objects.values() if isinstance(it, type)]
    classes = [it for it in classes if memory.is_users(it.__module__)]
    hooks = ("__getitem__", "__getattr__", "__iter__", "__missing__", "__call__")
    waiting = [function, *(vars(it)[name] for it in classes for name in hooks if name in vars(it))]
    seen = set()
    while waiting:
        it = waiting.pop()
        it = it.fget if isinstance(it, property) else it
        if id(it) in seen or it is math:
            continue
        seen.add(id(it))
        if type(it) is not FunctionType:
            if callable(it) or isinstance(it, ModuleType) or hasattr(it, "func"):
                return False
            continue
        used = _used_by(it.__code__, it, classes)
        if used is None or it.__closure__:
            return False
        waiting += [*used, *(it.__defaults__ or ())]
    return True


def _used_by(code: CodeType, function: FunctionType, classes: list[type]) -> list[Any] | None:
    """The globals and methods that some code names, or None if it may write to something."""
    used: list[Any] = []
    for step in dis.get_instructions(code):
        name = step.argval
        is_in_place = step.opname == "BINARY_OP" and step.argrepr.endswith("=")
        if is_in_place or step.opname.startswith((*WRITING, "INPLACE_")):
            return None
        if isinstance(name, CodeType):
            inner = _used_by(name, function, classes)
            if inner is None:
                return None
            used += inner
        elif step.opname == "LOAD_GLOBAL":
            if name in function.__globals__:
                used.append(function.__globals__[name])
            elif name not in READING_BUILTINS and hasattr(builtins, name):
                return None
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            own = [vars(it)[name] for it in classes if name in vars(it)]
            is_called = step.opname == "LOAD_METHOD" or "NULL" in step.argrepr
            if name in CHANGING_METHODS or is_called and not own and name not in READING_METHODS:
                return None
            used += own
    return used
