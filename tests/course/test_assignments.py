"""The kinds of task that carry an assignment, and lessons that the page's editor writes."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import lifelab
from driving import Page
from lifelab import LifeError
from lifelab.course.lesson import BUILT_IN, built_in, read_lesson

FIRE = lifelab.model("forest-fire").code
CYCLIC = "def next_generation(world):\n    return (world + 1) % 3\n"


def lesson(**task):
    draft = {"title": {"en": "T", "zh": ""}, "task": [{"text": "?", "hint": " ", **task}]}
    return Page()("drafts.write", draft=draft)["source"]


def passes(source, answer, **more):
    return Page()("lessons.check", source=source, index=0, answer=answer, **more)["passed"]


def test_a_choice_wants_exactly_the_right_options():
    source = lesson(kind="choice", options=["a", "b", "c", ""], answer="1，3")
    assert [passes(source, answer) for answer in ("1,3", "3,1", "1", "1,2,3", "")] == [
        1,
        1,
        0,
        0,
        0,
    ]


def test_a_measure_at_a_generation_has_a_tolerance():
    right = lifelab.pattern("r-pentomino").after(50).population
    source = lesson(
        kind="measure",
        pattern="r-pentomino",
        edges="open",
        ask="population",
        at="50",
        tolerance="2",
    )
    assert [passes(source, str(right + off)) for off in (-3, -2, 0, 1.5, 3)] == [0, 1, 1, 1, 0]


def test_a_measure_from_an_experiment_is_the_mean_of_its_rows():
    settings = {"vary": "density", "values": "0.6", "size": "24", "trials": "20"}
    rows = lifelab.run_experiment(rule=lifelab.model("forest-fire"), **settings)
    right = np.mean([row["final_crossed"] for row in rows])
    source = lesson(
        kind="measure",
        model="forest-fire",
        ask="final_crossed",
        experiment=settings,
        tolerance=0.01,
    )
    assert [
        passes(source, answer) for answer in (f"{right}", f"{100 * right:.0f}%", f"{right + 0.05}")
    ] == [1, 1, 0]


@pytest.mark.parametrize(
    ("pattern", "least", "taps", "right"),
    [
        ("beehive", 200, [(0, 0, -2)], True),
        ("beehive", 200, [(250, 0, -2)], True),
        ("beehive", 200, [(250, 9, 9)], False),
        ("beehive", 200, [(0, 9, 9), (250, 9, 9)], False),
        # Diehard is busy for 130 generations by itself, and those do count.
        ("diehard", 130, [(100, 11, -11)], True),
        ("diehard", 200, [(250, 11, -11)], False),
    ],
)
def test_waiting_on_a_settled_board_adds_nothing_to_a_lifespan(pattern, least, taps, right):
    board = {"pattern": pattern, "size": 24 if pattern == "beehive" else 64}
    source = lesson(kind="event", lifespan={"least": str(least)}, events={"most": 2}, **board)
    flips = [
        {"kind": "flip", "id": number, "generation": generation, "x": x, "y": y}
        for number, (generation, x, y) in enumerate(taps, start=1)
    ]
    assert passes(source, json.dumps(flips)) == right


DAYS = """
import numpy as np
def start(shape): return {"ill": np.zeros(shape, int), "d": np.zeros(shape, int)}
def next_generation(world):
    world["d"] += 1
    return world
"""
COUNTING = "n = 0\ndef next_generation(w):\n    global n\n    n += 1\n    return w * 0 + n"
BY_GENERATION = "def next_generation(w, generation): return w * 0 + generation"


@pytest.mark.parametrize(
    ("solution", "states", "right", "wrong"),
    [
        (CYCLIC, 3, CYCLIC.replace("+ 1", "- 2"), CYCLIC.replace("(world + 1) % 3", "1+(world>0)")),
        (FIRE, 2, FIRE.replace("STATES", "NAMES"), FIRE.replace("von_neumann", "moore")),
        *[(code := lifelab.model(name).code, 2, code, code.replace(*slip)) for name, slip in
          (("traffic", ("- places - 1", "- places")), ("gray-scott", ("0.2 *", "0.21 *")))],
        (DAYS, 2, DAYS.replace('"d"] += 1', '"d"] -= -1'), DAYS.replace('"d"] += 1', '"d"] += 2')),
        (COUNTING, 2, BY_GENERATION, COUNTING.replace("n = 0", "n = 1")),
    ],
    ids=["three states", "fire", "traffic", "gray-scott", "a hidden layer", "fresh source"],
)  # fmt: skip
def test_code_is_checked_against_the_teachers_function(solution, states, right, wrong):
    page, source = Page(), lesson(kind="code", solution=solution, states=states)
    reference = page("student.reference", code=solution, states=states)
    for code, verdict in ((right, True), (wrong, False), ("oops", False)):
        given = page("student.try_on", code=code, worlds=reference["worlds"])["results"]
        assert (
            passes(source, code, trial={"results": [], "compared": [given, reference]}) == verdict
        )


def test_a_written_answer_waits_for_the_teachers_score():
    page, source = Page(), lesson(kind="write")
    data = page("lessons.hand_in", source=source, name="A", number="1", answers=["=why"]).encode()
    page(
        "marking.take",
        files=[{"name": "a.json", "kind": "hand-in", "data": data}],
        opened=[[source]],
    )
    page("marking.mark")
    (row,) = page("marking.table")["rows"]
    assert (row["marks"][0]["state"], row["score"], list(row["notes"])) == (
        "written",
        0,
        ["not_scored"],
    )
    page("marking.score", row=row["key"], index=0, points="0,5")
    assert page("marking.sheet", language="en")[1][3:7] == [0.5, 1, 0.5, ""]


def test_a_task_takes_the_board_with_its_events_and_its_model_runs_only_when_allowed():
    page = Page(size=8, soup=0.5)
    page("models.run", source=CYCLIC + "# of a teacher")
    page.put("meteor", generation=2, x=0, y=0, radius=9)
    source = lesson(
        kind="measure", run=page("drafts.board", kind="measure"), ask="population", at=2
    )
    assert passes(source, "0")
    foreign = source.replace("of a teacher", "of a stranger")
    assert Page()("lessons.read", data=foreign)["tasks"][0]["kind"] == "measure"
    with pytest.raises(LifeError, match="only when you allow it"):
        passes(foreign, "0")


@pytest.mark.parametrize(
    ("task", "words"),
    [
        ({"kind": "choice", "options": ["a"], "answer": 1}, "task 1.*2 to 10"),
        ({"kind": "choice", "options": ["a", "b"], "answer": 3}, "Tick the right"),
        ({"kind": "measure", "model": "epidemic", "ask": "sick", "at": 3}, "task 1.*healthy, ill"),
        (
            {"kind": "measure", "pattern": "glider", "ask": "population", "at": 3, "answer": 1},
            "only one",
        ),
        ({"kind": "code", "rule": "WireWorld"}, "your own function"),
    ],
)
def test_the_editor_says_what_is_wrong_with_a_draft(task, words):
    with pytest.raises(LifeError, match=words):
        lesson(**task)


@pytest.mark.parametrize(
    ("task", "en", "zh"),
    [
        ({"kind": "write", "text": ""}, "“The task” must be", "必须填写“题目”"),
        ({"kind": "predict", "size": 5}, "press “Use this board”", "使用当前棋盘"),
        ({"kind": "build"}, "Fill in “Wanted fate”", "请填写“要求的结局”"),
        ({"kind": "build", "fate": "x"}, "“Wanted fate” must be one of dies", "灭绝、静止"),
        ({"kind": "build", "fate": "grows"}, "on the Board tab", "无限平面"),
        ({"kind": "build", "lifespan": {"most": "x"}}, "“Lifespan, at most”", "“寿命至多”"),
        ({"kind": "soup", "density": {"least": 1, "most": 0}}, "“Density, at least”", "“密度至少”"),
        ({"kind": "measure", "pattern": "glider"}, "“What is measured”", "“测量什么”"),
        ({"kind": "measure", "answer": "x"}, "“Or the answer itself”", "“或直接给出答案”"),
        ({"kind": "measure", "at": 1, "answer": 1}, "“At generation”", "“在第几代”"),
        (
            {"kind": "measure", "ask": "周期", "experiment": {"vary": "密度"}},
            "“Its value”",
            "“它的取值”",
        ),
        ({"kind": "event", "allow": "x", "fate": "dies"}, "“Allowed event”", "翻转细胞、陨石"),
        ({"kind": "choice"}, "from 2 to 10 options", "2 到 10 个选项"),
    ],
)
def test_the_editors_complaints_use_the_words_of_its_form(task, en, zh):
    with pytest.raises(LifeError, match=en) as caught:
        lesson(**task)
    assert re.search(zh, caught.value.phrase["zh"])
    assert not re.search("“[a-z.]{2,}”", "".join(caught.value.phrase.values()))


@pytest.mark.parametrize(("draft", "words"), [({}, "“Title” must"), ({"title": "T"}, "Add a task")])
def test_a_draft_needs_a_title_and_a_task(draft, words):
    with pytest.raises(LifeError, match=words):
        Page()("drafts.write", draft=draft)


def test_fates_and_the_forms_other_words_may_be_chinese():
    source = lesson(kind="event", pattern="glider", fate="灭绝，静止", allow="陨石")
    (task,) = read_lesson(source).tasks
    assert (task.fates, task.allowed) == (("dies", "still"), ("meteor",))
    assert source.isascii()
    assert (
        read_lesson(source.replace('"still"', '"最终循环往复"')).tasks[0].fates[1] == "oscillates"
    )


def test_an_option_stays_right_through_translation_and_blank_rows():
    page, source = Page(), lesson(kind="choice", options=["Blinker", "Block", "Glider"], answer=2)
    draft = page("drafts.of_lesson", source=source)
    rows = draft["task"][0]["options"]
    rows[1]["zh"], rows[2]["zh"] = "方块", "滑翔机"
    rows.insert(0, {"en": " ", "right": False})
    (task,) = read_lesson(page("drafts.write", draft=draft)["source"]).tasks
    assert [option["zh"] for option in task.options] == ["Blinker", "方块", "滑翔机"]
    assert [task.options[n - 1]["en"] for n in task.right_options] == ["Block"]


def test_a_draft_of_version_1_keeps_its_right_option_and_its_only_language():
    options = [{"en": "a"}, {"en": ""}, {"en": "b"}, "丙"]
    stored = {"title": "Week", "task": [{"kind": "choice", "options": options, "answer": "２"}]}
    assert Page()("drafts.resume", stored=stored) == {
        "title": {"en": "Week"},
        "task": [
            {"kind": "choice", "options": [{"en": "a"}, {"en": "b", "right": True}, {"zh": "丙"}]}
        ],
    }


@pytest.mark.parametrize(
    ("task", "panels"),
    [
        ({"kind": "build", "fate": "still", "text": "In Life Lab, draw."}, []),
        ({"kind": "build", "fate": "still", "hint": "请看“图案”页。"}, ["patterns"]),
        ({"kind": "event", "pattern": "block", "fate": "dies", "allow": "meteor"}, ["events"]),
        ({"kind": "measure", "answer": 3}, ["lab"]),
        ({"kind": "write", "model": "epidemic"}, ["lab", "rules"]),
    ],
)
def test_a_lesson_names_the_panels_that_its_tasks_need(task, panels):
    assert Page()("lessons.read", data=lesson(**task))["panels"] == panels


def test_every_built_in_lesson_that_sends_a_student_to_the_lab_has_it():
    panels = {one["name"]: one["panels"] for one in Page()("lessons.listing")}
    assert {name for name in panels if "lab" in panels[name]} == {"elementary", "threshold"}
    assert panels["events"] == ["events"]


def test_a_preview_has_no_marks_of_markdown():
    source = lesson(kind="write", text="# Is **this** [a `cell`](https://example.org) or $x^2$?")
    assert Page()("lessons.read", data=source)["preview"]["en"] == "Is this a cell or…"


@pytest.mark.parametrize("name", BUILT_IN)
def test_any_lesson_goes_through_the_editor_unchanged(name):
    page = Page()
    draft = page("drafts.of_lesson", source=built_in(name).source)
    assert read_lesson(page("drafts.write", draft=draft)["source"]).tasks == built_in(name).tasks


def test_only_a_lesson_that_says_version_2_is_markdown():
    source = lesson(kind="write")
    versions = [
        source,
        source.replace("version = 2", "version = 1"),
        source.replace("version = 2", ""),
    ]
    assert [read_lesson(text).markdown for text in versions] == [True, False, False]


def test_the_frozen_sample_with_every_new_kind_of_task():
    source = (Path(__file__).parents[1] / "samples" / "lesson-v2-assignment.toml").read_text(
        "utf-8"
    )
    for index, answers in enumerate(
        [("2,3", "2"), ("So.", ""), ("8", "9"), ("0", "1"), ("0.6", "0.61")]
    ):
        verdicts = [Page()("lessons.check", source=source, index=index, answer=a) for a in answers]
        assert [verdict["passed"] for verdict in verdicts] == [True, False]
    sample = read_lesson(source)
    assert (sample.markdown, sample.tasks[5].solution, sample.tasks[5].states) == (True, CYCLIC, 3)
