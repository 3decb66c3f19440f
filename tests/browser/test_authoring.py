"""A teacher makes a lesson in the page, a student does it, and the teacher marks it."""

import csv
import io

from playwright.sync_api import expect
from user import (
    cell_point,
    downloaded,
    drop,
    expect_readouts,
    fill_in,
    open_tab,
    press,
    write_code,
)

from lifelab import read_pattern

CYCLE = "def next_generation(world):\n    return (world + 1) % 3"
TEXT = (
    "Is $\\overline{x}'$ **even**? **注意：**不是 <b>raw</b> ![far](https://example.org/a.png)\n\n"
    "```\nstep()\n```"
)
BLINKER = "x = 3, y = 1, rule = B3/S23:T5,5\n3o!"
TASKS = [
    ("choice", None, {"text": TEXT}),
    ("write", None, {}),
    ("measure", "x = 3, y = 3\nb2o$2o$bo!", {"ask": "population", "at": "2", "tolerance": "1"}),
    ("predict", BLINKER, {}),
    ("event", BLINKER, {"fate": "dies"}),
    ("build", "x = 1, y = 1, rule = B3/S23:T8,8\no!", {"fate": "still"}),
    ("soup", "x = 1, y = 1, rule = B3/S23:T8,8\no!", {"fate": "dies"}),
    ("code", None, {"solution": CYCLE, "states": "3"}),
]


def make_lesson(page):
    open_tab(page, "Learn")
    press(page, "Make a lesson")
    page.get_by_label("Title").fill("Week one")
    for kind, board, fields in TASKS:
        page.get_by_label("Kind of task").select_option(kind)
        press(page, "Add a task")
        task = page.locator(".draft-tasks > li").last
        if any("." in name for name in fields):
            task.get_by_text("More settings").click()
        for name, value in {"text": f"A {kind} task", **fields}.items():
            task.locator(f"[name='{name}']").fill(value)
        if kind == "choice":
            task.get_by_label("Option 1 in English").fill("No")
            task.get_by_label("Option 2 in English").fill("Yes")
            task.get_by_label("Option 2 is right").check()
        if board:
            drop(page, {"board.rle": board})
            expect_readouts(page, population=read_pattern(board).population)
            open_tab(page, "Learn")
            task.get_by_role("button", name="Use this board").click()
            expect(task).to_contain_text("B3/S23")
    press(page, "Share…")
    return page.locator("input[name=link]").input_value()


def do_lesson(page):
    def check(number, button="Check"):
        press(page, button)
        expect(page.get_by_role("button", name=f"Task {number}, passed")).to_be_visible()
        if number < len(TASKS):
            press(page, "Next task")

    text = page.locator(".task .task-text .markdown:visible")
    expect(text.locator("math")).to_be_visible()
    expect(text.locator("strong, pre")).to_have_text(["even", "注意：", "step()"])
    line = text.locator(".tml-overline")
    assert line.evaluate("line => getComputedStyle(line).borderTopStyle") == "solid"
    assert page.evaluate("async () => (await document.fonts.load('1em Temml', '𝒜')).length") == 1
    expect(text).to_contain_text("<b>raw</b>")
    expect(text.locator("img")).to_have_count(0)
    page.get_by_label("Yes").check()
    check(1)
    page.get_by_label("Your answer").fill("Because <of> this.")
    check(2, "Done")
    fill_in(page, answer=8)  # The R-pentomino has 7 cells at generation 2.
    check(3)
    for row in (2, 3, 4):
        page.get_by_role("button", name=f"Row {row}, column 3").click()
    check(4)
    expect_readouts(page, generation=0, population=3)
    page.mouse.click(*cell_point(page, 2, 2, 5))
    check(5)
    expect_readouts(page, population=1)
    for cell in ((0, 0), (0, 1), (1, 0), (1, 1)):
        page.mouse.click(*cell_point(page, *cell, 8))
    check(6)
    fill_in(page, answer=0.99)
    check(7)
    write_code(page, CYCLE.replace("+ 1", "- 2"))
    check(8)
    press(page, "Hand in…")
    fill_in(page, name="Student A", number="007")
    return downloaded(page, "Download hand-in")


def test_a_lesson_with_every_kind_of_task(open_page):
    teacher = open_page("size=8")
    link = make_lesson(teacher)
    teacher.keyboard.press("Escape")
    hand_in = do_lesson(open_page("#" + link.partition("#")[2]))

    drop(teacher, {"a.json": hand_in})
    press(teacher, "Run students' code")
    expect(teacher.get_by_role("cell", name="7/8")).to_be_visible(timeout=60_000)
    press(teacher, "Task 2: written, for you to score")
    expect(teacher.get_by_role("dialog")).to_contain_text("Because <of> this.")
    fill_in(teacher, points=0.5)
    press(teacher, "Keep the score")
    expect(teacher.get_by_role("cell", name="7.5/8")).to_be_visible()
    expect(teacher.get_by_text("Unverified")).to_have_count(0)
    _, row = csv.reader(io.StringIO(downloaded(teacher, "Download CSV")))
    assert row[:7] == ["007", "Student A", "Week one", "7.5", "8", "1", "0.5"]
