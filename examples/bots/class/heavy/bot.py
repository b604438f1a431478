"""Plays the tile with the most pips."""

import json
import sys

for line in sys.stdin:
    choice = max(json.loads(line)["legal"], key=lambda move: sum(move["tile"]))
    print(json.dumps(choice), flush=True)
