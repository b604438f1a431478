"""What `pegout-dask` says and leaves behind when a run goes wrong."""

import os
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest
from helpers import COMMAND, alive, tables, wait_for

ENDLESS = "--games=10000000000"
INTERRUPTED = "interrupted; the same command goes on from the finished shards\n"
NO_WORKERS = "warning: the cluster has no workers; waiting for one to join\n"


@pytest.fixture
def start(cluster, config, tmp_path):
    """Starts the command. What it says goes to the fixture `said`."""

    def start(*flags):
        where = [f"--scheduler={cluster.client.scheduler.address}", f"--out={tmp_path / 'out'}"]
        with (tmp_path / "said").open("w") as file:
            words = [*COMMAND, config, *where, "--shards=2", *flags]
            cluster.processes.append(subprocess.Popen(words, stderr=file))
        return cluster.processes[-1]

    return start


@pytest.fixture
def said(tmp_path):
    return (tmp_path / "said").read_text


def playing(parent):
    """The processes below it, once pegout is playing a shard."""

    def is_playing():
        with suppress(psutil.NoSuchProcess):
            return any(it.cmdline()[1:2] == ["run"] for it in parent.children(recursive=True))

    wait_for(is_playing)
    return parent.children(recursive=True)


def wait_until_ended(processes):
    wait_for(lambda: not alive(processes))


def test_shards_stop_with_the_command_and_the_worker_goes_on(cluster, start, said):
    cluster.start_scheduler()
    [worker] = cluster.start_workers(1)
    for sign, ending in {signal.SIGINT: (130, INTERRUPTED), signal.SIGKILL: (-9, "")}.items():
        command = start(ENDLESS)
        shard = playing(worker)
        command.send_signal(sign)
        assert (command.wait(120), said()) == ending
        wait_until_ended(shard)
    assert start("--games=20").wait(120) == 0, said()


def test_ctrl_c_on_a_local_cluster_is_one_line(config, tmp_path):
    words = [*COMMAND, config, ENDLESS, "--workers=1", f"--out={tmp_path / 'out'}"]
    with psutil.Popen(words, stderr=subprocess.PIPE, text=True, process_group=0) as command:
        try:
            shard = playing(command)
        finally:
            # A terminal signals the whole group.
            os.killpg(command.pid, signal.SIGINT)
        assert (command.stderr.read(), command.wait()) == (INTERRUPTED, 130)
    wait_until_ended(shard)


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGTERM])
def test_a_lost_scheduler_is_one_line_and_stops_the_shards(cluster, start, said, sign):
    cluster.start_scheduler()
    [worker] = cluster.start_workers(1)
    command = start(ENDLESS)
    shard = playing(worker)
    cluster.client.close()
    cluster.scheduler.send_signal(sign)
    lost = "error: lost the scheduler; the same command goes on from the finished shards\n"
    assert (command.wait(120), said()) == (1, lost)
    wait_until_ended(shard)


@pytest.mark.parametrize("lacking", ["scheduler", "worker"])
def test_a_machine_without_the_package_is_named_in_one_line(cluster, start, said, lacking):
    cluster.start_scheduler(has_package=lacking != "scheduler")
    cluster.start_workers(1, has_package=lacking != "worker")
    assert start().wait(120) == 2, said()
    [line] = said().splitlines()
    assert line.startswith(f"error: on the {lacking}")
    assert "install this version of pegout-dask" in line


def test_it_says_so_each_time_that_it_waits_for_workers(cluster, start, said, tmp_path):
    cluster.start_scheduler()
    command = start("--games=100000")
    wait_for(lambda: said() == NO_WORKERS)
    [worker] = cluster.start_workers(1)
    # Paused, the shard is still unfinished when its worker is lost.
    shard = playing(worker)[-1]
    shard.suspend()
    wait_for(lambda: "a worker has joined" in said())
    worker.kill()
    worker.wait()
    shard.kill()
    wait_for(lambda: said().count(NO_WORKERS) == 2)
    cluster.start_workers(1)
    assert command.wait(120) == 0, said()
    assert "standings.csv" in tables(tmp_path / "out")
