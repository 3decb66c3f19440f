"""Fixtures for driving the built site in Chromium, served under a sub-path as on GitHub Pages."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tools.chromium import launch_chromium
from tools.harness import build_harness
from tools.serve import serving
from tools.site import build_site

# Generous, since it is only reached by a test that fails or on a busy machine.
PATIENCE_MS = 60_000
READY = "html[data-state]:not([data-state=loading])"

expect.set_options(timeout=PATIENCE_MS / 3)


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """The built site's folder. `build.py test` builds it once for all of pytest's workers."""
    built = os.environ.get("LIFELAB_SITE")
    return Path(built) if built else build_site(tmp_path_factory.mktemp("dist"))


@pytest.fixture(scope="session")
def site(dist):
    """The site's server; `site.url` ends with a slash."""
    with serving(dist, "/courses/life-lab/") as server:
        yield server


@pytest.fixture
def other_site(tmp_path):
    """A server on another site, for whatever a test writes into `other_site.folder`."""
    folder = tmp_path / "other-site"
    folder.mkdir()
    with serving(folder) as server:
        server.url = server.url.replace("127.0.0.1", "localhost")
        yield server


@pytest.fixture(scope="session")
def browser():
    # A test is over before optimising all of Python's WebAssembly would have paid for itself.
    with launch_chromium("--js-flags=--wasm-tiering-budget=1000000000") as chromium:
        yield chromium


@pytest.fixture
def new_context(browser):
    """Makes fresh browser profiles. An uncaught error or a request to another host fails the test.

    Service workers are blocked, which makes loads cheaper, unless `service_workers="allow"`.
    """
    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"request to {request.url}")

    def make(**options):
        context = browser.new_context(**{"locale": "en-US", **options, "service_workers": "allow"})
        if options.get("service_workers") != "allow":
            # Playwright's own way of blocking them throws in a sandboxed frame.
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda event: faults.append(event.error.stack or str(event.error)))
        context.on("request", check_host)
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def open_page(new_context, site):
    """Opens the page, in a fresh profile or else in `context`, and waits until it has loaded.

    `query` is like "size=8&lang=zh" or "#size=8". Other options go to Playwright's `new_context`.
    """

    def open_(query="", *, context=None, **context_options):
        page = (context or new_context(**context_options)).new_page()
        page.goto(site.url + (query if query[:1] in ("", "?", "#") else f"?{query}"))
        page.wait_for_selector(READY, state="attached")
        return page

    return open_


@pytest.fixture(scope="session")
def harness_dist(tmp_path_factory):
    """A bare page that has the runtime's functions as globals, and can run any Python."""
    return build_harness(tmp_path_factory.mktemp("harness"))
