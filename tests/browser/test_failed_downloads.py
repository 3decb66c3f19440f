"""Whatever does not arrive says so, once, and can be tried again."""

import pytest
from playwright.sync_api import expect
from user import expect_readouts, expect_state, fill_in, open_tab, press

from tools.serve import serving
from tools.site import SINGLE_FILE

FAILED = "could not be downloaded"


@pytest.fixture
def server(dist):
    with serving(dist) as running:
        yield running


def behind_a_portal(server, *parts):
    """Files with any of these in their names come as a sign-in page, which the browser caches."""

    def alter(name, reply):
        if any(part in name for part in parts):
            reply.body = b"<!doctype html><title>Sign in to the campus network</title>"
            reply.headers["Content-Type"] = "text/html"

    server.alter = alter


@pytest.mark.parametrize("suffix", [".js", ".css"])
def test_try_again_gets_past_a_cached_sign_in_page(browser, server, suffix):
    # Not `new_context`: the sign-in page, run as a script, is an uncaught error.
    with browser.new_page(locale="en-US") as page:
        behind_a_portal(server, suffix)
        page.goto(server.url)
        expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
        behind_a_portal(server)
        with page.expect_navigation():
            press(page, "Try again 重试")
        assert page.get_by_role("alert").count() == 0
        expect(page.locator("body")).to_have_css("display", "flex")
        expect_state(page, "paused")


def test_each_library_and_the_single_file(new_context, server, dist):
    page = new_context().new_page()
    behind_a_portal(server, "library-", SINGLE_FILE)
    page.goto(server.url + "?size=16&rle=bo$2bo$3o!")
    expect_state(page, "paused")
    complaints = page.get_by_text(FAILED).filter(visible=True)

    link = page.get_by_role("link", name="Download as one file")
    for offline in False, True:
        page.context.set_offline(offline)
        link.click()
        expect(complaints).to_have_count(1)
        press(page, "Dismiss")
    page.context.set_offline(False)
    behind_a_portal(server, "library-")
    with page.expect_download() as download:
        link.click()
    assert download.value.suggested_filename == SINGLE_FILE
    assert download.value.path().read_bytes() == (dist / SINGLE_FILE).read_bytes()

    open_tab(page, "Lab")
    for _ in range(3):  # Each would draw the chart again.
        press(page, "Step")
    expect(complaints).to_have_count(1)
    assert len([name for name, _ in server.sent if "library-chart" in name]) == 1
    behind_a_portal(server, "library-qr", "library-gif", "library-editor")
    press(page, "Try again")
    expect(page.get_by_role("img", name="The run's curves")).to_be_visible()
    expect(complaints).to_have_count(0)

    press(page, "Share")
    expect(complaints).to_have_count(1)
    behind_a_portal(server, "library-gif", "library-editor")
    page.keyboard.press("Escape")
    press(page, "Share")
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    page.keyboard.press("Escape")

    open_tab(page, "Patterns")
    press(page, "Export…")
    fill_in(page, frames=2)
    press(page, "Save GIF")
    expect(complaints).to_have_count(1)
    behind_a_portal(server, "library-editor")
    with page.expect_download():
        press(page, "Save GIF")
    page.keyboard.press("Escape")

    open_tab(page, "Code")
    expect(complaints).to_have_count(1)
    behind_a_portal(server)
    press(page, "Try again")
    expect(page.get_by_role("textbox", name="Python code")).to_be_visible()


def test_the_board_plays_without_the_rest_of_python_and_the_lab_waits_for_it(new_context, server):
    page = new_context().new_page()
    behind_a_portal(server, "more-")
    page.goto(server.url + "?size=16&rle=3o!")
    expect_state(page, "paused")
    press(page, "Step")
    expect_readouts(page, generation=1, population=3)
    open_tab(page, "Lab")
    press(page, "Run to the end")
    expect(page.get_by_text(FAILED).first).to_be_visible()
    behind_a_portal(server)
    press(page, "Run to the end")
    expect(page.locator(".census")).to_contain_text("Blinker")
