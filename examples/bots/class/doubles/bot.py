"""Plays a double whenever it can."""

import json
import sys

for line in sys.stdin:
    legal = json.loads(line)["legal"]
    doubles = [move for move in legal if move["tile"][0] == move["tile"][1]]
    print(json.dumps((doubles or legal)[0]), flush=True)
