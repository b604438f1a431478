"""Functions from a notebook, as players of the built-in games."""

import functools
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pegout
import pytest

TACTICS = '''
def doubles(request, moves):
    """Sheds a "double", as in \\\\d. \'\'\' <b>"""
    return [move for move in moves if move["tile"][0] == move["tile"][1]]

def most(request, moves, feature="points"):
    best = max(move[feature] for move in moves)
    return [move for move in moves if move[feature] == best]
'''
HELPER = """
def pick(moves):
    if len(moves) > LIMIT:
        return max(moves, key=lambda move: move["points"])
    return moves[0]
"""
CHOOSE = """LIMIT = 2
FIRST = 0

def choose(request: dict, moves, *, index: int = (
        FIRST)) -> dict:
    winning = [move for move in moves if move["wins"]]
    if winning:  # Go out.
        return winning[index]
    return pick(moves)
"""
STUDY = """
import copy, dataclasses, enum, functools, pegout
from random import choice
from weights import weigh

class End(enum.Enum):
    L = 1
    R = 2

@dataclasses.dataclass
class Taste:
    ends: frozenset = frozenset({End.L, End.R})

WORDS, TASTE, BONUS = {"a", "b", "c", "d"}, Taste(), 1

@functools.lru_cache(maxsize=None)
def helper(n):
    return n and helper(n - 1) + BONUS

def heavy(request, moves):
    assert WORDS and choice and isinstance(TASTE, Taste) and open("data.txt").read()
    return max(moves, key=lambda move: weigh(move) + helper(2) * (End[move["end"]] in TASTE.ends))

# Other work.
players = {"heavy": [heavy], "first": [lambda request, moves: moves[0]]}
pegout.run({"players": players, "tournament": {"against": ["greedy"]}}, games=10, threads=1)
"""


def test_a_function_with_no_source_plays_as_it_would_in_a_file():
    Path("mine.py").write_text(TACTICS)
    config = {
        "players": {"twin": {"python": "mine.py", "tactics": ["most"], "features": ["points"]}}
    }
    scope = {"__name__": "__main__"}
    exec(TACTICS, scope)  # noqa: S102
    own = pegout.match(scope["most"], "random", games=200)
    assert own.players == ("most", "random")
    assert own.wins == pegout.match("twin", "random", games=200, config=config).wins
    with pytest.raises(pegout.InputError, match="branches of most can't be found"):
        pegout.ablate(scope["most"])


def test_tactics_keep_their_names_and_docstrings_and_show_no_cache(notebook):
    cells = notebook(TACTICS)("last = lambda request, moves: moves[-1]")
    heavy = functools.partial(cells.most, feature="pips")
    tactics = [cells.doubles, heavy, {"use": cells.last, "name": "rest"}, lambda *given: None]
    found = pegout.ablate(tactics, against=[cells.most, [cells.doubles, cells.last]], games=20)
    assert list(found.ablation.tactic.unique()) == ["doubles", "most_pips", "rest", "tactic"]
    assert list(found.ablation.opponent.unique()) == ["most", "doubles,last"]
    assert found.folder == Path("results/mine").absolute()
    assert "Sheds a" in (found.folder / "report.md").read_text()
    files = [file for file in found.folder.rglob("*") if file.is_file()]
    assert [file for file in files if b"the-cache" in file.read_bytes()] == []


def test_a_lone_function_has_the_branches_that_it_would_in_a_file(notebook):
    Path("mine.py").write_text(CHOOSE + HELPER[1:])
    in_file = pegout.ablate("mine.py", function="choose", games=100).ablation
    cells = notebook(HELPER)(CHOOSE)
    in_cells = pegout.ablate(cells.choose, games=100).ablation
    assert in_cells.tactic[0] == "line-7-winning" and in_cells.effect[1] > 0
    assert in_cells[["tactic", "effect"]].equals(in_file[["tactic", "effect"]])


def test_a_closure_and_a_partial_have_branches_too():
    limit = 2

    def choose(request, moves, *, feature):
        if len(moves) > limit:
            return max(moves, key=lambda move: move[feature])
        return moves[0]

    found = pegout.ablate(functools.partial(choose, feature="points"), games=100).ablation
    assert list(found.player) == ["choose_points"] and found.effect[0] > 0


def test_only_what_has_changed_is_played_again():
    def played(study):
        Path("study.py").write_text(study)
        env = {**os.environ, "PYTHONHASHSEED": str(len(study))}
        command = [sys.executable, "study.py"]
        ran = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        assert ran.returncode == 0 and "forfeit" not in ran.stderr, ran.stderr
        return int(re.search(r"played (\d+) games", ran.stderr)[1])

    Path("data.txt").write_text("1")
    Path("weights.py").write_text("def weigh(move):\n    import sign\n    return sign.SIGN")
    Path("sign.py").write_text("SIGN = +1")
    assert played(STUDY) == 20
    assert played("\n# Moved.\n" + STUDY.replace("# Other work.", "copy.copy(TASTE)")) == 0
    assert played(STUDY.replace("moves[0]", "moves[-1]")) == 10
    assert played(STUDY.replace("Taste(), 1", "Taste(), 2")) == 10
    assert played(STUDY.replace("+ BONUS", "- BONUS")) == 10
    Path("sign.py").write_text("SIGN = -1")
    assert played(STUDY) == 10
    Path("data.txt").write_text("2")
    assert played(STUDY) == 10


@pytest.mark.parametrize("as_player", [lambda it: it, lambda it: [it]])
def test_a_traceback_shows_the_cells_own_line(notebook, as_player):
    notebook("\n\ndef worth(move):\n    return 1 // (len(move) - len(move))")
    notebook("def broken(request, moves):\n    return max(moves, key=worth)")
    tournament = {"players": [as_player(notebook.broken), "greedy"]}
    found = pegout.run({"tournament": tournament}, games=2)
    fault = next(found.folder.glob("faults/*.txt")).read_text()
    assert re.search(r'<cell \d+>", line 4, in worth\s+return 1 // ', fault)
    assert "the-cache" not in fault


def test_what_cannot_be_played_is_explained(notebook):
    notebook(TACTICS)("def locked(request, moves):\n    with LOCK:\n        return moves")
    notebook.LOCK = threading.Lock()
    with pytest.raises(pegout.InputError, match="locked can't be sent.*lock"):
        pegout.match(notebook.locked, "greedy")
    with pytest.raises(pegout.InputError, match="'win' must be one too"):
        pegout.ablate(["win", notebook.doubles])
    with pytest.raises(pegout.InputError, match="must be a dict"):
        pegout.match(notebook.doubles, "greedy", config="study.toml")


def test_a_diff_shows_a_redefined_function(notebook):
    before = pegout.ablate([notebook(TACTICS).most], games=200, out="before")
    notebook(TACTICS.replace("max(", "min("))
    after = pegout.ablate([notebook.most], games=200, out="after")
    found = pegout.diff(before, "after")
    change = next(it for it in found.pairings if it["player"] == "mine")
    assert change["ci"][1] < 0 and "mine" in found.edited and found.shared_deals
    assert "greedy" in repr(found) and found == pegout.diff("before", after)
    pegout.ablate("win,highest", games=20, out="before")
    with pytest.raises(pegout.InputError, match="its own `out`"):
        pegout.diff(before, after)
