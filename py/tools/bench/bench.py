"""What a suite measures with: the product's worker, its visible page, and native Golly."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from tools.golly_runner import find_bgolly

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

    from tools.serve import Server


class Bench:
    def __init__(
        self, browser: Browser, site: Callable[[], Server], harness: Callable[[], Server]
    ) -> None:
        self.browser = browser
        self._site = site
        self._harness = harness
        self._workers: dict[bool, Page] = {}

    def python(self, code: str | ModuleType, function: str, *args: Any, fused: bool = True) -> Any:
        """The JSON result of a function, called in a worker of the product's in Chromium.

        `code` is a module of `tools` or `lifelab`, its dotted name, or Python source. The worker
        lives on until `close`. A function that returns `Work` is run to its end.
        """
        if fused not in self._workers:
            page = self._workers[fused] = self.browser.new_page()
            page.on("console", lambda message: print(message.text))
            page.goto(self._harness().url)
            page.evaluate("async fused => { self.python = await startPython({ fused }) }", fused)
        name = code if isinstance(code, str) else code.__name__
        request = {"code": name, "function": function, "arguments": list(args)}
        return self._workers[fused].evaluate("args => python.call('harness.run', args)", request)

    def page(self, query: str = "", **context_options: Any) -> Page:
        """The real page on a first visit, once it is ready. It lives on until `close`."""
        page = self.browser.new_page(**{"service_workers": "block", **context_options})
        page.goto(f"{self.site.url}?{query.removeprefix('?')}")
        page.wait_for_selector("html[data-state]:not([data-state=loading])", state="attached")
        return page

    @property
    def site(self) -> Server:
        """The server of the real page."""
        return self._site()

    @property
    def bgolly(self) -> Path:
        return find_bgolly()

    def close(self) -> None:
        """End every page and worker, so that the next figure starts afresh."""
        self._workers.clear()
        for context in self.browser.contexts:
            context.close()
