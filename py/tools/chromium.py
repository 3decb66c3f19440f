"""Finding a Chromium for the tests and the benchmark, and installing one if there is none."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from tools.project import BuildError, exit_with
from tools.toolchain import say

_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
_USUAL_PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]
# This replaces Playwright's own list, which turns off the storage partitioning that users have.
_FEATURES_OFF = [
    *["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "Translate"],
    *["OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"],
    *["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"],
    # Parts of a window that nobody sees, each of which costs a process for every fresh profile.
    *["InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton", "WebUIOmniboxPopup"],
    *["WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "SpareRendererForSitePerProcess"],
]
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--disable-features={','.join(_FEATURES_OFF)}",
]
_HOW = (
    "No Chromium was found, and none could be installed. Install Chrome or Chromium and put it on "
    "PATH, or set LIFELAB_CHROMIUM to its executable."
)


def _installed(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("LIFELAB_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"LIFELAB_CHROMIUM is {chosen}, which is not an executable.")
    on_path = filter(None, map(shutil.which, _NAMES))
    elsewhere = (
        p for p in [*_USUAL_PLACES, playwright.chromium.executable_path] if Path(p).exists()
    )
    return next(on_path, None) or next(elsewhere, None)


def _installers() -> Iterator[list[list[str]]]:
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        # What Debian recommends with it is a desktop's worth, and only the fonts are of use.
        install = ["apt-get", "install", "--yes", "--no-install-recommends"]
        yield [["apt-get", "update"], [*install, "chromium", "fonts-liberation"]]
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def find_chromium(playwright: Playwright) -> str:
    installers = _installers()
    while not (found := _installed(playwright)):
        commands = next(installers, None)
        if commands is None:
            raise BuildError(_HOW)
        say("Installing Chromium...")
        for command in commands:
            subprocess.call(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    return found


def launch_with(playwright: Playwright, *flags: str) -> Browser:
    executable = find_chromium(playwright)
    return playwright.chromium.launch(executable_path=executable, args=[*_FLAGS, *flags])


@contextlib.contextmanager
def launch_chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright, launch_with(playwright, *flags) as browser:
        yield browser


if __name__ == "__main__":
    # Run before the tests, so that their parallel workers do not all start installing.
    with sync_playwright() as driver:
        exit_with(lambda _: bool(find_chromium(driver)))
