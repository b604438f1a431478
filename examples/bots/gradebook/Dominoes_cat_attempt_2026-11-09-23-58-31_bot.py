"""Forgets that its heaviest tile may not fit."""

from typing import Any


def choose(request: dict[str, Any], moves: list[dict[str, Any]]) -> dict[str, Any]:
    return {"tile": max(request["hand"], key=sum), "end": "L"}
