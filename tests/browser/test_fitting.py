"""What matters is in view together, on phones and on a small laptop."""

import pytest
from pages import BOTH_ENDS, SMALL_SCREENS

TABLE = "#line .face, #line .end, #hand .held, .score, #message, .prompt button"


def assert_fits(page, selector=TABLE):
    for size in SMALL_SCREENS:
        page.resize(size)
        # One frame sees the new size, the next draws the line again, and by the third it is done.
        for _ in range(3):
            page.driver.execute_async_script("requestAnimationFrame(arguments[0])")
        page.driver.execute_script("document.getAnimations().forEach((it) => it.finish())")
        assert page.out_of_view(selector) == [], size
        assert not page.scrolls_sideways()
    page.resize(SMALL_SCREENS[1])


def test_the_line_the_hand_and_the_prompt_are_in_view_through_a_game(page, site):
    page.visit(site + "fives-and-threes", SMALL_SCREENS[1])
    lifts = 0
    page.click("#hint")
    while page.state("stage") in ("your-turn", "round-over"):
        assert_fits(page)
        if page.all(BOTH_ENDS) and not page.all(".lifted"):
            lifts += 1
            page.click("#hint")
            page.click(BOTH_ENDS)
        else:
            page.play_on()
    assert_fits(page)
    page.click("#review-game")
    assert_fits(page)
    assert lifts > 0


@pytest.mark.parametrize("size", ["3", "8"])
def test_the_board_and_the_prompt_are_in_view(page, site, size):
    page.visit(site + "tic-tac-toe")
    page.new_game(size=size, first="computer")
    page.click("#hint")
    assert_fits(page, ".square, .prompt p, .prompt button")
