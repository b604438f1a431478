"""Takes the most points."""

from typing import Any


def best(request: dict[str, Any], moves: list[dict[str, Any]]) -> dict[str, Any]:
    return max(moves, key=lambda move: move["points"])
