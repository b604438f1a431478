"""OpenSpiel's and PettingZoo's games as the referee sees them, with no program."""

import random
import sys

import pyspiel
import pytest
from pegout._referee import openspiel, pettingzoo


def play_out(game, choose=lambda moves: moves[len(moves) // 2], look=lambda view: None):
    positions = []
    while moves := game.moves():
        look(game.view(game.turn))
        positions.append(str(game))
        game.play(choose(moves))
    return positions, game.scores()


@pytest.mark.parametrize(
    "name", ["leduc_poker(players=3)", "negotiation", "tarok", "zerosum(game=negotiation())"]
)
def test_luck_comes_from_the_seed_alone(name):
    make = openspiel.game_class(name)
    first, other, again = (play_out(make(seed)) for seed in (2**32 - 1, 7, 2**32 - 1))
    assert first == again != other


def test_chance_follows_its_odds():
    make = openspiel.game_class("2048")
    tiles = [tile for seed in range(2000) for tile in str(make(seed)).split() if tile != "0"]
    assert tiles.count("4") / len(tiles) == pytest.approx(0.1, abs=0.015)


def test_a_copy_rolls_the_same_dice_and_leaves_the_game_alone():
    make = openspiel.game_class("backgammon")
    game = make(3)
    copy = game._copy()
    assert play_out(copy) == play_out(game) == play_out(make(3))


def test_a_copy_outlives_its_original():
    make = openspiel.game_class("morpion_solitaire")
    assert play_out(make(1)._copy()) == play_out(make(1))


@pytest.mark.parametrize("name", ["tic_tac_toe", "stones_and_gems"])
def test_playing_on_a_view_spoils_nothing(name):
    def look(view):
        assert isinstance(view, pyspiel.State)
        view.apply_action(view.legal_actions()[-1])

    make = openspiel.game_class(name)
    assert play_out(make(1), look=look) == play_out(make(1))


def test_a_view_hides_the_other_hand():
    game = openspiel.game_class("kuhn_poker")(1)
    view, cards = game.view(0), str(game).split()
    assert view.information_state_string() == view.information_state_string(0) == cards[0]
    assert view.legal_actions() == game.moves() and len(view.observation_tensor()) == 7
    with pytest.raises(ValueError, match="may not see"):
        view.information_state_string(1)
    with pytest.raises(AttributeError, match="hidden information.*information_state_string"):
        view.history()


@pytest.mark.parametrize(
    ("library", "name"), [(openspiel, "goofspiel"), (pettingzoo, "classic/rps_v2")]
)
def test_nobody_sees_a_simultaneous_choice(library, name):
    def seen_after(move):
        game = library.game_class(name)(1)
        game.play(move)
        assert game.turn == 1
        return str(game.view(1))

    assert seen_after(0) == seen_after(1)


def test_a_simultaneous_move_is_played_once_all_have_chosen():
    game = openspiel.game_class("matrix_rps")(1)
    game.play(0)
    assert game.view(1).current_player() == 1 and game._name_move(1) == "Paper"
    game.play(1)
    assert (game.moves(), game.scores()) == ([], [-1, 1])


def test_rules_set_the_seats_and_a_cooperative_game_has_one_team():
    assert openspiel.game_class("hanabi")(1, players=3).teams == [[0, 1, 2]]
    assert pettingzoo.game_class("classic/hanabi_v5")(1, players=3).teams == [[0, 1, 2]]
    game = openspiel.game_class("pig(players=3)")(1, players=4)
    assert (game.seats, game.teams) == (4, None)


def test_pettingzoos_scores_are_the_sums_of_its_rewards():
    game = pettingzoo.game_class("classic/rps_v2")(1, max_cycles=5)
    assert play_out(game, lambda _: game.turn)[1] == [-5, 5]


@pytest.mark.parametrize("name", ["tictactoe_v3", "texas_holdem_v4", "hanabi_v5"])
def test_a_reused_environment_plays_as_a_new_one(name):
    def scribble(view):
        view["observation"][...] = view["action_mask"][...] = 0

    used, new = (pettingzoo.game_class(f"classic/{name}") for _ in range(2))
    play_out(used(1))
    expected = play_out(new(2**32 - 1), random.Random(1).choice)
    assert play_out(used(2**32 - 1), random.Random(1).choice, scribble) == expected


@pytest.mark.parametrize(
    ("library", "name", "rules", "message"),
    [
        (openspiel, "conect_four", {}, "did you mean 'connect_four'"),
        (openspiel, "pig", {"winscor": 5}, "did you mean 'winscore'"),
        (openspiel, "pig", {"winscore": "many"}, "Wrong type for parameter winscore"),
        (openspiel, "tarok", {"rng_seed": 5}, "each deal has its own seed"),
        (openspiel, "mfg_garnet", {}, "mean-field"),
        (pettingzoo, "connect_four", {}, "did you mean 'classic/connect_four_v3'"),
        (pettingzoo, "classic/go_v6", {"size": 5}, "its rules are board_size"),
    ],
)
def test_a_mistake_is_named(library, name, rules, message):
    with pytest.raises(ValueError, match=message):
        library.game_class(name)(1, **rules)


@pytest.mark.parametrize(
    ("library", "module"), [(openspiel, "pyspiel"), (pettingzoo, "pettingzoo")]
)
def test_a_missing_package_says_what_to_install(monkeypatch, library, module):
    monkeypatch.setitem(sys.modules, module, None)
    extra = library.__name__.rpartition(".")[2]
    with pytest.raises(ImportError, match=rf'pip install "pegout\[{extra}\]"'):
        library.game_class("chess")
