"""Measures a player beside the champion of another build, for `docs/dev/champion.md`.

    python3 benches/yardstick.py NOW THEN [--player LIST]

NOW and THEN are two pegout programs. THEN serves its champion as a bot, and NOW runs the matches:
the player against that champion, and each of them against numbered sparring partners, which
training doesn't draw from. To tune, give another --first, so that the published partners and seeds stay unused.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

YARDSTICK = "yardstick"


class Arena:
    def __init__(self, program: Path, config: Path) -> None:
        self.program, self.config = program, config

    def match(self, player: str, opponent: str, games: int, seed: int) -> dict[str, Any]:
        flags = ["--games", str(games), "--seed", str(seed), "--config", str(self.config), "--json"]
        command = [str(self.program), "match", player, opponent, *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr)
        result: dict[str, Any] = json.loads(done.stdout)
        return result


def mean_and_interval(shares: list[float]) -> str:
    """Each share comes from a partner and a seed of its own, so their spread counts both."""
    mean = statistics.fmean(shares)
    reach = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
    return f"{100 * mean:.1f} ({100 * (mean - reach):.1f} to {100 * (mean + reach):.1f})"


def measure(arena: Arena, player: str, first: int, partners: int, games: int) -> None:
    duel = arena.match(player, YARDSTICK, partners * games // 4, first)
    low, high = (100 * end for end in duel["ci"])
    print(
        f"against the yardstick: {100 * duel['win_rate']:.1f} ({low:.1f} to {high:.1f})", flush=True
    )
    rates = {}
    for name in [player, YARDSTICK]:
        rates[name] = [
            arena.match(name, f"sparring(partner={number})", games, number)["win_rate"]
            for number in range(first, first + partners)
        ]
        print(f"{name} against the partners: {mean_and_interval(rates[name])}", flush=True)
    gains = [ours - theirs for ours, theirs in zip(rates[player], rates[YARDSTICK])]
    print(f"points gained: {mean_and_interval(gains)}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("now", type=Path)
    parser.add_argument("then", type=Path)
    parser.add_argument("--player", default="champion")
    parser.add_argument(
        "--first", type=int, default=601, help="the first partner's number and seed"
    )
    parser.add_argument("--partners", type=int, default=100)
    parser.add_argument("--games", type=int, default=400, help="against each partner")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "yardstick.toml"
        bot = json.dumps([str(arguments.then.resolve()), "bot", "champion"], ensure_ascii=False)
        config.write_text(f"[players.{YARDSTICK}]\ncommand = {bot}\n", encoding="utf-8")
        arena = Arena(arguments.now.resolve(), config)
        measure(arena, arguments.player, arguments.first, arguments.partners, arguments.games)


if __name__ == "__main__":
    main()
