"""The first screen: the board, the buttons and the rules."""

import re

import pytest
from playwright.sync_api import expect
from user import (
    cell_point,
    drag,
    expect_cells,
    expect_eventually,
    expect_readouts,
    expect_state,
    fill_in,
    open_chooser,
    open_tab,
    press,
    readout,
    red_cells,
    serious_violations,
    unfold,
    wait_for_generation,
)

WATCH_GENERATIONS = """() => {
  const output = document.querySelector("output[name=generation]");
  window.seen = [];
  const observer = new MutationObserver(() => seen.push(Number(output.dataset.value)));
  observer.observe(output, { attributeFilter: ["data-value"] });
}"""


def test_the_three_states_and_the_small_buttons(open_page):
    page = open_page()
    expect_state(page, "paused")
    welcome = red_cells(page, 64)
    assert len(welcome) == readout(page, "population") > 0

    page.evaluate(WATCH_GENERATIONS)
    press(page, "Start")
    expect_state(page, "running")
    wait_for_generation(page, 8)
    press(page, "Pause")
    expect_state(page, "paused")
    stopped, cells = readout(page, "generation"), red_cells(page, 64)
    page.wait_for_timeout(300)
    assert page.evaluate("seen") == list(range(1, stopped + 1))

    press(page, "Reset")
    expect_state(page, "reset")
    expect_readouts(page, generation=0, population=0)
    assert not red_cells(page, 64)
    press(page, "Undo")
    expect_readouts(page, generation=stopped)
    assert red_cells(page, 64) == cells
    press(page, "Step")
    expect_readouts(page, generation=stopped + 1)
    press(page, "Back to start")
    expect_readouts(page, generation=0)
    assert red_cells(page, 64) == welcome
    press(page, "Random fill")
    expect(page.locator("output[name=population]")).to_have_text(re.compile(r"1,\d+"))
    assert not serious_violations(page)


@pytest.mark.parametrize("ratio", [1, 2.625])
def test_the_mouse_draws_on_the_cell_under_it(open_page, ratio):
    page = open_page("size=16", device_scale_factor=ratio)
    for corner in ((0, 0), (15, 15)):
        page.mouse.click(*cell_point(page, *corner, 16))
    drag(page, (2, 5), (13, 5), 16)
    expect_readouts(page, population=14)
    drag(page, (3, 5), (6, 5), 16)
    drag(page, (12, 2), (12, 9), 16, button="right")
    expect_readouts(page, population=9)
    assert red_cells(page, 16) == {(0, 0), (15, 15), *((x, 5) for x in (2, 7, 8, 9, 10, 11, 13))}

    # Zooming keeps the cell under the pointer there.
    page.mouse.move(*cell_point(page, 13, 5, 16))
    page.mouse.wheel(0, -300)
    expect_eventually(lambda: (0, 0) not in red_cells(page, 16))
    page.mouse.click(*cell_point(page, 13, 5, 16))
    expect_readouts(page, population=8)
    press(page, "Fit")
    expect_cells(page, {(0, 0), (15, 15), *((x, 5) for x in (2, 7, 8, 9, 10, 11))}, 16)


def test_a_stroke_is_not_eaten_while_it_is_drawn(open_page):
    page = open_page("size=16&rule=B/S&speed=60&autoplay=1")
    wait_for_generation(page, 2)
    page.mouse.move(*cell_point(page, 1, 1, 16))
    page.mouse.down()
    page.wait_for_timeout(200)
    page.mouse.move(*cell_point(page, 10, 10, 16))
    expect_readouts(page, population=10)
    expect_state(page, "running")
    page.mouse.up()
    expect_readouts(page, population=0)


def test_fingers_draw_and_pinch_on_a_scrolled_phone(open_page):
    page = open_page("size=10", viewport={"width": 390, "height": 700}, has_touch=True)
    devtools = page.context.new_cdp_session(page)

    def touch(*frames):
        for index, cells in enumerate([*frames, []]):
            points = [dict(zip("xy", cell_point(page, *cell, 10), strict=True)) for cell in cells]
            kind = "touchEnd" if not cells else "touchMove" if index else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    page.evaluate("scrollTo(0, 90)")
    touch([(4, 4)])
    touch([(1, 7)], [(4, 7)], [(8, 7)])
    expect_readouts(page, population=9)
    drawn = {(4, 4), *((x, 7) for x in range(1, 9))}
    assert red_cells(page, 10) == drawn
    touch([(4, 5), (5, 4)], [(3, 6), (6, 3)])
    expect_eventually(lambda: red_cells(page, 10) > {(3, 3), (4, 4)})
    expect_readouts(page, population=9)


def test_everything_by_keyboard(open_page):
    page = open_page("size=9")
    page.locator("#board").focus()
    for key in ("Space", "ArrowUp", "ArrowUp", "Shift+ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect_readouts(page, population=3)
    assert red_cells(page, 9) == {(4, 4), (4, 2), (5, 2)}
    expect(page.locator("#announcer")).to_contain_text("(0, -2) is alive, with 1 live neighbour")
    page.keyboard.press("n")
    expect_readouts(page, generation=1, population=2)
    page.keyboard.press("p")
    expect_state(page, "running")
    page.keyboard.press("p")
    expect(page.locator("#announcer")).to_contain_text("Paused at generation")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Step back")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#board")).not_to_be_focused()


def test_the_rules_in_chinese_with_why_and_tints(open_page):
    page = open_page("size=9&pattern=blinker", locale="zh-CN")
    for words in ("人口过少", "稳定", "人口过剩", "繁殖", "游戏说明"):
        expect(page.get_by_role("heading", name=words, exact=True)).to_be_visible()
    page.get_by_label("为什么？指向细胞").check()
    for cell, rule in (((4, 3), "繁殖"), ((4, 4), "稳定"), ((3, 4), "人口过少")):
        page.mouse.move(*cell_point(page, *cell, 9))
        expect(page.locator(".rule-card.lit h3")).to_have_text(rule)
    page.get_by_label("标出即将诞生").check()
    expect_cells(page, {(4, 4)}, 9)
    assert not serious_violations(page)
    press(page, "English")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert not [c for c in page.locator("main").inner_text() if "\u4e00" <= c <= "\u9fff"]


def test_bad_settings_are_named_and_nothing_runs(open_page):
    page = open_page("?size=<b>2</b>&pattern=glider&autoplay=1#rule=Codd")
    expect(page.locator("#notices")).to_contain_text("size=<b>2</b>")
    expect(page.locator("#notices")).to_contain_text("Codd")
    expect_state(page, "reset")


def test_the_board_panel_changes_size_and_rule(open_page):
    page = open_page("size=10&soup=1")
    open_tab(page, "Board")
    fill_in(page, width=2)
    press(page, "Apply")
    expect(page.get_by_label("Width")).to_have_accessible_description(
        "“width” must be a number from 3 to 16,384, not “2”. Read more"
    )
    fill_in(page, width=5)
    press(page, "Apply")
    expect(page.get_by_role("dialog")).to_contain_text("dropped: 50")
    press(page, "Drop them")
    expect_readouts(page, population=50)

    open_chooser(page)
    page.get_by_role("group", name="Neighbours for birth").get_by_label("6").check()
    expect(page.get_by_label("Well-known rules")).to_have_value("B36/S23")
    page.get_by_label("Well-known rules").select_option(label="Brian's Brain")
    expect(page.get_by_label("Or type one")).to_have_value("/2/3")
    assert not serious_violations(page)
    open_tab(page, "Rules")
    expect(page.get_by_role("heading", name="Fading")).to_be_visible()


def test_a_hexagonal_board_is_drawn_and_hit_as_hexagons(open_page):
    page = open_page("size=9&rule=B2/S34H")
    box = page.locator("#board").bounding_box()
    x, y, side = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] / 13.5
    # The middle cell and the two that touch it from above make a triangle, which bears three.
    for dx, dy in ((0, 0), (-0.5, -0.87), (0.5, -0.87)):
        page.mouse.click(x + dx * side, y + dy * side)
    expect_readouts(page, population=3)
    press(page, "Why?")
    page.mouse.move(x, y)
    expect(page.locator(".caption:visible")).to_contain_text(
        "(0, 0) is alive, with 2 live neighbours"
    )


def test_the_engine_at_work_is_shown_and_can_be_chosen(open_page):
    page = open_page("size=256&soup=0.4&speed=max&autoplay=1")
    expect_readouts(page, engine="fused")
    open_tab(page, "Board")
    unfold(page, "Advanced")
    page.get_by_label("NumPy only").check()
    before = readout(page, "generation")
    expect_state(page, "running")
    wait_for_generation(page, before + 50)
    expect_readouts(page, engine="numpy")


def test_a_leap_into_deep_time(open_page):
    page = open_page("pattern=gosper-glider-gun")
    open_tab(page, "Board")
    # Once under way the gun adds one glider of five cells every 30 generations.
    fill_in(page, generation=30 * 10**25)
    press(page, "Go")
    expect_readouts(page, generation=30 * 10**25, population=36 + 5 * 10**25, engine="hashlife")


def test_a_long_journey_can_be_cancelled(open_page):
    page = open_page("size=1024&soup=0.4")
    open_tab(page, "Board")
    fill_in(page, generation="1e12")
    press(page, "Go")
    press(page, "Cancel")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    press(page, "Step")
    wait_for_generation(page, 2)


def test_a_dead_worker_loses_nothing(open_page):
    spy = "Worker = class extends Worker { constructor(...a) { super(...a); self.latest = this } }"
    page = open_page("size=16&pattern=glider", script=spy)
    press(page, "Step")
    page.mouse.click(*cell_point(page, 1, 1, 16))
    expect_readouts(page, generation=1, population=6)
    cells = red_cells(page, 16)
    page.wait_for_timeout(1000)
    page.evaluate("latest.terminate(); latest.dispatchEvent(new ErrorEvent('error'))")
    expect_state(page, "error")
    press(page, "Try again")
    expect_state(page, "paused")
    assert red_cells(page, 16) == cells
    press(page, "Step")
    expect_readouts(page, generation=2, population=5)


def test_the_view_goes_after_a_glider_that_has_flown_out_of_it(open_page):
    page = open_page("pattern=glider&speed=60&autoplay=1")
    wait_for_generation(page, 200)
    expect_eventually(lambda: red_cells(page, 200))
