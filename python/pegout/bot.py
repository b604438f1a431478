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
                kept = _narrow(json.loads(line), tactics)
                print(json.dumps({"keep": kept}), file=answers, flush=True)


def _narrow(request: Request, tactics: Mapping[str, Tactic]) -> list[Move]:
    names = request.get("tactics", tactics)
    for name in names:
        if name not in tactics:
            sys.exit(f"the config lists {name!r}, but serve() has only {', '.join(tactics)}")
    moves: list[Move] = request["legal"]
    for name in names:
        if len(moves) == 1:
            break
        answer = tactics[name](request, list(moves))
        kept = [answer] if isinstance(answer, dict) else [] if answer is None else list(answer)
        for move in kept:
            if move not in moves:
                sys.exit(f"{name} returned {move!r}, which is not among its moves, {moves}")
        moves = [move for move in moves if move in kept] or moves
    return moves
