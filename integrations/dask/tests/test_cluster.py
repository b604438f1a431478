"""A real scheduler and two workers on loopback. $PEGOUT names the program."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from distributed import Client
from pegout_dask import PegoutError, run
from pegout_dask.bundle import Bundle

PEGOUT = os.environ.get("PEGOUT", "pegout")
CONFIG = """
notes = "../words/notes.md"
games = 200_000
seeds = [1, 2]
players.a.tactics = ["win", "highest"]
tournament.players = ["a", "greedy", "random"]
[[ablation]]
player = "a"
[[compare]]
a = "a"
b = "greedy"
"""
BOT = """
import json, sys, helper
for line in sys.stdin:
    print(json.dumps(helper.pick(json.loads(line)["legal"])), flush=True)
"""


def wait_for(find, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@pytest.fixture
def cluster(tmp_path):
    def dask(*arguments):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *local, f"--scheduler-file={address}"]
        return subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL)

    address, elsewhere = tmp_path / "scheduler.json", tmp_path / "elsewhere"
    elsewhere.mkdir()
    scheduler = dask("scheduler", "--port=0")
    workers = [dask("worker", "--nthreads=1", "--no-nanny") for _ in range(2)]
    try:
        with Client(scheduler_file=address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, workers
    finally:
        for process in [*workers, scheduler]:
            process.kill()
            process.wait()


@pytest.fixture
def config(tmp_path):
    for name, text in {"words/notes.md": "My own words.", "work/c.toml": CONFIG}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return tmp_path / "work/c.toml"


def tables(folder):
    found = {path.name: path.read_bytes() for path in folder.glob("*.csv")}
    assert b"greedy" in found["pairings.csv"]
    return found


def undisturbed(config, *flags):
    out = config.parent.parent / "calm"
    subprocess.run([PEGOUT, "run", config, "--out", out, *flags], check=True, capture_output=True)
    return tables(out)


def games_played(out):
    return json.loads((out / "manifest.json").read_text())["timings"]["games_played"]


def test_a_killed_worker_changes_nothing_and_a_second_run_plays_nothing(cluster, config, tmp_path):
    client, workers = cluster
    out = tmp_path / "out"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, client, config, out, shards=4, program=PEGOUT)
        victim = psutil.Process(workers[0].pid)
        players = wait_for(lambda: victim.children(recursive=True)[1:])
        victim.send_signal(signal.SIGKILL)
        assert "greedy" in running.result(timeout=300)
    assert not [it for it in players if it.is_running() and it.status() != psutil.STATUS_ZOMBIE]
    assert tables(out) == undisturbed(config)
    assert "My own words." in (out / "report.md").read_text()
    assert games_played(out) > 0

    run(client, config, out, shards=4, program=PEGOUT)
    assert games_played(out) == 0


def test_a_workers_failure_comes_back_in_pegouts_words(cluster, config, tmp_path):
    with pytest.raises(PegoutError, match="whole number of games") as failure:
        run(cluster[0], config, tmp_path / "out", arguments=["--games=0"], program=PEGOUT)
    assert failure.value.status == 2


def command(*arguments):
    words = [sys.executable, "-m", "pegout_dask", f"--pegout={PEGOUT}", "--workers=2", *arguments]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def test_the_command_starts_a_local_cluster_and_sends_a_bots_files(config, tmp_path):
    bot = f"players.bot.command = [{json.dumps(sys.executable)}, 'bot.py']\n"
    config.write_text(bot + "tournament.players = ['bot', 'greedy']", encoding="utf-16")
    (config.parent / "bot.py").write_text(BOT)
    (config.parent / "helper.py").write_text("def pick(legal):\n    return legal[-1]\n")
    ran = command(config, "--out", tmp_path / "out", "--games=60", "--shards=3")
    assert ran.returncode == 0, ran.stderr
    assert tables(tmp_path / "out") == undisturbed(config, "--games=60")


def test_a_mistake_in_the_config_is_bad_input(config, tmp_path):
    config.write_text("tournament.players = ['gredy']")
    ran = command(config, "--out", tmp_path / "out")
    assert (ran.returncode, "did you mean `greedy`?" in ran.stderr) == (2, True)
    assert not (tmp_path / "out").exists()


def test_a_config_without_programs_sends_only_what_it_names(config, tmp_path):
    (config.parent / "diary.txt").write_text("private")
    Bundle.of(config).unpack(tmp_path / "sent")
    sent = sorted(path.name for path in (tmp_path / "sent").rglob("*") if path.is_file())
    assert sent == ["c.toml", "notes.md"]
