"""Replay shows games other than fives and threes on their own tables."""

import json
import re

import pytest
from pages import BOTH_SIZES, example, pegout, serving
from selenium.webdriver import Keys

pytestmark = pytest.mark.parametrize("size", BOTH_SIZES)


def open_game(page, folder, game, players, program=None):
    """Opens the record of a game between players of these names, and gives it."""
    file = folder / "games.jsonl"
    match = ["match", "random", "random", "--game", game, "--games", 1, "--record", file]
    pegout(*match, program=program)
    record = json.loads(file.read_text()) | {"players": players}
    file.write_text(json.dumps(record))
    page.open_file(file)
    return record


def stepped(page, record):
    """Steps through a record by the keyboard, yielding each move with its player's seat."""
    for move in record["moves"]:
        page.press(Keys.RIGHT)
        seat = int(move["player"] == "P2")
        assert page.text("#message").startswith(record["players"][seat])
        assert not page.scrolls_sideways()
        yield seat, move["move"]
    winner = record["winner"] and record["players"][record["winner"] == "P2"]
    assert page.text("#message").endswith(f"{winner} won." if winner else "It is a draw.")
    assert page.all("main img") == []


def test_tic_tac_toe_is_on_its_board(page, site, tmp_path, markup, size):
    page.visit(site + "replay", size)
    record = open_game(page, tmp_path, "tic-tac-toe", [markup, "bob"])
    assert page.text("#about") == f"{markup} as X, against bob as O."
    for _, words in stepped(page, record):
        mark, row, column = re.fullmatch(r"(.) at \((\d),(\d)\)", words).groups()
        name = f"Row {int(row) + 1}, column {int(column) + 1}, {mark}"
        assert page.one(".square.newest").accessible_name.startswith(name)
        assert page.out_of_view(".square, #message, #forward") == []
    page.press(Keys.LEFT)
    assert len(page.all(".square svg")) == len(record["moves"]) - 1


def test_trains_are_drawn_with_both_hands_open(page, site, tmp_path, markup, size):
    page.visit(site + "replay", size)
    record = open_game(page, tmp_path, "trains", [markup, "bob"])
    assert [name.text for name in page.all("#players h2")] == [markup, "bob"]
    held = [15, 15]
    for seat, words in stepped(page, record):
        held[seat] -= 1
        player = f"#players li:nth-child({seat + 1})"
        assert len(page.all(f"{player} .hand .numbered")) == held[seat]
        laid = page.all(f"{player} .train .numbered")[0 if "front" in words else -1]
        assert laid == page.one(".newest")
        # A tile that is still fading in has no text that Selenium can see.
        halves = laid.get_property("innerText").split()
        assert sorted(halves) == sorted(re.findall(r"\d+", words))
        assert page.out_of_view(".newest, #message") == []


def test_a_users_game_steps_through_its_text(page, tmp_path, markup, size):
    program = example("own_game")
    with serving(program=program) as site:
        page.visit(site + "replay", size)
        record = open_game(page, tmp_path, "tricks", [markup, "bob"], program)
        printed = pegout("replay", tmp_path / "games.jsonl", program=program)
        positions = [page.text("#position")]
        for _, words in stepped(page, record):
            assert f": {words}." in page.text("#message")
            box = page.one("#position")
            assert box.get_property("scrollWidth") <= box.get_property("clientWidth")
            positions.append(page.text("#position"))
        assert positions == [*re.findall(r"^ {8}(.*)", printed, re.MULTILINE), ""]
        page.driver.get("about:blank")
    assert all(entry["source"] == "network" for entry in page.complaints())


def test_players_of_one_name_are_told_apart(page, site, tmp_path, size):
    page.visit(site + "replay", size)
    open_game(page, tmp_path, "tic-tac-toe", ["random", "random"])
    assert page.text("#about") == "random against itself, as both X and O."
    page.press(Keys.RIGHT, Keys.RIGHT)
    assert page.text("#message").startswith("random (O) put O at row ")
