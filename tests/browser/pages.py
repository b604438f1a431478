"""Starts the server and a browser, and works the pages as a person would."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

DESKTOP = (1280, 800)
PHONE = (360, 740)
BOTH_SIZES = [DESKTOP, (390, 720)]
SMALL_SCREENS = [(390, 720), (390, 664), (375, 667), (1366, 650)]
BOTH_ENDS = ".held[aria-label*=left][aria-label*=right]"
NEXT_THING = ".playable, #next-round:not([hidden])"
OUT_OF_VIEW = """
return [...document.querySelectorAll(arguments[0])].filter((part) => {
    const box = part.getBoundingClientRect();
    const holder = part.closest("#line, #players, .table").getBoundingClientRect();
    const [top, bottom] = [Math.max(0, holder.top), Math.min(innerHeight, holder.bottom)];
    const isOut = box.top < top - 1 || box.bottom > bottom + 1 || box.left < 0 || box.right > innerWidth;
    return part.checkVisibility() && isOut;
}).map((part) => part.outerHTML.slice(0, 80));
"""
FLAGS = [
    "--headless=new",
    "--hide-scrollbars",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def example(name):
    """The program that `cargo test` or `cargo build --examples` makes of an example."""
    return Path(os.environ["PEGOUT"]).parent / "examples" / name


def pegout(*args, program=None):
    command = [program or os.environ["PEGOUT"], *map(str, args)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Site:
    """The address that a server prints. Adding a page's name keeps the token."""

    def __init__(self, address):
        self.root, self.query = address.split("?")
        self.port = self.root.rstrip("/").rsplit(":", 1)[1]

    def __add__(self, page):
        return f"{self.root}{page}?{self.query}"


@contextlib.contextmanager
def serving(*args, port=0, program=None):
    command = [program or os.environ["PEGOUT"], "serve", "--port", str(port), *map(str, args)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield Site(server.stdout.readline().strip())
        finally:
            server.terminate()


def find_program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on the PATH"
    return path


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium")
    # Chromium's sandbox refuses to run as root.
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(find_program("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr")
    options.add_argument("--headless")
    # Every name is this machine, so that it calls nobody.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


class Page:
    def __init__(self, driver):
        self.driver = driver

    def resize(self, size):
        if self.driver.name == "firefox":
            return self.driver.set_window_size(*size)
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def visit(self, address, size=DESKTOP):
        self.resize(size)
        self.driver.get(address)
        self.settle()

    def take_token(self, site):
        """Gets the cookie that opening the address in another tab would."""
        self.driver.execute_async_script("fetch(arguments[0]).then(arguments[1])", site + "")

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.one(selector).get_property("textContent")

    def value(self, selector):
        return self.one(selector).get_property("value")

    def state(self, name):
        return self.one("body").get_attribute(f"data-{name}")

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, 0.02).until(lambda _: condition())

    def settle(self):
        """Waits until the page waits for the person."""
        self.wait(lambda: self.state("state") == "ready")

    def click(self, selector):
        self.one(selector).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            webdriver.ActionChains(self.driver, duration=0).send_keys(key).perform()
            self.settle()

    def pick(self, selector, value):
        Select(self.one(selector)).select_by_value(value)

    def new_game(self, **menus):
        self.click("#new-game")
        for menu, value in menus.items():
            self.pick(f"#{menu}", value)
        self.click("#start")

    def play_on(self):
        """Does the next thing that a game of fives and threes needs."""
        self.click("#end-L" if self.one("#end-L").is_displayed() else NEXT_THING)

    def play_out(self):
        while self.state("stage") in ("your-turn", "round-over"):
            self.play_on()

    def download(self, button, file):
        """Presses a button, and waits for the file that it saves."""
        saving = {"behavior": "allow", "downloadPath": str(file.parent)}
        self.driver.execute_cdp_cmd("Page.setDownloadBehavior", saving)
        self.click(button)
        self.wait(file.exists)
        return file

    def ways_back(self, name):
        """Leaves the page and returns, by a reload, by Back and by a link. It yields after each."""
        for leave, come_back in [
            (lambda: None, self.driver.refresh),
            (lambda: self.click("nav a[href='/reports']"), self.driver.back),
            (lambda: self.click("nav a[href='/reports']"), lambda: self.click(f"[href='/{name}']")),
        ]:
            leave()
            come_back()
            self.settle()
            yield

    def out_of_view(self, selector):
        assert self.all(selector)
        return self.driver.execute_script(OUT_OF_VIEW, selector)

    def open_file(self, path):
        self.one("#file").send_keys(str(path))
        self.wait(lambda: self.one("#file").get_property("value") == "")
        self.settle()

    def scrolls_sideways(self):
        return self.driver.execute_script(
            "return document.documentElement.scrollWidth > innerWidth"
        )

    def complaints(self):
        if self.driver.name == "firefox":
            return []  # It gives Selenium no log.
        return [entry for entry in self.driver.get_log("browser") if entry["level"] != "INFO"]
