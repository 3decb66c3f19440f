"""A short visit in Firefox and in WebKit: load, run, draw, a sandbox, offline and the single file.

Playwright drives only its own builds of these browsers, so Selenium drives the installed ones.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tools.project import BuildError, choose, exit_with
from tools.serve import Server, serving
from tools.site import SINGLE_FILE, build_site

_PATIENCE_SECONDS = 90
# A glider has five cells in every generation.
_GLIDER = "?lang=en&size=64&rle=bo$2bo$3o!&speed=max"
_MODEL = """\
import js
def attempt(way):
    try:
        way()
        return "open"
    except Exception:
        return "shut"
def request():
    call = js.XMLHttpRequest.new()
    call.open("GET", "{url}", False)
    call.send()
inherited = lambda: js.Object.getPrototypeOf(js.self).fetch.call(js.self, "{url}")
found = [attempt(way) for way in (request, inherited, lambda: js.eval("1"))]
def next_generation(world):
    return world * 0 + (found == ["shut"] * 3)
"""
_PASTE = """const [editor, text] = arguments, event = new Event("paste");
editor.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));"""
# Python cannot write `import()`, so a worker like its own tries that.
_IMPORT = """const [url, done] = arguments;
const code = `import("${url}").catch(() => {}).then(() => postMessage(0))`;
new Worker(`data:text/javascript,${code}`, { type: "module" }).onmessage = () => done();"""


def _find(name: str, advice: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(f"{name} was not found on PATH. {advice}")


@contextlib.contextmanager
def _firefox() -> Iterator[WebDriver]:
    driver = _find("geckodriver", "Install Firefox and geckodriver.")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    if binary := shutil.which("firefox") or shutil.which("firefox-esr"):
        options.binary_location = binary
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextlib.contextmanager
def _screen() -> Iterator[str]:
    """An X display, as WebKitGTK cannot do without one."""
    command = [_find("Xvfb", "On Debian, install xvfb."), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{next(server.stdout or iter('')).strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def _webkit() -> Iterator[WebDriver]:
    if sys.platform == "darwin":
        with webdriver.Safari() as safari:
            yield safari
        return
    driver = _find("WebKitWebDriver", "On Debian, install webkit2gtk-driver.")
    with _screen() as display:
        service = webdriver.WebKitGTKService(driver, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(service=service) as browser:
            yield browser


_BROWSERS = {"firefox": _firefox, "webkit": _webkit}


class _Visit:
    def __init__(self, browser: WebDriver) -> None:
        self.browser = browser

    def expect(self, selector: str) -> None:
        def found(browser: WebDriver) -> bool:
            if browser.find_elements(By.CSS_SELECTOR, "html[data-state=error]"):
                raise BuildError(browser.find_element(By.CSS_SELECTOR, "[role=alert]").text)
            return bool(browser.find_elements(By.CSS_SELECTOR, selector))

        wait = WebDriverWait(self.browser, _PATIENCE_SECONDS, poll_frequency=0.1)
        wait.until(found, f"never saw {selector}")

    def expect_reading(self, name: str, value: object) -> None:
        self.expect(f'output[name="{name}"][data-value="{value}"]')

    def press(self, name: str) -> None:
        self.browser.find_element(By.XPATH, f"//button[normalize-space()='{name}']").click()

    def load(self, url: str) -> None:
        self.browser.get("about:blank")
        self.browser.get(url + _GLIDER)
        self.expect_glider()

    def load_in_sandbox(self, url: str, folder: Path) -> None:
        frame = f'<iframe sandbox=allow-scripts src="{url}{_GLIDER}" width=1100 height=700>'
        (folder / "host.html").write_text(frame)
        self.browser.get(url + "host.html")
        self.browser.switch_to.frame(0)
        self.expect_glider()

    def expect_glider(self) -> None:
        self.expect("html[data-state=paused]")
        self.expect_reading("population", 5)

    def run(self) -> None:
        self.press("Start")
        self.expect('output[name="generation"]:not([data-value="0"])')
        self.expect_reading("engine", "fused")
        self.press("Pause")
        self.expect("html[data-state=paused]")
        self.expect_reading("population", 5)

    def draw(self) -> None:
        self.press("Reset")
        self.expect_reading("population", 0)
        self.browser.find_element(By.ID, "board").click()
        self.expect_reading("population", 1)

    def try_the_network(self, server: Server) -> None:
        url = server.url + "leak"
        self.press("Code")
        self.expect(".cm-content")
        editor = self.browser.find_element(By.CSS_SELECTOR, ".cm-content")
        editor.send_keys(Keys.COMMAND if sys.platform == "darwin" else Keys.CONTROL, "a")
        self.browser.execute_script(_PASTE, editor, _MODEL.format(url=url))
        self.press("Run")
        self.expect_reading("population", 64 * 64)
        self.browser.execute_async_script(_IMPORT, url)
        if "leak" in dict(server.sent):
            raise BuildError("A worker reached the network.")


def _steps(visit: _Visit, site: Path) -> Iterator[str]:
    """Goes through the visit, naming each step once it has passed."""
    with serving(site, "/life-lab/") as server:
        visit.load(server.url)
        yield "load"
        visit.run()
        yield "run on the fused loop"
        visit.draw()
        yield "draw"
        visit.expect("html[data-offline=ready]")
        visit.try_the_network(server)
        yield "no network for a model"
        visit.load_in_sandbox(server.url, site)
        visit.run()
        visit.try_the_network(server)
        yield "the same in a sandbox"
    visit.load(server.url + "index.html")
    visit.run()
    yield "offline"
    visit.load((site / SINGLE_FILE).as_uri())
    visit.run()
    yield "single file"


def _passes(name: str, site: Path) -> bool:
    try:
        with _BROWSERS[name]() as browser:
            browser.set_window_size(1200, 900)
            name += f" {browser.capabilities['browserVersion']}"
            for step in _steps(_Visit(browser), site):
                print(f"{name}: {step}: passed", flush=True)
    except (BuildError, WebDriverException) as error:
        print(f"{name}: FAILED: {error}", flush=True)
        return False
    return True


def main(names: list[str]) -> bool:
    names = choose(names, list(_BROWSERS))
    with tempfile.TemporaryDirectory() as scratch:
        site = build_site(Path(scratch))
        results = [_passes(name, site) for name in names]
    return all(results)


if __name__ == "__main__":
    exit_with(main)
