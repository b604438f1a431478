"""Whole runs on a real scheduler and workers."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import COMMAND, PEGOUT, alive, tables, undisturbed, wait_for
from pegout_dask import PegoutError, run

BOT = """
import json, sys, helper
for line in sys.stdin:
    print(json.dumps(helper.pick(json.loads(line)["legal"])), flush=True)
"""


def games_played(out):
    return json.loads((out / "manifest.json").read_text())["timings"]["games_played"]


def test_a_killed_worker_changes_nothing_and_a_second_run_plays_nothing(cluster, config, tmp_path):
    cluster.start_scheduler()
    victim, _ = cluster.start_workers(2)
    client, out = cluster.client, tmp_path / "out"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run, client, config, out, shards=4, program=PEGOUT)
        players = wait_for(lambda: victim.children(recursive=True)[1:])
        victim.send_signal(signal.SIGKILL)
        assert "greedy" in running.result(timeout=300)
    assert not alive(players)
    assert tables(out) == undisturbed(config)
    assert "My own words." in (out / "report.md").read_text()
    assert games_played(out) > 0

    run(client, config, out, shards=4, program=PEGOUT)
    assert games_played(out) == 0


def test_a_workers_failure_comes_back_in_pegouts_words(cluster, config, tmp_path):
    cluster.start_scheduler()
    cluster.start_workers(1)
    with pytest.raises(PegoutError, match="whole number of games") as failure:
        run(cluster.client, config, tmp_path / "out", arguments=["--games=0"], program=PEGOUT)
    assert failure.value.status == 2


def command(*arguments):
    words = [*COMMAND, "--workers=2", *arguments]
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


def test_the_local_cluster_opens_no_socket():
    script = """
import psutil
from distributed import Client
from pegout_dask.local import local_cluster
with local_cluster(1) as cluster, Client(cluster) as client:
    print(client.submit(abs, -3).result(), psutil.Process().net_connections("inet"))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "3 []\n"
