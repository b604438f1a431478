"""Writes a file for each player and for the game, in pegout's cache.

All of a config's things go in one pickle, so that they share their classes and globals. Beside it,
each owner's file holds a fingerprint of its own things, so that an edit replays only that owner.
"""

from __future__ import annotations

import hashlib
import inspect
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pegout._notebook import branches
from pegout._notebook.config import unwrapped
from pegout._notebook.fingerprint import Fingerprint
from pegout._notebook.load import PICKLE
from pegout._notebook.pickling import dumps
from pegout._program import InputError, PegoutError

NAME = "notebook.py"
ENDING = """
# pegout wrote this file. The next lines put the real things in place of those above.
import builtins as _builtins, os as _os, runpy as _runpy
_runpy.run_path(_os.path.dirname(__file__) + "/../start.py", {"to": _builtins.globals()})
"""
START = """import sys
sys.path[:0] = [entry for entry in {path!a} if entry not in sys.path]
from pegout._notebook.load import fill
fill(to, {folder!a}, {own!a})
"""


@dataclass(frozen=True)
class File:
    path: Path
    # The text in its code, among which are the features that it looks up.
    strings: set[str]
    # pegout watches the folder where a process starts, and a notebook keeps saving itself in ours.
    dir: Path | None


def write(owners: list[tuple[dict[str, Any], bool]]) -> list[File]:
    """Each owner is its things by name, and whether it is a lone function with branches."""
    fingerprints = [_fingerprint(things) for things, _ in owners]
    reassigned = {name for it in fingerprints for name in it.reassigned}
    texts: dict[str, str] = {}
    contents: dict[str, Any] = {}
    paths: list[Path] = []
    for (things, is_lone), fingerprint in zip(owners, fingerprints):
        name, first = next(iter(things.items()))
        if is_lone and (own := branches.own_file(first)):
            paths.append(own)
            continue
        text, copies = branches.source(unwrapped(first), reassigned) if is_lone else ("", [])
        if not copies:
            text = "".join(_stub(*each) for each in things.items())
        elif name != copies[0].real.__name__:
            # A partial has a name of its own, from which its branches must be found.
            text += f"{name} = {copies[0].real.__name__}\n"
        text += f"\n# {fingerprint.hex()}{ENDING}"
        key = _hash(text)
        texts[key], contents[key] = text, (things, [(it.real, it.is_live) for it in copies])
        paths.append(Path(key, NAME))
    try:
        pickled, lines = dumps(contents)
    except Exception as cause:
        raise _unsendable([name for things, _ in owners for name in things], cause) from cause
    path = [os.path.realpath(entry) for entry in sys.path]
    own_folders = sorted({folder for it in fingerprints for folder in it.folders})
    start = START.format(path=path, folder=os.getcwd(), own=own_folders)
    folder = _cache() / "functions" / _hash(repr([texts, start, lines]))
    files = {f"{key}/{NAME}": text.encode() for key, text in texts.items()}
    empty = folder.parent / "empty"
    try:
        empty.mkdir(parents=True, exist_ok=True)
        for name, data in {**files, "start.py": start.encode(), PICKLE: pickled}.items():
            _save(folder / name, data)
    except OSError as cause:
        raise PegoutError(f"{cause}; PEGOUT_CACHE can name another folder") from None
    return [
        File(folder / it, fingerprint.strings, None if it.is_absolute() else empty)
        for it, fingerprint in zip(paths, fingerprints)
    ]


def _fingerprint(things: dict[str, Any]) -> Fingerprint:
    try:
        return Fingerprint(things)
    except Exception as cause:
        raise _unsendable(things, cause) from cause


def _stub(name: str, thing: Any) -> str:
    """pegout reads names and docstrings from a file without running it."""
    described = unwrapped(thing) if thing.__doc__ is type(thing).__doc__ else thing
    docstring = inspect.cleandoc(described.__doc__ or "")
    head = f"class {name}" if isinstance(thing, type) else f"def {name}(view, moves)"
    return f"{head}:\n    {docstring!a}\n"


def _unsendable(names: Any, cause: Exception) -> InputError:
    return InputError(
        f"{', '.join(names)} can't be sent to the process that plays: {cause}. Look among the "
        "globals that they use, and make that object inside a function, or in a module of your own"
    )


def _save(path: Path, data: bytes) -> None:
    """Another run may be reading it, and would take a new date for an edit."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(data)
        os.replace(draft.name, path)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _cache() -> Path:
    """The folder that the program uses too."""
    usual = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    base = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME") or usual
    return Path(os.environ.get("PEGOUT_CACHE") or Path(base, "pegout")).absolute()
