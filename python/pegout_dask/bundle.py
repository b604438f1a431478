"""A config and the files that it needs, packed for a machine that shares no disk with this one."""

import io
import json
import os
import tarfile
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
    def of(cls, config: Path, program: str = "pegout") -> "Bundle":
        """The config and the files that it names; with outside programs, its whole folder."""
        listed = json.loads(call(program, "check", "--files", "--", str(config)))
        config = Path(os.path.abspath(config))
        paths = sorted({config, *_needed(config.parent, listed)})
        size_mb = sum(path.stat().st_size for path in paths if path.is_file()) / 2**20
        if size_mb > LIMIT_MB:
            raise PegoutError(
                f"the files in {config.parent} come to {size_mb:.0f} MB, over the limit of "
                f"{LIMIT_MB}; give the config and its programs a folder of their own",
                BAD_INPUT,
            )
        root = os.path.commonpath([path.parent for path in paths])
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz", dereference=True) as tar:
            for path in paths:
                tar.add(path, os.path.relpath(path, root), recursive=False)
        return cls(archive.getvalue(), os.path.relpath(config, root))

    def unpack(self, folder: Path) -> Path:
        """Writes the files under `folder`, and returns the config's path."""
        with tarfile.open(fileobj=io.BytesIO(self.archive)) as tar:
            # Python has the filter from 3.11.4 on.
            tar.extraction_filter = getattr(tarfile, "data_filter", None)
            tar.extractall(folder)
        return folder / self.config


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
