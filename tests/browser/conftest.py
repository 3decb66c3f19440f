"""Fixtures for driving the built site in Chromium, served under a sub-path as on GitHub Pages."""

import os
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from kept_profile import ONE_PROCESS, KeptProfile
from playwright.sync_api import expect, sync_playwright

from tools.chromium import launch_with
from tools.harness import build_harness
from tools.serve import serving
from tools.site import build_site

# Generous, since it is only reached by a test that fails or on a busy machine.
PATIENCE_MS = 60_000
READY = "html[data-state]:not([data-state=loading])"
# Otherwise each button that the pointer passes is painted a dozen times, in software.
NO_FADING = """document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("* { transition: none !important }")"""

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
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    # A new profile is gone before optimising Python's WebAssembly would have paid for itself.
    unoptimised = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
    with launch_with(playwright, unoptimised) as chromium:
        yield chromium


def make_context(browser, **options):
    context = browser.new_context(**{"locale": "en-US", **options, "service_workers": "allow"})
    if options.get("service_workers") != "allow":
        # Playwright's own way of blocking them throws in a sandboxed frame.
        context.add_init_script("delete Navigator.prototype.serviceWorker")
    context.add_init_script(NO_FADING)
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest.fixture(scope="session")
def kept_profile(playwright, site):
    with launch_with(playwright, ONE_PROCESS) as chromium:
        yield KeptProfile(lambda: make_context(chromium), site)


@pytest.fixture
def watch():
    """Watches a context during this test, which an uncaught error or another host fails."""
    faults = []

    def note_error(event):
        faults.append(event.error.stack or str(event.error))

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"request to {request.url}")

    with ExitStack() as watching:

        def watch_(context):
            for event, listener in ("weberror", note_error), ("request", check_host):
                context.on(event, listener)
                watching.callback(context.remove_listener, event, listener)
            return context

        yield watch_
    assert not faults


@pytest.fixture
def new_context(browser, watch):
    """Makes new browser profiles, which start Python more slowly than `open_page` alone does.

    Service workers are blocked, which makes loads cheaper, unless `service_workers="allow"`.
    """
    with ExitStack() as contexts:
        yield lambda **options: watch(contexts.enter_context(make_context(browser, **options)))


@pytest.fixture
def empty_profile(request, kept_profile, new_context, watch):
    """Gives profiles with nothing stored: the kept one once, if it will do, and else new ones."""
    # What a frame stores under another site would outlast the emptying.
    free = "other_site" not in request.fixturenames

    def give(**options):
        nonlocal free
        if options or not free:
            return new_context(**options)
        free = False
        return watch(kept_profile.emptied())

    yield give
    kept_profile.close_tabs()


@pytest.fixture
def open_page(empty_profile, site):
    """Opens the page, in an empty profile or else in `context`, and waits until it has loaded.

    `query` is like "size=8&lang=zh" or "#size=8". `script` runs in this tab before the page's own.
    Other options are those of Playwright's `new_context`.
    """

    def open_(query="", *, context=None, script="", viewport=None, permissions=(), **options):
        page = (context or empty_profile(**options)).new_page()
        if script:
            page.add_init_script(script)
        if viewport:
            page.set_viewport_size(viewport)
        if permissions:
            page.context.grant_permissions(permissions)
        page.goto(site.url + (query if query[:1] in ("", "?", "#") else f"?{query}"))
        page.wait_for_selector(READY, state="attached")
        return page

    return open_


@pytest.fixture(scope="session")
def harness_dist(tmp_path_factory):
    """A bare page that has the runtime's functions as globals, and can run any Python."""
    return build_harness(tmp_path_factory.mktemp("harness"))
