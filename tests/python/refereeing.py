"""Starts the referee from its sources, and talks to it as pegout does.

`REFEREE_PYTHON` may name another Python to run it with.
"""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "python/pegout/_referee"
UR = ROOT / "examples/games/ur.py"


class Refused(Exception):
    pass


def write(text, name="game.py"):
    path = Path(name).resolve()
    path.parent.mkdir(exist_ok=True)
    path.write_text(textwrap.dedent(text))
    return path


def variant(file, *tactics, **more):
    usual = {
        "player": "mine",
        "params": {},
        "function": None,
        "switches": [],
        "off": 0,
        "cached": 0,
    }
    return {**usual, "file": file and str(file), "tactics": list(tactics), **more}


def subsets(file, *tactics):
    return [
        variant(file, *(it for place, it in enumerate(tactics) if bits >> place & 1))
        for bits in range(2 ** len(tactics))
    ]


def request(ask, players=(), opponent=None, deals=10, teams=((0,), (1,)), **more):
    return {
        "ask": ask,
        "rules": {},
        "teams": teams,
        "random_moves": 0,
        "games": [[seed, team] for seed in range(deals) for team in range(len(teams))],
        "players": list(players),
        "opponent": opponent or (variant(None, player="random") if len(teams) > 1 else None),
        **more,
    }


def talk(game, *requests, shares=True, timeout_ms=20_000):
    """Gives the lines that answer some requests, and what was printed."""
    game = game if isinstance(game, dict) else {"python": str(game), "class": None}
    modules = {it.stem: it.read_text() for it in SOURCES.glob("[a-z]*.py")}
    setup = {"modules": modules, "timeout_ms": timeout_ms, "shares": shares, "game": game}
    done = subprocess.run(
        [os.environ.get("REFEREE_PYTHON", sys.executable), "-c", modules.pop("boot")],
        input="".join(json.dumps(it) + "\n" for it in [setup, *requests]),
        env={**os.environ, "PYTHONHASHSEED": "0"},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines(), done.stderr


def ask(game, *requests, **setup):
    """Gives the items of all the answers in one list."""
    items = []
    for line in map(json.loads, talk(game, *requests, **setup)[0]):
        if isinstance(line, dict):
            raise Refused(line["error"])
        items += line
    return items
