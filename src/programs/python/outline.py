"""Prints what pegout needs to know of a Python file, as JSON. It is run after decision.py."""

from __future__ import annotations

import ast
import io
import json
import sys
import tokenize
import traceback
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from decision import SCOPES, Code, Decision, bound_name, own_nodes  # noqa: TC004


# The methods that change a list, a set or a dict.
CHANGING = {"append", "appendleft", "extend", "insert", "add", "update", "setdefault"}
CHANGING |= {"pop", "popleft", "remove", "discard", "clear"}


def comments(source: str) -> Iterator[dict[str, Any]]:
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            is_alone = not token.line[:column].strip()
            place = {"line": line, "last_line": line, "column": column, "is_alone": is_alone}
            yield {**place, "text": token.string.lstrip("#")}


def conditions(tree: ast.Module) -> list[ast.expr]:
    found: list[ast.expr] = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.If, ast.IfExp, ast.While)):
            found.append(node.test)
        found += [*getattr(node, "ifs", []), *filter(None, [getattr(node, "guard", None)])]
    return sorted(found, key=lambda it: (it.lineno, it.col_offset))


def as_list(part: Any) -> list[Any]:
    return part if isinstance(part, list) else [part]


def written(part: Any) -> str:
    """An expression, or some statements, on one line."""
    return "; ".join(ast.unparse(it).split("\n")[0] for it in as_list(part))


def chain(code: Code, holder: ast.AST) -> dict[str, Any]:
    """An `if` with its `elif`s, and with any that follow it once it has returned."""
    first, rest = holder, []
    if isinstance(holder, (ast.If, ast.IfExp)):
        links = {
            after: it for it in code.parents if (after := next(iter(following(code, it)), None))
        }
        while first in links and (isinstance(first, type(links[first]))):
            first = links[first]
        rest = following(code, holder)
        while rest and isinstance(rest[0], type(holder)):
            rest = following(code, rest[0])
    owner = next((it for it in code.ancestors(holder) if isinstance(it, ast.FunctionDef)), None)
    heading = f"{owner.name}({', '.join(it.arg for it in owner.args.args)})" if owner else ""
    start: Any = first if hasattr(first, "lineno") else code.parents[first]
    return {
        "start": [start.lineno, start.col_offset],
        "heading": heading,
        "otherwise": written(rest),
    }


def following(code: Code, node: ast.AST) -> list[Any]:
    """What runs when a condition is false. Assignments before another `if` only prepare for that."""
    if not isinstance(node, (ast.If, ast.IfExp)):
        return []
    if node.orelse:
        return as_list(node.orelse)
    blocks = (as_list(getattr(code.parents[node], name, [])) for name in ("body", "orelse"))
    rest = next((block[block.index(node) + 1 :] for block in blocks if node in block), [])
    if not isinstance(as_list(node.body)[-1], ast.Return):
        return []
    others = [it for it in rest if not isinstance(it, (ast.Assign, ast.AnnAssign))]
    return others if others and isinstance(others[0], ast.If) else rest


def is_own(code: Code, node: ast.AST) -> bool:
    """Whether it is a name that the user has defined, other than as a parameter."""
    found = code.bindings(node) if isinstance(node, ast.Name) else []
    return any(not isinstance(binding, ast.arg) for binding in found)


def is_cached(code: Code, condition: ast.expr, constants: set[str]) -> bool:
    """Whether it may be worked out only once: as its file is loaded, or behind a cache."""
    owners = [
        it for it in code.ancestors(condition) if isinstance(it, (ast.FunctionDef, ast.Lambda))
    ]
    return not owners or getattr(owners[0], "name", "") in constants


def used_by_constants(code: Code) -> set[str]:
    """The functions that are called as a file is loaded or by a cached function, at any depth."""
    functions = [it for it in code.parents if isinstance(it, ast.FunctionDef)]
    found = {it.name for it in functions if "cache" in written(it.decorator_list)} | {"__init__"}
    statements = [it for tree in code.trees.values() for it in tree.body]
    users = [
        it for it in statements if not isinstance(it, SCOPES) and "__main__" not in written(it)
    ]
    users += [it for it in functions if it.name in found]
    while users:
        calls = (it.func for it in own_nodes(users.pop()) if isinstance(it, ast.Call))
        new = {written(callee).split(".")[-1] for callee in calls} - found
        found |= new
        users += [it for it in functions if it.name in new]
    return found


def describe(code: Code, condition: ast.expr, file: int, constants: set[str]) -> dict[str, Any]:
    holder = code.parents[condition]
    outcome = as_list(getattr(holder, "body", []))
    result = getattr(outcome[-1], "value", outcome[-1]) if outcome else None
    while isinstance(result, (ast.Call, ast.Subscript)):
        result = result.func if isinstance(result, ast.Call) else result.value
    return {
        "file": file,
        "span": [
            condition.lineno,
            condition.col_offset,
            condition.end_lineno,
            condition.end_col_offset,
        ],
        "line": condition.lineno,
        "last_line": condition.end_lineno,
        "text": written(condition),
        "names": [written(it) for it in ast.walk(condition) if is_own(code, it)],
        "outcome": written(outcome),
        "outcome_line": max(it.lineno for it in [condition, *outcome[:1]]),
        "callee": written(result) if result and is_own(code, result) else None,
        "chain": chain(code, holder),
        "is_cached": is_cached(code, condition, constants),
    }


def keeps_state(code: Code) -> bool:
    """Whether a function changes something that outlives its call."""

    def outlives(node: ast.AST) -> bool:
        while isinstance(node, (ast.Attribute, ast.Subscript)):
            node = node.value
        for binding in code.bindings(node) if isinstance(node, ast.Name) else []:
            holder = code.parents[binding]
            if isinstance(holder, ast.arguments):
                with_defaults = holder.args[len(holder.args) - len(holder.defaults) :]
                return bound_name(binding) in ("self", "cls") or binding in with_defaults
            if not any(isinstance(it, ast.FunctionDef) for it in code.ancestors(binding)):
                return True
        return False

    def changes(node: ast.AST) -> bool:
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            return outlives(node)
        if isinstance(node, ast.Attribute) and node.attr in CHANGING:
            return outlives(node.value)
        return isinstance(node, (ast.Global, ast.Nonlocal))

    functions = (it for it in code.parents if isinstance(it, ast.FunctionDef))
    return any(changes(node) for it in functions if it.name != "__init__" for node in own_nodes(it))


def could_play(node: ast.AST) -> bool:
    """Whether it is a function that takes a request and some moves, and gives something."""
    if not isinstance(node, ast.FunctionDef) or node.name.startswith(("_", "test_")):
        return False
    count = len(node.args.posonlyargs + node.args.args)
    gives = any(isinstance(it, ast.Return) and it.value for it in own_nodes(node))
    return gives and count >= 2 and count - len(node.args.defaults) <= 3


def players(code: Code) -> list[str]:
    """The functions that could play, but for those which another of them uses."""
    candidates: dict[str, ast.AST] = {
        bound_name(it) or "": it for it in code.main.body if could_play(it)
    }
    used: set[ast.AST] = set()
    for candidate in candidates.values():
        waiting, seen = [candidate], {candidate}
        while waiting:
            names = (it for it in ast.walk(waiting.pop()) if isinstance(it, ast.Name))
            found = (it for name in names for it in code.bindings(name))
            new = {code.parents[it] if isinstance(it, ast.Name) else it for it in found} - seen
            seen |= new
            waiting += new
        used |= seen - {candidate}
    return [name for name, function in candidates.items() if function not in used]


def lists(code: Code) -> list[list[str]]:
    candidates = {bound_name(it) for it in code.main.body if could_play(it)}
    each = (getattr(it, "elts", getattr(it, "values", [])) for it in ast.walk(code.main))
    found = ([written(element) for element in elements] for elements in each)
    return sorted((it for it in found if len(it) > 1 and candidates >= set(it)), key=len)[::-1]


def names(code: Code) -> list[str] | None:
    aliases = [it.asname or it.name for it in own_nodes(code.main) if isinstance(it, ast.alias)]
    defined = filter(None, map(bound_name, own_nodes(code.main)))
    return None if "*" in aliases else [*defined, *(alias.split(".")[0] for alias in aliases)]


def outline(path: Path, function: str) -> dict[str, Any]:
    code = Code(path)
    found = players(code)
    first, *attributes = (function or (found[0] if found else "")).split(".")
    member = ast.Attribute(ast.Name(first), attributes[-1]) if attributes else None
    decision = Decision(
        code, code.members(member) if member else code.bindings_in(code.main, first)
    )
    trees, constants = list(code.trees.items()), used_by_constants(code)
    every = [(it, file) for file, (_, tree) in enumerate(trees) for it in conditions(tree)]
    numbers = {condition: number for number, (condition, _) in enumerate(every)}
    reading = {
        "files": [
            {
                "name": path.relative_to(code.folder).as_posix(),
                "comments": list(comments(decode_source(path.read_bytes()).lstrip("\ufeff"))),
            }
            for path, _ in trees
        ],
        "functions": [
            {
                "name": it.name,
                "file": file,
                "lines": [min([it.lineno, *(part.lineno for part in it.decorator_list)])],
                "docstring": ast.get_docstring(it) or "",
            }
            for file, (_, tree) in enumerate(trees)
            for it in ast.walk(tree)
            if isinstance(it, ast.FunctionDef)
        ],
        "conditions": [describe(code, it, file, constants) for it, file in every],
        "deciding": [numbers[condition] for condition in decision.conditions],
    }
    texts = {it.value for it in code.parents if isinstance(it, ast.Constant)}
    strings = sorted(it for it in texts if isinstance(it, str) and it.isidentifier())
    found_in_file = {"names": names(code), "players": found, "lists": lists(code)}
    return {
        "reading": reading,
        **found_in_file,
        "strings": strings,
        "keeps_state": keeps_state(code),
    }


try:
    print(json.dumps(outline(Path(sys.argv[1]), sys.argv[2])))
except (SyntaxError, ValueError, OSError, RecursionError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
