import os

import pytest
from pages import Page, chromium, firefox, pegout, serving

MARKUP = "<img src=x onerror=alert(1)>"
CONFIG = f"""
games = 20
[players."{MARKUP}"]
description = "<b>bold</b>"
tactics = ["highest"]
[tournament]
players = ["{MARKUP}", "random"]
"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The address of a server that has a config's player and one report."""
    folder = tmp_path_factory.mktemp("site")
    config, results = folder / "mine.toml", folder / "results"
    config.write_text(CONFIG)
    pegout("run", config, "--out", results / "run #1", "--pdf")
    with serving("--seed", 1, "--config", config, "--results", results) as address:
        yield address


@pytest.fixture(scope="session")
def driver():
    with firefox() if os.environ.get("IN_FIREFOX") else chromium() as driver:
        yield driver


@pytest.fixture
def page(driver):
    """A tab of its own, since a tab keeps its games."""
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    page = Page(driver)
    yield page
    complaints = page.complaints()
    driver.close()
    driver.switch_to.window(first)
    assert complaints == []


@pytest.fixture
def markup():
    """The name of the config's player."""
    return MARKUP
