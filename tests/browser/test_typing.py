"""Nothing that is typed is lost."""

import pytest
from pages import BOTH_SIZES, pegout
from selenium.webdriver import ActionChains, Keys

HANDS = "([[(1,2)]],\n [[(2,3)]])"
DROP = """
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([arguments[0]], "dropped.txt"));
dispatchEvent(new DragEvent("drop", { dataTransfer }));
"""

pytestmark = pytest.mark.parametrize("size", BOTH_SIZES)


@pytest.mark.parametrize("name", ["trains", "replay"])
def test_text_that_was_never_loaded_is_kept(page, site, name, size):
    page.visit(site + name, size)
    page.one("#text").send_keys(HANDS)
    for _ in page.ways_back(name):
        assert page.value("#text") == HANDS


def test_changes_to_a_loaded_text_come_back_with_their_warning(page, site, size):
    page.visit(site + "trains", size)
    page.one("#text").send_keys(HANDS)
    page.click("#load")
    page.one("#text").send_keys(" more")
    for _ in page.ways_back("trains"):
        assert page.value("#text") == HANDS + " more" and page.one("#edited").is_displayed()
        assert len(page.all("#players li")) == 1


def test_every_typed_text_that_a_file_replaces_can_be_had_back(page, site, tmp_path, markup, size):
    file = tmp_path / "trains.txt"
    file.write_text(HANDS)
    page.visit(site + "trains", size)
    replacers = {
        "first": lambda: page.one("#example").click(),
        markup: lambda: page.open_file(file),
        "third": lambda: page.driver.execute_script(DROP, HANDS),
    }
    for typed, replace in replacers.items():
        page.one("#text").clear()
        page.one("#text").send_keys(typed)
        replace()
        page.wait(lambda typed=typed: page.value("#text") != typed)
        page.settle()
    page.driver.refresh()
    page.settle()
    assert page.value("#text") == HANDS
    assert [entry.text for entry in page.all("#earlier button")] == [*reversed(replacers)]
    assert page.all("main img") == [] and not page.scrolls_sideways()

    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    assert page.value("#text") == "third"
    page.click("#earlier li:last-child button")
    assert page.value("#text") == "first"
    assert [entry.text for entry in page.all("#earlier button")] == ["third", markup]


def test_a_text_too_long_to_keep_is_owned_up_to(page, site, size):
    page.visit(site + "replay", size)
    page.driver.execute_script("sessionStorage.filler = 'x'.repeat(5 * 2 ** 20 - 100)")
    page.one("#text").send_keys("x" * 120)
    assert "a reload would lose" in page.one("#not-kept").text
    page.one("#text").send_keys(Keys.BACKSPACE * 119)
    assert not page.one("#not-kept").is_displayed()


def test_a_games_number_is_kept(page, site, tmp_path, size):
    record = tmp_path / "games.jsonl"
    pegout("match", "greedy", "random", "--games", 12, "--record", record)
    page.visit(site + "replay", size)
    page.open_file(record)
    page.one("#game").send_keys(Keys.BACKSPACE, Keys.DELETE, "12")
    page.settle()
    for _ in page.ways_back("replay"):
        assert page.value("#game") == "12"


def test_the_form_for_a_new_game_is_kept_until_it_is_cancelled(page, site, size):
    page.visit(site + "fives-and-threes", size)
    page.click("#new-game")
    page.one("#target").clear()
    page.one("#target").send_keys("121")
    page.click("#chip-out-point")
    page.driver.refresh()
    page.settle()
    for kept in [("121", True), ("61", False)]:
        page.click("#new-game")
        assert (page.value("#target"), page.one("#chip-out-point").is_selected()) == kept
        page.click("#cancel")
