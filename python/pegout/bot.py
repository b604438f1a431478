"""Plain functions as a bot with tactics of its own."""

from __future__ import annotations

import contextlib
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Union

__all__ = ["Move", "Request", "Tactic", "serve"]

Request = dict[str, Any]
Move = dict[str, Any]
Tactic = Callable[[Request, list[Move]], Union[Iterable[Move], Move, None]]


def serve(tactics: Mapping[str, Tactic]) -> None:
    """Answers pegout's requests on standard input, until there are no more.

    A tactic is given the request and the moves that are left. It returns those that it would keep,
    or one move, or nothing to pass them all on. The config says which tactics are asked, and in
    what order; if it lists none, all are. Whatever they print goes to standard error.
    """
    answers = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            if line.strip():
                request = json.loads(line)
                kept = _narrow(request, tactics, request.get("tactics", tactics))
                print(json.dumps({"keep": kept}), file=answers, flush=True)


def _narrow(request: Request, tactics: Mapping[str, Tactic], names: Iterable[str]) -> list[Move]:
    for name in names:
        if name not in tactics:
            sys.exit(f"the config lists {name!r}, but serve() has only {', '.join(tactics)}")
    # A tactic may write on its moves, so each is kept beside a copy of what makes it that move.
    features = request.get("features", ())
    left = [
        (move, {key: _plain(value) for key, value in move.items() if key not in features})
        for move in request["legal"]
    ]
    for name in names:
        if len(left) == 1:
            break
        answer = tactics[name](request, [move for move, _ in left])
        kept = [answer] if isinstance(answer, dict) else [] if answer is None else list(answer)
        indices = {_index(move, left, name) for move in kept}
        left = [left[index] for index in sorted(indices)] or left
    return [plain for _, plain in left]


def _index(kept: object, left: list[tuple[Move, Move]], tactic: str) -> int:
    """Finds a move that a tactic returned: one that it was given, or else one with the same values."""
    for index, (move, _) in enumerate(left):
        if move is kept:
            return index
    for index, (_, plain) in enumerate(left):
        if isinstance(kept, dict) and all(_plain(kept.get(key)) == plain[key] for key in plain):
            return index
    moves = [plain for _, plain in left]
    raise _StrayMove(f"{tactic} returned {kept!r}, which is not among its moves, {moves}", kept)


class _StrayMove(SystemExit):
    def __init__(self, message: str, move: object) -> None:
        super().__init__(message)
        self.move = move


def _plain(value: Any) -> Any:
    """A tuple or one of NumPy's arrays as a list, and one of NumPy's numbers as Python's."""
    if isinstance(value, (list, tuple)):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value
