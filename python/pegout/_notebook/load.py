"""What a written file does in the process that plays it."""

from __future__ import annotations

import builtins
import functools
import linecache
import os
import pickle
import random
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

PICKLE = "things.pickle"


def fill(module: dict[str, Any], working_folder: str) -> None:
    """Puts the real things under a file's names."""
    own = Path(module["__file__"]).resolve().parent
    if Path.cwd().resolve() == own.parents[1] / "empty":
        os.chdir(working_folder)
    things, copied = _unpickle(own.parent)[own.name]
    # pegout has put switches in the file's copy of a function, so that code is the one to run.
    switched: dict[int, Any] = {}
    for name, real in copied.items():
        code, place = module[name].__code__, real.__code__
        code = shown_as(code, place.co_filename, place.co_firstlineno - code.co_firstlineno)
        function = FunctionType(code, _Scope(real, switched), name, real.__defaults__)
        function.__kwdefaults__, function.__dict__ = real.__kwdefaults__, real.__dict__
        switched[id(real)] = function
    for name, thing in things.items():
        if isinstance(thing, functools.partial) and id(thing.func) in switched:
            thing = functools.partial(switched[id(thing.func)], *thing.args, **thing.keywords)
        module[name] = switched.get(id(thing), thing)


class _Scope(dict[str, Any]):
    """The names that a real function sees, but with each helper's switched copy."""

    def __init__(self, real: Any, switched: dict[int, Any]) -> None:
        self._globals, self._switched = real.__globals__, switched
        self._cells = dict(zip(real.__code__.co_freevars, real.__closure__ or ()))
        hidden = {*self._globals, *self._cells}
        super().__init__({name: it for name, it in vars(builtins).items() if name not in hidden})
        self["__builtins__"] = builtins

    def __missing__(self, name: str) -> Any:
        value = self._cells[name].cell_contents if name in self._cells else self._globals[name]
        return self._switched.get(id(value), value)


@functools.cache
def _unpickle(folder: Path) -> Any:
    with open(folder / PICKLE, "rb") as file:
        things, sources = pickle.load(file), pickle.load(file)
    for name, lines in sources.items():
        # With no date, the entry is never checked against a file.
        linecache.cache[name] = (0, None, lines, name)
    return things


def shown_as(code: CodeType, file: str, shift: int = 0) -> CodeType:
    """The same code, which tracebacks place in another file, and some lines further on."""
    inner = [shown_as(it, file, shift) if isinstance(it, CodeType) else it for it in code.co_consts]
    line = code.co_firstlineno + shift
    return code.replace(co_filename=file, co_firstlineno=line, co_consts=tuple(inner))


def cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def shared_luck() -> Any:
    return vars(random)["_inst"]
