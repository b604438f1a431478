"""A fives-and-threes bot: it sheds doubles first, then its heaviest tile."""

import json
import sys
from typing import Any


def worth(move: dict[str, Any]) -> tuple[bool, int]:
    high, low = move["tile"]
    return high == low, high + low


for line in sys.stdin:
    request = json.loads(line)
    # The request also has "hand", "history", "scores", "player", "rules" and "seed".
    choice = max(request["legal"], key=worth)
    # Standard output is for answers alone, and each must be flushed. Print notes to sys.stderr.
    print(json.dumps(choice), flush=True)
