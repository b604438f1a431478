"""The two games against the computer."""

from pages import PHONE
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
    page.press(Keys.ENTER)
    assert page.text("#your-score .points") == "0 of 61"


def test_hint_undo_and_refusal(page, site):
    page.visit(site + "fives-and-threes")
    page.click("#hint")
    assert len(page.all("#chances button")) == len(page.all(".playable")) == 9
    page.click("#chances button")
    assert len(page.all("#line .tile")) == 2
    assert page.all(".end.open")

    table = page.one("#line svg").accessible_name
    page.click(".held:not(.playable)")
    assert "fits neither end" in page.text("#refusal")
    assert page.one("#line svg").accessible_name == table

    page.click("#undo")
    assert page.one("#line svg").accessible_name == "The table is empty."


def test_a_tile_that_fits_both_ends_goes_where_the_pointer_says(page, site):
    page.visit(site + "fives-and-threes")
    both = ".held[aria-label*=left][aria-label*=right]"
    while not page.all(both):
        page.click(".playable, #next-round:not([hidden])")
    tile = page.one(both).accessible_name[:3]
    page.click(both)
    page.click(".end.chosen[data-end=R]")
    assert f"You played {tile} on the right." in page.text("#events")


def test_a_configs_player_plays_and_its_words_stay_text(page, site, markup):
    page.visit(site + "fives-and-threes")
    page.pick("#opponent", markup)
    page.pick("#first", "computer")
    page.settle()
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
        f"Row {row}, column {4 - row}, O, in the winning line" for row in (1, 2, 3)
    ]
    assert page.text("#diagnostics").startswith("Last search: ")


def test_a_long_search_leaves_the_page_alive_and_a_new_model_cancels_it(page, site):
    page.visit(site + "tic-tac-toe")
    for menu, value in (("#size", "8"), ("#model", "pure-minimax")):
        page.pick(menu, value)
        page.settle()
    page.one(".square").click()
    page.wait(lambda: "very slow" in page.text("#advice"))
    page.all(".square")[1].click()
    page.wait(lambda: "not your turn" in page.text("#refusal"))
    page.pick("#model", "fast")
    page.settle()
    assert len(page.all(FREE_SQUARE)) == 64


def test_two_tabs_are_two_games(page, site):
    page.visit(site + "tic-tac-toe")
    page.click(".square")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.visit(site + "tic-tac-toe")
    assert len(page.all(FREE_SQUARE)) == 9
    page.driver.close()
    page.driver.switch_to.window(first)
    page.click(FREE_SQUARE)
    assert len(page.all(FREE_SQUARE)) == 5
