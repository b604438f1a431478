"""A first attempt, which the later one replaces."""

from typing import Any


def choose(request: dict[str, Any], moves: list[dict[str, Any]]) -> dict[str, Any]:
    return moves[0]
