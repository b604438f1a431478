"""The manual's two Slurm recipes, as printed but smaller, with `sbatch.py` in Slurm's place."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import PEGOUT, tables, undisturbed

HERE = Path(__file__).parent
MANUAL = (HERE / "../../docs/clusters.md").read_text()


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def study(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/pegout").symlink_to(Path(shutil.which(PEGOUT)).absolute())
    scripts = {"sbatch": f'exec "{sys.executable}" "{HERE}/sbatch.py" "$@"', "scancel": ""}
    for name, text in scripts.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    Path("study.toml").write_text("games = 40\ntournament.players = ['greedy', 'random']")
    return Path("study.toml").absolute()


def submit():
    for script in blocks("bash"):
        [name] = re.findall(r"^# (\S+\.sh)$", script, re.MULTILINE)
        Path(name).write_text(script.replace("50", "3"))
    [command] = re.findall(r"run `(bash \S+)` again", MANUAL)
    environment = {**os.environ, "SLURM_CPUS_PER_TASK": "1"}
    return subprocess.run(command.split(), env=environment, check=False).returncode


@pytest.mark.parametrize("clusters", ["", "north"])
def test_submitting_again_finishes_the_shards_and_merges_them(study, monkeypatch, clusters):
    monkeypatch.setenv("SLURM_CLUSTERS", clusters)
    Path("shards").mkdir()
    Path("shards/2").write_text("in the way")
    assert (submit(), Path("results/study").exists()) == (0, False)
    Path("shards/2").unlink()
    assert submit() == 0
    assert tables(Path("results/study")) == undisturbed(study)
    assert json.loads(Path("shards/1/manifest.json").read_text())["timings"]["games_played"] == 0


def test_the_players_are_tried_before_anything_is_submitted(study):
    study.write_text("players.bot.command = ['./absent']\ntournament.against = ['greedy']")
    assert (submit(), Path("jobs").exists()) == (2, False)


def test_the_dask_example_replaces_a_job_that_ends(study):
    [example] = blocks("python")
    example = re.sub(r"(jobs|cores)=\d+", r"\1=1", example).replace("shards=500", "shards=2")
    loopback = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    environment = {
        **os.environ,
        "DASK_JOBQUEUE__SLURM__SCHEDULER_OPTIONS": repr(loopback),
        "DASK_DISTRIBUTED__DEPLOY__LOST_WORKER_TIMEOUT": "100ms",
    }
    subprocess.run([sys.executable, "-c", example], env=environment, check=True, timeout=120)
    assert len(list(Path("jobs").iterdir())) > 1
    assert tables(Path("results/study")) == undisturbed(study)
