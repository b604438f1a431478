"""Running, loading and matches."""

import _thread
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pegout
import pytest
from pandas.api.types import is_bool_dtype, is_numeric_dtype

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAMES = ["NA", "007", "=1+1", "<b>$x$</b> 玩家"]


def test_a_dict_gives_what_its_toml_does():
    Path("study.toml").write_text("seeds = [1, 2]\n[[ablation]]\nplayer = 'win,highest'")
    config = {"seeds": np.arange(1, 3), "title": None, "ablation": ({"player": "win,highest"},)}
    from_file, from_dict = pegout.run("study.toml", games=200), pegout.run(config, games=2e2)
    assert from_file.folder == Path("results/study").absolute()
    assert list(from_dict.ablation.tactic) == ["win", "highest"]
    assert from_file.ablation.equals(from_dict.ablation)
    assert pegout.load("results/study").ablation.equals(from_dict.ablation)


def test_a_result_outlasts_the_next_run_into_its_folder():
    config = {"tournament": {"players": ["greedy", "random"]}}
    first = pegout.run(config, games=20)
    second = pegout.run(config, games=20, seeds=range(1, 4), rules={"chip_out_point": True})
    assert [it.pairings.games[0] for it in (first, second)] == [20, 60]
    assert "chip_out_point = true" in (second.folder / "report.md").read_text()


def test_names_stay_text():
    found = pegout.run({"players": {name: {"tactics": ["highest"]} for name in NAMES}}, games=20)
    assert sorted(found.standings.player) == sorted(NAMES)
    page = found._repr_html_()
    assert "&lt;b&gt;<span>$</span>x" in page and "<b>" not in page
    assert page.count("data:image/png") == 1 and found.findings[0] in repr(found)
    with pytest.raises(AttributeError, match="the tables are ablation, "):
        _ = found.standing


def test_every_column_is_numbers_or_known_to_be_text():
    found = pegout.run(FIXTURES / "odd-names.toml", games=40)
    for file in found.folder.glob("*.csv"):
        for name, column in getattr(found, file.stem).dropna(axis=1).items():
            is_figures = is_numeric_dtype(column) or is_bool_dtype(column)
            is_text = name in pegout._result.TEXT_COLUMNS
            assert column.empty or name in ("value", "start") or is_figures != is_text, (file, name)


def test_a_student_known_by_a_number_keeps_it():
    for student in ["007", "012"]:
        Path("class", student).mkdir(parents=True)
        Path("class", student, "bot.py").write_text("def play(request, moves): return moves[0]")
    roster = {"python": "class/*/bot.py", "function": "play", "trusted": True}
    found = pegout.run({"games": 10, "roster": [roster]}).submissions
    assert sorted(found.submission) == sorted(found.best_player) == ["007", "012"]


def test_mistakes_raise_with_pegouts_message():
    with pytest.raises(pegout.InputError, match=r"(?s)hihgest.*highest"):
        pegout.run({"players": {"a": {"tactics": ["hihgest"]}}})
    with pytest.raises(pegout.InputError, match="can't be written as TOML"):
        pegout.check({"games": print})
    with pytest.raises(pegout.InputError, match="number of games"):
        pegout.match("greedy", "random", games=0)
    with pytest.raises(pegout.InputError, match="cannot read nowhere"):
        pegout.load("nowhere")


def test_paths_may_start_from_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    pegout.run(games=2, out="~/out", fresh=np.False_)
    assert pegout.load("~/out").folder == tmp_path / "home/out"
    with pytest.raises(pegout.InputError, match="not a path"):
        pegout.run("")


def test_a_match_can_use_a_configs_players():
    config = {"players": {"-mine": {"tactics": ["win", "highest"]}}}
    named = pegout.match("-mine", "greedy", games=1000, config=config)
    assert named.wins == pegout.match(["win", "highest"], "greedy", games=1000).wins
    assert named.ci[0] < named.win_rate == named.wins[0] / 1000 < named.ci[1]


def test_check_gives_the_size_of_a_run():
    size = pegout.check({"games": 50, "tournament": {"players": ["greedy", "random", "skilled"]}})
    assert (size["pairings"], size["games"]) == (3, 150)


def test_a_released_folder_loads():
    shutil.copytree(FIXTURES / "format-1", "old")
    assert pegout.load("old/out").pairings.games.sum() > 0


def test_ctrl_c_stops_a_run_and_frees_its_folder():
    config, log = {"tournament": {"players": ["greedy", "random"]}}, Path("out/store/tallies.log")

    def interrupt():
        while not log.exists():
            time.sleep(0.01)
        _thread.interrupt_main()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        pegout.run(config, games=10**9, out="out")
    assert pegout.run(config, games=20, out="out").games == 20


def test_the_module_runs_the_program():
    command = [sys.executable, "-m", "pegout", "match", "greedy", "nobody"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 2 and "nobody" in ran.stderr
