"""Starts the referee, whose modules come in the first line of its input."""

import sys

# A user's `random.py` must not be imported in place of Python's own.
sys.path = PATH = [folder for folder in sys.path if folder]

import json
import os
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# The user's code can neither read a request, nor print what is taken for an answer.
requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr
setup = json.loads(requests.readline())
sources = {f"_pegout.{name}": text for name, text in setup["modules"].items()}
sources["_pegout"] = ""


class Embedded:
    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        spec = ModuleSpec(name, self, is_package=name == "_pegout")  # type: ignore[arg-type]
        return spec if name in sources else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        users, sys.path = sys.path, PATH
        try:
            exec(compile(sources[name], f"<pegout>{name}", "exec"), vars(module))  # noqa: S102
        finally:
            sys.path = users


sys.path = PATH.copy()
sys.meta_path.insert(0, Embedded())
import_module("_pegout.main").serve(setup, requests, answers)
