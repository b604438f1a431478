"""What a written file does in the process that plays it."""

from __future__ import annotations

import builtins
import functools
import linecache
import os
import pickle
import random
import sys
from pathlib import Path
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

PICKLE = "things.pickle"
LOADED = "__pegout_things__"


def fill(module: dict[str, Any], working_folder: str, own_folders: list[str]) -> None:
    """Puts the real things under a file's names."""
    own = Path(module["__file__"]).resolve().parent
    if Path.cwd().resolve() == own.parents[1] / "empty":
        os.chdir(working_folder)
    # The referee then compiles the user's modules afresh, and watches what they remember.
    vars(builtins).get("__pegout_folders__", set()).update(map(Path, own_folders))
    # The files keep it, so that it too is made again whenever the referee loads them again.
    others = (vars(it) for it in list(sys.modules.values()) if type(it) is ModuleType)
    loaded = next((it[LOADED] for it in others if LOADED in it), None)
    module[LOADED] = loaded or _unpickle(own.parent)
    things, copied = module[LOADED][own.name]
    switched = {id(real): _switched(module[real.__name__], real, live) for real, live in copied}
    for real, live in copied:
        scope = {} if live else switched[id(real)].__globals__
        scope.update({name: switched[id(it)] for name, it in scope.items() if id(it) in switched})
    for name, thing in things.items():
        if isinstance(thing, functools.partial) and id(thing.func) in switched:
            thing = functools.partial(switched[id(thing.func)], *thing.args, **thing.keywords)
        module[name] = switched.get(id(thing), thing)


def _switched(copy: FunctionType, real: FunctionType, is_live: bool) -> FunctionType:
    """The file's copy has pegout's switches in its code. All else is from the real function."""
    place = real.__code__
    shift = place.co_firstlineno - copy.__code__.co_firstlineno
    code = shown_as(copy.__code__, place.co_filename, shift)
    scope = real.__globals__ if is_live else visible_to(real)
    function = FunctionType(code, scope, real.__name__, real.__defaults__)
    function.__kwdefaults__, function.__dict__ = real.__kwdefaults__, real.__dict__
    return function


def visible_to(function: FunctionType) -> dict[str, Any]:
    """Its globals and the variables of its closure, as they are now."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())
    closure = {name: cell.cell_contents for name, cell in cells if cell != CellType()}
    return {**function.__globals__, **closure}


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
