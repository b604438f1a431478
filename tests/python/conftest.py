"""These tests are of the installed wheel."""

import itertools
import linecache

import pytest

CELLS = itertools.count(1)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PEGOUT_CACHE", str(tmp_path / "the-cache"))


class Notebook:
    """Runs cells, whose functions have source but no file or module. Their names are attributes."""

    def __init__(self):
        self.__name__ = "__main__"

    def __call__(self, cell):
        name = f"<cell {next(CELLS)}>"
        linecache.cache[name] = (len(cell), None, cell.splitlines(keepends=True), name)
        exec(compile(cell, name, "exec"), vars(self))  # noqa: S102
        return self


@pytest.fixture
def notebook():
    return Notebook()
