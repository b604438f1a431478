"""A game and its tactics from a notebook."""

import importlib
import re
import sys
from pathlib import Path

import nbformat
import pegout
import pytest
from nbclient import NotebookClient

# Each seat takes a coin in turn, and the second has only copper to take.
COINS = """
import enum

class Coin(enum.Enum):
    COPPER = 0
    GOLD = 1

TURNS = 0

class Coins:
    def __init__(self, seed, names=("a, b",)):
        assert list(names) == ["a, b"]
        self.turn, self.taken = 0, []
    def moves(self):
        return [list(Coin), [Coin.COPPER], []][self.turn]
    def play(self, move):
        global TURNS
        self.turn = TURNS = self.turn + 1
        self.taken.append(move)
    def scores(self):
        return [coin.value for coin in self.taken]
"""
TACTICS = '''
def gold(view, moves):
    """Goes for gold."""
    assert isinstance(view, Coins)
    return [move for move in moves if move is Coin.GOLD]

def copper(view, moves):
    return Coin.COPPER

def choose(view, moves):
    if isinstance(view, Coins):
        return gold(view, moves)
    return Coin.COPPER
'''


def played(capsys):
    return int(re.findall(r"played (\d+) games", capsys.readouterr().err)[-1])


def test_a_game_and_its_tactics_see_the_same_classes(notebook):
    cells = notebook(COINS)(TACTICS)
    found = pegout.ablate(
        [cells.gold, cells.copper],
        game=cells.Coins,
        against=[cells.copper],
        games=20,
        rules={"names": ["a, b"]},
    )
    # With gold it wins from the first seat and draws from the second.
    assert list(found.ablation.effect) == [0.25, 0]
    report = (found.folder / "report.md").read_text()
    assert "Goes for gold." in report and "Coins" in report
    files = [file for file in found.folder.rglob("*") if file.is_file()]
    assert [file for file in files if b"the-cache" in file.read_bytes()] == []
    assert pegout.match(cells.gold, cells.copper, game=cells.Coins, games=20).win_rate == 0.75


def test_a_branch_sees_a_global_as_the_game_changes_it(notebook):
    notebook(COINS.replace("list(Coin), [Coin.COPPER]", "list(Coin), list(Coin)"))(TACTICS)
    notebook(
        "def late(view, moves):\n    if TURNS == 1:\n        return Coin.GOLD\n    return moves[0]"
    )
    found = pegout.ablate(notebook.late, game=notebook.Coins, against=[notebook.copper], games=20)
    assert list(found.ablation.effect) == [0.25]


def test_only_a_player_that_was_redefined_is_played_again(notebook, capsys):
    def run():
        players = {"a": [notebook.gold], "b": {"function": notebook.copper}}
        config = {"game": {"class": notebook.Coins}, "players": players}
        pegout.run({**config, "tournament": {"against": ["random"]}}, games=20)
        return played(capsys)

    notebook(COINS)(TACTICS)
    assert run() == 40
    notebook(COINS)(TACTICS)
    assert run() == 0
    notebook("def copper(view, moves):\n    return moves[-1]")
    assert run() == 20
    notebook(COINS.replace("coin.value", "-coin.value"))
    assert run() == 40


def test_a_module_beside_the_notebook_is_played_as_its_file_now_is(monkeypatch, tmp_path):
    def effect(player):
        found = pegout.ablate(player, game=coins.Coins, against=[coins.copper], games=20)
        return found.ablation.effect[0]

    Path("coins.py").write_text(COINS + TACTICS)
    monkeypatch.syspath_prepend(tmp_path)
    coins = importlib.import_module("coins")
    try:
        assert effect(coins.choose) == effect([coins.gold, coins.copper]) == 0.25
        Path("coins.py").write_text(COINS.replace("GOLD = 1", "GOLD =-1") + TACTICS)
        assert effect(coins.choose) == effect([coins.gold, coins.copper]) == -0.25
    finally:
        del sys.modules["coins"]


def test_a_function_may_play_a_whole_game():
    def play(seed, seats, rules):
        return [len(seat["tactics"]) * ("F" in seat["tactics"]) for seat in seats]

    found = pegout.ablate(["F", "R"], game=play, against=[[]], games=20)
    assert list(found.ablation.effect) == [0.5, 0]


def test_a_game_with_one_team_is_measured_by_its_score(notebook):
    cells = notebook(COINS)(TACTICS)
    game = {"class": cells.Coins, "teams": [[0, 1]]}
    found = pegout.ablate([cells.gold, cells.copper], game=game, games=20)
    assert list(found.ablation.effect) == [0.5, 0] and found.ablation.measure[0] == "score"


def test_an_error_in_the_game_shows_its_own_line(notebook):
    cells = notebook(COINS.replace("coin.value", "coin.worth"))(TACTICS)
    with pytest.raises(
        pegout.PegoutError, match=r'(?s)<cell \d+>", line 21.*coin\.worth'
    ) as raised:
        pegout.ablate([cells.gold], game=cells.Coins, games=20)
    assert "the-cache" not in str(raised.value)


def test_the_notebook_goes_from_a_game_to_its_pdf():
    path = Path(__file__).parents[2] / "examples/own_game.ipynb"
    example = nbformat.read(path, as_version=4)
    NotebookClient(example, resources={"metadata": {"path": "."}}).execute()
    shown = str([cell.get("outputs") for cell in example.cells])
    assert re.search(r"In mine, \w+ adds", shown) and "helps" in shown
    assert Path("results/pig/report.pdf").read_bytes().startswith(b"%PDF")
