"""The teacher's table says what the student's Check said, and whose each mark is."""

import csv
import json
import re
import textwrap

from playwright.sync_api import expect
from user import (
    downloaded,
    drop,
    expect_readouts,
    fill_in,
    open_tab,
    press,
    serious_violations,
)

from classroom import handed, handed_in_version_1, released, xlsx_cells, zipped
from driving import Page
from lifelab.course.lesson import built_in

ZOO = built_in("zoo").source
COPY = re.sub("title.en = .*", 'title.en = "Our zoo"', ZOO).replace('"pentadecathlon"', '"blinker"')
BOAT, GLIDER = "2o$obo$bo!", "bo$2bo$3o!"


def line(page, name):
    return page.get_by_role("row").filter(has_text=name)


def drop_zip(page, members):
    transfer = page.evaluate_handle(
        """bytes => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "class.zip"));
          return transfer;
        }""",
        list(zipped(members)),
    )
    page.dispatch_event("#board", "drop", {"dataTransfer": transfer})


def test_a_copy_of_a_lesson_changes_nobodys_marks_unasked(open_page):
    page = open_page("size=3")
    files = {
        "a.json": handed(ZOO, [BOAT, "15", GLIDER], "Built-in", "1"),
        "b.json": handed(COPY, [BOAT, "2", GLIDER], "Copied", "2"),
        "c.json": handed_in_version_1(released("zoo"), [BOAT, "15", GLIDER], "Released", "3"),
    }
    drop(page, files)
    expect(page.get_by_text("with the built-in lesson, but differs in task 2")).to_be_visible()
    expect(page.get_by_text("Unverified")).to_have_count(1)
    expect(page.get_by_role("cell", name="3/3")).to_have_count(3)
    expect(page.get_by_role("table")).to_have_count(2)
    press(page, "Mark by the built-in lesson")
    expect(line(page, "Copied")).to_contain_text("2/3")
    press(page, "Clear the table")
    drop(page, files)
    expect(line(page, "Copied")).to_contain_text("2/3")
    press(page, "Mark by the students' copy")

    drop(page, {"mine.toml": COPY})
    expect(page.get_by_text("Marked by mine.toml.")).to_be_visible()
    expect(page.get_by_role("cell", name="3/3")).to_have_count(3)
    expect(page.get_by_text("Unverified")).to_have_count(0)
    assert not serious_violations(page)
    press(page, "Remove mine.toml")
    expect(page.get_by_text("Unverified")).to_have_count(1)


def test_revisions_replace_each_other_and_lessons_can_be_removed(open_page):
    page = open_page("size=3")
    for revision in ("first", "second", "third"):
        drop(page, {"mine.toml": COPY.replace("Shapes that stay", f"The {revision} try")})
        expect(page.get_by_text(f"The {revision} try")).to_be_visible()
    press(page, "All lessons")
    own = page.get_by_role("listitem").filter(has_text="Our zoo")
    expect(own).to_have_text([re.compile("third")])
    press(page, "Keep both")
    expect(own).to_have_text([re.compile("third"), re.compile("second")])
    own.first.get_by_role("button", name="Remove").click()
    expect(own).to_have_text([re.compile("second")])
    page.reload()
    expect(own).to_have_text([re.compile("second")], timeout=60_000)


def test_doubles_broken_files_and_spreadsheets(open_page, site):
    site.sent.clear()
    page = open_page("size=3", timezone_id="Asia/Shanghai")
    run = Page(size=8, rle="5o!")("saves.save")
    drop_zip(page, {"mine/run.json": run})
    expect_readouts(page, population=5)

    whole = handed(ZOO, [BOAT, "15", GLIDER])
    drop(page, {"headless.json": whole[60:]})
    expect(page.locator(".unread")).to_contain_text("headless.json This hand-in is damaged")
    drop(page, {"tail.txt": whole[-300:]})
    expect(page.locator(".unread")).to_contain_text("tail.txt This is not a hand-in")
    expect_readouts(page, population=5)
    press(page, "Clear the table")

    numbers = ["7", "007", "1E5", "3/4", "202401010001"]
    files = {f"{i}.json": json.loads(handed(ZOO, [BOAT], "=1+1", n)) for i, n in enumerate(numbers)}
    for minute, fields in enumerate(files.values()):
        fields["time"] = f"2026-03-02T06:0{minute}:00+00:00"
    drop_zip(page, {"run.json": run, **{name: json.dumps(data) for name, data in files.items()}})
    doubles = line(page, "more than once")
    expect(doubles).to_contain_text(["0.json · 2026-03-02 14:00", "1.json · 2026-03-02 14:01"])
    expect(page.locator(".unread")).to_contain_text("run.json This is a run file, not a hand-in")

    table = list(csv.reader(downloaded(page, "Download CSV").splitlines()))
    assert sorted(row[:2] for row in table[1:6]) == sorted([n, "'=1+1"] for n in numbers)
    assert not [name for name, _ in site.sent if "xlsx" in name]
    with page.expect_download() as download:
        press(page, "Download for Excel")
    assert [name for name, _ in site.sent if "xlsx" in name]
    book = xlsx_cells(download.value.path())
    assert book[0] == table[0]
    assert [row[:2] + row[3:8] for row in book[1:6]] == [
        [row[0], "=1+1", 1, 3, 1, 0, 0] for row in table[1:6]
    ]


def test_a_frame_without_downloads_hands_in_as_text(open_page, site, other_site):
    frame = f'<iframe src="{site.url}?embed=1&lesson=zoo" width=900 height=700'
    html = f'{frame} sandbox="allow-scripts allow-same-origin"></iframe>'
    (other_site.folder / "index.html").write_text(html, encoding="utf-8")
    teacher = open_page("size=3", permissions=["clipboard-read", "clipboard-write"])
    page = teacher.context.new_page()
    page.goto(other_site.url)
    embed = page.frame_locator("iframe")
    embed.locator("#stage").click()
    press(embed, "Task 2")
    fill_in(embed, answer=15)
    press(embed, "Hand in…")
    fill_in(embed, name="学生甲", number="1")
    press(embed, "Download hand-in")
    expect(embed.get_by_role("dialog")).to_contain_text("If no file appeared, send this text")
    expect(embed.get_by_text("Saved")).to_have_count(0)
    first = embed.get_by_label("The hand-in as text").input_value()
    fill_in(embed, name="学生乙", number="2")
    expect(embed.get_by_label("The hand-in as text")).to_have_count(0)
    press(embed, "Show as text")
    second = embed.get_by_label("The hand-in as text").input_value()

    teacher.bring_to_front()
    teacher.evaluate("text => navigator.clipboard.writeText(text)", textwrap.fill(first, 37))
    teacher.keyboard.press("ControlOrMeta+V")
    expect(line(teacher, "学生甲")).to_contain_text("1/3")
    open_tab(teacher, "Hand-ins")
    press(teacher, "Paste…")
    teacher.get_by_role("textbox").fill(textwrap.indent(textwrap.fill(second, 20), "> "))
    press(teacher, "Mark")
    expect(line(teacher, "学生乙")).to_contain_text("1/3")
