"""Times the working tree side by side with an earlier commit.

    python3 benches/against_release.py [--commit REV] [build] [tests] [tables] [games] [instructions]

With no part named it does them all, in about an hour on two cores. Run nothing else meanwhile.
The last three parts use the programs that `build` made, and `instructions` needs valgrind.
"""

import argparse
import json
import re
import resource
import shutil
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "against-release"
TREES = {"now": ROOT, "then": WORK / "source"}
# The changelog says how these differ from those of release 0.2.
NEW_OR_MENDED = {"branches.csv", "submissions.csv", "tactics.csv", "measures.csv"}
ROUNDS = 21
# Each takes about a third of a second.
COMMANDS = [
    "match greedy greedy --games 120000",
    "match win,block-win,expected-gain greedy --games 60000",
    "match skilled greedy --games 30000",
    "match safe-highest,avoid-danger,majority,force-knock,stitch first-legal --games 50000",
    "match expert greedy --games 15000",
    "match win,learned greedy --games 6000",
    "match champion greedy --games 50",
    "match win,endgame,learned greedy --games 200",
    "match greedy random --game trains --games 160000",
    "match longest-chain keep-options --game trains --games 8000",
    "match skilled random --game tic-tac-toe --games 300000",
    "match perfect random --game tic-tac-toe --games 300000",
]


def run(command: list[str | Path], folder: Path = WORK) -> tuple[float, float]:
    """Gives the seconds by the clock, and of processor time."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise SystemExit(done.stdout[-4000:] + done.stderr[-4000:])
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return time.monotonic() - started, used


def program(side: str) -> Path:
    return WORK / f"build-{side}" / "release" / "pegout"


def show(what: str, now: tuple[float, float], then: tuple[float, float]) -> None:
    clock, used = (f"{a:.0f} s against {b:.0f} s, {a / b:.2f}" for a, b in zip(now, then))
    print(f"{what}: {clock}; of processor time, {used}", flush=True)


def time_cargo(part: str, arguments: list[str]) -> None:
    times = []
    for side, tree in TREES.items():
        target = WORK / f"{part}-{side}"
        shutil.rmtree(target, ignore_errors=True)
        run(["cargo", "fetch", "--locked"], tree)
        times.append(run(["cargo", *arguments, "--locked", "--target-dir", target], tree))
    show(f"a clean `cargo {' '.join(arguments)}`", *times)


def read_tables(folder: str) -> dict[str, bytes]:
    paths = (WORK / folder).glob("*.csv")
    return {path.name: path.read_bytes() for path in paths if path.name not in NEW_OR_MENDED}


def tables() -> None:
    """Every config gives the same tables on any threads, and reuses the other side's games."""
    for config in sorted((ROOT / "configs").glob("*.toml")):
        then = run([program("then"), "run", config, "--fresh", "--out", "then"])
        expected = read_tables("then")
        for threads in ["1", "7", "2"]:
            flags = ["--fresh", "--out", "now", "--threads", threads]
            now = run([program("now"), "run", config, *flags])
            if read_tables("now") != expected:
                raise SystemExit(f"{config.name} gives other tables on {threads} threads")
        for side, folder in [("now", "then"), ("then", "now")]:
            run([program(side), "run", config, "--out", folder])
            manifest = json.loads((WORK / folder / "manifest.json").read_text())
            if manifest["timings"]["games_played"] or read_tables(folder) != expected:
                raise SystemExit(f"{config.name}: {side} does not reuse the games of {folder}")
        show(f"{config.name}, with all {len(expected)} tables the same", now, then)


def games() -> None:
    for command in COMMANDS:
        ratios = []
        for turn in range(ROUNDS):
            sides = sorted(TREES, reverse=turn % 2 == 1)
            used = {s: run([program(s), *command.split(), "--threads", "1"])[1] for s in sides}
            ratios.append(used["now"] / used["then"])
        low, median, high = statistics.quantiles(ratios)
        print(f"{command}: {median:.3f} of the time (quartiles {low:.2f}, {high:.2f})", flush=True)


def instructions() -> None:
    counts = WORK / "callgrind.out"
    for command in COMMANDS:
        totals = []
        for side in TREES:
            counter = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={counts}"]
            run([*counter, program(side), *command.split(), "--threads", "1"])
            totals.append(int(re.findall(r"summary: (\d+)", counts.read_text())[0]))
        print(f"{command}: {totals[0] / totals[1]:.3f} of the instructions", flush=True)


def main() -> None:
    parts = {
        "build": lambda: time_cargo("build", ["build", "--release"]),
        "tests": lambda: time_cargo("tests", ["test"]),
        "tables": tables,
        "games": games,
        "instructions": instructions,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="e5972ea")
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {', '.join(unknown)}")
    shutil.rmtree(TREES["then"], ignore_errors=True)
    run(["git", "clone", "--no-checkout", ".", TREES["then"]], ROOT)
    run(["git", "checkout", arguments.commit], TREES["then"])
    for part in arguments.parts:
        parts[part]()


if __name__ == "__main__":
    main()
