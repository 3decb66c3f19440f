"""On a slow phone the user gets ahead of Python. What was done must still happen, in its order."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from user import (
    cell_point,
    drag,
    expect_cells,
    expect_readouts,
    expect_state,
    fill_in,
    keys,
    open_chooser,
    open_tab,
    press,
    readout,
    wait_for_generation,
)

SIDE = 16
ELL = {(7, 7), (8, 7), (9, 7), (7, 8)}

_STALLABLE_WORKER = """Worker = class extends Worker {
  postMessage(...message) {
    const post = () => super.postMessage(...message);
    self.stalled ? stalled.push(post) : post();
  }
}"""


@pytest.fixture
def open_board(open_page):
    return lambda query="": open_page(f"size={SIDE}&{query}", script=_STALLABLE_WORKER)


@contextmanager
def python_stalled(page):
    page.evaluate("self.stalled = []")
    yield
    page.evaluate("stalled.forEach((post) => post()); self.stalled = null")


def row(y, *columns):
    return {(x, y) for x in columns}


def test_quick_strokes_do_not_mix(open_board):
    page = open_board()
    with python_stalled(page):
        drag(page, (2, 5), (13, 5), SIDE)
        drag(page, (3, 5), (6, 5), SIDE)
        drag(page, (12, 2), (12, 9), SIDE, button="right")
        drag(page, (1, 12), (4, 12), SIDE)
    expect_cells(page, row(5, 2, 7, 8, 9, 10, 11, 13) | row(12, 1, 2, 3, 4), SIDE)


def test_step_and_undo_come_after_the_whole_stroke(open_board):
    page = open_board()
    with python_stalled(page):
        drag(page, (4, 5), (6, 5), SIDE)
        press(page, "Step")
        drag(page, (1, 12), (9, 12), SIDE)
        keys(page, "Control+Z")
        page.mouse.click(*cell_point(page, 0, 0, SIDE))
    expect_cells(page, {(0, 0), (5, 4), (5, 5), (5, 6)}, SIDE)


def test_reset_then_drawing_then_start_during_a_slow_frame(open_board):
    page = open_board("soup=0.4&speed=60&autoplay=1")
    wait_for_generation(page, 2)
    with python_stalled(page):
        page.wait_for_function("() => stalled.length")
        press(page, "Reset")
        drag(page, (4, 5), (5, 5), SIDE)
        drag(page, (4, 6), (5, 6), SIDE)
        press(page, "Start")
    expect_cells(page, row(5, 4, 5) | row(6, 4, 5), SIDE)
    wait_for_generation(page, readout(page, "generation") + 5)


def test_start_right_after_reset_does_not_put_it_off(open_board):
    page = open_board("rule=B/S012345678&rle=3o$o!&speed=max&autoplay=1")
    wait_for_generation(page, 2)
    with python_stalled(page):
        page.evaluate("""() => {
          const buttons = [...document.querySelectorAll("button")];
          for (const name of ["Reset", "Start"]) buttons.find((b) => b.innerText == name).click();
        }""")
    expect_readouts(page, population=0)
    expect_state(page, "running")


def test_edits_stay_with_the_selection_that_they_were_meant_for(open_board):
    page = open_board("rle=3o$o!")
    page.mouse.click(*cell_point(page, 1, 1, SIDE))
    press(page, "Select")
    drag(page, (7, 7), (9, 8), SIDE)
    with python_stalled(page):
        keys(page, "y x y Control+Z")
        drag(page, (0, 0), (2, 2), SIDE)
        keys(page, "Delete Escape")
    expect_cells(page, {(9, 7), *row(8, 7, 8, 9)}, SIDE)


def test_stamps_land_though_done_was_pressed(open_board):
    page = open_board("rle=3o$o!")
    open_tab(page, "Patterns")
    fill_in(page, search="blinker")
    press(page, "Stamp: Blinker")
    expect(page.get_by_role("button", name="Done")).to_be_visible()
    with python_stalled(page):
        page.mouse.click(*cell_point(page, 3, 2, SIDE))
        keys(page, "r")
        page.mouse.click(*cell_point(page, 12, 12, SIDE))
        press(page, "Done")
    expect_cells(page, ELL | row(2, 2, 3, 4) | {(12, 11), (12, 12), (12, 13)}, SIDE)


def test_quick_ticks_all_count(open_board):
    page = open_board()
    open_chooser(page)
    with python_stalled(page):
        for count in "678":
            page.get_by_role("group", name="Neighbours for birth").get_by_label(count).check()
        press(page, "Step")
    expect_readouts(page, generation=1)
    press(page, "Back to start")
    expect_readouts(page, generation=0)
    expect(page.get_by_label("Or type one")).to_have_value("B3678/S23")


@pytest.mark.parametrize("tool", ["Draw", "Select"])
def test_a_key_during_a_drag_does_not_hold_the_board_for_ever(open_board, tool):
    page = open_board("speed=60&autoplay=1")
    press(page, tool)
    drag(page, (1, 1), (3, 1), SIDE, release=False)
    keys(page, "Space")
    page.mouse.up()
    wait_for_generation(page, readout(page, "generation") + 5)


def test_paste_waits_for_the_cut_before_it(open_board):
    page = open_board("rle=3o$o!")
    press(page, "Select")
    drag(page, (7, 7), (9, 8), SIDE)
    with python_stalled(page):
        press(page, "Cut")
        press(page, "Paste")
    expect(page.get_by_role("group", name="Edit")).to_contain_text("to place it")
    page.mouse.click(*cell_point(page, 8, 12, SIDE))
    expect_cells(page, {(x, y + 4) for x, y in ELL}, SIDE)


def test_the_map_does_not_take_back_a_reset(open_board):
    page = open_board("rle=3o$o!")
    open_tab(page, "Lab", "Map")
    press(page, "Make the map")
    expect(page.locator(".job")).to_contain_text("All ", timeout=60_000)
    page.mouse.click(*cell_point(page, 8, 8, SIDE))
    expect(page.get_by_role("tab", name="Map")).to_have_attribute("aria-selected", "false")
    with python_stalled(page):
        press(page, "Reset")
        open_tab(page, "Map")
    press(page, "Make the map")
    expect(page.locator("#panel-sensitivity")).to_contain_text("The board is empty")


def test_a_lesson_checks_the_board_with_all_that_was_drawn(open_board):
    page = open_board("lesson=events")
    expect_readouts(page, population=6)
    with python_stalled(page):
        press(page, "Back to start")
        page.mouse.click(*cell_point(page, 11, 11, 24))
        press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Done. It dies out")


def test_a_prediction_checked_twice_shows_one_generation(open_board):
    page = open_board("lesson=rules")
    expect_readouts(page, population=3)
    with python_stalled(page):
        press(page, "Check")
        press(page, "Check")
    expect_readouts(page, population=1)
    press(page, "Draw")
    page.locator("#board").press("ArrowUp")
    keys(page, "ArrowUp Space")
    expect_readouts(page, population=2, generation=1)
