"""The Windows build, under Wine, beside the Linux one."""

import csv
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
WINDOWS, LINUX = ["wine", os.environ["PEGOUT_EXE"]], [os.environ["PEGOUT"]]
# It starts a child, says so, and never answers.
HANGS = """
import subprocess, sys, time
sys.stdin.readline()
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", "its-child"])
open("started", "w").close()
time.sleep(600)
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's [work]"
    shutil.copytree(ROOT / "examples/bots", folder)
    monkeypatch.chdir(folder)


def run(program, *arguments, status=0):
    command = [*program, *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, check=False, timeout=600)
    assert ran.returncode == status, ran.stderr
    return ran


def files(folder, pattern="*.csv"):
    found = {file.name: file.read_bytes() for file in Path(folder).glob(pattern)}
    assert found
    return found


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def with_bot(script, settings=""):
    Path("bot.py").write_text(script)
    bot = f"command = ['python3', 'bot.py']\n{settings}"
    Path("bot.toml").write_text(f"tournament.players = ['bot', 'greedy']\n[players.bot]\n{bot}")


def bots():
    commands = [it.info["cmdline"] or [] for it in psutil.process_iter(["cmdline"])]
    return [words for words in commands if {"bot.py", "its-child"} & set(words)]


def test_the_default_experiment_resumes_after_a_kill_and_matches_linux():
    log = Path("windows/store/tallies.log")
    with subprocess.Popen([*WINDOWS, "run", "--out", "windows"]) as first:
        wait_until(lambda: log.exists() and log.stat().st_size > 20_000)
        assert "another pegout" in run(WINDOWS, "run", "--out", "windows", status=2).stderr
        first.kill()
    assert "resuming" in run(WINDOWS, "run", "--out", "windows").stderr
    run(LINUX, "run", "--out", "linux")
    for pattern in ["*.csv", "*.html", "plots/*"]:
        assert files("windows", pattern) == files("linux", pattern)


@pytest.mark.parametrize("config", ["python.toml", "tactics.toml", "class.toml"])
def test_bots_and_rosters_play_as_on_linux(config):
    if config == "class.toml":
        Path(config).write_text(f"seed = 1\n{Path(config).read_text()}trusted = true\n")
    run(WINDOWS, "run", config, "--games", "40", "--out", "windows")
    run(LINUX, "run", config, "--games", "40", "--out", "linux")
    tables = [files(folder) for folder in ("windows", "linux")]
    # The reasons quote Python, with its paths.
    left_out = [it.pop("excluded.csv").count(b"unfinished,") for it in tables]
    assert tables[0] == tables[1] and left_out[0] == left_out[1]


def test_a_bot_that_hangs_forfeits_and_leaves_no_process():
    with_bot(HANGS, "timeout_ms = 200")
    run(WINDOWS, "run", "bot.toml", "--games", "2", "--out", "out")
    [fault] = csv.DictReader(Path("out/faults.csv").read_text().splitlines())
    assert fault == {"player": "bot", "kind": "timeout", "count": "2"}
    wait_until(lambda: not bots())


def test_no_bot_outlives_a_pegout_that_is_killed():
    with_bot(HANGS, "timeout_ms = 500_000")
    with subprocess.Popen([*WINDOWS, "run", "bot.toml"]) as pegout:
        wait_until(Path("started").exists)
        assert len(bots()) >= 2
        pegout.kill()
    wait_until(lambda: not bots())


def test_start_up_is_not_timed_and_a_crash_has_its_last_words():
    script = "import sys, time\ntime.sleep(12)\ninput()\nraise ValueError('Zo\\xeb \\u73a9')"
    with_bot(script, "timeout_ms = 100")
    assert "ValueError: Zoë 玩" in run(WINDOWS, "check", "bot.toml", status=2).stderr


def test_a_table_that_is_open_elsewhere_is_named_before_any_play():
    run(WINDOWS, "run", "--games", "20", "--out", "out")
    holding = "file = open('out/standings.csv'); print(flush=True); input()"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(["wine", "python", "-c", holding], **pipes) as excel:
        excel.stdout.readline()
        said = run(WINDOWS, "run", "--games", "40", "--out", "out", status=2).stderr
        excel.communicate(b"\n")
    assert "has standings.csv open" in said and "played 4" not in said
    assert json.loads(run(WINDOWS, "run", "--games", "40", "--out", "out", "--json").stdout)[
        "games"
    ]


def test_the_python_package_runs_a_bot_of_functions(monkeypatch):
    monkeypatch.setenv("PEGOUT_PROGRAM", os.environ["PEGOUT_EXE"])
    monkeypatch.setenv("PYTHONPATH", f"{ROOT / 'python'};{os.environ['WINDOWS_SITE']}")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    Path("bot.py").write_text("import pegout\npegout.bot.serve({'a': lambda _, moves: moves[0]})")
    mine = "{'command': [sys.executable, 'bot.py'], 'tactics': ['a']}"
    config = f"{{'games': 20, 'players': {{'mine': {mine}}}, 'ablation': [{{'player': 'mine'}}]}}"
    script = f"import pegout, sys; found = pegout.run({config}); print(found.games, found.warnings)"
    assert run(["wine", "python"], "-c", script).stdout.split() == ["40", "[]"]
