"""No game is lost, by a slip of the person's or a failure of the server's."""

import json

import pytest
from pages import BOTH_ENDS, BOTH_SIZES, pegout, serving
from selenium.webdriver import ActionChains, Keys

GAMES = {"fives-and-threes": ".playable", "tic-tac-toe": ".square[aria-disabled=false]"}
FAIL_ONCE = """
const real = fetch;
fetch = (path, options) => {
    if (!path.endsWith("advance")) return real(path, options);
    fetch = real;
    return Promise.reject(new TypeError());
};
"""


def table(page):
    return [part.accessible_name for part in page.all("#line svg, .held, .square")]


def begin(page, site, game):
    """Makes a move, and gives the table before it."""
    page.visit(site + game)
    before = table(page)
    page.click(GAMES[game])
    assert table(page) != before
    return before


@pytest.mark.parametrize("game", GAMES)
def test_a_game_comes_back_after_a_reload_a_link_and_back(page, site, game):
    begin(page, site, game)
    played = table(page)
    for _ in page.ways_back(game):
        assert table(page) == played


@pytest.mark.parametrize("size", BOTH_SIZES)
def test_finished_games_of_fives_and_threes_are_reviewed_and_saved(page, site, tmp_path, size):
    page.visit(site + "fives-and-threes", size)
    assert not page.one("#save-all").is_displayed()
    page.click("#new-game")
    page.one("#target").clear()
    page.one("#target").send_keys("15")
    page.click("#start")
    page.play_out()
    page.click("#review-game")
    reviewed = table(page), page.text("#latest"), page.text("#your-score")
    page.press(Keys.ESCAPE)
    page.click("#again")
    page.play_out()
    page.new_game(opponent="greedy", first="computer")
    playing = table(page)

    for _ in page.ways_back("fives-and-threes"):
        assert [entry.text[:6] for entry in page.all("#finished button")] == ["2. You", "1. You"]
    page.click("#finished li:last-child button")
    assert (table(page), page.text("#latest"), page.text("#your-score")) == reviewed
    assert page.text(".theirs .name") == "skilled" and not page.one("#hint").is_displayed()
    assert page.out_of_view("#line .face, #hand .held, #message") == []
    page.click("#end-review")
    assert table(page) == playing and page.text(".theirs .name") == "greedy"

    record = page.download("#save-all", tmp_path / "my-games.jsonl")
    assert json.loads(pegout("review", "You", "--record", record, "--json"))["games"] == 2
    assert not page.scrolls_sideways()


@pytest.mark.parametrize("size", BOTH_SIZES)
def test_finished_games_of_tic_tac_toe_are_replayed_and_saved(page, site, tmp_path, size):
    page.visit(site + "tic-tac-toe", size)
    boards = []
    for first in ("computer", "you"):
        while page.all(GAMES["tic-tac-toe"]):
            page.click(GAMES["tic-tac-toe"])
        boards.append(table(page))
        page.new_game(first=first)
    record = page.download("#save-all", tmp_path / "my-tic-tac-toe.jsonl")
    assert json.loads(pegout("review", "You", "--record", record, "--json"))["games"] == 2

    page.one("#finished li:last-child button").click()
    page.wait(lambda: page.driver.current_url.endswith("/replay"))
    page.settle()
    page.click("#to-end")
    assert table(page) == boards[0] and page.text("#about") == "You as X, against fast as O."


def test_a_copy_of_a_tab_is_a_game_of_its_own(page, site):
    empty = begin(page, site, "tic-tac-toe")
    played, driver = table(page), page.driver
    first, others = driver.current_window_handle, set(driver.window_handles)
    # As "Duplicate tab" does, this copies what the tab has stored.
    driver.execute_script("open(location.href)")
    driver.switch_to.window((set(driver.window_handles) - others).pop())
    page.settle()
    assert table(page) == empty
    driver.close()
    driver.switch_to.window(first)
    driver.refresh()
    page.settle()
    assert table(page) == played


@pytest.mark.parametrize("game", GAMES)
def test_a_new_game_asks_first_and_gives_the_keys_back_to_the_table(page, site, game):
    begin(page, site, game)
    played = table(page)
    page.click("#new-game")
    assert page.text("#at-stake").startswith("This ends ")
    page.press("u", Keys.ENTER)
    assert table(page) == played
    page.new_game(first="computer")
    fresh = table(page)
    page.press(Keys.RIGHT, "h")
    assert "Try " in page.text(".prompt") and len(table(page)) == len(fresh)


@pytest.mark.parametrize("how", ["click", "enter"])
def test_pressing_twice_plays_one_tile_even_if_the_computer_knocks(page, site, how):
    """With three tiles each, the computer soon knocks."""
    page.visit(site + "fives-and-threes")
    page.click("#new-game")
    page.one("#hand-size").send_keys(Keys.BACKSPACE, Keys.DELETE, "3")
    page.click("#start")
    for _ in range(40):
        single = page.all(".playable:not([aria-label*=left][aria-label*=right])")
        if not single:
            page.play_on()
            continue
        held, actions = len(page.all(".held")), ActionChains(page.driver, duration=0)
        if how == "click":
            actions.click(single[0]).pause(0.15).click().perform()
        else:
            page.driver.execute_script("arguments[0].focus()", single[0])
            actions.send_keys(Keys.ENTER).pause(0.15).send_keys(Keys.ENTER).perform()
        page.settle()
        assert len(page.all(".held")) == held - 1
        if "skilled knocked" in page.text("#latest"):
            return
    pytest.fail("the computer never knocked")


def test_after_a_reload_a_double_enter_chooses_no_end_and_a_double_undo_takes_one_move(page, site):
    page.visit(site + "fives-and-threes")
    while not page.all(BOTH_ENDS) or len(page.all(".held")) > 7:
        page.play_on()
    page.driver.refresh()
    page.settle()
    held = len(page.all(".held"))
    while page.driver.switch_to.active_element not in page.all(BOTH_ENDS):
        assert page.all(".held:focus")
        page.press(Keys.RIGHT)
    ActionChains(page.driver).send_keys(Keys.ENTER, Keys.ENTER).perform()
    assert page.all(".lifted")
    page.press(Keys.ESCAPE)
    ActionChains(page.driver, duration=0).double_click(page.one("#undo")).perform()
    page.settle()
    assert len(page.all(".held")) == held + 1


@pytest.mark.parametrize("game", GAMES)
def test_a_request_that_fails_is_tried_again(page, site, game):
    page.visit(site + game)
    page.driver.execute_script(FAIL_ONCE)
    page.one(GAMES[game]).click()
    page.wait(lambda: "doesn't answer" in page.text("#refusal"))
    page.settle()
    assert page.text("#message").startswith("Your turn") and page.text("#refusal") == ""


def test_with_the_server_down_the_table_stays_true_and_a_lost_game_is_owned_up_to(page):
    with serving() as site:
        begin(page, site, "fives-and-threes")
    page.click("#new-game")
    page.pick("#opponent", "greedy")
    page.one("#start").click()
    page.wait(lambda: "doesn't answer" in page.text("#refusal"))
    page.one("#new-game").click()
    assert page.one("#opponent").get_property("value") == page.text(".theirs .name") == "skilled"
    with serving(port=site.port) as again:
        page.wait(lambda: "Open the address" in page.text("#refusal"))
        page.take_token(again)
        page.settle()
        assert "no longer has" in page.text("#refusal")
    with serving(port=site.port) as again:
        page.take_token(again)
        page.pick("#opponent", "greedy")
        page.click("#start")
        assert page.text(".theirs .name") == "greedy"
        assert all(entry["source"] == "network" for entry in page.complaints())
