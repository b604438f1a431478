"""A hash of what some functions do, which is the same in every interpreter.

A pickle's own bytes won't serve. They hold random ids, the places of cells, and sets in any order.
"""

from __future__ import annotations

import ast
import contextlib
import dis
import hashlib
import importlib.util
import io
import os
import re
import site
import sysconfig
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from pegout._notebook.pickling import Pickler

ATOMS = (type(None), bool, int, float, complex, str, bytes)
OF_CODE = (
    *("argcount", "posonlyargcount", "kwonlyargcount", "code", "names", "varnames"),
    *("freevars", "cellvars", "exceptiontable"),
)
# These say where a thing was written, fill up as it is used, or may show a set in any order.
INCIDENTAL = (
    "__firstlineno__",
    "__slotnames__",
    "_cloudpickle_submodules",
    "__annotations__",
    "__doc__",
)
LARGEST_READ = 64 << 20


class Fingerprint:
    """It covers all that they refer to, the user's modules that they import and files that they name."""

    def __init__(self, things: Any) -> None:
        self.strings: set[str] = set()
        self.folders: set[str] = set()
        # The globals and closures' variables that some function assigns to.
        self.reassigned: set[str] = set()
        self._modules: set[str] = set()
        self._hash = hashlib.sha256()
        self._pickler = Pickler(io.BytesIO())
        self._add_things(things)
        self._add_modules()
        for name in sorted(filter(os.path.isfile, self.strings)):
            self._add_file(Path(name))

    def hex(self) -> str:
        return self._hash.hexdigest()

    def _add_things(self, things: Any) -> None:
        # Each is kept alive, so that no other takes its id.
        seen: dict[int, tuple[int, Any]] = {}
        waiting = [things]
        while waiting:
            thing = waiting.pop()
            if type(thing) in ATOMS:
                self._hash.update(ascii(thing).encode() + b"\n")
                if isinstance(thing, str):
                    self.strings.add(thing)
            elif id(thing) in seen:
                self._hash.update(b"@%d\n" % seen[id(thing)][0])
            else:
                # Whether equal constants are one object is an accident of compiling.
                if type(thing) not in (tuple, frozenset, CodeType):
                    seen[id(thing)] = (len(seen), thing)
                parts = self._parts(thing)
                self._hash.update(f"{type(thing).__name__} {len(parts)}\n".encode())
                waiting += reversed(parts)

    def _parts(self, thing: Any) -> list[Any]:
        if type(thing) in (tuple, list):
            return list(thing)
        if type(thing) in (set, frozenset):
            return sorted(thing, key=lambda it: re.sub(r" at 0x\w+", "", repr(it)))
        if type(thing) is dict:
            return [it for it in thing.items() if not (type(it[0]) is str and it[0] in INCIDENTAL)]
        if isinstance(thing, CodeType):
            self._modules.update(_imported_by(thing))
            self.reassigned |= _operands(thing, "STORE_GLOBAL")
            self.reassigned |= _operands(thing, "STORE_DEREF").intersection(thing.co_freevars)
            shape = [getattr(thing, f"co_{it}", None) for it in OF_CODE]
            return [ascii(shape).encode(), thing.co_consts]
        if isinstance(thing, ModuleType):
            self._modules.add(thing.__name__)
        reduced = self._reduced(thing)
        if isinstance(reduced, str):
            module = getattr(thing, "__module__", None) or ""
            self._modules.add(module)
            return [module, reduced]
        maker, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
        if isinstance(thing, FunctionType):
            return [thing.__code__, state]
        if isinstance(thing, (type, TypeVar)):
            arguments = [it for it in arguments or () if not _is_random_id(it)]
        return [maker, arguments, state, list(items or []), list(pairs or [])]

    def _reduced(self, thing: Any) -> Any:
        """What a pickle would hold: a name, or the way to make it again."""
        reduced = self._pickler.reducer_override(thing)
        if reduced is not NotImplemented:
            return reduced
        if isinstance(thing, (type, FunctionType)):
            return thing.__qualname__
        reducer = self._pickler.dispatch_table.get(type(thing))
        return reducer(thing) if reducer else thing.__reduce_ex__(4)

    def _add_modules(self) -> None:
        """Another process imports them afresh, so it is their files that count."""
        waiting = sorted({name.partition(".")[0] for name in self._modules})
        for name in waiting:
            for file in _own_files(name):
                self._add_file(file)
                self.folders.add(str(file.parent.resolve()))
                with contextlib.suppress(SyntaxError, ValueError):
                    tree = ast.parse(file.read_bytes(), str(file))
                    code = compile(tree, str(file), "exec", dont_inherit=True)
                    waiting += sorted(_imported_by(code).difference(waiting))
                    values = (getattr(it, "value", 0) for it in ast.walk(tree))
                    self.strings.update(it for it in values if isinstance(it, str))

    def _add_file(self, file: Path) -> None:
        with contextlib.suppress(OSError):
            stat = file.stat()
            is_large = stat.st_size > LARGEST_READ
            self._hash.update(b"%d" % stat.st_mtime_ns if is_large else file.read_bytes())


def _is_random_id(value: Any) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[0-9a-f]{32}", value))


def _operands(code: CodeType, operation: str) -> set[str]:
    return {it.argval for it in dis.get_instructions(code) if it.opname == operation}


def _imported_by(code: CodeType) -> set[str]:
    own = {name.partition(".")[0] for name in _operands(code, "IMPORT_NAME")}
    return own.union(*(_imported_by(it) for it in code.co_consts if isinstance(it, CodeType)))


def _own_files(name: str) -> list[Path]:
    """The source of a top-level module or package, unless it is installed."""
    try:
        spec = None if name in ("__main__", "pegout") else importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    installed = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    places = map(Path, spec.submodule_search_locations or filter(None, [spec.origin]))
    own = [it for it in places if not any(map(it.is_relative_to, installed))]
    files = [file for it in own for file in (sorted(it.rglob("*.py")) if it.is_dir() else [it])]
    return [file for file in files if file.is_file()]
