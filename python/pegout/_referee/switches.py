"""Imports a user's files, with a switch around each branch. The host of Python bots uses it too."""

from __future__ import annotations

import ast
import builtins
import os
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any


class Switches:
    def __init__(self, off: int) -> None:
        self.begin(off)

    def begin(self, off: int) -> None:
        self.off, self.reached, self.taken = off, 0, 0

    def is_on(self, bit: int) -> bool:
        self.reached |= bit
        return not self.off & bit

    def holds(self, bit: int, value: object) -> bool:
        if not value:
            return False
        self.taken |= bit
        return True


class Switching(ast.NodeTransformer):
    """Puts a switch around the condition at each of some spans. Every line keeps its number."""

    def __init__(self, bits: dict[tuple[Any, ...], int]) -> None:
        self.bits = bits

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.expr):
            return self.generic_visit(node)
        bit = self.bits.pop((node.lineno, node.col_offset, node.end_lineno, node.end_col_offset), 0)
        self.generic_visit(node)
        if not bit:
            return node
        switched: Any = ast.parse(
            f"__pegout__.is_on({bit}) and __pegout__.holds({bit})", mode="eval"
        ).body
        for part in ast.walk(switched):
            ast.copy_location(part, node)
        switched.values[1].args.append(node)
        return switched


class Importer:
    """Imports a user's file. It and those that it imports get their switches as they load."""

    def __init__(self) -> None:
        self.bits: dict[Path, dict[tuple[Any, ...], int]] = {}
        self.folders: set[Path] = set()
        # A file that is written for a notebook adds the folders of that notebook's own modules.
        vars(builtins)["__pegout_folders__"] = self.folders
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if not self.is_users(loader.path):
                return usual(loader, name)
            # A compiled file could be stale, since Python tells an edit only by its second and size.
            tree = self.parse(Path(loader.path))
            code: CodeType = compile(tree, loader.path, "exec", dont_inherit=True)
            return code

        SourceFileLoader.get_code = get_code  # type: ignore[assignment]
        sys.dont_write_bytecode = True

    def is_users(self, file: str) -> bool:
        """Python itself or a virtual environment may lie in the user's folder."""
        path = Path(file)
        libraries = {"site-packages", os.path.basename(os.path.dirname(os.__file__))}
        within = (path.relative_to(it) for it in self.folders if path.is_relative_to(it))
        return any(libraries.isdisjoint(it.parts) for it in within)

    def parse(self, file: Path) -> ast.Module:
        tree = ast.parse(file.read_bytes(), str(file))
        bits = self.bits.get(file.resolve())
        return Switching(dict(bits)).visit(tree) if bits else tree

    def load(self, path: Path) -> ModuleType:
        self.folders.add(path.parent)
        sys.path.insert(0, str(path.parent))
        name = path.stem
        while name in sys.modules:
            name = f"pegout_{name}"
        loader = SourceFileLoader(name, str(path))
        spec = spec_from_loader(name, loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        loader.exec_module(module)
        return module
