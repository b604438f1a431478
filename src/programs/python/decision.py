"""Follows a Python player from its name to the code that gives its move. None of it is run."""

from __future__ import annotations

import ast
from collections import deque
from collections.abc import Iterator
from pathlib import Path

# Library calls that pick from, or give some of, the argument at this index.
PICKING = {"max": 0, "min": 0, "next": 0, "sorted": 0, "list": 0, "iter": 0, "reversed": 0}
PICKING.update({"tuple": 0, "choice": 0, "choices": 0, "sample": 0, "dict": 0, "filter": 1})
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.Module)
LOOPS = (ast.For, ast.While)


class Code:
    """A player's file, and those beside it that it imports."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        self.trees: dict[Path, ast.Module] = {}
        self.parents: dict[ast.AST, ast.AST] = {}
        self.main = self.load(path)

    def load(self, path: Path) -> ast.Module:
        if path not in self.trees:
            tree = self.trees[path] = ast.parse(path.read_bytes(), path.name)
            for node in ast.walk(tree):
                self.parents.update((child, node) for child in ast.iter_child_nodes(node))
            for node in tree.body:
                if isinstance(node, (ast.Import, ast.ImportFrom)):
                    for alias in node.names:
                        self.module(getattr(node, "module", None) or alias.name)
        return self.trees[path]

    def module(self, name: str) -> ast.Module | None:
        path = self.folder.joinpath(*name.split(".")).with_suffix(".py")
        return self.load(path) if path.is_file() else None

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def bindings(self, use: ast.Name) -> list[ast.AST]:
        """The parameters, assignments and definitions that give a name its value."""
        scopes = (scope for scope in self.ancestors(use) if isinstance(scope, SCOPES))
        found = (self.bindings_in(it, use.id) for it in scopes if not isinstance(it, ast.ClassDef))
        return next(filter(None, found), [])

    def bindings_in(self, scope: ast.AST, name: str, depth: int = 0) -> list[ast.AST]:
        found: list[ast.AST] = []
        for node in own_nodes(scope):
            if isinstance(node, ast.ImportFrom) and depth < len(self.trees):
                for alias in node.names:
                    if alias.name == "*" or (alias.asname or alias.name) == name:
                        module = self.module(node.module or "-")
                        there = name if alias.name == "*" else alias.name
                        found += self.bindings_in(module, there, depth + 1) if module else []
            elif bound_name(node) == name:
                found.append(node)
        return found

    def members(self, use: ast.Attribute) -> list[ast.AST]:
        """The function of a module, or else every method, that has an attribute's name."""
        owner = use.value.id if isinstance(use.value, ast.Name) else ""
        imports = (node for node in self.parents if isinstance(node, ast.alias))
        modules = [self.module(it.name) for it in imports if (it.asname or it.name) == owner]
        classes = [node for node in self.parents if isinstance(node, ast.ClassDef)]
        scopes = modules or classes
        return [it for scope in scopes if scope for it in self.bindings_in(scope, use.attr)]


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """All that is inside a node, but not inside a function or class that it holds."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, SCOPES):
            yield from own_nodes(child)


def bound_name(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return node.name
    return node.arg if isinstance(node, ast.arg) else None


class Decision:
    """The conditions that choose between a player's moves, the nearest to it first."""

    def __init__(self, code: Code, player: list[ast.AST]) -> None:
        self.code = code
        self.conditions: list[ast.expr] = []
        self.waiting = deque(player)
        # A parameter that may become the move stands for all that the visited calls pass to it.
        self.passed: dict[ast.AST, list[ast.AST]] = {}
        self.seen: set[ast.AST] = set()
        while self.waiting:
            node = self.waiting.popleft()
            if node not in self.seen:
                self.seen.add(node)
                self.waiting.extend(part for part in self.sources(node) if part)

    def sources(self, node: ast.AST) -> list[ast.AST | None]:
        """Where the value of a node may come from."""
        if isinstance(node, ast.FunctionDef):
            return [it for it in own_nodes(node) if isinstance(it, (ast.Return, ast.Yield))]
        if isinstance(node, ast.ClassDef):
            return [*self.code.bindings_in(node, "__call__")]
        if isinstance(node, ast.Lambda):
            return [node.body]
        if isinstance(node, ast.arg):
            return [*self.passed.get(node, [])]
        if isinstance(node, ast.Return):
            self.note_choices(node)
        if isinstance(node, ast.Name):
            is_use = isinstance(node.ctx, ast.Load)
            return [*self.code.bindings(node)] if is_use else self.assigned(node)
        if isinstance(node, ast.IfExp):
            self.note(node.test)
            return [node.body, node.orelse]
        if isinstance(node, ast.Call):
            return self.called(node)
        if isinstance(node, ast.Attribute):
            return [*self.code.members(node)]
        if isinstance(node, (ast.ListComp, ast.GeneratorExp)):
            return [node.elt, node.generators[0].iter]
        if isinstance(node, (ast.List, ast.Tuple)):
            # Beside a move in a pair there is usually its score, which isn't followed.
            return [it for it in node.elts if isinstance(node, ast.List) or self.is_function(it)]
        if isinstance(node, ast.BoolOp):
            return [*node.values]
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.IfExp):
            return [node.value, node.slice]
        if isinstance(node, (ast.Return, ast.Yield, ast.Subscript, ast.NamedExpr)):
            return [node.value]
        return []

    def is_function(self, node: ast.AST) -> bool:
        found = self.code.bindings(node) if isinstance(node, ast.Name) else []
        return any(isinstance(it, ast.FunctionDef) for it in found)

    def assigned(self, target: ast.Name) -> list[ast.AST | None]:
        holder = self.code.parents[target]
        while isinstance(holder, (ast.Tuple, ast.List, ast.Starred)):
            holder = self.code.parents[holder]
        if isinstance(holder, (ast.For, ast.comprehension)):
            return [holder.iter]
        self.note_choices(holder)
        value, pair = getattr(holder, "value", None), self.code.parents[target]
        if isinstance(value, ast.Tuple) and isinstance(pair, ast.Tuple):
            return [part for name, part in zip(pair.elts, value.elts) if name is target]
        return [value]

    def called(self, call: ast.Call) -> list[ast.AST | None]:
        callee = call.func
        found = self.code.bindings(callee) if isinstance(callee, ast.Name) else []
        found += self.code.members(callee) if isinstance(callee, ast.Attribute) else []
        for function in found:
            if isinstance(function, ast.FunctionDef):
                self.pass_arguments(call, function)
        if found or not isinstance(callee, (ast.Name, ast.Attribute)):
            return [callee]
        name = callee.id if isinstance(callee, ast.Name) else callee.attr
        if name == "partial":
            return [*call.args[:1]]
        if name in ("pop", "copy") and isinstance(callee, ast.Attribute):
            return [callee.value]
        return [*call.args[PICKING[name] :][:1]] if name in PICKING else []

    def pass_arguments(self, call: ast.Call, function: ast.FunctionDef) -> None:
        is_method = isinstance(self.code.parents[function], ast.ClassDef)
        parameters = (function.args.posonlyargs + function.args.args)[is_method:]
        given = list(zip(parameters, call.args))
        given += [(it, k.value) for it in parameters for k in call.keywords if k.arg == it.arg]
        for parameter, argument in given:
            self.passed.setdefault(parameter, []).append(argument)
            if parameter in self.seen:
                self.waiting.append(argument)

    def note_choices(self, statement: ast.AST) -> None:
        """Notes each condition that decides whether a statement is run."""
        for holder in self.code.ancestors(statement):
            if isinstance(holder, SCOPES):
                return
            if isinstance(holder, ast.If):
                self.note(holder.test)
            self.note(getattr(holder, "guard", None))
            for skip in own_nodes(holder) if isinstance(holder, LOOPS) else []:
                chooser = self.code.parents[skip]
                if isinstance(skip, ast.Continue) and isinstance(chooser, ast.If):
                    self.note(chooser.test)

    def note(self, condition: ast.expr | None) -> None:
        if condition and condition not in self.conditions:
            self.conditions.append(condition)
