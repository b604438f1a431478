"""Times studies with and without shared games, for `docs/dev/performance.md`.

    python3 benches/sharing.py PEGOUT [--then OTHER] [PART ...]

The parts are studies, branches, measured, requests, threads and memory.
With --then, the other side is another build, such as `against_release.py build` makes. It takes
about five minutes, and needs GHC. Run nothing else meanwhile.
"""

import argparse
import csv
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
EIGHT = "win,block-win,reach-59,open-5-4,expected-gain,force-knock,keep-options,highest"
COUNTING_BOT = """import json, sys
with open("requests.log", "a", buffering=1) as log:
    for line in sys.stdin:
        log.write("\\n")
        print(json.dumps(json.loads(line)["legal"][0]), flush=True)
"""
Program = list[str]


@dataclass
class Cost:
    clock: float
    processor: float
    megabytes: float


def ablation(tactics: str, method: str, games: int, against: str = "greedy") -> str:
    return (
        f"games = {games}\nplayers.mine.tactics = {tactics.split(',')}\n"
        f"[[ablation]]\nplayer = 'mine'\nmethods = ['{method}']\nagainst = ['{against}']\n"
    )


def only_together(hints: str) -> str:
    players = hints[: hints.index("[tournament]")].replace('notes = "hints.md"', "")
    study = next(part for part in hints.split("[[ablation]]") if 'name = "together"' in part)
    return f"{players}[[ablation]]{study}"


SKILLED = "win,block-win,reach-59,read-opponent,keep-options"
HASKELL = "players.mine = { haskell = 'MyPlayers.hs', function = 'mkPlayer []' }"
RUN = "run c.toml --fresh --out {out}"
# What is timed: a config, a command, and how many times.
STUDIES = {
    "hints, together": (only_together((ROOT / "configs/hints.toml").read_text()), RUN, 3),
    "leave-one-out of skilled": (ablation(SKILLED, "leave-one-out", 200_000), RUN, 3),
    "Shapley values of eight": (ablation(EIGHT, "shapley", 40_000), RUN, 3),
    "a trivial Haskell player": (HASKELL, "match mine greedy --config c.toml --games 10000", 3),
    "a single match": ("", "match win,block-win,expected-gain greedy --games 200000", 5),
    "default.toml": ((ROOT / "configs/default.toml").read_text(), RUN, 3),
}


def run(program: Program, command: str, threads: int = 1) -> Cost:
    """The processor time includes that of any bots."""
    words = [*program, *command.split(), "--threads", str(threads)]
    with tempfile.TemporaryFile("w+") as said:
        started = time.monotonic()
        child = subprocess.Popen(words, stdout=said, stderr=said)
        _, status, used = os.wait4(child.pid, 0)
        if status != 0:
            said.seek(0)
            raise SystemExit(said.read())
    return Cost(time.monotonic() - started, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def show(what: str, ratios: list[float]) -> None:
    spread = f"{min(ratios):.2f} to {max(ratios):.2f} in {len(ratios)} runs"
    print(f"{what}: {statistics.median(ratios):.2f} times as fast ({spread})", flush=True)


def check_same_tables() -> None:
    for table in Path("then").glob("*.csv"):
        # A later release may add columns after the old ones.
        then, now = (
            list(csv.reader(path.read_text().splitlines()))
            for path in (table, Path("now") / table.name)
        )
        if then != [row[: len(then[0])] for row in now]:
            raise SystemExit(f"{table.name} differs")


def studies(programs: dict[str, Program]) -> None:
    for name, (config, command, repeats) in STUDIES.items():
        Path("c.toml").write_text(config)
        if config == HASKELL:
            # So that compiling isn't timed.
            for program in programs.values():
                run(program, "match mine greedy --config c.toml --games 2")
        times: dict[str, list[float]] = {side: [] for side in programs}
        for turn in range(repeats):
            for side in sorted(programs, reverse=turn % 2 == 1):
                times[side].append(run(programs[side], command.format(out=side)).processor)
        check_same_tables()
        show(name, [then / now for then, now in zip(times["then"], times["now"], strict=True)])
        # A busy host only ever adds time.
        then, now = min(times["then"]), min(times["now"])
        print(f"  least times: {then:.2f} s and {now:.2f} s, {then / now:.2f}", flush=True)


def branches(programs: dict[str, Program]) -> None:
    """Shapley values of a Haskell player's eight guards, against a match for each subset."""
    shutil.copy(ROOT / "benches/Eight.hs", ".")
    player = "players.mine = { haskell = 'Eight.hs', function = 'eight' }"
    study = "[[ablation]]\nplayer = 'mine'\nmethods = ['shapley']"
    Path("c.toml").write_text(f"games = 2000\n{player}\n{study}")
    run(programs["now"], "match mine greedy --config c.toml --games 2")
    then, now = (run(programs[side], RUN.format(out=side)).processor for side in ("then", "now"))
    check_same_tables()
    print(f"eight branches: {then:.1f} s and {now:.1f} s, {then / now:.1f} times as fast")


def measured(programs: dict[str, Program]) -> None:
    """Shapley values of eight tactics on the margin, against the same on the win rate."""
    ratios = []
    for _ in range(5):
        times = []
        for key in ["", "measure = 'margin'"]:
            Path("c.toml").write_text(ablation(EIGHT, "shapley", 100_000) + key)
            times.append(run(programs["now"], RUN.format(out="now")).processor)
        ratios.append(times[1] / times[0])
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"on the margin: {statistics.median(ratios):.2f} times as long ({spread})", flush=True)


def requests(programs: dict[str, Program]) -> None:
    Path("bot.py").write_text(COUNTING_BOT)
    bot = f"[players.bot]\ncommand = [{sys.executable!r}, 'bot.py']\nin_flight = 256"
    Path("c.toml").write_text(ablation(SKILLED, "leave-one-out", 2000, "bot") + bot)
    counts = {}
    for side, program in programs.items():
        Path("requests.log").write_text("")
        run(program, RUN.format(out=side))
        counts[side] = Path("requests.log").stat().st_size
    check_same_tables()
    print(f"requests to a program: {counts}, {counts['now'] / counts['then']:.2f}", flush=True)


def threads(programs: dict[str, Program]) -> None:
    for name in ["leave-one-out of skilled", "Shapley values of eight"]:
        Path("c.toml").write_text("seeds = [1, 2, 3]\n" + STUDIES[name][0])
        command = RUN.format(out="now")
        times = [[run(programs["now"], command, count).clock for count in (1, 2)] for _ in range(3)]
        show(f"two threads for {name}", [one / two for one, two in times])


def memory(programs: dict[str, Program]) -> None:
    Path("c.toml").write_text(ablation(f"avoid-bust,majority,{EIGHT}", "shapley", 10_000))
    cost = run(programs["now"], RUN.format(out="now"), 2)
    print(f"Shapley values of ten: {cost.megabytes:.0f} MB, {cost.clock:.1f} s", flush=True)


def main() -> None:
    every_part = [studies, branches, measured, requests, threads, memory]
    parts = {part.__name__: part for part in every_part}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("now", type=Path)
    parser.add_argument("--then", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {', '.join(unknown)}")
    now = [str(arguments.now.resolve())]
    then = [str(arguments.then.resolve())] if arguments.then else ["env", "PEGOUT_APART=1", *now]
    programs = {"now": now, "then": then}
    with tempfile.TemporaryDirectory() as folder:
        for source in ["configs", "examples/bots/haskell"]:
            shutil.copytree(ROOT / source, folder, dirs_exist_ok=True)
        os.chdir(folder)
        for part in arguments.parts:
            parts[part](programs)


if __name__ == "__main__":
    main()
