"""A student and a teacher in the Learn tab."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect
from user import (
    cell_point,
    downloaded,
    drop,
    expect_readouts,
    expect_state,
    fill_in,
    open_tab,
    press,
    red_cells,
    serious_violations,
    unfold,
    wait_for_generation,
    write_code,
)

from classroom import handed, marked
from driving import Page
from lifelab.course.lesson import built_in
from student_code import COUNTS_ITSELF, FORMULA, HIGHLIFE, function

SAMPLES = Path(__file__).parents[1] / "samples"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


THROUGH_THE_PACKAGE = """from lifelab import neighbours, pattern, step
print("diehard" + ":", pattern("diehard").outcome().lifespan)
def next_generation(world):
    return step(world) * (neighbours(world) > 1)
"""


def editor(page):
    return page.locator(".cm-content:visible")


def verdict(page):
    return page.locator(".verdict:visible")


def from_more(page, name):
    press(page, "More")
    press(page, name)


def test_a_students_function_is_the_boards_rule_and_cannot_harm_it(open_page):
    page = open_page("size=8&rle=o!")
    open_tab(page, "Code")
    editor(page).focus()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("button", name="More", exact=True)).to_be_focused()
    from_more(page, "Compare with Life")
    expect(verdict(page)).to_contain_text("the same as Life")
    from_more(page, "Time it")
    expect(page.locator(".race tbody tr")).to_have_count(4)

    write_code(page, THROUGH_THE_PACKAGE)
    from_more(page, "Compare with Life")
    expect(page.get_by_text("diehard: 130")).to_be_visible()
    expect(verdict(page)).to_contain_text("the same as Life")

    write_code(page, COUNTS_ITSELF)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor(page)).not_to_be_focused()
    from_more(page, "Compare with Life")
    expect(verdict(page)).to_contain_text("counting the cell itself")
    assert not serious_violations(page)

    # Under Life the lone cell would die at once.
    write_code(page, function("print('cells', world.sum())", "return np.roll(world, 1, axis=1)"))
    press(page, "Run")
    wait_for_generation(page, 3)
    press(page, "Pause")
    expect_state(page, "paused")
    expect(page.locator("output[name=printed]")).to_contain_text("cells 1")
    press(page, "Back to start")
    expect_readouts(page, generation=0)
    for name in ("Step", "Step", "Step", "Step back"):
        press(page, name)
    expect_readouts(page, generation=2, population=1)
    assert red_cells(page, 8) == {(6, 4)}

    for lines, said in [
        (["return np.roll(world，1)"], "Line 3: ， is a full-width comma"),
        (["return world[0]"], "shape"),
        (["return next_generation(world)"], "keeps calling itself"),
        (["return [np.empty(2**27) for _ in range(9)]"], "memory"),
    ]:
        write_code(page, function(*lines))
        press(page, "Run")
        expect(verdict(page)).to_contain_text(said, timeout=60_000)
        expect(verdict(page).get_by_role("button", name="Read more")).to_be_visible()
        expect_state(page, "paused")
        expect_readouts(page, population=1)
    write_code(page, function("import itertools", "return sum(itertools.count())"))
    press(page, "Run")
    expect(page.locator(".result:visible")).to_contain_text("did not finish a step", timeout=60_000)
    expect_state(page, "paused")
    expect_readouts(page, population=1)
    write_code(page, function("import itertools", "return world"))
    press(page, "Run")
    expect(page.locator(".fate")).to_contain_text("stays still")
    expect(page.get_by_role("alert")).to_have_count(0)
    press(page, "Pause")

    brought = Page(size=8)("saves.save", settings={"code": "print('brought')\n" + FORMULA})
    drop(page, {"run.json": brought})
    expect(page.get_by_text("This code came with a link or file")).to_be_visible()
    expect(editor(page)).to_contain_text("brought")
    expect(page.locator("output[name=printed]")).not_to_contain_text("brought")
    press(page, "main.py")
    expect(editor(page)).to_contain_text("itertools")


def test_a_student_on_a_phone_does_lessons_and_hands_in(open_page):
    page = open_page("lesson=rules", **PHONE)
    expect_readouts(page, population=3)
    press(page, "Check")
    expect(verdict(page)).to_contain_text("row 3, column 3")
    press(page, "Row 3, column 3, now alive")
    press(page, "Check")
    expect(verdict(page)).to_contain_text("That is right")
    expect_readouts(page, generation=1, population=1)
    assert not serious_violations(page)

    press(page, "All lessons")
    page.get_by_role("button", name="Sudden events").click()
    expect_readouts(page, generation=0, population=6)
    page.touchscreen.tap(*cell_point(page, 11, 11, 24))
    expect_readouts(page, population=5)
    press(page, "Check")
    expect(verdict(page)).to_contain_text("Done. It dies out")

    open_tab(page, "Code")
    write_code(page, function("return np.ones_like").strip())
    for key in "()":
        page.get_by_role("button", name=key, exact=True).tap()
    page.keyboard.press("ArrowLeft")
    page.keyboard.insert_text("world")
    page.get_by_role("button", name="Run", exact=True).tap()
    expect_readouts(page, population=24 * 24)

    page.goto(page.url.replace("lesson=rules", "lesson=events"))
    page.reload()
    expect(page.get_by_role("button", name="Task 1, passed")).to_be_visible(timeout=60_000)
    press(page, "Hand in…")
    fill_in(page, name="学生甲")
    press(page, "Download hand-in")
    expect(page.locator("input[name=number]")).to_have_attribute("aria-invalid", "true")
    fill_in(page, number="007")
    data = downloaded(page, "Download hand-in").encode()
    row = marked(data)
    assert [mark["state"] for mark in row["marks"]] == ["passed", "missing", "missing"]


def test_a_teacher_opens_a_lesson_and_marks_a_class(open_page):
    page = open_page("lesson=./week-one.toml")
    lesson, fetched = (SAMPLES / "lesson-v1.toml").read_text(encoding="utf-8"), []
    page.route("**/week-one.toml", lambda route: (fetched.append(1), route.fulfill(body=lesson)))
    expect(page.get_by_text("Open the lesson at ./week-one.toml?")).to_be_visible()
    assert not fetched
    press(page, "Open")
    expect(page.get_by_role("heading", name="Week one")).to_be_visible()
    unfold(page, "More")
    press(page, "Share this lesson…")
    link = page.locator("input[name=link]").input_value()
    press(page, "Close")
    press(page, "All lessons")
    page.goto(link.replace("#", "?lesson=./week-one.toml#"))
    expect(page.get_by_role("heading", name="Week one")).to_be_visible()
    drop(page, {"broken.toml": lesson.replace("ask =", "asks =")})
    expect(page.get_by_text("In task 2 of the lesson: “ask” is missing.")).to_be_visible()

    python = built_in("python").source
    crash = "import os\nos._exit(1)"
    meddling = "import numpy\nnumpy.roll = None"
    files = {
        "1.json": handed(python, [crash, FORMULA, meddling], number="1"),
        "2.json": handed(python, [None, FORMULA, HIGHLIFE], number="2"),
        "cut.json": handed(python, [], number="3")[:99],
        "7.json": (SAMPLES / "hand-in-v1.json").read_text(encoding="utf-8"),
    }
    drop(page, files)
    expect(page.locator("td[data-state=waiting]")).to_have_count(6)
    expect(page.locator(".unread")).to_contain_text(re.compile("cut.json.*cut short"))
    drop(page, {"mine.toml": lesson.replace('"pulsar"', '"blinker"')})
    expect(page.get_by_text("Taken as your own lesson file: mine.toml")).to_be_visible()
    press(page, "Mark by mine.toml")
    expect(page.get_by_text("Marked by mine.toml, as you chose.")).to_be_visible()
    assert len(page.workers) == 1
    press(page, "Run students' code")
    expect(page.locator("td[data-state=waiting]")).to_have_count(0, timeout=90_000)
    assert not serious_violations(page)
    page.get_by_role("button", name="Task 1: not passed").click()
    expect(verdict(page)).to_contain_text("Python crashed")
    press(page, "Close")
    table = list(csv.reader(downloaded(page, "Download CSV").splitlines()))
    assert [(line[0], line[3], line[5:8]) for line in table[1:]] == [
        ("1", "1", ["0", "1", "0"]),
        ("2", "2", ["0", "1", "1"]),
        ("007", "5", ["1", "0", "1"]),
        ("", "", ["", "", ""]),
    ]


def test_the_guides_embed_tells_its_host_of_results(new_context, site, other_site):
    guide = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    (snippet,) = re.findall(r"```html\n(.*?)```", guide, re.DOTALL)
    listening = "<script>onmessage = ({data}) => data.type == 'exercise' && (heard = data)</script>"
    host = snippet.replace("https://example.org/life-lab/", site.url) + listening
    (other_site.folder / "index.html").write_text(host, encoding="utf-8")
    page = new_context().new_page()
    page.goto(other_site.url)
    frame = page.frame_locator("iframe")
    frame.locator("#stage").click()
    press(frame, "Row 3, column 3, now alive")
    press(frame, "Check")
    heard = page.wait_for_function("window.heard").json_value()
    assert heard == {"lifeLab": 1, "type": "exercise", "lesson": "rules", "task": 1, "passed": True}


def test_what_the_first_version_stored_is_still_read(open_page):
    stored = (SAMPLES / "learn-storage-v1.json").read_text(encoding="utf-8")
    fill = (
        "if (location.host) "
        f"for (const [k, v] of Object.entries({stored})) localStorage[k] = JSON.stringify(v)"
    )
    page = open_page("size=3", script=fill)
    open_tab(page, "Learn")
    expect(page.get_by_role("button", name="Task 1, passed")).to_be_visible()
    expect(page.locator("input[name=answer]")).to_have_value("2")
    open_tab(page, "Code")
    expect(editor(page)).to_contain_text("the latest")
    press(page, "earlier_1.py")
    expect(editor(page)).to_contain_text("the one before")
