"""Times studies of a Python game beside the loop that its author would have written.

    python3 benches/own_game.py PEGOUT [--games N] [PART ...]

The parts are loop and cores. Both sides are timed whole, with the starting of Python. It needs
Linux, and takes about twenty minutes. Run nothing else meanwhile.
"""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOOP = """
import json, random, sys
import game as own

def choose(tactics, game, moves):
    for tactic in tactics:
        if len(moves) == 1:
            break
        kept = tactic(game, moves)
        moves = (kept or moves) if isinstance(kept, list) else [kept]
    return random.choice(moves)

def wins(mine, theirs, games):
    won = 0
    for number in range(games):
        game, seat = getattr(own, name)(number // 2), number % 2
        while moves := game.moves():
            game.play(choose(mine if game.turn == seat else theirs, game, moves))
        scores = game.scores()
        won += scores[seat] > scores[1 - seat]
    return won

name, games, opponent, *players = json.loads(sys.argv[1])
for player in players:
    print(wins([getattr(own, it) for it in player], [getattr(own, it) for it in opponent], games))
"""
REPEATS = 3


@dataclass
class Game:
    file: str
    name: str
    tactics: str
    opponent: str


GAMES = [
    Game("examples/games/ur.py", "Ur", "capture rosette home furthest nearest", "furthest"),
    Game("benches/connect_four.py", "Four", "win block safe three centre", "win block"),
]


def variants(game: Game, study: str) -> list[list[str]]:
    tactics = game.tactics.split()
    count = len(tactics)
    sizes = {"match": [count], "leave-one-out": [count - 1, count]}.get(study, range(count + 1))
    return [list(it) for size in sizes for it in itertools.combinations(tactics, size)]


def prepare(game: Game, study: str, games: int) -> list[str]:
    """Writes the files, and gives pegout's arguments."""
    shutil.copy(ROOT / game.file, "game.py")
    config = (
        f"game = {{ python = 'game.py', class = '{game.name}' }}\ngames = {games}\n"
        f"players.mine.tactics = {game.tactics.split()}\n"
        f"players.other.tactics = {game.opponent.split()}\n"
    )
    if study == "match":
        Path("c.toml").write_text(config)
        return ["match", "mine", "other", "--config", "c.toml"]
    ablation = f"[[ablation]]\nplayer = 'mine'\nagainst = ['other']\nmethods = ['{study}']"
    Path("c.toml").write_text(config + ablation)
    return ["run", "c.toml", "--fresh", "--out", "results"]


def start(words: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def processor_time(process: subprocess.Popen[bytes]) -> float:
    """Waits for it. The time includes that of any referees."""
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"{process.args!r} failed")
    return usage.ru_utime + usage.ru_stime


def on_one_core(first: list[str], second: list[str]) -> tuple[float, float]:
    """They run at once and take turns, so that a busy host slows both alike."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    one, other = start(first), start(second)
    os.sched_setaffinity(0, allowed)
    return processor_time(one), processor_time(other)


def by_the_clock(*words: str) -> float:
    started = time.monotonic()
    processor_time(start(list(words)))
    return time.monotonic() - started


def loop(pegout: str, games: int) -> None:
    for game, study in itertools.product(GAMES, ["match", "leave-one-out", "shapley"]):
        asked = json.dumps([game.name, games, game.opponent.split(), *variants(game, study)])
        words = [pegout, *prepare(game, study, games), "--threads", "1"]
        plain, ours = on_one_core(["python3", "-c", LOOP, asked], words)
        times = f"{plain:.1f} s and {ours:.1f} s"
        print(f"{game.name}, {study}: {plain / ours:.2f} times as fast ({times})", flush=True)


def cores(pegout: str, games: int) -> None:
    for study in ["match", "leave-one-out"]:
        words = [pegout, *prepare(GAMES[0], study, games), "--threads"]
        ratios = [by_the_clock(*words, "1") / by_the_clock(*words, "2") for _ in range(REPEATS)]
        figure = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"two cores for {GAMES[0].name}, {study}: {figure} times as fast", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pegout", type=os.path.abspath)
    parser.add_argument("--games", type=int, default=10_000, help="games for each list")
    parser.add_argument("parts", nargs="*", default=["loop", "cores"])
    options = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for part in options.parts:
            if part not in ("loop", "cores"):
                sys.exit(f"there is no part {part}")
            globals()[part](options.pegout, options.games)
