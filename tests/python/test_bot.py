"""Tactics as Python functions."""

import sys
from pathlib import Path

import nbformat
import pegout
import pytest
from nbclient import NotebookClient

BOT = """
import numpy
import pegout

def heavy(request, moves):
    print("thinking")
    return max(moves, key=lambda move: sum(move["tile"]))

pegout.bot.serve({
    "heavy": heavy,
    "idle": lambda request, moves: None,
    "lazy": lambda request, moves: numpy.array(moves)[:0],
    "wrong": lambda request, moves: [move["tile"] for move in moves],
})
"""


def config(*tactics):
    Path("bot.py").write_text(BOT)
    mine = {"command": [sys.executable, "bot.py"], "tactics": tactics}
    return {"games": 40, "players": {"mine": mine}, "ablation": [{"player": "mine"}]}


def test_a_tactic_may_print_and_return_a_move_or_nothing():
    found = pegout.run(config("idle", "lazy", "heavy"))
    assert found.faults.empty
    assert list(found.ablation.turns_changed > 0) == [False, False, True]


@pytest.mark.parametrize(
    ("tactic", "words"), [("hevy", "serve.. has only heavy"), ("wrong", "not among its moves")]
)
def test_a_slip_is_named(tactic, words):
    with pytest.raises(pegout.InputError, match=words):
        pegout.check(config(tactic))


def test_the_example_notebook_shows_progress_findings_and_plots():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples/notebook.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": "."}}).execute()
    shown = [
        out.data for cell in notebook.cells for out in cell.get("outputs", []) if "data" in out
    ]
    bar, result, table, plot = shown
    assert bar["text/html"] == ""
    assert "In mine, finish adds" in result["text/html"]
    assert "helps" in table["text/plain"] and "image/png" in plot
