import pytest
from pages import Page, chromium, pegout, serving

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
    pegout("run", config, "--out", results / "run #1")
    with serving("--seed", 1, "--config", config, "--results", results) as address:
        yield address


@pytest.fixture(scope="session")
def driver():
    with chromium() as driver:
        yield driver


@pytest.fixture
def page(driver):
    page = Page(driver)
    yield page
    assert page.complaints() == []


@pytest.fixture
def markup():
    """The name of the config's player."""
    return MARKUP
