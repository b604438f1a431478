"""Watches what the user's code could remember outside a game: globals, closures and classes.

Each container is kept beside a shallow copy, so that one comparison of two lists finds any change.
"""

from __future__ import annotations

import copyreg
import functools
import os
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType
from typing import Any

from .loading import Files
from .luck import OwnGenerators, Routed, is_generator
from .players import Tactic

ATOMS = frozenset({bool, bytes, complex, float, int, range, str, type(None)})
# Comparing more items than this would slow each game, so the rest are compared now and then.
MOST_CLOSELY_WATCHED = 1500
MOST_NOTES = 1000
STANDARD_LIBRARY = os.path.dirname(os.__file__)
# The library's modules whose objects hold a user's values in their attributes.
HOLDERS = ("argparse", "collections", "functools", "types", "weakref")


class Reading:
    """State that isn't in a container, such as a generator's. It equals what it now reads as."""

    def __init__(self, read: Callable[[], object]) -> None:
        self.read = read

    def __eq__(self, other: object) -> bool:
        return self.read() == other


class Watched:
    def __init__(self) -> None:
        self.live: list[Any] = []
        self.saved: list[Any] = []
        self.putters: list[Callable[[Any], object]] = []

    def add(self, live: Any, saved: Any, put: Callable[[Any], object]) -> None:
        self.live.append(live)
        self.saved.append(saved)
        self.putters.append(put)

    def spare_caches(self) -> bool:
        """Leaves alone what is too large to be a game's notes, and says whether there was any.

        A table that is filled on first use would otherwise be filled again in every game.
        """
        has_any = False
        for index, (live, saved) in enumerate(zip(self.live, self.saved)):
            if isinstance(saved, (dict, list, set)) and len(live) > len(saved) + MOST_NOTES:
                self.live[index], has_any = saved, True
            elif isinstance(saved, dict) and len(saved) < MOST_NOTES:
                filled = {k: it for k, it in live.items() if saved.get(k) is None and _is_large(it)}
                saved.update(filled)
                has_any |= bool(filled)
        return has_any

    def restore(self) -> bool:
        """Says whether anything had changed."""
        if _is_equal(self.live, self.saved):
            return False
        for live, saved, put in zip(self.live, self.saved, self.putters):
            if not _is_equal(live, saved):
                put(saved)
        return True


def _is_large(it: Any) -> bool:
    """An object from a package, such as a model, may have been slow to load."""
    if isinstance(it, (dict, list, set, tuple)):
        return len(it) > MOST_NOTES
    file = getattr(sys.modules.get(type(it).__module__), "__file__", None) or ""
    return "-packages" in file and getattr(it, "size", MOST_NOTES + 1) not in range(MOST_NOTES)


def _is_equal(one: object, other: object) -> bool:
    try:
        return one == other
    except Exception:  # noqa: BLE001 - Only a value that was replaced is asked, and it may raise any.
        return False


class Memory:
    def __init__(self, files: Files) -> None:
        self.files = files
        # Everything that the user's code can reach without a game, by its id.
        self.objects: dict[int, Any] = {}
        self.close, self.tables = Watched(), Watched()
        self.generators = OwnGenerators()
        self.room = MOST_CLOSELY_WATCHED
        # Whether there is something whose changes can't be seen, such as an iterator.
        self.has_blind_spot = False
        self.users_modules: set[str] = set()
        self.module_count = 0

    def has_changed(self) -> bool:
        return not _is_equal(self.close.live, self.close.saved) or self.generators.have_drawn()

    def restore(self, seed: int) -> None:
        if not _is_equal(self.close.live, self.close.saved):
            self.has_blind_spot |= self.close.spare_caches()
            self.close.restore()
        self.generators.seed(seed)

    def restore_tables(self) -> bool:
        """Says whether one had changed, in which case all are watched closely from now on."""
        if not self.tables.restore():
            return False
        for entry in zip(self.tables.live, self.tables.saved, self.tables.putters):
            self.close.add(*entry)
        self.tables = Watched()
        return True

    def watch_code(self, game: Any, tactics: Iterable[Tactic]) -> None:
        roots = [game, *self.files.modules.values()]
        for tactic in tactics:
            roots += [tactic.function, tactic.params]
        # What the config names is the user's own, even if it is installed as a package.
        self.users_modules |= {getattr(it, "__module__", "") for it in roots if callable(it)}
        self.users_modules = {it for it in self.users_modules if it and _origin(it) == "package"}
        if self.module_count != len(sys.modules):
            self.module_count = len(sys.modules)
            roots += self.files.imported().values()
        waiting = deque(roots)
        while waiting:
            it = waiting.popleft()
            if type(it) not in ATOMS and id(it) not in self.objects:
                self.objects[id(it)] = it
                waiting += self._watch(it)

    def is_users(self, module: str | None) -> bool:
        """Code from a notebook belongs to no module that has a file."""
        if module is None or module in self.users_modules:
            return True
        origin, file = _origin(module), getattr(sys.modules.get(module), "__file__", None)
        return origin == "nowhere" or origin == "package" and self.files.is_users(file or "")

    def _watch(self, it: Any) -> Iterable[Any]:
        """Starts to watch one object, and gives those that it leads to."""
        if isinstance(it, ModuleType):
            is_users = self.files.is_users(vars(it).get("__file__") or "")
            return [_scope(vars(it))] if is_users or it.__name__ in self.users_modules else []
        if isinstance(it, type):
            if not self.is_users(it.__module__):
                return []
            # `copy` and `pickle` leave this note on a class, which would look like a change.
            slots(it)
            self.generators.name_those_in(vars(it))
            self._add(vars(it), dict(vars(it)), functools.partial(_put_attributes, it))
            return [
                *it.__bases__,
                *(value for key, value in vars(it).items() if _is_own(key, value)),
            ]
        if isinstance(it, FunctionType):
            module = it.__globals__.get("__name__")
            if self.is_users(module):
                parts = [_scope(it.__globals__), vars(it), it.__defaults__, it.__kwdefaults__]
                return [*parts, *(it.__closure__ or ())]
            return [getattr(it, "__wrapped__", None)]
        if isinstance(it, CellType):
            return self._watch_cell(it)
        if isinstance(it, (MethodType, BuiltinMethodType, classmethod, staticmethod)):
            return [getattr(it, "__self__", None), getattr(it, "__func__", None)]
        if isinstance(it, property):
            return [it.fget, it.fset]
        if isinstance(it, functools.partial):
            return [it.func, it.args, it.keywords]
        return [*self._watch_contents(it), *self._watch_attributes(it)]

    def _watch_cell(self, cell: Any) -> list[Any]:
        if cell == CellType():
            self.has_blind_spot = True
            return []
        put = lambda saved: setattr(cell, "cell_contents", saved.cell_contents)
        self._add(cell, CellType(cell.cell_contents), put)
        return [cell.cell_contents]

    def _watch_contents(self, it: Any) -> Iterable[Any]:
        if isinstance(it, dict):
            self._add(it, dict(it), functools.partial(_put_items, it), len(it))
            self.generators.name_those_in(it)
            values = (value for key, value in it.items() if _is_own(key, value))
            return [*it, *values, getattr(it, "default_factory", None)]
        for kind in (list, set, deque, bytearray):
            if isinstance(it, kind):
                self._add(it, kind(it), functools.partial(_put_items, it), len(it))
                return it
        return it if isinstance(it, (tuple, frozenset)) else ()

    def _watch_attributes(self, it: Any) -> list[Any]:
        kind = type(it)
        library = kind.__module__.partition(".")[0]
        if isinstance(it, (Routed, random.SystemRandom)):
            return []
        if is_generator(it):
            self.generators.add(it)
        elif library == "numpy":
            if isinstance(it, sys.modules["numpy"].ndarray):
                self._watch_array(it)
        elif self.is_users(kind.__module__) or library in HOLDERS:
            names = slots(kind)
            read: Callable[[], Any] = lambda: {
                name: getattr(it, name) for name in names if hasattr(it, name)
            }
            if names:
                self._add(Reading(read), read(), functools.partial(_put_attributes, it, now=read))
            return [kind, getattr(it, "__dict__", None), *read().values()]
        elif hasattr(kind, "__next__") or library in ("_queue", "_thread", "array", "queue"):
            self.has_blind_spot |= library != "_io"
        elif _origin(library) == "package" and not hasattr(it, "__qualname__"):
            self.has_blind_spot = True
        return []

    def _watch_array(self, array: Any) -> None:
        self.has_blind_spot |= array.dtype.hasobject
        saved = array.copy()
        put = lambda _: sys.modules["numpy"].copyto(array, saved)
        # Bytes are far quicker to compare than objects.
        self._add(Reading(array.tobytes), array.tobytes(), put, array.size // 20)

    def _add(self, live: Any, saved: Any, put: Callable[[Any], object], size: int = 1) -> None:
        is_close = size < self.room
        self.room -= size + 1 if is_close else 0
        (self.close if is_close else self.tables).add(live, saved, put)


@functools.cache
def _origin(module: str) -> str:
    """`python` for its own library and ours, `package` for any other file, or else `nowhere`."""
    top = module.partition(".")[0]
    if top == __package__ or top in sys.builtin_module_names:
        return "python"
    file = getattr(sys.modules.get(module), "__file__", None)
    if not file:
        return "nowhere" if top == "__main__" or top not in sys.modules else "package"
    return "python" if file.startswith(STANDARD_LIBRARY) and "-packages" not in file else "package"


def slots(kind: type) -> list[str]:
    return copyreg._slotnames(kind)  # type: ignore[attr-defined, no-any-return]


def _scope(variables: dict[str, Any]) -> dict[str, Any]:
    # A warning would leave this note, which would look like a change.
    variables.setdefault("__warningregistry__", {})
    return variables


def _is_own(key: object, value: object) -> bool:
    """Python keeps its own things under such names as `__builtins__`, beside the user's methods."""
    return not (isinstance(key, str) and key[:2] == key[-2:] == "__") or callable(value)


def _put_items(container: Any, saved: Any) -> None:
    container.clear()
    if isinstance(container, dict):
        # A `Counter` would add them up in `update`.
        for key, value in saved.items():
            container[key] = value
    else:
        (container.update if isinstance(container, set) else container.extend)(saved)


def _put_attributes(owner: Any, saved: dict[str, Any], now: Any = None) -> None:
    current = now() if now else dict(vars(owner))
    for name in current.keys() - saved.keys():
        delattr(owner, name)
    for name, value in saved.items():
        if name not in current or current[name] is not value:
            setattr(owner, name, value)
