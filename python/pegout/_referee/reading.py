"""Tells from its bytecode that a tactic only reads, so that nobody need look for what it changed."""

from __future__ import annotations

import builtins
import dis
import enum
import math
import random
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .memory import ATOMS, Memory

WRITING = ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE", "STORE_GLOBAL", "DELETE_", "IMPORT_")
MAKING = ("BUILD_LIST", "BUILD_MAP", "BUILD_SET", "LOAD_CONST", "BINARY_OP", "INPLACE_")
DRAWS = {"choice", "choices", "randint", "random", "randrange", "sample", "uniform"}
# The flags of code that takes `*args` or `**kwargs`.
STARRED = 0x4 | 0x8
READING_METHODS = {"copy", "count", "endswith", "get", "index", "items", "keys", "startswith"}
READING_METHODS |= {"values"}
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
        if type(it) in ATOMS or id(it) in seen or isinstance(it, enum.EnumMeta):
            continue
        seen.add(id(it))
        if type(it) is not FunctionType:
            if callable(it) or isinstance(it, ModuleType) or hasattr(it, "func"):
                return False
            # A list or a dict may hold functions that it calls.
            waiting += it.values() if isinstance(it, dict) else ()
            waiting += it if isinstance(it, (dict, frozenset, list, set, tuple)) else ()
            continue
        used = _used_by(it.__code__, it, classes)
        if used is None or it.__closure__:
            return False
        waiting += [*used, *(it.__defaults__ or ())]
    return True


def _used_by(code: CodeType, function: FunctionType, classes: list[type]) -> list[Any] | None:
    """The globals and methods that some code names, or None if it may write to something."""
    used: list[Any] = []
    steps = list(dis.get_instructions(code))
    fresh = _fresh_variables(code, steps)
    for before, step, after in zip([steps[0], *steps], steps, steps[1:]):
        name = step.argval
        is_in_place = step.opname.startswith("INPLACE_") or (
            step.opname == "BINARY_OP" and step.argrepr.endswith("=")
        )
        if is_in_place and not (after.opname == "STORE_FAST" and after.argval in fresh):
            return None
        if step.opname.startswith(WRITING):
            return None
        if isinstance(name, CodeType):
            inner = _used_by(name, function, classes)
            if inner is None:
                return None
            used += inner
        elif step.opname == "LOAD_GLOBAL":
            value = function.__globals__.get(name)
            if value is math or value is random and after.argval in DRAWS:
                fresh.add(name)
            elif name in function.__globals__:
                used.append(value)
            elif name not in READING_BUILTINS and hasattr(builtins, name):
                return None
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            is_named = before.opname in ("LOAD_FAST", "LOAD_GLOBAL") and not step.is_jump_target
            if is_named and before.argval in fresh:
                continue
            own = [vars(it)[name] for it in classes if name in vars(it)]
            is_called = step.opname == "LOAD_METHOD" or "NULL" in step.argrepr
            if name in CHANGING_METHODS or is_called and not own and name not in READING_METHODS:
                return None
            used += own
    return used


def _fresh_variables(code: CodeType, steps: list[dis.Instruction]) -> set[str]:
    """Those that only ever hold something new, such as `[]` or a sum, which it is harmless to change."""
    arguments = code.co_argcount + code.co_kwonlyargcount + 2 * bool(code.co_flags & STARRED)
    fresh = set(code.co_varnames[arguments:])
    for before, step in zip(steps, steps[1:]):
        is_new = before.opname.startswith(MAKING) and before.argrepr != "[]"
        if "STORE_FAST" in step.opname and (step.is_jump_target or not is_new):
            fresh.discard(step.argval)
        if "STORE_FAST" in step.opname and isinstance(step.argval, tuple):
            fresh -= set(step.argval)
    return fresh
