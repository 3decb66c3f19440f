"""A student leaves a lesson in every way, and comes back; and built-in tasks mark what they say."""

import json

from playwright.sync_api import expect
from user import (
    cell_point,
    downloaded,
    drop,
    expect_cells,
    expect_eventually,
    expect_readouts,
    fill_in,
    open_tab,
    press,
    readout,
    red_cells,
    stored_text,
    unfold,
)

from classroom import handed, marked, released, states
from lifelab.course.lesson import built_in, read_lesson

BLOCK = {(4, 4), (5, 4), (4, 5), (5, 5)}
BOAT = {(4, 4), (5, 4), (4, 5), (6, 5), (5, 6)}
LOADING = {"timeout": 60_000}


def tap(page, size, *cells):
    for cell in cells:
        page.mouse.click(*cell_point(page, *cell, size))


def draw_boat(page):
    expect_cells(page, BLOCK, 10)
    tap(page, 10, *(BLOCK ^ BOAT))
    expect_cells(page, BOAT, 10)


def hand_in(page):
    press(page, "Hand in…")
    fill_in(page, name="A", number="1")
    text = downloaded(page, "Download hand-in")
    press(page, "Close")
    return text


def reload(page):
    page.reload()
    page.wait_for_selector("html[data-state]:not([data-state=loading])", state="attached")


def test_an_unchecked_drawing_outlives_the_tab_and_others_boards(open_page):
    page = open_page("lesson=rules")
    press(page, "All lessons")
    page.get_by_role("button", name="Still lifes").click()
    draw_boat(page)
    expect_eventually(lambda: "2o$obo$bo!" in stored_text(page))
    context = page.context
    page.close()

    page = open_page("lesson=rules", context=context)
    expect(page.get_by_text("You were last in “Still lifes")).to_be_visible()
    press(page, "Go back to it")
    expect_cells(page, BOAT, 10)

    drop(page, {"b.json": handed(built_in("zoo").source, ["#CXRLE Pos=-4,0\n8o!"], "B")})
    page.get_by_role("button", name="Task 1: not passed").click()
    press(page, "Show on the board")
    expect_readouts(page, population=8)
    tap(page, 10, (0, 9))
    expect_readouts(page, population=9)
    open_tab(page, "Lessons")
    assert states(marked(hand_in(page))) == ["passed", "missing", "missing"]
    press(page, "Set up the board")
    expect_cells(page, BOAT, 10)

    open_tab(page, "Board")
    reload(page)
    expect(page.locator("#panel-board")).to_be_visible()
    open_tab(page, "Learn")
    expect(page.get_by_role("heading", name="Still lifes")).to_be_visible()
    expect_cells(page, BOAT, 10)
    open_tab(page, "Board")
    reload(page)
    press(page, "Step")
    expect_readouts(page, generation=1, population=5)
    expect(page.locator("#panel-board")).to_be_visible()

    open_tab(page, "Learn")
    press(page, "Task 2")
    expect_readouts(page, population=12)
    press(page, "Undo")
    expect(page.get_by_text("they are a still life")).to_be_visible()


def test_cleared_answers_stay_cleared(open_page):
    page = open_page("lesson=zoo")
    draw_boat(page)
    press(page, "Task 2")
    fill_in(page, answer=15)
    unfold(page, "More")
    press(page, "Clear my answers…")
    press(page, "Clear my answers")
    expect(page.get_by_text("they are a still life")).to_be_visible()
    expect_cells(page, BLOCK, 10)
    for _ in range(2):
        press(page, "Undo")  # to the board from before the lesson, and no further
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        assert readout(page, "population") not in (4, 5, 12)
        press(page, "Redo")
        expect_cells(page, BLOCK, 10)
        reload(page)
    press(page, "Saves")
    expect(page.get_by_role("dialog")).to_contain_text("population 4")
    expect(page.get_by_role("dialog")).not_to_contain_text("population 5")
    press(page, "Close")
    tap(page, 10, (0, 0))  # and a stroke that is undone is no answer either
    expect_readouts(page, population=5)
    press(page, "Undo")
    expect_readouts(page, population=4)
    assert json.loads(hand_in(page))["answers"] == [None] * 3


def test_with_storage_full_an_answer_is_said_to_be_unsaved(open_page):
    page = open_page("lesson=zoo", viewport={"width": 390, "height": 844})
    press(page, "Task 2")
    expect_readouts(page, population=12)
    expect(page.locator("#not-saving")).to_be_empty()
    page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    fill_in(page, answer=15)
    press(page, "Check")
    expect(page.locator("#not-saving")).to_contain_text("Not saving")
    expect(page.get_by_text("This answer is not saved")).to_be_in_viewport()
    assert states(marked(hand_in(page)))[1] == "passed"
    page.evaluate("() => void (IDBObjectStore.prototype.put = put)")
    press(page, "Check")
    expect(page.locator("#not-saving")).to_be_empty()
    expect(page.get_by_text("This answer is not saved")).to_be_hidden()


def test_released_answers_are_kept_and_tasks_mark_what_they_say(open_page):
    old = released("zoo")
    answers = ["#CXRLE Pos=-1,-1\nx = 3, y = 3\n2o$obo$bo!", "15", "#CXRLE Pos=-1,-2\no$2bo$3o!"]
    work = {i: {"draft": text, "answer": text, "passed": True} for i, text in enumerate(answers)}
    stored = {
        "life-lab:lessons": {"version": 1, "open": old, "brought": []},
        f"life-lab:lesson:{read_lesson(old).fingerprint}": {"version": 1, "index": 0, "work": work},
    }
    fill = (
        "if (location.host) "
        f"for (const [k, v] of Object.entries({json.dumps(stored)})) "
        "localStorage[k] ??= JSON.stringify(v)"
    )
    page = open_page("size=3", script=fill)
    open_tab(page, "Learn")
    expect(page.get_by_text("Task 3 is now checked more exactly")).to_be_visible()
    expect(page.get_by_role("button", name=", passed")).to_have_count(2)
    assert json.loads(hand_in(page))["answers"] == answers
    press(page, "Task 3")
    expect_readouts(page, population=5)
    press(page, "Check")
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("final shape only at generation 1")

    press(page, "All lessons")
    page.get_by_role("button", name="Sudden events").click()
    press(page, "Task 2")
    expect_eventually(lambda: len(red_cells(page, 24)) == 6)
    open_tab(page, "Board")
    fill_in(page, generation=250)
    page.keyboard.press("Enter")
    expect_readouts(page, generation=250)
    open_tab(page, "Learn")
    tap(page, 24, (20, 20))
    press(page, "Check")
    expect(verdict).to_contain_text("after the change is 1, and must be at least 200")
    tap(page, 24, (20, 20), (12, 10))  # back, and then where the hint says
    press(page, "Check")
    expect(verdict).to_contain_text("Done.")


def test_time_races_the_lessons_code_and_the_starter_comes_back(open_page):
    page = open_page("lesson=python")
    editor = page.locator(".cm-content:visible")
    editor.click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.insert_text("def next_generation(world):\n    return 1 / 0")
    press(page, "Time")
    expect(page.locator(".verdict")).to_contain_text("ZeroDivisionError", **LOADING)
    press(page, "Back to the starter code…")
    press(page, "Back to the starter code")
    expect(editor).to_contain_text("stays = n == 2")
    press(page, "Time")
    expect(page.locator(".race tbody tr")).to_have_count(4, **LOADING)
