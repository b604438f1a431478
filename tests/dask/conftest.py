"""A config, and a real scheduler and workers on loopback."""

import subprocess
import sys

import psutil
import pytest
from distributed import Client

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


class Cluster:
    def __init__(self, folder):
        self.folder, self.file, self.processes = folder, folder / "scheduler.json", []

    def start_scheduler(self, has_package=True):
        self.scheduler = self._dask(has_package, "scheduler", "--port=0")
        self.client = Client(scheduler_file=self.file, timeout=120, set_as_default=False)

    def start_workers(self, count, has_package=True):
        flags = ["--nthreads=1", "--no-nanny"]
        workers = [self._dask(has_package, "worker", *flags) for _ in range(count)]
        self.client.wait_for_workers(count, timeout=120)
        return workers

    def _dask(self, has_package, *arguments):
        hide = "" if has_package else "import sys; sys.modules['pegout_dask'] = None; "
        python = [sys.executable, "-c", hide + "from dask.__main__ import main; main()"]
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command = [*python, *arguments, *local, f"--scheduler-file={self.file}"]
        self.processes.append(psutil.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    cluster = Cluster(tmp_path / "elsewhere")
    yield cluster
    try:
        cluster.client.close()
    finally:
        for process in cluster.processes:
            if process.poll() is None:
                process.kill()
                process.wait()


@pytest.fixture
def config(tmp_path):
    for name, text in {"words/notes.md": "My own words.", "work/c.toml": CONFIG}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    return tmp_path / "work/c.toml"
