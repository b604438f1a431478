"""Finding and calling the pegout program, which does all the work."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pegout._progress import Progress

BAD_INPUT = 2
ERROR = "error: "
PROGRESS = "progress: "


class PegoutError(Exception):
    """pegout could not do what was asked. The text is its own message."""


class InputError(PegoutError, ValueError):
    """A config, an argument or a folder has a mistake."""


def find() -> str:
    """The program that came with this package, unless PEGOUT_PROGRAM names another."""
    # It is slow to import, and bots never need it.
    from importlib import metadata

    named = os.environ.get("PEGOUT_PROGRAM")
    if named:
        found = shutil.which(named)
    else:
        files = [file for it in metadata.distributions(name="pegout") for file in it.files or []]
        folders = [Path(str(file.locate())).parent for file in files if file.stem == "pegout"]
        # Where `pip install --target` puts it, whatever its list of files says.
        folders.append(Path(__file__).parents[1] / "bin")
        name = "pegout.exe" if os.name == "nt" else "pegout"
        places = [str(folder / name) for folder in folders]
        found = next(filter(os.path.isfile, places), None) or shutil.which("pegout")
    if found is None:
        raise PegoutError(f"cannot find {named or 'pegout'}; PEGOUT_PROGRAM can name its path")
    return found


def call(arguments: list[str], given: str, shows_progress: bool) -> dict[str, Any]:
    """Runs a command with `given` as its input, and returns the JSON that it prints."""
    printed: dict[str, Any] = json.loads(output(arguments, given, shows_progress))
    return printed


def output(arguments: list[str], given: str, shows_progress: bool) -> str:
    # Files, since a full pipe would hold the program up.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        stdin.write(given.encode())
        stdin.seek(0)
        process = subprocess.Popen(
            [find(), *arguments],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "PEGOUT_PROGRESS": "lines"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        try:
            message = _relay(_interruptible(process.stderr or []), shows_progress)
            status = process.wait()
        finally:
            # After Ctrl-C. The games that it has finished are stored, and its bots end with it.
            process.terminate()
            process.wait()
            if process.stderr:
                process.stderr.close()
        if status != 0:
            kind = InputError if status == BAD_INPUT else PegoutError
            raise kind(message or f"pegout ended with status {status}")
        stdout.seek(0)
        return stdout.read().decode()


def _relay(lines: Iterator[str], shows_progress: bool) -> str:
    """Passes on what the program says, up to any error, which it returns."""
    with contextlib.closing(Progress()) as progress:
        for line in lines:
            if line.startswith(ERROR):
                return (line.removeprefix(ERROR) + "".join(lines)).rstrip()
            if not line.startswith(PROGRESS):
                if shows_progress or line.startswith("warning: "):
                    progress.close()
                    print(line, end="", file=sys.stderr)
            elif shows_progress:
                progress.show(line.removeprefix(PROGRESS))
    return ""


def _interruptible(lines: Iterable[str]) -> Iterator[str]:
    """On Windows, Ctrl-C can't break into a read or an endless wait."""
    waiting: queue.Queue[str] = queue.Queue()

    def read() -> None:
        try:
            for line in lines:
                waiting.put(line)
        except ValueError:
            pass  # The pipe was closed after Ctrl-C.
        waiting.put("")

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            line = waiting.get(timeout=0.1)
        except queue.Empty:
            continue
        if not line:
            return
        yield line
