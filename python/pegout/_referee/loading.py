"""Loads the user's files, once for the game and all its players, so that they see the same classes."""

from __future__ import annotations

import ast
import builtins
import functools
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from .errors import Mistake, hint, trace
from .switches import Importer, Switches


class Files(Importer):
    def __init__(self) -> None:
        super().__init__()
        self.switches = vars(builtins)["__pegout__"] = Switches(0)
        self.modules: dict[tuple[Path, int], ModuleType] = {}
        # While a file is loaded a second time, these are the modules of the first.
        self.originals: dict[str, ModuleType] = {}

    def add_switches(self, variant: dict[str, Any]) -> bool:
        """Says whether any was new, in which case every file will be loaded again."""
        count = self._count()
        for file, span, _ in variant.get("switches") or ():
            bits = self.bits.setdefault((_path(variant["file"]).parent / file).resolve(), {})
            bits.setdefault(tuple(span), 1 << self._count())
        if self._count() == count:
            return False
        self.modules.clear()
        for name in self.imported():
            del sys.modules[name]
        return True

    def _count(self) -> int:
        return sum(map(len, self.bits.values()))

    def our_bits(self, variant: dict[str, Any], theirs: int) -> int:
        """Each player numbers its own branches, but two players may be in one file."""
        ours = 0
        for file, span, bit in variant.get("switches") or ():
            if bit & theirs:
                ours |= self.bits[(_path(variant["file"]).parent / file).resolve()][tuple(span)]
        return ours

    def imported(self) -> dict[str, ModuleType]:
        starts = tuple(map(str, self.folders))
        files = ((name, it, _file(it)) for name, it in list(sys.modules.items()))
        return {
            name: it for name, it, file in files if file.startswith(starts) and self.is_users(file)
        }

    def module(self, file: str, cached_off: int = 0) -> ModuleType:
        """A variant that lacks a branch which is worked out only once needs a copy of its own."""
        path = _path(file)
        if (path, cached_off) not in self.modules:
            try:
                loaded = self._load_again(path, cached_off) if cached_off else self._load_once(path)
            except (Exception, SystemExit) as error:  # noqa: BLE001 - The user's code may raise any.
                raise Mistake(f"{path.name} can't be imported\n{trace(error)}") from None
            self.modules[path, cached_off] = loaded
        return self.modules[path, cached_off]

    def _load_once(self, path: Path) -> ModuleType:
        for name, module in self.imported().items():
            file = Path(_file(module))
            if file == path:
                return module
            if file.parent != path.parent and (path.parent / f"{name}.py").exists():
                # Players in two folders may each have a file of one name.
                sys.modules[f"{name} in {file.parent}"] = sys.modules.pop(name)
        return self.load(path)

    def _load_again(self, path: Path, off: int) -> ModuleType:
        self.module(str(path))
        first = self.imported()
        self.originals = {_file(sys.modules.pop(name)): module for name, module in first.items()}
        self.switches.begin(off)
        try:
            return self.load(path)
        finally:
            self.switches.begin(0)
            self.originals = {}
            for name in self.imported():
                del sys.modules[name]
            sys.modules.update(first)

    def parse(self, file: Path) -> ast.Module:
        """A second copy borrows the first's enums and records, since the game deals in those."""
        tree = super().parse(file)
        if str(file) not in self.originals:
            return tree
        own = {"__pegout__"}
        for node in tree.body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                own.add(node.name)
            elif not isinstance(node, ast.Import) and not self._is_library_import(node):
                own |= _names(node, ast.Store)
        for index, node in enumerate(tree.body):
            if isinstance(node, ast.ClassDef) and _names(node, ast.Load) & own <= {node.name}:
                names = {node.name}
            elif isinstance(node, ast.Assign) and ast.unparse(node.value) == "object()":
                names = _names(node, ast.Store)
            else:
                continue
            own -= names
            first = f"__pegout_originals__[{str(file)!r}].{min(names)}"
            tree.body[index] = ast.parse(" = ".join([*names, first])).body[0]
        vars(builtins)["__pegout_originals__"] = self.originals
        return tree

    def _is_library_import(self, node: ast.AST) -> bool:
        # The user's own modules have been taken out of `sys.modules` for now.
        return isinstance(node, ast.ImportFrom) and node.module in sys.modules


def _names(node: ast.AST, use: type) -> set[str]:
    found = {it.id for it in ast.walk(node) if isinstance(it, ast.Name) and isinstance(it.ctx, use)}
    return found | {it.asname or it.name for it in ast.walk(node) if isinstance(it, ast.alias)}


def _file(module: object) -> str:
    # A lazy module may import much if it is asked for an attribute.
    return (vars(module).get("__file__") if isinstance(module, ModuleType) else None) or ""


@functools.cache
def _path(file: str) -> Path:
    return Path(file).parent.resolve() / Path(file).name


def find(module: ModuleType, name: str, kind: str) -> Any:
    """The class or function of that name, which may have dots in it."""
    found: Any = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if callable(found):
        return found
    own = [
        key
        for key, it in vars(module).items()
        if getattr(it, "__module__", None) == module.__name__
        and isinstance(it, type) == (kind == "class")
        and callable(it)
    ]
    raise Mistake(f"{Path(_file(module)).name} has no {kind} `{name}`{hint(name, own)}")
