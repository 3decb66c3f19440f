"""Lessons, answers and marks are documents: no revision, second tab or other file loses them."""

import hashlib
import json
import re

from playwright.sync_api import expect
from user import (
    downloaded,
    drop,
    expect_eventually,
    fill_in,
    open_tab,
    press,
    serious_violations,
    stored_text,
    unfold,
)

from classroom import handed
from lifelab.course.drafts import source_of
from lifelab.course.lesson import read_lesson

WHY = {"kind": "write", "text": "Why is it so?"}
BLINKER = {"kind": "measure", "text": "Period?", "pattern": "blinker", "ask": "period"}
PULSAR = {**BLINKER, "pattern": "pulsar"}


def lesson(title, *tasks):
    intro = "A **bold** [start](https://example.org)"
    return source_of({"title": title, "intro": intro, "task": list(tasks)})


def cards(page, title):
    return page.locator(".lesson-list li").filter(has_text=title)


def open_from_saves(page, heading, title):
    press(page, "Saves")
    shelf = page.locator(".shelf").filter(has=page.get_by_role("heading", name=heading))
    shelf.get_by_role("button", name=re.compile(f"^{title}")).first.click()


def handed_in(page):
    press(page, "Hand in…")
    fill_in(page, name="A", number="1")
    answers = json.loads(downloaded(page, "Download hand-in"))["answers"]
    press(page, "Close")
    return answers


def as_version_1(entries):
    """A script that fills a profile's localStorage, once."""
    texts = {f"life-lab:{name}": json.dumps({"version": 1, **e}) for name, e in entries.items()}
    return (
        "if (location.host && !localStorage.filled) "
        f"Object.assign(localStorage, {json.dumps(texts)}, {{ filled: 1 }})"
    )


def test_a_teachers_revisions_drafts_and_scores(open_page):
    first = lesson("Lesson B", WHY, BLINKER)
    hand_in = handed(first, ["So.", "2"])
    old_key = hashlib.sha256(b"'a.json'" + hand_in.encode()).hexdigest()
    entries = {
        "lessons": {"open": first, "brought": [first, lesson("Lesson A", WHY)]},
        "lesson-draft": {"open": False, "source": "", "draft": {"title": {"en": "An idea"}}},
        "scores": {"scores": {f"{old_key}/0": 0.25}},
    }
    page = open_page("size=3", script=as_version_1(entries))
    open_tab(page, "Learn")
    unfold(page, "More")
    press(page, "Edit this lesson")
    task = page.locator(".draft-tasks [name=text]").first
    for number in range(11):
        task.fill(f"Question {number}")
        press(page, "Share…")
        press(page, "Close")
    task.fill("The last word")
    press(page, "Leave the editor")
    expect(page.locator(".task-text:visible")).to_contain_text("The last word")
    unfold(page, "More")
    press(page, "Share this lesson…")
    shared = read_lesson(downloaded(page, "Download lesson file"))
    assert shared.tasks[0].text["en"] == "The last word"
    press(page, "Close")
    drop(page, {"old.toml": first})
    expect(page.get_by_text("You have a later revision")).to_be_visible()
    unfold(page, "More")
    press(page, "Edit this lesson")
    expect(task).to_have_value("The last word")

    other = open_page("size=3", context=page.context)
    open_from_saves(other, "Lessons", "An idea")
    other.get_by_label("Introduction").fill("From the second tab")
    task.fill("")
    press(page, "Leave the editor")
    expect(cards(page, "Lesson B")).to_have_text([re.compile("Draft")])
    expect(cards(page, "Lesson A").locator("strong:visible")).to_have_text("bold")
    assert not serious_violations(page)
    cards(page, "An idea").get_by_role("button").first.click()
    page.get_by_label("Introduction").fill("From the first tab")
    other.get_by_label("Title").fill("An idea, again")
    press(page, "Leave the editor")
    expect(cards(page, "An idea")).to_have_count(2)
    assert all(f"From the {tab} tab" in stored_text(page) for tab in ("first", "second"))

    drop(page, {"a.json": hand_in})
    expect(page.get_by_text("Marked by an earlier revision")).to_be_visible()
    expect(page.get_by_role("cell", name="1.25/2")).to_be_visible()
    open_from_saves(other, "Marks", "Lesson B")
    press(other, "Task 1: written, for you to score")
    press(other, "Take the score back")
    expect(page.get_by_role("cell", name="1/2")).to_be_visible()


def test_a_students_answers_follow_a_revision_and_a_second_tab(open_page):
    first = lesson("Week one", WHY, BLINKER)
    work = {0: {"draft": "My essay"}, 1: {"draft": "2", "answer": "2", "passed": True}}
    entries = {
        "lessons": {"open": first, "brought": [first]},
        f"lesson:{read_lesson(first).key}": {"index": 0, "work": work},
    }
    page = open_page("size=3", script=as_version_1(entries))
    revised = lesson("Week one", PULSAR, WHY, BLINKER)
    drop(page, {"revised.toml": revised})
    expect(page.get_by_text("New or changed: task 1.")).to_be_visible()
    expect(page.get_by_role("button", name="Task 3, passed")).to_be_visible()
    assert handed_in(page) == [None, "My essay", "2"]
    press(page, "Task 2")
    press(page, "Done")
    expect(page.get_by_role("button", name="Task 2, passed")).to_be_visible()
    press(page, "All lessons")
    expect(cards(page, "Week one")).to_have_text([re.compile("2/3")])

    other = open_page("size=3", context=page.context)
    open_tab(other, "Learn")
    expect(other.get_by_label("Your answer")).to_have_value("My essay")
    open_from_saves(page, "Answers", "Week one")
    page.get_by_label("Your answer").fill("")
    expect(other.get_by_label("Your answer")).to_have_value("")
    assert handed_in(other) == [None, None, "2"]
    other.get_by_label("Your answer").fill("My essay, again")
    expect(page.get_by_label("Your answer")).to_have_value("My essay, again")
    drop(page, {"first.toml": first})  # Going back and forth overwrites neither revision's answers.
    expect(page.get_by_label("Your answer")).to_have_value("My essay")
    drop(page, {"revised.toml": revised})
    expect(page.get_by_label("Your answer")).to_have_value("My essay, again")

    unfold(page, "More")
    press(page, "Clear my answers…")
    press(page, "Clear my answers")
    expect(other.get_by_label("Your answer")).to_have_value("")
    expect_eventually(lambda: "My essay" not in stored_text(page))


def test_an_embed_gains_the_lab_that_its_lesson_needs(new_context, site):
    page = new_context().new_page()
    page.goto(f"{site.url}?embed=1&panels=lessons&lesson=threshold")
    page.locator("#stage").click()
    press(page, "Task 3")
    fill_in(page, answer=0.58)
    open_tab(page, "Lab", "Experiments")
    expect(page.locator("#panel-experiments")).to_contain_text("density")
    expect(page.get_by_role("tab", name="Patterns")).to_have_count(0)
    open_tab(page, "Learn")
    press(page, "Check")
    expect(page.locator(".verdict")).to_contain_text("Not 0.58")
