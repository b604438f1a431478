"""What the tests share. $PEGOUT names the program."""

import os
import subprocess
import sys
import time

import psutil

PEGOUT = os.environ.get("PEGOUT", "pegout")
COMMAND = [sys.executable, "-m", "pegout_dask", f"--pegout={PEGOUT}"]


def wait_for(find, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))


def tables(folder):
    found = {path.name: path.read_bytes() for path in folder.glob("*.csv")}
    assert b"greedy" in found["pairings.csv"]
    return found


def undisturbed(config, *flags):
    out = config.parent.parent / "calm"
    subprocess.run([PEGOUT, "run", config, "--out", out, *flags], check=True, capture_output=True)
    return tables(out)
