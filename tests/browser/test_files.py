"""Trains, replay and reports."""

import itertools
import json
import urllib.request
from pathlib import Path

import pytest
from pages import DESKTOP, PHONE, SMALL_SCREENS, pegout
from selenium.webdriver import Keys

TRAINS = Path(__file__).parents[2] / "examples" / "trains" / "three-players.txt"
TILE_BOXES = """
document.getAnimations().forEach((animation) => animation.finish());
return [...document.querySelectorAll("#line .face, #line .end rect")]
    .map((shape) => shape.getBoundingClientRect().toJSON());
"""


def test_each_train_operation_steps_to_what_the_command_prints(page, site, tmp_path):
    saved = tmp_path / "trains.doc"
    saved.write_text(TRAINS.read_text(), encoding="utf-16", newline="\r\n")
    page.visit(site + "trains", SMALL_SCREENS[1])
    page.open_file(saved)
    operations = [option.text for option in page.all("#operation option")]
    assert len(operations) == 4
    for operation in operations:
        page.pick("#operation", operation)
        page.settle()
        while not page.one("#outcome").is_displayed():
            page.click("#forward")
            assert page.out_of_view(".newest, #message") == []
        assert page.text("#result") + "\n" == pegout("trains", operation, TRAINS)
    assert not page.scrolls_sideways()


def test_the_box_always_holds_the_file_that_was_opened(page, site, tmp_path):
    page.visit(site + "trains")
    for reopen in (lambda: page.open_file(TRAINS), lambda: page.one("#example").click()):
        page.open_file(TRAINS)
        page.one("#text").send_keys("edited")
        assert page.one("#edited").is_displayed()
        reopen()
        page.wait(lambda: page.one("#text").get_property("value") == TRAINS.read_text())

    broken = tmp_path / "broken.txt"
    broken.write_text("([[(1,2)]],\n [[(3,4), (5,6)]])")
    page.open_file(broken)
    assert page.one("#text").get_property("value") == broken.read_text()
    assert "line 2, column 11" in page.text("#refusal") and page.text("#mistake mark") == "(5,6)"
    assert page.all("#players li") == []
    broken.write_bytes(b"\xe9")
    page.open_file(broken)
    assert page.text("#refusal").startswith("broken.txt was not opened")
    assert not page.one("#mistake").is_displayed()


def test_placements_can_be_put_in_another_order(page, site, tmp_path):
    both_ends = tmp_path / "trains.txt"
    both_ends.write_text("([[(1,2)]], [[(1,3), (3,2)]])")
    page.visit(site + "trains")
    page.open_file(both_ends)
    usual = [label.text for label in page.all("#placements label")]
    for _ in range(3):
        page.click(f"#earlier-{usual[3]}")
    page.click("#to-end")
    order = [label.text for label in page.all("#placements label")]
    assert order == [usual[3], *usual[:3]]
    command = ["trains", page.one("#operation").get_property("value"), both_ends]
    printed = pegout(*command, "--placements", ",".join(order))
    assert page.text("#result") + "\n" == printed != pegout(*command)


def test_a_typed_game_replays_to_its_named_winner_past_a_bad_line(page, site, tmp_path):
    record = tmp_path / "games.jsonl"
    pegout("match", "greedy", "random", "--games", 8, "--record", record)
    games = [json.loads(line) for line in record.read_text().splitlines()]
    games.sort(key=lambda game: sum(len(round["moves"]) for round in game["rounds"]))
    record.write_text(f"junk\n{json.dumps(games[0])}\n{json.dumps(games[-1])}\n")
    page.visit(site + "replay")
    page.open_file(record)
    assert "game 1" in page.text("#warnings")
    page.one("#game").send_keys(Keys.BACKSPACE, Keys.DELETE, "3")
    page.click("#to-end")
    winner = games[-1]["winner"]
    assert page.text(f"#score-{winner}") == games[-1]["players"][winner == "P2"] + "61 of 61"


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_line_of_28_tiles_is_readable_and_none_overlap(page, site, tmp_path, size):
    config, record = tmp_path / "mine.toml", tmp_path / "games.jsonl"
    config.write_text("rules = { hand_size = 14, target = 250 }")
    pegout("match", "random", "random", "--games", 400, "--config", config, "--record", record)
    lines = record.read_text().splitlines()
    whole = [line for line in lines if len(json.loads(line)["rounds"][0]["moves"]) == 28]
    record.write_text(whole[0])
    page.visit(site + "replay", size)
    page.open_file(record)
    page.press(*[Keys.RIGHT] * 28)

    boxes, table = page.driver.execute_script(TILE_BOXES), page.one("#line").rect
    assert len(boxes) == 28 + 2
    for box in boxes:
        assert min(box["width"], box["height"]) > 21
        assert table["x"] <= box["left"] and box["right"] <= table["x"] + table["width"]
    for a, b in itertools.combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1


def test_reports_link_to_plots_and_pdfs_and_to_no_empty_table(page, site):
    page.visit(site + "reports")
    links = {link.get_property("href").split("/")[-1]: link for link in page.all("#reports a")}
    assert "standings.csv" in links and "sweep.csv" not in links
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for name, kind in (("matrix.png", "image/png"), ("report.pdf", "application/pdf")):
        with direct.open(links[name].get_property("href") + "?" + site.query) as response:
            assert response.headers["Content-Type"] == kind


def test_both_documents_of_a_report_open(page, site, markup):
    for place in (0, 1):
        page.visit(site + "reports")
        assert page.text(".facts").endswith("in run #1")
        page.all("#reports .button")[place].click()
        page.wait(lambda: "/results/" in page.driver.current_url)
        assert markup in page.text("body")


@pytest.mark.parametrize("name", ["", "fives-and-threes", "tic-tac-toe", "trains", "replay"])
def test_every_control_has_a_label_and_fits_a_phone(page, site, name):
    page.visit(site + name, PHONE)
    controls = page.all("a, button, input, select, textarea, [role=img]")
    assert all(control.accessible_name for control in controls if control.is_displayed())
    assert not page.scrolls_sideways()
