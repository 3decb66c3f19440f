"""Lessons: the six that are built in, a teacher's own, and what is said about a broken one."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driving import Page
from lifelab.course.lesson import BUILT_IN, built_in, read_lesson
from lifelab.course.marking import mark
from lifelab.errors import LifeError
from lifelab.work import finish
from student_code import COUNTS_ITSELF, FORMULA, HIGHLIFE, LOOPS

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests" / "samples" / "lesson-v1.toml").read_text(encoding="utf-8")

# For each task a right answer and a wrong one: text, cells to tap, or an event.
ANSWERS = {
    "rules": [
        ("00000 00000 00100 00000 00000", "00000 01000 00100 00010 00000"),
        ("00000 00100 00100 00100 00000", "00000 00000 00100 00000 00000"),
        ("00000 01110 01010 01110 00000", "00000 01110 01110 01110 00000"),
    ],
    "zoo": [([(0, 0), (1, 0), (0, 1)], [(1, 1)]), ("15", "5"), ([(0, -2)], [(1, -2)])],
    "long-lives": [
        ("130", "129"),
        ("1,103", "1000"),
        ([(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)], [(x, 0) for x in range(6)]),
    ],
    "density": [("2%", "0"), ("0.9", "0.7"), ("0.3", "0.7")],
    "events": [
        ([(-1, -1)], [(-1, -1), (5, 5)]),
        ([(-2, -3)], [(-1, -1)]),
        ({"x": 2, "y": 0, "radius": 3}, {"x": 2, "y": 0, "radius": 4}),
    ],
    "python": [(LOOPS, COUNTS_ITSELF), (FORMULA, HIGHLIFE), (HIGHLIFE, FORMULA)],
}


def attempt(name, index, doing):
    page, where = Page(size=3), {"source": built_in(name).source, "index": index}
    page("lessons.set_up", **where)
    if name == "python":
        trial = page("student.try_out", code=doing)
        return page("lessons.check", answer=doing, trial=trial, **where)
    if isinstance(doing, str):
        return page("lessons.check", answer=doing.replace(" ", ""), **where)
    if isinstance(doing, dict):
        page.put("meteor", **doing)
    for cell in doing if isinstance(doing, list) else ():
        page.draw(cell)
    page.go_to(7)  # Students run it before they check.
    return page("lessons.check", answer=page("lessons.board_answer", **where), **where)


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_task_can_be_passed_and_failed_and_is_not_passed_already(name):
    tasks = built_in(name).tasks
    for index, (task, (right, wrong)) in enumerate(zip(tasks, ANSWERS[name], strict=True)):
        verdict = attempt(name, index, right)
        assert verdict["passed"], (index, verdict)
        assert not attempt(name, index, wrong)["passed"], index
        untouched = task.starter or ("" if isinstance(right, str) else [])
        assert not attempt(name, index, untouched)["passed"], index
        for phrase in filter(None, (task.text, task.hint, task.explanation)):
            assert re.search("[一-鿿]", phrase["zh"])
            assert not re.search("[一-鿿]", phrase["en"])


def test_a_cell_tapped_twice_is_no_change():
    assert attempt("events", 0, [(5, 5), (5, 5), (-1, -1)])["passed"]


def test_another_rule_or_start_is_not_the_tasks():
    where = {"source": built_in("events").source, "index": 0}
    with pytest.raises(LifeError, match="B3/S23:T24,24"):
        Page(size=24, rule="B3/S")("lessons.board_answer", **where)
    with pytest.raises(LifeError, match="start of its own"):
        Page(size=24, rle="o!")("lessons.board_answer", **where)
    plague = '[{"kind": "plague", "generation": 0, "share": 1}]'
    assert finish(mark(built_in("events").tasks[0], plague))["code"] == "event_not_allowed"


@given(st.sampled_from(read_lesson(SAMPLE).tasks), st.text('01[]{}":,ob$!-.x= 9', max_size=25))
def test_any_answer_gets_a_verdict(task, answer):
    assert finish(mark(task, answer))["message"]["zh"]


def test_the_frozen_sample_reads_with_one_language_standing_in_for_the_other():
    lesson = read_lesson(SAMPLE)
    assert [task.kind for task in lesson.tasks] == [
        "predict",
        "measure",
        "build",
        "soup",
        "event",
        "code",
    ]
    assert lesson.title == {"en": "Week one", "zh": "第一周"}
    assert lesson.tasks[1].text == dict.fromkeys(("en", "zh"), "它的周期是多少？")


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("gb18030"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "  \n") + "\n\n",
        "# Mine\n" + SAMPLE.replace(" = ", "="),
        re.sub(r'= "([^"\n]+)"$', r"＝ “\1”", SAMPLE, flags=re.MULTILINE),
        SAMPLE.replace("[[task]]", "【【task】】").replace(", most", "，most"),
        SAMPLE.replace(" = ", "\u00a0=\u3000"),
        f"```toml\n{SAMPLE}```\n",
        SAMPLE.replace("[[task]]", "[task]"),
        SAMPLE.replace("[[task]]", "[[tasks]]"),
    ],
    ids=range(12),
)
def test_however_it_was_saved_it_is_the_same_lesson(saved):
    assert read_lesson(saved).fingerprint == read_lesson(SAMPLE).fingerprint


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('format = "life-lab-lesson"', "", "“format” is missing"),
        ("version = 1", "version = 2", "newer version"),
        ("title.zh", "title.cn", "“title.cn” is not a field"),
        ('kind = "measure"', 'kind = "quiz"', "task 2 of the lesson: “kind” must be"),
        ('ask = "period"', "", "task 2 of the lesson: “ask” is missing"),
        ('"pulsar"', '"pulsa"', "In “pattern”"),
        ('pattern = "pulsar"', "", "“pattern” is missing"),
        ("size = 20", "size = 9", "“pattern” do not fit"),
        ("size = 20", "size = 9999", "“size” must be"),
        ("size = 20", "size = twenty", "Line 18 of the lesson cannot be read: size = twenty"),
        ("cells =", "cell =", "“cell” is not a field"),
        ("least = 4", "least = 40", "“cells” needs"),
        ("least = 4", "min = 4", "“cells.min”"),
        ('allow = ["flip", "meteor"]', 'allow = ["flood"]', "“allow” must be"),
        ('rule = "B3/S23"', 'rule = "B9"', "In “rule”"),
        ('rule = "B3/S23"', 'rule = "23/3/3"', "two states"),
        ('text = "它的周期是多少？"', "text = 3", "“text” holds the wrong kind"),
    ],
)
def test_a_broken_lesson_names_the_field(old, new, said):
    assert old in SAMPLE
    with pytest.raises(LifeError, match=re.escape(said)):
        read_lesson(SAMPLE.replace(old, new))


def test_links_hold_a_name_or_the_lesson_and_leave_addresses_to_a_click():
    page = Page(size=3)
    for source in (SAMPLE, built_in("zoo").source):
        value = page("lessons.to_link", source=source)
        assert page("lessons.from_link", value=value)["source"] == source
    assert value == "zoo"
    assert page("lessons.from_link", value="./week-one.toml") is None
    with pytest.raises(LifeError, match="zoo, long-lives"):
        page("lessons.from_link", value="zo")


@pytest.mark.parametrize("page", ["lessons.md", "teaching.md", "teaching.zh.md"])
def test_the_manuals_lessons_and_links_open(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        assert read_lesson(example).tasks
    assert set(re.findall(r"lesson=([a-z-]+)\b(?!:)", text)) <= set(BUILT_IN)


def test_a_draft_is_what_was_drawn_and_sets_the_board_up_again():
    page, where = Page(size=3), {"source": built_in("zoo").source, "index": 2}
    page("lessons.set_up", **where)
    assert page("lessons.board_draft", **where) is None
    page.draw((3, 3), (5, 3))
    drawn, draft = page.picture(), page("lessons.board_draft", **where)
    page("lessons.set_up", **where, answer=draft)
    assert (page.picture() == drawn).all()
    assert Page(size=9, rule="B2/S")("lessons.board_draft", **where) is None


@pytest.mark.parametrize("typed", ["130代", "第 130 代", "１３０"])
def test_a_number_may_have_its_chinese_unit(typed):
    assert attempt("long-lives", 0, typed)["passed"]


def test_a_fate_that_needs_the_open_plane_is_refused_on_a_board():
    lesson = "format = 'life-lab-lesson'\ntitle = 'T'\n[[task]]\nkind = 'build'\ntext = 'T'\n"
    with pytest.raises(LifeError, match="only on the open plane"):
        read_lesson(lesson + "fate = 'grows'")
    assert read_lesson(lesson + "fate = 'grows'\nedges = 'open'").tasks[0].fates == ("grows",)
