"""Each of OpenSpiel's games, and PettingZoo's classic ones, has an ablation with no code but tactics."""

import math

import open_spiel.python.games  # noqa: F401 - It registers the games that are written in Python.
import pegout
import pyspiel
import pytest
from pettingzoo.classic.all_modules import classic_environments

# These are made from another game or from a file, so their names alone are not enough.
WITH_PARAMETERS = {
    "add_noise": "add_noise(epsilon=0.1,seed=1,game=tic_tac_toe())",
    "cached_tree": "cached_tree(game=kuhn_poker())",
    "efg_game": "efg_game(filename=game.efg)",
    "misere": "misere(game=tic_tac_toe())",
    "nfg_game": "nfg_game(filename=game.nfg)",
    "normal_form_extensive_game": "normal_form_extensive_game(game=kuhn_poker())",
    "repeated_game": "repeated_game(num_repetitions=5,stage_game=matrix_pd())",
    "repeated_poker": "repeated_poker(max_num_hands=3,reset_stacks=True,rotate_dealer=True,"
    "universal_poker_game_string=universal_poker())",
    "restricted_nash_response": "restricted_nash_response(game=kuhn_poker())",
    "start_at": "start_at(history=4;0,game=tic_tac_toe())",
    "turn_based_simultaneous_game": "turn_based_simultaneous_game(game=goofspiel())",
    "zerosum": "zerosum(game=sheriff())",
}
# With its usual ten redeals, this takes seconds to score a game.
WITH_PARAMETERS["bridge_uncontested_bidding"] = "bridge_uncontested_bidding(num_redeals=1)"
FILES = {
    "game.efg": 'EFG 2 R "" { "A" "B" } ""\np "" 1 1 "" { "l" "r" } 0\n'
    't "" 1 "" { 1 -1 }\nt "" 2 "" { -1 1 }\n',
    "game.nfg": 'NFG 1 R ""\n{ "A" "B" } { 2 2 }\n\n1 -1 -1 1 -1 1 1 -1\n',
}
REFUSED = {name: "mean-field" for name in pyspiel.registered_names() if name.startswith("mfg_")}
REFUSED["crossword"] = "action structs only"
PLAYED = [WITH_PARAMETERS.get(it, it) for it in pyspiel.registered_names() if it not in REFUSED]


@pytest.fixture(autouse=True)
def in_scratch_folder_with_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "tactics.py").write_text(
        "def low(view, moves):\n    assert isinstance(view, dict) or str(view) is not None\n"
        "    return moves[: len(moves) // 2 + 1]\n"
        "def odd(view, moves):\n    return moves[1::2] if len(moves) > 2 else None\n"
        "def meddle(view, moves):\n    view.apply_action(moves[0])\n"
        "def wins(view, moves):\n    return [it for it in moves if view.child(it).is_terminal()]\n"
        "def centre(view, moves):\n    return [move for move in moves if move == 4]\n"
    )


def ablation(game, tactics=("low", "odd"), games=2):
    config = {
        "game": game,
        # On a full board, the sample of turns would take minutes.
        "rules": {"board_size": 7} if game == {"pettingzoo": "classic/go_v6"} else {},
        "players": {"mine": {"python": "tactics.py", "tactics": tactics}},
        "ablation": [{"player": "mine"}],
    }
    return pegout.run(config, games=games, threads=1, fresh=True, progress=False)


def test_there_are_many_games():
    assert len(PLAYED) >= 110 and len(classic_environments) >= 9


@pytest.mark.parametrize(
    "game",
    [{"openspiel": it} for it in PLAYED] + [{"pettingzoo": it} for it in classic_environments],
    ids=lambda game: next(iter(game.values())).partition("(")[0],
)
def test_a_game_has_an_ablation(game):
    found = ablation(game)
    assert list(found.ablation.tactic) == ["low", "odd"] and found.ablation.effect.notna().all()
    assert not list(found.folder.glob("faults/*"))


@pytest.mark.parametrize("name", REFUSED)
def test_a_game_that_cannot_be_played_says_why(name):
    with pytest.raises(pegout.PegoutError, match=REFUSED[name]):
        ablation({"openspiel": name})


def test_neither_sharing_nor_a_meddling_tactic_changes_a_figure(monkeypatch):
    game, tactics = {"openspiel": "tic_tac_toe"}, ["meddle", "wins", "odd"]
    shared = ablation(game, tactics, 200).ablation
    assert shared.effect[0] == 0 < shared.effect[1]
    monkeypatch.setenv("PEGOUT_APART", "1")
    assert ablation(game, tactics, 200).ablation.equals(shared)


def test_centre_is_worth_what_it_is_in_our_tic_tac_toe():
    theirs = ablation({"openspiel": "tic_tac_toe"}, ["centre"], 40_000).ablation.iloc[0]
    ours = pegout.ablate("centre", game="tic-tac-toe", against="random", games=400_000)
    ours = ours.ablation.iloc[0]
    reach = math.hypot(theirs.ci_high - theirs.effect, ours.ci_high - ours.effect)
    assert theirs.effect == pytest.approx(ours.effect, abs=1.5 * reach) and reach < 0.01
