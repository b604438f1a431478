"""How the figures changed between two runs."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any

from pegout._commands import StrPath, _path
from pegout._program import InputError, call, output
from pegout._result import Result


@dataclass(frozen=True, repr=False)
class Diff:
    """It prints as `pegout diff` does.

    Each of `pairings` has a `player`, `opponent`, `old`, `new`, `change`, `ci` and `p_value`.
    """

    pairings: list[dict[str, Any]]
    edited: list[str]
    added: list[str]
    removed: list[str]
    shared_deals: bool
    _text: str = field(compare=False)

    def __repr__(self) -> str:
        return self._text


def diff(before: Result | StrPath, after: Result | StrPath) -> Diff:
    """Compares two results, or their folders, matching players by name."""
    folders = ["--", _folder(before), _folder(after)]
    printed = call(["diff", "--json", *folders], "", False)
    values: list[Any] = [printed[it.name] for it in fields(Diff)[:-1]]
    values.append(output(["diff", *folders], "", False).rstrip())
    return Diff(*values)


def _folder(result: Result | StrPath) -> str:
    if not isinstance(result, Result):
        return _path(result)
    if result.folder.is_dir() and Result(result.folder)._tables != result._tables:
        raise InputError(
            f"a later run has replaced the result in {result.folder}; give each run its own `out`"
        )
    return str(result.folder)
