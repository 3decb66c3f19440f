"""Nothing that a student has drawn or typed is lost on the way through a lesson."""

import csv
import json
import re

from playwright.sync_api import expect
from user import (
    cell_point,
    downloaded,
    drag,
    drop,
    expect_cells,
    expect_readouts,
    fill_in,
    open_tab,
    press,
    red_cells,
)

from classroom import handed, marked
from lifelab.course.lesson import built_in

LESSON = """format = "life-lab-lesson"
title = "Two tasks"
[[task]]
kind = "build"
text = "Draw an oscillator."
size = 8
fate = "oscillates"
[[task]]
kind = "measure"
text = "What is its period?"
pattern = "pulsar"
ask = "period"
"""


def test_unchecked_work_is_kept_between_tasks_and_handed_in(open_page):
    page = open_page("size=3")
    drop(page, {"lesson.toml": LESSON})
    expect(page.get_by_text("Draw an oscillator.")).to_be_visible()
    open_tab(page, "Board")
    expect(page.get_by_label("Width")).to_have_value("8")
    open_tab(page, "Learn")
    drag(page, (2, 2), (4, 2), 8)
    press(page, "Task 1")
    press(page, "Task 2")
    expect_readouts(page, population=48)
    fill_in(page, answer=5)
    press(page, "Check")
    expect(page.locator(".verdict")).to_be_visible()
    fill_in(page, answer=3)
    press(page, "Task 1")
    expect_cells(page, {(2, 2), (3, 2), (4, 2)}, 8)
    drag(page, (2, 6), (4, 6), 8)

    press(page, "Hand in…")
    fill_in(page, name="A", number="1")
    text = downloaded(page, "Download hand-in")
    assert "3o4$3o!" in json.loads(text)["answers"][0]
    row = marked(text)
    assert [mark["state"] for mark in row["marks"]] == ["passed", "passed"]


def test_the_students_own_board_comes_back_and_stays_among_the_saves(open_page):
    page = open_page("size=16")
    drag(page, (2, 2), (12, 2), 16)
    open_tab(page, "Learn")
    page.get_by_role("button", name="Small starts").click()
    expect_readouts(page, population=7)
    press(page, "Saves")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("population 11.*population 7"))
    press(page, "Close")
    press(page, "All lessons")
    press(page, "Back to my own board")
    expect_cells(page, {(x, 2) for x in range(2, 13)}, 16)


def test_a_prediction_is_marked_on_the_board_too(open_page):
    page = open_page("lesson=rules")
    expect(page.get_by_role("button", name="Draw")).to_have_attribute("aria-pressed", "false")
    page.mouse.click(*cell_point(page, 2, 2, 5))
    marked = page.get_by_role("button", name="now alive", pressed=True)
    expect(marked).to_have_accessible_name("Row 3, column 3, now alive")
    assert red_cells(page, 5) == {(1, 1), (2, 2), (3, 3)}
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("That is right")
    open_tab(page, "Rules")
    expect(page.get_by_role("button", name="Draw")).to_have_attribute("aria-pressed", "true")


def test_an_embed_brings_the_open_lesson_and_warns_that_answers_stay(open_page, other_site):
    page = open_page("size=3")
    drop(page, {"lesson.toml": LESSON})
    press(page, "Task 2")
    expect_readouts(page, population=48)
    press(page, "Share")
    press(page, "Embed")
    snippet = page.locator("textarea[name=snippet]").input_value()
    (other_site.folder / "index.html").write_text(snippet, encoding="utf-8")
    page.goto(other_site.url)
    embed = page.frame_locator("iframe")
    embed.locator("#stage").click()
    press(embed, "Task 2")
    fill_in(embed, answer=3)
    embed.get_by_role("link", name="Full page").click()
    expect(embed.get_by_role("dialog")).to_contain_text("Your answers stay in this frame")


def test_a_cancelled_marking_lists_who_is_left_and_goes_on(open_page):
    page, source = open_page("size=3"), built_in("long-lives").source
    page.evaluate("""new MutationObserver((_, observer) => {
      const notices = [...document.querySelectorAll(".notice")];
      const marking = notices.find((notice) => notice.innerText.includes("Marking"));
      if (marking) observer.disconnect();
      marking?.querySelector("button").click();
    }).observe(document.getElementById("notices"), { childList: true })""")
    drop(page, {f"{n}.json": handed(source, ["130"], number=f"{n}") for n in range(5)})
    expect(page.locator(".unread")).to_contain_text("4.json Not marked yet.")
    assert len(list(csv.reader(downloaded(page, "Download CSV").splitlines()))) == 1 + 5
    page.get_by_role("button", name="Mark the other").click()
    expect(page.locator("td[data-state=passed]")).to_have_count(5)
    expect(page.locator(".unread")).to_have_count(0)
