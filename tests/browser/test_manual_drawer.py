"""The manual in the page. tests/test_manual.py runs every one of its examples."""

from playwright.sync_api import expect
from user import drop, expect_readouts, open_tab, press, serious_violations

from tools.manual import pages

PHONE = {"width": 390, "height": 844}


def with_example(language, file):
    sections = [section for page in pages(language).values() for section in page]
    return next(one for one in sections if file in [block.file for block in one.examples])


def test_reading_searching_and_running_examples_offline_on_a_phone(open_page):
    page = open_page(service_workers="allow", viewport=PHONE)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=60_000)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(one => one.name).join()")
    assert "wasm-" in fetched
    assert "manual-" not in fetched
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    manual = page.locator("#manual")
    english, chinese = (with_example(language, "step_blinker.py") for language in ("en", "zh"))

    def heading(name):
        return manual.get_by_role("heading", name=name, exact=True)

    press(page, "Manual")
    manual.get_by_role("link", name="The Python package").click()
    manual.get_by_text("On this page").click()
    manual.get_by_role("link", name="All public names").last.click()
    expect(heading("All public names")).to_be_focused()
    expect(heading("All public names")).to_be_in_viewport()
    press(page, "中文")
    (same,) = (
        zh for en, zh in zip(*(pages(one)["python"] for one in ("en", "zh")), strict=True)
        if en.title == "All public names"
    )  # fmt: skip
    expect(heading(same.title)).to_be_in_viewport()
    press(page, "English")
    press(page, "Back")
    expect(heading("The Python package")).to_be_in_viewport()

    manual.get_by_role("searchbox").fill(chinese.title)
    expect(manual.get_by_role("link").first).to_contain_text(english.title)
    assert not serious_violations(page)
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(heading(english.title)).to_be_focused()
    page.keyboard.press("Space")  # It scrolls, and does not play.
    expect(heading(english.title)).not_to_be_in_viewport()
    expect(page.locator("html")).to_have_attribute("data-state", "paused")
    assert manual.locator(".drawer-body").evaluate("one => one.scrollWidth") == PHONE["width"]
    assert not serious_violations(page)

    press(page, "Run step_blinker.py")
    printed = page.locator("output[name=printed]")
    expect(printed).to_have_text(english.blocks[1].text, timeout=60_000)
    expect(printed).to_be_in_viewport()
    press(page, "Manual")
    expect(manual.get_by_role("button", name="Run step_blinker.py")).to_be_in_viewport()
    manual.get_by_role("searchbox").fill("meteor.json")
    manual.get_by_role("link").first.click()
    press(page, "Open meteor.json")
    expect_readouts(page, generation=200)
    expect(page.locator("#board")).to_be_visible()

    drop(page, {"cut.rle": "x = 3, y ="})
    page.locator(".notice.error").get_by_role("button", name="Read more").click()
    expect(heading("Untidy and damaged files")).to_be_in_viewport()
    page.keyboard.press("Escape")
    open_tab(page, "Patterns")
    press(page, "Paste…")
    page.get_by_role("dialog").get_by_role("textbox").fill("no pattern")
    press(page, "Open")
    page.get_by_role("dialog").get_by_role("button", name="Read more").click()
    expect(heading("Formats that are read")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("no pattern")
    page.keyboard.press("Escape")
    press(page, "How this works")
    expect(heading("Open a pattern")).to_be_in_viewport()
