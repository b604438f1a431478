"""The source of a lone function and its helpers, in which pegout can find branches."""

from __future__ import annotations

import ast
import inspect
import itertools
import linecache
import sys
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from pegout._notebook.pickling import is_importable


def own_file(function: Any) -> Path | None:
    """The file that pegout can read and play as it is, if the function is in such a module."""
    if not isinstance(function, FunctionType) or not is_importable(function):
        return None
    module = sys.modules[function.__module__]
    file = Path(getattr(module, "__file__", None) or "")
    return file.absolute() if file.name == f"{module.__name__}.py" else None


def source(function: Any) -> tuple[str, dict[str, FunctionType]]:
    """A file's text, and the real function for each that it defines. Both are empty without source.

    Branches are named by their lines, so those in the function's own cell keep their numbers.
    """
    found: dict[str, tuple[FunctionType, int, str]] = {}
    variables: set[str] = set()
    waiting = [function]
    for each in waiting:
        if each is not function and each.__name__ in found:
            continue
        definition = _definition(each)
        if definition:
            found[each.__name__] = (each, *definition)
            for name, value in _used(each, definition[1]).items():
                variables.add(name)
                is_own = isinstance(value, FunctionType) and value.__module__ == each.__module__
                waiting += [value] if is_own and value.__name__ == name else []

    def place(entry: tuple[FunctionType, int, str]) -> tuple[bool, int]:
        is_elsewhere = entry[0].__code__.co_filename != function.__code__.co_filename
        return is_elsewhere, 0 if is_elsewhere else entry[1]

    text = ""
    for entry in sorted(found.values(), key=place):
        text += "\n" * (place(entry)[1] - 1 - text.count("\n")) + entry[2]
    # A branch may be named after one of the user's variables, which pegout knows by its assignment.
    text += "".join(f"{name} = None\n" for name in sorted(variables.difference(found)))
    return text, {name: entry[0] for name, entry in found.items()}


def _used(function: FunctionType, text: str) -> dict[str, Any]:
    """What it uses from outside itself, but for modules and built-ins."""
    scope = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    names = (it.id for it in ast.walk(ast.parse(text)) if isinstance(it, ast.Name))
    outer = (name for name in names if name in scope and name not in function.__code__.co_varnames)
    return {name: scope[name] for name in outer if not isinstance(scope[name], ModuleType)}


def _definition(function: Any) -> tuple[int, str] | None:
    """The line of its `def`, and text that can be run with none of its names defined."""
    if not isinstance(function, FunctionType) or function.__code__.co_name != function.__name__:
        return None
    code = function.__code__
    lines = [line.encode() for line in linecache.getlines(code.co_filename)]
    try:
        nodes = ast.walk(ast.parse(b"".join(lines).decode()))
        node = next(
            it
            for it in nodes
            if isinstance(it, ast.FunctionDef)
            and it.name == code.co_name
            and min([it.lineno, *(part.lineno for part in it.decorator_list)])
            == code.co_firstlineno
        )
        text = _bare(node, lines)
        compile(text, "", "exec")
    except (StopIteration, SyntaxError):
        return None
    # A copy could not assign to the real function's variables. `nonlocal` has failed to compile.
    return None if any(isinstance(it, ast.Global) for it in ast.walk(node)) else (node.lineno, text)


def _bare(node: ast.FunctionDef, lines: list[bytes]) -> str:
    """With no decorator or indent, and 0 for each default and annotation."""
    starts = [0, 0, *itertools.accumulate(map(len, lines))]
    arguments = [it for it in ast.iter_child_nodes(node.args) if isinstance(it, ast.arg)]
    parts: list[Any] = [*node.args.defaults, *node.args.kw_defaults, node.returns]
    parts += [it.annotation for it in arguments]
    spans = [
        (starts[it.lineno] + it.col_offset, starts[it.end_lineno] + it.end_col_offset)
        for it in filter(None, parts)
    ]
    text = b"".join(lines[: node.end_lineno])
    for start, end in sorted(spans, reverse=True):
        text = text[:start] + b"(0%b)" % (b"\n" * text.count(b"\n", start, end)) + text[end:]
    return text[starts[node.lineno] + node.col_offset :].decode().rstrip() + "\n"
