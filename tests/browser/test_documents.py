"""The documents on a phone, and on paper."""

import re
import subprocess
from pathlib import Path

import pytest
from pages import pegout

ROOT = Path(__file__).parents[2]
NAMES = ["50% & $x_1^{2}\\", "<b>x</b>", "Zoë 玩家"]
TEXT_SIZES = """
return [...document.querySelectorAll("svg text")]
    .filter((text) => text.closest("div").checkVisibility())
    .map((text) => {
        const { a, b } = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
    });
"""
CUT_OFF = """
const isOut = (part, box) => {
    const [inner, outer] = [part, box].map((it) => it.getBoundingClientRect());
    return inner.width > 0 && (inner.right > outer.right + 1 || inner.left < outer.left - 1);
};
return [
    ...[...document.querySelectorAll(".caption, figcaption")].filter((it) => isOut(it, document.body)),
    ...[...document.querySelectorAll("svg text")].filter((it) => isOut(it, it.closest("svg"))),
].map((it) => it.textContent);
"""
MUST_BE_SWIPED = """
return [...document.querySelectorAll(".scrolls")]
    .filter((it) => it.checkVisibility() && it.scrollWidth > it.clientWidth + 1)
    .map((it) => it.parentElement.textContent.slice(0, 80));
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents") / "run #1 100%"
    pegout("run", ROOT / "tests/fixtures/odd-names.toml", "--out", folder, "--pdf")
    return folder


def pages_of(pdf):
    command = ["pdftotext", "-layout", pdf, "-"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split("\f")[
        :-1
    ]


def page_of(heading, pages):
    line = re.compile(f"^ *{re.escape(heading)} *$", re.MULTILINE)
    return next(number for number, page in enumerate(pages, 1) if line.search(page))


@pytest.mark.parametrize("name", ["report.html", "design.html"])
def test_a_phone_shows_every_plot_readably(page, results, name):
    page.resize((390, 720))
    page.driver.get((results / name).as_uri())
    sizes = page.driver.execute_script(TEXT_SIZES)
    assert len(sizes) > 50 and min(sizes) >= 9
    assert page.driver.execute_script(CUT_OFF) == []
    assert not page.scrolls_sideways()
    assert page.driver.execute_script(MUST_BE_SWIPED) == []


@pytest.mark.parametrize("name", ["report.pdf", "design.pdf"])
def test_a_pdf_has_numbered_pages_and_names_as_text(results, name):
    pages = pages_of(results / name)
    assert [page.split()[-1] for page in pages] == [str(n + 1) for n in range(len(pages))]
    text = "".join("".join(pages).split())
    assert all(name.replace(" ", "") in text for name in NAMES)
    assert b"file:" not in (results / name).read_bytes()


def test_the_contents_give_the_right_pages(results):
    pages = pages_of(results / "report.pdf")
    assert page_of("Contents", pages) == 1
    for heading in ["Round robin", "Study 3: rule", "Appendix", "Method"]:
        assert re.search(rf"{heading} +{page_of(heading, pages)}\b", "".join(pages[:2]))


@pytest.mark.parametrize(("config", "most"), [("default", 6), ("hints", 10)])
def test_our_own_papers_are_short(tmp_path, config, most):
    pegout("run", ROOT / f"configs/{config}.toml", "--games", 2000, "--out", tmp_path, "--pdf")
    pages = pages_of(tmp_path / "report.pdf")
    appendix = page_of("Appendix", pages)
    assert appendix - pages[appendix - 1].lstrip().startswith("Appendix") <= most
    lines = [[line.strip() for line in page.splitlines() if line.strip()] for page in pages]
    assert len(lines[-1]) > 4
    for page in lines[1:]:
        assert not any(re.fullmatch(r"Study \d+: \S+", line) for line in page[-3:])
