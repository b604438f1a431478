"""A config and the files that it needs, packed for a machine that shares no disk with this one."""

import glob
import io
import os
import tarfile
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pegout_dask.errors import BAD_INPUT, PegoutError

LIMIT_MB = 200
PROGRAM_KEYS = {"command", "haskell", "each"}
WORDS_KEYS = {"title", "author", "description", "name"}
BUILD_FOLDERS = {"__pycache__", "node_modules", "target"}


@dataclass(frozen=True)
class Bundle:
    """An archive, and the config's path within it."""

    archive: bytes
    config: str

    @classmethod
    def of(cls, config: Path) -> "Bundle":
        """The config and the files that it names; with outside programs, its whole folder."""
        config = Path(os.path.abspath(config))
        paths = sorted({config, *_needed(config)})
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


def _needed(config: Path) -> Iterator[Path]:
    texts = list(_texts(tomllib.loads(_decode(config.read_bytes())), ""))
    has_programs = any(key in PROGRAM_KEYS for key, _ in texts)
    if has_programs:
        yield from _below(config.parent)
    for key, text in texts:
        # An absolute path is taken to exist on the workers too.
        if key in WORDS_KEYS or os.path.isabs(text):
            continue
        patterns = {text, glob.escape(text)} if key in PROGRAM_KEYS else {glob.escape(text)}
        for pattern in patterns:
            for match in glob.glob(pattern, root_dir=config.parent, recursive=True):
                path = Path(os.path.normpath(config.parent / match))
                if key in PROGRAM_KEYS or key == "include":
                    yield from _below(path if path.is_dir() else path.parent)
                elif path.is_file():
                    yield path


def _texts(value: object, key: str) -> Iterator[tuple[str, str]]:
    """Every string in a config, with its key."""
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _texts(inner, inner_key.lower())
    elif isinstance(value, list):
        for inner in value:
            yield from _texts(inner, key)
    elif isinstance(value, str):
        yield key, value
        # A tactic may name a file within its text, as in "learned(weights=mine.weights)".
        for assignment in value.replace(")", ",").split(","):
            if "=" in assignment and key not in PROGRAM_KEYS:
                yield key, assignment.partition("=")[2].strip()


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


def _decode(data: bytes) -> str:
    """As pegout reads a config: UTF-8 or UTF-16, with any line ends."""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    return "\n".join(data.decode(encoding).rstrip("\x1a").splitlines())
