"""Goes out when it can, and otherwise sheds doubles or scores."""

from typing import Any


def choose(request: dict[str, Any], moves: list[dict[str, Any]]) -> dict[str, Any]:
    need = 61 - request["scores"][request["player"] == "P2"]
    finishing = [move for move in moves if move["points"] == need]
    doubles = [move for move in moves if move["tile"][0] == move["tile"][1]]
    if finishing:  # Go out.
        return finishing[0]
    if doubles:  # A double is hard to place later.
        return doubles[0]
    return max(moves, key=lambda move: move["points"])
