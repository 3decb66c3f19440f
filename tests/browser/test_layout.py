"""Every tab at every size, in both languages and both themes, and in front of a class."""

import re

import pytest
from playwright.sync_api import expect
from user import (
    drop,
    expect_readouts,
    expect_state,
    fill_in,
    open_model,
    open_tab,
    press,
    serious_violations,
)

SIZES = [(1440, 900), (1280, 720), (390, 844), (640, 420)]

# With the panel scrolled to its end: what ought to be in view and is not, and text that is cut off.
FAULTS = """async () => {
  const panel = [...document.querySelectorAll("[id^=panel-]")].findLast(p => p.checkVisibility());
  panel.scrollIntoView({ block: "end" });
  await new Promise(requestAnimationFrame);
  const faults = [];
  for (const name of ["#board", ".main-buttons button", "[name=generation]", ".tally output"]) {
    const element = document.querySelector(name.replace("[", "output["));
    const { x, y, width, height } = element.getBoundingClientRect();
    const inside = x >= 0 && y >= 0 && x + width <= innerWidth + 1 && y + height <= innerHeight + 1;
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!inside || !element.contains(top) || (name === "#board" && height < 120)) faults.push(name);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement, range = new Range();
    if (holder.closest(".visually-hidden, .scrolls, .of-model, .cm-editor, pre")) continue;
    if (!holder.checkVisibility()) continue;
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    for (let frame = holder; box.width && frame; frame = frame.parentElement) {
      const { left, right } = frame.getBoundingClientRect();
      const clips = getComputedStyle(frame).overflowX !== "visible" || frame.matches("button");
      if (clips && (box.left < left - 1 || box.right > right + 1)) faults.push(text.data);
    }
  }
  return [...new Set(faults)];
}"""
# The buttons that are filled with the accent, whether or not they are scrolled into view.
ACCENTED = """() => [...document.querySelectorAll("button")]
  .filter(one => one.checkVisibility({ visibilityProperty: true }))
  .filter(one => getComputedStyle(one).backgroundColor === "rgb(217, 38, 38)")
  .map(one => one.textContent)"""
SMALLEST_TEXT = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), sizes = [];
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (text.data.trim() && holder.checkVisibility() && !holder.closest(".visually-hidden"))
      sizes.push(parseFloat(getComputedStyle(holder).fontSize));
  }
  return Math.min(...sizes);
}"""


def every_panel(page):
    lists = page.get_by_role("tablist")
    for tab in lists.first.get_by_role("tab").all():
        tab.click()
        inners = lists.nth(1).get_by_role("tab").all()
        if not inners:
            yield tab.inner_text()
        for inner in inners:
            inner.click()
            yield inner.inner_text()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_board_start_and_the_counters_stay_in_view(open_page, language):
    page = open_page(f"lang={language}&model=forest-fire")
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        found |= {(width, name): page.evaluate(FAULTS) for name in every_panel(page)}
    assert len(found) == 12 * len(SIZES)
    assert not {place: faults for place, faults in found.items() if faults}


def test_one_button_has_the_accent_with_and_without_results(open_page):
    page = open_page("pattern=glider&size=8")

    def accents():
        """By panel, which must be the same at every size."""
        found = []
        for width, height in (1440, 900), (390, 844), (640, 420):
            page.set_viewport_size({"width": width, "height": height})
            found.append({name: page.evaluate(ACCENTED) for name in every_panel(page)})
        assert found[0] == found[1] == found[2]
        assert not {name: labels for name, labels in found[0].items() if len(labels) != 1}
        return {name: label for name, (label,) in found[0].items()}

    open_tab(page, "Lab", "Experiments")
    fill_in(page, values=0.3, trials=2)
    empty = {"Board": "Start", "Fate": "Run to the end", "Report": "Start"}
    assert empty.items() <= accents().items()

    open_tab(page, "Lab", "Experiments")
    press(page, "Run the experiment")
    press(page, "Add to report")
    open_tab(page, "Map")
    press(page, "Make the map")
    expect(page.locator(".heat-legend")).to_be_visible()
    drop(page, {"counts.csv": "day,cells\n0,5\n1,6\n2,4\n"})
    expect(page.locator("output[name=error]")).to_be_visible()
    open_tab(page, "Learn", "Lessons")
    page.get_by_role("button", name="Still lifes").click()
    press(page, "Task 2")
    fill_in(page, answer=15)
    press(page, "Check")
    expect(page.get_by_role("button", name="Task 2, passed")).to_be_visible()
    open_tab(page, "Lab", "Events")
    press(page, "Add")
    expect(page.get_by_role("button", name="Close the twin")).to_be_visible()
    full = {"Events": "Run both to the end", "Report": "Save the report", "Lessons": "Next task"}
    assert (full | {"Code": "Run"}).items() <= accents().items()

    press(page, "Start")
    pause = page.get_by_role("button", name="Pause", exact=True)
    expect(pause).to_have_css("box-shadow", re.compile(r"^rgb\(236, 236, 241\)"))
    press(page, "Saves")
    assert page.evaluate(ACCENTED) == ["Save"]
    page.get_by_role("dialog").get_by_role("button", name="Rename").first.click()
    assert page.evaluate(ACCENTED) == ["Rename"]


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_both_themes_pass_axe(open_page, theme):
    page = open_page(f"theme={theme}&model=epidemic&size=16")
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    found = {name: serious_violations(page) for name in every_panel(page)}
    press(page, "Present")
    found["Present"] = serious_violations(page)
    assert not {name: faults for name, faults in found.items() if faults}


def test_presenting_is_large_and_goes_by_a_clicker(open_page):
    page = open_page("present=1&pattern=diehard&speed=max", viewport={"width": 1280, "height": 720})
    page.keyboard.press("PageDown")
    expect(page.locator(".fate")).to_contain_text("generation 130")
    page.keyboard.press("PageDown")
    expect_state(page, "paused")
    for selector in ("#board", "#dock canvas", ".fate", "output[name=population]"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    assert page.evaluate(SMALLEST_TEXT) >= 20
    page.keyboard.press("PageUp")
    page.keyboard.press("ArrowRight")
    expect_readouts(page, generation=1, population=8)
    reloads = """() => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "F5", bubbles: true, cancelable: true }))"""
    assert not page.evaluate(reloads)
    page.keyboard.press("Escape")
    assert page.evaluate(reloads)
    open_model(page, "Epidemic")
    expect(page.locator("#legend")).to_contain_text("immune")
    press(page, "Present")
    assert page.evaluate(SMALLEST_TEXT) >= 20
