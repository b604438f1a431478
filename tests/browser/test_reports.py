"""Finding a report, and the way back from it."""

import os
import shlex
import shutil
import time

import pytest
from conftest import MARKUP
from pages import BOTH_SIZES, pegout, serving
from selenium.webdriver.common.by import By

ODD_FOLDER = "a <b> #1"
COLOURS = """
const { color, backgroundColor } = getComputedStyle(document.body);
return [color, backgroundColor];
"""
# It measures a screenshot, since a filter changes what is seen and not the plot's own colours.
BRIGHTNESS = """
const [png, done] = arguments;
createImageBitmap(new Blob([Uint8Array.from(atob(png), (it) => it.charCodeAt(0))])).then((picture) => {
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
    const greens = data.filter((_, index) => index % 4 === 1).sort();
    done([greens[greens.length >> 1], greens.at(-1)]);
});
"""

pytestmark = pytest.mark.parametrize("size", BOTH_SIZES)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """An old run that has PDF files, a new one that has none, and a report on its own."""
    folder = tmp_path_factory.mktemp("reports")
    config, results = folder / "mine.toml", folder / "results"
    players = 'games = 20\ntournament.players = ["random", "other"]\nplayers.other.tactics = []'
    config.write_text(f'title = "{MARKUP}"\n{players}')
    pegout("run", config, "--out", results / ODD_FOLDER)
    config.write_text(f'title = "Old"\ngame = "trains"\n{players}')
    pegout("run", config, "--out", results / "0ld", "--pdf")
    (results / "bare").mkdir()
    shutil.copy(results / "0ld/report.html", results / "bare")
    for file, year in [("0ld/manifest.json", 2020), ("bare/report.html", 2019)]:
        when = time.mktime((year, 6, 15, 12, 0, 0, 0, 0, -1))
        os.utime(results / file, (when, when))
    return results


@pytest.fixture(scope="module")
def site(results):
    with serving("--results", results) as address:
        yield address


def follow(page, words, ending):
    page.driver.find_element(By.PARTIAL_LINK_TEXT, words).click()
    page.wait(lambda: page.driver.current_url.endswith(ending))


def emulate(page, media, scheme):
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    page.driver.execute_cdp_cmd(
        "Emulation.setEmulatedMedia", {"media": media, "features": features}
    )


def test_the_list_gives_titles_games_and_dates_newest_first(page, site, size):
    page.visit(site + "reports", size)
    assert [title.text for title in page.all("#reports h2")] == [MARKUP, "Old", "bare"]
    new, old, bare = (facts.text for facts in page.all(".facts"))
    assert new.startswith("fives-and-threes · run ") and new.endswith(f"in {ODD_FOLDER}")
    assert old.startswith("trains · run ") and "2020" in old and "2019" in bare
    assert page.all("main img, main b") == [] and not page.scrolls_sideways()


def test_each_document_leads_to_its_pdf_and_back_to_the_list(page, site, results, size):
    page.visit(site + "reports", size)
    for place, name in enumerate(["report", "design"]):
        page.all("#reports li:nth-child(2) .button")[place].click()
        page.wait(lambda: page.all("#pegout-links"))
        pdf = page.driver.find_element(By.LINK_TEXT, "PDF").get_property("href")
        assert pdf == f"{site.root}results/0ld/{name}.pdf" and not page.scrolls_sideways()
        assert "pegout-links" not in (results / f"0ld/{name}.html").read_text()
        follow(page, "All reports", "/reports")
        page.settle()


def test_a_result_with_no_pdf_says_how_to_make_one(page, site, results, size):
    page.visit(site + "reports", size)
    command = page.text("#reports li:first-child code")
    assert shlex.split(command) == ["pegout", "report", str(results / ODD_FOLDER), "--pdf"]
    assert page.all("#reports li:nth-child(2) code") == []
    follow(page, "Results", "/report.html")
    assert page.text("#pegout-links code") == command and not page.scrolls_sideways()


def test_a_folder_opens_its_report_and_a_wrong_address_has_a_way_back(page, site, size):
    page.resize(size)
    for folder in ("results/0ld/", "results/0ld"):
        page.driver.get(site + folder)
        assert page.text("h1") == "Old"
        follow(page, "How the players decide", "/results/0ld/design.html")
    for wrong in ("results/old/", "results/0ld/nothing.html", "nothing"):
        page.driver.get(site + wrong)
        assert page.text("h1") == "Not found" and not page.scrolls_sideways()
        follow(page, "See all reports", "/reports")
    assert all("404" in entry["message"] for entry in page.complaints())


def test_a_report_is_as_dark_as_the_list_and_prints_on_white(page, site, size):
    emulate(page, "screen", "dark")
    page.visit(site + "reports", size)
    of_list = page.driver.execute_script(COLOURS)
    follow(page, "Results", "/report.html")
    assert page.driver.execute_script(COLOURS) == of_list
    plot = next(plot for plot in page.all("figure svg") if plot.is_displayed())
    ground, ink = page.driver.execute_async_script(BRIGHTNESS, plot.screenshot_as_base64)
    assert ground < 60 and ink > 180

    on_paper = ["rgb(28, 32, 38)", "rgb(255, 255, 255)"]
    emulate(page, "print", "dark")
    assert page.driver.execute_script(COLOURS) == on_paper
    assert plot.value_of_css_property("filter") == "none"
    assert not page.one("#pegout-links").is_displayed()
    emulate(page, "screen", "light")
    assert page.driver.execute_script(COLOURS) == on_paper
