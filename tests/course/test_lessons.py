"""Lessons: the six that are built in, a teacher's own, and what is said about a broken one."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom import released
from driving import Page
from lifelab.course.lesson import BUILT_IN, built_in, read_lesson
from lifelab.course.marking import mark
from lifelab.errors import LifeError
from lifelab.work import finish
from student_code import COUNTS_ITSELF, FORMULA, HIGHLIFE, LOOPS

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests" / "samples" / "lesson-v1.toml").read_text(encoding="utf-8")

# For each task a right answer and a wrong one: text, cells to tap, or an event.
RULE_30 = built_in("elementary").tasks[2].starter.replace("left ^ right", "left ^ (world | right)")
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
    "elementary": [
        ("2", "3"),
        ("32", "31"),
        (RULE_30, RULE_30.replace("|", "&")),
        ("It fans out.", " "),
    ],
    "threshold": [("ASH", "0"), ("2", "2,3"), ("59%", "0.57"), ("It flattens.", "")],
    "python": [(LOOPS, COUNTS_ITSELF), (FORMULA, HIGHLIFE), (HIGHLIFE, FORMULA)],
}


def attempt(name, index, doing, at=0):
    page, where = Page(size=3), {"source": built_in(name).source, "index": index}
    page("lessons.set_up", **where)
    page.go_to(at)
    if (task := built_in(name).tasks[index]).kind == "code":
        trial = page("student.try_out", code=doing)["trial"]
        if task.solution:
            right = page("student.reference", code=task.solution, states=task.states)
            trial["compared"] = (
                page("student.try_on", code=doing, worlds=right["worlds"])["results"],
                right,
            )
        return page("lessons.check", answer=doing, trial=trial, **where)
    if doing == "ASH":  # As read off the legend.
        page.go_to(20)
        doing = str(np.count_nonzero(page.picture() == 3))
    if isinstance(doing, str):
        return page("lessons.check", answer=doing.replace(" ", ""), **where)
    if isinstance(doing, dict):
        page.put("meteor", **doing)
    for cell in doing if isinstance(doing, list) else ():
        page.draw(cell)
    page.go_to(at + 7)  # Students run it before they check.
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


def cells(text):
    return text.translate(str.maketrans(".O", "01"))


def meteor(x, y, radius):
    return {"x": x, "y": y, "radius": radius}


RING = [(-1, -1), (-1, 0), (0, -1), (0, 0), (2, 1), (3, 1), (1, 2), (4, 2), (2, 3), (3, 3)]
OWN_NEIGHBOUR = ("n = 0", "n = -world[y, x]")
IN_PLACE = ("new = world", "new = world.copy()")


def starter(index, *changes):
    code = built_in("python").tasks[index].starter
    for old, new in changes:
        code = code.replace(old, new)
    return code


# For each task, what its hint (or else its text) leads to, and then near misses.
HINTS = [
    ("rules", 0, [cells("..... ..... ..O.. ..... .....")], ["0" * 25]),
    (
        "rules",
        1,
        [cells("..... ..O.. ..O.. ..O.. .....")],
        [cells("..... ..O.. .OOO. ..O.. .....")],
    ),
    (
        "rules",
        2,
        [cells("..... .OOO. .O.O. .OOO. .....")],
        [cells("..... .O.O. ..... .O.O. .....")],
    ),
    # A beehive in place of the block; a tub, which is too small; six cells that become a beehive.
    ("zoo", 0, [RING], [[(0, 0), (1, 0), (0, 1), (-1, -1)], [(1, -1), (1, 0)], [(3, 3)]]),
    ("zoo", 1, ["15"], ["14", "16", "30"]),
    # The first two only turn into a glider.
    ("zoo", 2, [[(0, -2)]], [[(-1, -2)], [(-2, -2)], [(1, -2)], [(0, -2), (5, 5)]]),
    ("long-lives", 0, ["130"], ["129", "131"]),
    ("long-lives", 1, ["1103"], ["1102", "1104", "116"]),
    (
        "long-lives",
        2,
        [[(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)]],
        [[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)], [(x, 0) for x in range(7)]],
    ),
    ("density", 0, ["0.01", "0.02"], ["0.009", "0.03", "0.9"]),
    ("density", 1, ["0.84", "0.95"], ["0.83", "0.96", "0.02"]),
    ("density", 2, ["0.3", "0.35", "0.4"], ["0.05", "0.31", "0.9"]),
    ("events", 0, [[(-1, -1)], [(-2, 0)], [(0, 1)]], [[(0, 0)], [(9, 9)]]),
    ("events", 1, [[(-1, -2)], [(0, -2)]], [[(-3, 0)], [(-2, -2)], [(0, -3)], [(0, -2), (9, 9)]]),
    ("events", 2, [meteor(2, 0, 3)], [meteor(2, 0, 4), meteor(14, 14, 3), [(2, 1)]]),
    (
        "python",
        0,
        [starter(0, OWN_NEIGHBOUR, IN_PLACE)],
        [starter(0, OWN_NEIGHBOUR), starter(0, IN_PLACE)],
    ),
    (
        "python",
        1,
        [starter(1, ("n == 3", "(n == 3) | ((n == 2) & (world == 1))"))],
        [starter(1, ("n == 3", end)) for end in ("(n == 3) | (n == 2)", "n == 3 | n == 2 & world")],
    ),
    ("python", 2, [HIGHLIFE], [HIGHLIFE.replace("(world == 0) & ", "")]),
    ("elementary", 0, ["2"], ["1", "1,2"]),
    ("elementary", 1, ["32"], ["16", "33"]),
    ("elementary", 2, [RULE_30], [RULE_30.replace("(world | right)", "(world ^ right)")]),
    ("elementary", 3, ["Faster to the right."], [""]),
    ("threshold", 0, ["ASH"], ["1"]),
    ("threshold", 1, ["2"], ["1"]),
    ("threshold", 2, ["0.59", "0.6"], ["0.58", "0.61"]),
    ("threshold", 3, ["It is less steep."], [" "]),
]


@pytest.mark.parametrize(("name", "index", "hinted", "near_misses"), HINTS, ids=range(len(HINTS)))
def test_what_the_hint_says_passes_and_near_misses_fail(name, index, hinted, near_misses):
    verdicts = [attempt(name, index, doing)["passed"] for doing in hinted + near_misses]
    assert verdicts == [True] * len(hinted) + [False] * len(near_misses)


def test_every_task_is_tried_against_its_hint():
    tasks = [(name, index) for name in BUILT_IN for index in range(len(built_in(name).tasks))]
    assert [case[:2] for case in HINTS] == tasks


@pytest.mark.parametrize("generation", [0, 199, 201, 5000])
@pytest.mark.parametrize(("cell", "storm"), [((0, -2), True), ((9, 9), False), ((0, 0), False)])
def test_a_storm_counts_from_the_tap_whenever_that_is(generation, cell, storm):
    assert attempt("events", 1, [cell], at=generation)["passed"] == storm


@pytest.mark.parametrize(
    ("name", "key"),
    {
        "rules": "8779deba30e70204716f5bd0",
        "zoo": "9651fad586eacff5a8b88e5b",
        "long-lives": "f529c85d3f1b9fd7432eeed8",
        "density": "f715acb4d4c62f5fee9f352b",
        "events": "2e21e8f3285069bb4803eb80",
        "python": "1877fd97f2f68b1a38c71812",
        "threshold": "e7096a42b465e619b62799b5",
    }.items(),
)
def test_answers_stay_under_the_key_that_the_first_release_gave_a_built_in_lesson(name, key):
    assert built_in(name).key == key


@pytest.mark.parametrize("name", ["zoo", "events", "python", "threshold"])
def test_an_earlier_edition_opens_as_todays(name):
    read = Page(size=3)("lessons.read", data=released(name))
    assert (read["name"], read["source"]) == (name, built_in(name).source)


def test_the_frozen_sample_of_version_2():
    (task,) = read_lesson((ROOT / "tests" / "samples" / "lesson-v2.toml").read_bytes()).tasks
    assert task.goals["recovery"] == (10, 20)


def test_only_a_checked_pattern_or_fill_displaces_a_drawing():
    page, where = Page(size=3), {"source": built_in("zoo").source, "index": 0}
    page("lessons.set_up", **where)
    page("board.reset")
    assert page("lessons.board_draft", **where) is None
    page.draw((1, 1))
    assert "o!" in page("lessons.board_draft", **where)
    page("patterns.open_entry", name="beehive")
    assert page("lessons.board_draft", **where) is None
    assert not page("lessons.holds_draft", source=where["source"], text=page("saves.save"))
    assert "o2bo" in page("lessons.board_draft", **where, checked=True)


@pytest.mark.parametrize("name", ["python", "density"])
def test_a_save_that_shows_a_students_code_or_density_holds_an_answer(name):
    page, source = Page(size=3), built_in(name).source
    page("lessons.set_up", source=source, index=0)
    assert not page("lessons.holds_draft", source=source, text=page("saves.save"))
    if name == "python":
        page("models.run", source=FORMULA)
    else:
        page("lessons.set_up", source=source, index=0, answer="0.02")
    assert page("lessons.holds_draft", source=source, text=page("saves.save"))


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
        ("version = 1", "version = 3", "newer version"),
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


@pytest.mark.parametrize("page", ["lessons.md", "zh/lessons.md", "teaching.md", "zh/teaching.md"])
def test_the_manuals_lessons_and_links_open(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```toml.*?\n(.*?)```", text, re.DOTALL)
    assert examples or "teaching" in page
    for example in examples:
        assert read_lesson(example).tasks
    assert set(re.findall(r"lesson=([a-z-]+)\b(?!:)", text)) <= set(BUILT_IN)


def test_a_draft_is_what_was_drawn_and_sets_the_board_up_again():
    page, where = Page(size=3), {"source": built_in("zoo").source, "index": 2}
    page("lessons.set_up", **where)
    assert page("lessons.board_draft", **where) == ""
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
