"""A config and the files that it needs, packed for a machine that shares no disk with this one."""

import io
import json
import os
import tarfile
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pegout_dask.errors import BAD_INPUT, PegoutError
from pegout_dask.program import call

LIMIT_MB = 200
BUILD_FOLDERS = {"__pycache__", "node_modules", "target"}


@dataclass(frozen=True)
class Bundle:
    """An archive, and the config's path within it."""

    archive: bytes
    config: str

    @classmethod
    def in_place(cls, config: Path, program: str = "pegout") -> "Bundle":
        """The config where it is, for workers on this machine. Nothing is packed."""
        call(program, "check", "--files", "--", str(config))
        return cls(b"", os.path.abspath(config))

    @classmethod
    def of(cls, config: Path, program: str = "pegout") -> "Bundle":
        """The config, the files that it names, and those that its programs' code names."""
        listed = json.loads(call(program, "check", "--files", "--", str(config)))
        config = Path(os.path.abspath(config))
        paths = sorted({config, *_needed(config.parent, listed)})
        size_mb = sum(path.stat().st_size for path in paths if path.is_file()) / 2**20
        if size_mb > LIMIT_MB:
            raise PegoutError(
                f"the files that {config.name} needs come to {size_mb:.0f} MB, over the limit of "
                f"{LIMIT_MB}; put the largest on the workers, and name them by absolute paths",
                BAD_INPUT,
            )
        root = os.path.commonpath([path.parent for path in paths])
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz", dereference=True) as tar:
            for path in paths:
                tar.add(path, os.path.relpath(path, root), recursive=False)
        bundle = cls(archive.getvalue(), os.path.relpath(config, root))
        bundle._rehearse(config, program)
        return bundle

    def _rehearse(self, config: Path, program: str) -> None:
        """Fails unless each program plays from a copy of these files as it does at home."""
        at_home = _answers(config, program)
        advice = "list what it reads in the player's `files`, so that the workers get it too"
        with tempfile.TemporaryDirectory(prefix="pegout-") as folder:
            try:
                packed = _answers(self.unpack(Path(folder)), program) if at_home else {}
            except PegoutError as error:
                words = f"a program fails without its whole folder; {advice}\n{error}"
                raise PegoutError(words, BAD_INPUT) from error
        if names := [name for name in at_home if at_home[name] != packed.get(name)]:
            words = f"{names[0]} plays otherwise without its whole folder; {advice}"
            raise PegoutError(words, BAD_INPUT)

    def unpack(self, folder: Path) -> Path:
        """Writes the files under `folder`, and returns the config's path."""
        if not self.archive:
            return Path(self.config)
        with tarfile.open(fileobj=io.BytesIO(self.archive)) as tar:
            # Python has the filter from 3.11.4 on.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(folder)
        return folder / self.config


def _answers(config: Path, program: str) -> dict[str, str | None]:
    found: dict[str, str | None] = json.loads(
        call(program, "check", "--answers", "--", str(config))
    )
    return found


def _needed(folder: Path, listed: list[str]) -> Iterator[Path]:
    for name in listed:
        # An absolute path is taken to exist on the workers too.
        if not os.path.isabs(name):
            path = Path(os.path.normpath(folder / name))
            yield path
            if path.is_dir():
                yield from _below(path)


def _below(folder: Path) -> Iterator[Path]:
    """What is in a folder, apart from hidden files, build products and pegout's results."""
    for path in folder.iterdir():
        is_results = (path / "store" / "lock").exists() or (path / "store/written.json").exists()
        if path.name.startswith(".") or path.name in BUILD_FOLDERS or is_results:
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not (path.is_symlink() and path.resolve() in path.parents):
            yield path
            yield from _below(path)
