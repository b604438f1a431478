"""A fives-and-threes bot with tactics of its own, which pegout can switch off one by one."""

import json
import sys
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]


def points(request: Json, move: Json) -> int:
    """What a move scores, leaving aside any chip-out point."""
    a, b = move["tile"]
    line = [laid["tile"] for laid in request["history"]]
    total = a + b
    if line:
        # Each end as its outer pip, then its inner one.
        left, right = line[0], line[-1][::-1]
        (joined, _), other = (left, right) if move["end"] == "L" else (right, left)
        ends = [(a + b - joined, joined), other]
        total = sum(2 * outer if outer == inner else outer for outer, inner in ends)
    return sum(total // n for n in (3, 5) if total % n == 0)


def win(request: Json, moves: list[Json]) -> list[Json]:
    need = request["rules"]["target"] - request["scores"][request["player"] == "P2"]
    return [move for move in moves if points(request, move) == need]


def highest(request: Json, moves: list[Json]) -> list[Json]:
    best = max(points(request, move) for move in moves)
    return [move for move in moves if points(request, move) == best]


def doubles(request: Json, moves: list[Json]) -> list[Json]:
    is_early = len(request["hand"]) > request["params"]["tiles"]
    return [move for move in moves if is_early and move["tile"][0] == move["tile"][1]]


TACTICS: dict[str, Callable[[Json, list[Json]], list[Json]]] = {
    "win": win,
    "highest": highest,
    "doubles": doubles,
}

for text in sys.stdin:
    asked = json.loads(text)
    kept = asked["legal"]
    # The request names the tactics of the variant that is being played, in order.
    for name in asked["tactics"]:
        kept = TACTICS[name](asked, kept) or kept
    # pegout's luck settles any tie that is left.
    print(json.dumps({"keep": kept}), flush=True)
