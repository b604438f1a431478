"""Works out which moves a tactic's answer keeps. A move may be any value, even a list."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable
from typing import Any

from .errors import StrayMove


def kept(answer: Any, moves: list[Any]) -> list[Any]:
    """The moves keep the game's order, so that luck picks alike however a tactic sorts them."""
    if answer is None:
        return moves
    for move in moves:
        if move is answer:
            return [move]
    if type(answer) is list:
        if not answer:
            return moves
        if len(answer) == 1:
            for move in moves:
                if move is answer[0]:
                    return [move]
        wanted = set(map(id, answer))
        found = [move for move in moves if id(move) in wanted]
        if len(set(map(id, found))) == len(wanted):
            return found
    return _kept_by_value(answer, moves)


def _kept_by_value(answer: Any, moves: list[Any]) -> list[Any]:
    """An answer that equals a move is that move, even if it could also be read as several."""
    found = _equal_to(answer, moves)
    if found:
        return found[:1]
    stray = answer
    if isinstance(answer, Iterable) and not isinstance(answer, (str, bytes)):
        is_number = getattr(answer, "shape", None) == ()
        wanted: set[int] = set()
        for part in [answer] if is_number else answer:
            found = [it for it in moves if it is part] or _equal_to(part, moves)
            if not found:
                break
            wanted.update(map(id, found))
        else:
            return [move for move in moves if id(move) in wanted] or moves
        if hasattr(answer, "__next__"):
            stray = part
    brief = reprlib.Repr()
    brief.maxlist, brief.maxother = 12, 80
    raise StrayMove(
        f"returned {brief.repr(stray)}, which is not among its moves, {brief.repr(moves)}"
    )


def _equal_to(value: Any, moves: list[Any]) -> list[Any]:
    value = _plain(value)
    return [move for move in moves if _is_same(value, _plain(move))]


def _is_same(one: Any, other: Any) -> bool:
    # The `False` of `test and moves` is not the move 0.
    if isinstance(one, bool) != isinstance(other, bool):
        return False
    try:
        return bool(one == other)
    except (AttributeError, TypeError, ValueError):
        # A move's own `__eq__` may expect another move, and arrays within it have no one answer.
        return False


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value
