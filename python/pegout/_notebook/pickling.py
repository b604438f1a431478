"""cloudpickle, with what it lacks for a game: tracebacks, cached functions and the shared luck."""

from __future__ import annotations

import functools
import io
import linecache
import marshal
import pickle
import sys
from types import CodeType
from typing import Any

import cloudpickle

from pegout._notebook.load import cached, shared_luck, shown_as

CACHED = type(functools.cache(abs))


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.lines: dict[str, list[str]] = {}

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, CodeType):
            name = label(thing.co_filename)
            self.lines[name] = linecache.getlines(thing.co_filename)
            return marshal.loads, (marshal.dumps(shown_as(thing, name)),)
        if thing is shared_luck():
            # After `from random import choice`, a copy would no longer follow `random.seed`.
            return shared_luck, ()
        if isinstance(thing, CACHED) and not is_importable(thing):
            return cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def dumps(things: Any) -> tuple[bytes, dict[str, list[str]]]:
    """A pickle of the things, followed by one of their source files' lines; and those lines."""
    file = io.BytesIO()
    pickler = Pickler(file)
    pickler.dump(things)
    return file.getvalue() + pickle.dumps(pickler.lines), pickler.lines


def is_importable(thing: Any) -> bool:
    """Whether another process can have it by its module and name."""
    module = getattr(thing, "__module__", "__main__")
    found = getattr(sys.modules.get(module), getattr(thing, "__qualname__", ""), None)
    return module != "__main__" and found is thing


def label(file: str) -> str:
    """A cell as its notebook shows it, since its file is only a temporary name."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    describe = getattr(getattr(shell, "compile", None), "format_code_name", lambda _: None)
    return " ".join(describe(file) or [file])
