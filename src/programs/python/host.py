"""Serves a user's functions to pegout, with a switch around each branch. It is run after bot.py.

A request starts with the branches that are off, and an answer with those that were reached and taken.
Each is a hexadecimal number, with a bit for each branch.
"""

from __future__ import annotations

import ast
import builtins
import functools
import inspect
import json
import os
import sys
import traceback
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pegout.bot import Tactic, _narrow, _plain, _StrayMove  # noqa: TC004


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


def load(path: Path, switches: list[Any]) -> ModuleType:
    """Imports the player's file. It and those that it imports get their switches as they load."""
    bits: dict[Path, dict[tuple[Any, ...], int]] = {}
    for file, span, bit in switches:
        bits.setdefault((path.parent / file).resolve(), {})[tuple(span)] = bit
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        file = Path(loader.path)
        if not file.is_relative_to(path.parent):
            return usual(loader, name)
        # A compiled file could be stale, since Python tells an edit only by its second and its size.
        tree = ast.parse(file.read_bytes(), str(file))
        switched = Switching(dict(bits.get(file.resolve(), {}))).visit(tree)
        code: CodeType = compile(switched, str(file), "exec", dont_inherit=True)
        return code

    SourceFileLoader.get_code = get_code  # type: ignore[assignment]
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(path.parent))
    name = "pegout_player" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


class Functions(dict[str, Any]):
    """A file's functions as tactics, by name."""

    def __init__(self, module: ModuleType) -> None:
        self.module = module

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> Tactic:
        function: Any = functools.reduce(getattr, name.split("."), self.module)
        third = list(inspect.signature(function).parameters.values())[2:3]

        def tactic(request: Any, moves: Any) -> Any:
            params = request.get("params", {})
            # A third parameter with a default may be the function's own, such as a depth.
            wants = [it for it in third if it.kind <= it.POSITIONAL_OR_KEYWORD]
            if any(params or it.default is it.empty or it.name == "params" for it in wants):
                return function(request, moves, params)
            return function(request, moves)

        self[name] = tactic if third else function
        return tactic if third else function


def main() -> None:
    player = json.loads(sys.argv.pop())
    # The player's own code can neither read a request, nor print what is taken for an answer.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.argv = [player["file"]]
    switches = vars(builtins)["__pegout__"] = Switches(player["off"])
    file = Path(player["file"])
    functions = Functions(load(file.parent.resolve() / file.name, player["switches"]))
    for line in requests:
        off, text = line.split(b" ", 1)
        request = json.loads(text)
        switches.begin(int(off, 16))
        names = [player["function"]] if player["function"] else request["tactics"]
        try:
            kept = json.dumps({"keep": _narrow(request, functions, names)})
        except _StrayMove as stray:
            if not player["function"] or not isinstance(stray.move, dict):
                raise
            # A whole player's move is for pegout to judge, which says why it is illegal.
            kept = json.dumps(stray.move, default=_plain)
        print(f"{switches.reached:x} {switches.taken:x} {kept}", file=answers, flush=True)


try:
    main()
except Exception as error:  # noqa: BLE001 - Any error is shown, with only the user's own frames.
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == "<pegout>":
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.exit(1)
