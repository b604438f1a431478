"""The source of a lone function and its helpers, in which pegout can find branches."""

from __future__ import annotations

import ast
import itertools
import linecache
import sys
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from pegout._notebook.load import visible_to
from pegout._notebook.pickling import is_importable


def own_file(function: Any) -> Path | None:
    """The file that pegout can read and play as it is, if the function is in such a module."""
    if not isinstance(function, FunctionType) or not is_importable(function):
        return None
    module = sys.modules[function.__module__]
    file = Path(getattr(module, "__file__", None) or "")
    return file.absolute() if file.name == f"{module.__name__}.py" else None


class Copy(NamedTuple):
    real: FunctionType
    line: int
    text: str
    # Whether it must run on the real globals, since one that it uses gets new values in play.
    is_live: bool


def source(function: Any, reassigned: set[str]) -> tuple[str, list[Copy]]:
    """A file's text, and each function that it defines. Both are empty if there is no source.

    Branches are named by their lines, so those in the function's own cell keep their numbers.
    """
    found: dict[str, Copy] = {}
    variables: set[str] = set()
    waiting = [function]
    for each in waiting:
        definition = _definition(each)
        if not definition or each.__name__ in found:
            continue
        names = {it.id for it in ast.walk(ast.parse(definition[1])) if isinstance(it, ast.Name)}
        names -= {*each.__code__.co_varnames, *each.__code__.co_cellvars}
        is_live = not names.isdisjoint(reassigned)
        if is_live and each.__closure__:
            continue
        found[each.__name__] = Copy(each, *definition, is_live)
        scope = visible_to(each)
        for name in sorted(names.intersection(scope)):
            value = scope[name]
            if not isinstance(value, ModuleType):
                variables.add(name)
                is_own = isinstance(value, FunctionType) and value.__module__ == each.__module__
                # Among the real globals, a helper is always the real one, which has no switches.
                waiting += [value] if is_own and value.__name__ == name and not is_live else []

    def place(copy: Copy) -> tuple[bool, int]:
        is_elsewhere = copy.real.__code__.co_filename != function.__code__.co_filename
        return is_elsewhere, 0 if is_elsewhere else copy.line

    text = ""
    for copy in sorted(found.values(), key=place):
        text += "\n" * (place(copy)[1] - 1 - text.count("\n")) + copy.text
    # A branch may be named after one of the user's variables, which pegout knows by its assignment.
    text += "".join(f"{name} = None\n" for name in sorted(variables.difference(found)))
    return text, list(found.values())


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
        # This fails for a function with `nonlocal`, which can't stand alone.
        compile(text, "", "exec")
    except (StopIteration, SyntaxError):
        return None
    return node.lineno, text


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
