"""Which files go to the workers."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from helpers import PEGOUT
from pegout_dask.bundle import Bundle
from pegout_dask.errors import PegoutError
from pegout_dask.shard import TALLIES, play_shard

BOT = """
import json, sys
place = int(open("data/place.txt").read())
for line in sys.stdin:
    print(json.dumps(json.loads(line)["legal"][place]), flush=True)
"""


@pytest.fixture(autouse=True)
def pegout_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(shutil.which(PEGOUT)).parent), prepend=os.pathsep)


def sent(config, folder):
    Bundle.of(config).unpack(folder)
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_config_without_programs_sends_only_what_it_names(config, tmp_path):
    (config.parent / "diary.txt").write_text("private")
    assert sent(config, tmp_path / "sent") == ["c.toml", "notes.md"]


def test_an_inline_table_may_have_many_lines(config, tmp_path):
    config.write_text("""
        notes = "../words/notes.md"
        tournament = {
            players = ["greedy", "random"],
        }
    """)
    assert sent(config, tmp_path / "sent") == ["c.toml", "notes.md"]


@pytest.mark.parametrize("folder", [".", "bots", "../bots"])
def test_a_bot_finds_data_that_the_config_does_not_name(config, folder):
    home = config.parent / folder
    (home / "data").mkdir(parents=True)
    (home / "data/place.txt").write_text("-1")
    (home / "bot.py").write_text(BOT)
    config.write_text(f"""
        players.bot.command = [{json.dumps(sys.executable)}, "bot.py"]
        players.bot.dir = "{folder}"
        tournament.players = ["bot", "greedy"]
    """)
    bundle = Bundle.of(config)
    shutil.rmtree(home.resolve())
    assert b'"batch"' in play_shard(bundle, PEGOUT, ["--games=4"], None)[TALLIES]


def with_bot(config, code, keys=""):
    (config.parent / "data").mkdir(exist_ok=True)
    (config.parent / "data/place.txt").write_text("-1")
    (config.parent / "marks.csv").write_text("private")
    (config.parent / "bot.py").write_text(code)
    config.write_text(f"""
        games = 4
        tournament.players = ["bot", "greedy"]
        players.bot = {{ command = [{json.dumps(sys.executable)}, "bot.py"] {keys} }}
    """)


def test_what_no_program_names_stays_behind(config, tmp_path):
    with_bot(config, BOT)
    assert sent(config, tmp_path / "sent") == ["bot.py", "c.toml", "place.txt"]


@pytest.mark.parametrize(
    "reading", ["open(name).read()", "open(name).read() if os.path.exists(name) else 0"]
)
def test_a_bot_that_would_miss_a_file_is_refused_until_it_is_listed(config, tmp_path, reading):
    hidden = "import os\nname = 'txt.ecalp/atad'[::-1]"
    code = hidden + BOT.replace('open("data/place.txt").read()', reading)
    with_bot(config, code)
    with pytest.raises(PegoutError, match="`files`"):
        Bundle.of(config)
    with_bot(config, code, ", files = ['data']")
    assert sent(config, tmp_path / "sent") == ["bot.py", "c.toml", "place.txt"]
