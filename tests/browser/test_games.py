"""The two games against the computer."""

import json

from pages import BOTH_ENDS, PHONE, pegout
from selenium.webdriver import Keys

FREE_SQUARE = ".square[aria-disabled=false]"


def test_a_whole_game_of_fives_and_threes_by_keyboard_on_a_phone(page, site):
    page.visit(site + "fives-and-threes", PHONE)
    page.press(Keys.RIGHT)
    told = ""
    while page.state("stage") in ("your-turn", "round-over"):
        # The focus is always on what to do next: a tile that fits, an end, or the next deal.
        page.press(Keys.ENTER)
        assert page.text("#refusal") == ""
        assert not page.scrolls_sideways()
        told += page.text("#events")
    assert "pegged out on exactly 61" in page.text("#latest")
    assert "61 of 61" in (page.text("#your-score .points"), page.text("#their-score .points"))
    for words in ("Chosen by ", "knocked, holding no", "The round is over"):
        assert words in told
    assert all(f"Round {number} is dealt" in page.text("#events") for number in (1, 2))
    result = page.text("#message")
    page.press(Keys.ENTER)
    assert page.text("#message") == result
    page.click("#again")
    assert page.text("#your-score .points") == "0 of 61"


def test_hint_undo_and_refusal(page, site):
    page.visit(site + "fives-and-threes")
    page.click("#hint")
    assert len(page.all("#chances button")) == len(page.all(".playable")) == 9
    page.click("#chances button")
    assert len(page.all("#line .tile")) == 2
    assert not page.all(".end.chosen")

    table = page.one("#line svg").accessible_name
    page.click(".held:not(.playable)")
    assert "fits neither end" in page.text("#refusal")
    assert page.one("#line svg").accessible_name == table

    page.click("#undo")
    assert page.one("#line svg").accessible_name == "The table is empty."


def test_a_tile_that_fits_both_ends_goes_where_the_pointer_says(page, site):
    page.visit(site + "fives-and-threes")
    while not page.all(BOTH_ENDS):
        page.play_on()
    tile = page.one(BOTH_ENDS).accessible_name[:3]
    page.click(BOTH_ENDS)
    page.click(".end.chosen[data-end=R]")
    assert f"You played {tile} on the right." in page.text("#events")


def test_a_configs_player_plays_and_its_words_stay_text(page, site, markup):
    page.visit(site + "fives-and-threes")
    page.new_game(opponent=markup, first="computer")
    assert f"{markup} led " in page.text("#events")
    assert page.text("#about") == f"{markup}: <b>bold</b>"
    assert page.all("main img, #about b") == []


def test_a_whole_game_of_tic_tac_toe(page, site):
    page.visit(site + "tic-tac-toe", PHONE)
    page.press(Keys.DOWN, Keys.UP, Keys.ENTER, Keys.ENTER)
    assert page.text("#refusal") == "That square is taken."
    while page.all(FREE_SQUARE):
        page.click(FREE_SQUARE)
    assert page.text("#message") == "The computer wins."
    assert [square.accessible_name for square in page.all(".winning")] == [
        f"Row {row}, column {4 - row}, O, in a winning line" for row in (1, 2, 3)
    ]
    assert page.text("#diagnostics").startswith("Last search: ")


def test_a_long_search_leaves_the_page_alive_and_a_new_model_cancels_it(page, site):
    page.visit(site + "tic-tac-toe")
    page.new_game(size="8", model="pure-minimax")
    page.one(".square").click()
    page.wait(lambda: "very slow" in page.text("#advice"))
    page.all(".square")[1].click()
    page.wait(lambda: "not your turn" in page.text("#refusal"))
    page.one("#new-game").click()
    page.pick("#model", "fast")
    page.click("#start")
    assert len(page.all(FREE_SQUARE)) == 64


def test_a_short_game_by_other_rules_is_reviewed_and_saved(page, site, tmp_path):
    page.visit(site + "fives-and-threes")
    page.click("#new-game")
    for field, value in (("#hand-size", 7), ("#target", 21)):
        page.one(field).clear()
        page.one(field).send_keys(value)
    page.click("#chip-out-point")
    page.click("#start")
    assert len(page.all(".held")) == 7 and "last tile scores 1 more" in page.text("#rules")
    page.play_out()

    record = page.download("#save", tmp_path / "my-game.jsonl")
    judged = json.loads(pegout("review", "You", "--record", record, "--json"))["mistakes"][0]

    page.click("#review-game")
    assert page.text("#message") == f"Round {judged['round']}, move {judged['move']}"
    assert len(page.all("#line .tile")) == judged["move"] - 1
    assert f"Better was {judged['best']}" in page.text("#latest")
    assert page.one("#hand .played").accessible_name == judged["played"][:3]
    assert page.one("#hand .better").accessible_name == judged["best"][:3]
    assert "trained for other rules" in page.text("#review .note")
    page.click("#chart g")
    assert page.text("#message") == "Round 1, move 1"
    page.press("u", "h", Keys.RIGHT)
    assert page.all("#line .tile") and page.text("#refusal") == ""
    page.press(Keys.ESCAPE)
    assert " win" in page.text("#message")
