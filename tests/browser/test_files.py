"""Trains, replay and reports."""

import itertools
import json
from pathlib import Path

import pytest
from pages import DESKTOP, PHONE, pegout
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
    page.visit(site + "trains", PHONE)
    page.open_file(saved)
    operations = [option.text for option in page.all("#operation option")]
    assert len(operations) == 4
    for operation in operations:
        page.pick("#operation", operation)
        page.settle()
        while not page.one("#outcome").is_displayed():
            page.click("#forward")
        assert page.text("#result") + "\n" == pegout("trains", operation, TRAINS)
    assert not page.scrolls_sideways()


def test_a_pasted_mistake_is_placed(page, site):
    page.visit(site + "trains")
    page.one("#text").send_keys("([[(1,2)]],\n [[(3,4), (5,6)]])")
    page.click("#load")
    assert "line 2, column 11" in page.text("#refusal")


def test_a_record_replays_to_its_winner(page, site, tmp_path):
    record = tmp_path / "games.jsonl"
    pegout("match", "greedy", "random", "--games", 2, "--record", record)
    page.visit(site + "replay")
    page.open_file(record)
    page.one("#game").send_keys(Keys.UP)
    page.settle()
    page.click("#to-end")
    winner = json.loads(record.read_text().splitlines()[1])["winner"]
    assert page.text(f"#score-{winner} .points") == "61 of 61"
    assert page.text("#warnings") == ""


@pytest.mark.parametrize("game", ["trains", "tic-tac-toe"])
def test_other_games_replay_as_text(page, site, tmp_path, game):
    config, record = tmp_path / "mine.toml", tmp_path / "games.jsonl"
    config.write_text(f'game = "{game}"')
    pegout("match", "random", "random", "--games", 1, "--config", config, "--record", record)
    page.visit(site + "replay", PHONE)
    page.open_file(record)
    assert "game 1\n" + page.text("#narration") + "\n" == pegout("replay", record)
    assert not page.scrolls_sideways()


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


def test_both_documents_of_a_report_open(page, site, markup):
    for place in (0, 1):
        page.visit(site + "reports")
        assert page.text("#reports h2") == "run #1"
        page.all("#reports .button")[place].click()
        page.wait(lambda: "/results/" in page.driver.current_url)
        assert markup in page.text("body")


@pytest.mark.parametrize("name", ["", "fives-and-threes", "tic-tac-toe", "trains", "replay"])
def test_every_control_has_a_label_and_fits_a_phone(page, site, name):
    page.visit(site + name, PHONE)
    controls = page.all("a, button, input, select, textarea, [role=img]")
    assert all(control.accessible_name for control in controls if control.is_displayed())
    assert not page.scrolls_sideways()
