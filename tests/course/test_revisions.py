"""Answers and scores follow a lesson through its revisions, and a hand-in through its forms."""

import hashlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom import Teacher, handed, states, zipped
from driving import Page
from lifelab.course.drafts import source_of

WHY = {"kind": "write", "text": "Why does the glider move along a diagonal?"}
NAME = {"kind": "write", "text": "Name your favourite still life."}
BLINKER = {"kind": "measure", "text": "Period?", "pattern": "blinker", "ask": "period"}
PULSAR = {**BLINKER, "pattern": "pulsar"}
page = Page(size=3)


def lesson(*tasks):
    return source_of({"title": "Week one", "task": list(tasks)})


def compared(new, old):
    return page("lessons.compare", source=lesson(*new), earlier=lesson(*old))


some_tasks = st.lists(st.sampled_from([WHY, NAME, BLINKER, PULSAR]), min_size=1, unique_by=id)


@given(some_tasks, some_tasks)
def test_a_task_is_found_wherever_it_has_gone(new, old):
    assert compared(new, old)["origins"] == [
        {"index": old.index(task), "reworded": False} if task in old else None for task in new
    ]


def test_a_hint_or_a_translation_changes_no_task():
    translated = {**WHY, "text": {"en": WHY["text"], "zh": "为什么？"}, "hint": "Look."}
    found = compared([translated], [WHY])
    assert found["origins"] == [{"index": 0, "reworded": False}]
    assert found["changes"]["en"] == "Its tasks ask the same as before."


def test_the_student_is_told_what_changed():
    reworded = {**WHY, "text": WHY["text"].replace("move", "travel")}
    assert compared([reworded, PULSAR], [WHY, BLINKER, NAME])["changes"] == {
        "en": "New or changed: task 2. Reworded: task 1. Taken out: the earlier task 3.",
        "zh": "第 2 题是新题或有改动。第 1 题改了措辞。原来的第 3 题已删除。",
    }


def test_a_hand_in_of_an_earlier_revision_is_known_and_can_be_marked_by_the_latest():
    revisions = [lesson(PULSAR, BLINKER, WHY), lesson(NAME), lesson(WHY, BLINKER)]
    teacher = Teacher(revisions)
    table = teacher.drop({"a.json": handed(revisions[-1], ["So.", "2"])})
    ((key, marking),) = table["lessons"].items()
    assert (marking["standing"], len(marking["differences"])) == ("known", 1)
    assert "earlier revision" in marking["by"]["en"]
    assert "New or changed: task 1." in marking["differences"][0]["en"]
    teacher("marking.score", row=table["rows"][0]["key"], index=0, points="0.5")
    (latest,) = marking["others"]
    teacher("marking.choose", lesson=key, by=latest)
    (row,) = teacher.table()["rows"]
    assert (states(row), row["score"]) == (["missing", "passed", "written"], 1.5)


ESSAY = lesson(WHY, BLINKER)
HANDED = handed(ESSAY, ["So.", "2"])


def scored(files):
    """What the page is given to keep, once the first row's writing has a score."""
    teacher = Teacher()
    (row,) = teacher.drop(files)["rows"]
    assert teacher("marking.to_keep", lesson=row["lesson"], kept=[]) == {}
    teacher("marking.score", row=row["key"], index=0, points="0.5")
    return teacher("marking.to_keep", lesson=row["lesson"], kept=[])


def points_with(scores, files):
    teacher = Teacher()
    teacher("marking.use_scores", scores=scores)
    return [row["marks"][0]["points"] for row in teacher.drop(files)["rows"]]


@pytest.mark.parametrize(
    ("files", "points"),
    [
        ({"a.json": HANDED}, [0.5]),
        ({"other.zip": zipped({"late/b.json": HANDED})}, [0.5]),
        ({"a.json": HANDED, "a (1).json": HANDED.replace("\n", "\r\n").encode("utf-16")}, [0.5]),
        ({"": handed(ESSAY, ["So.", "2"], packed=True)}, [0.5]),
        ({"a.json": handed(ESSAY, ["So.", "3"])}, [0.5]),
        ({"a.json": handed(ESSAY, ["No.", "2"])}, [None]),
        ({"a.json": handed(ESSAY, ["So.", "2"], number="2")}, [None]),
    ],
    ids=["unzipped", "zipped", "twice", "text", "same writing", "other writing", "other student"],
)
def test_a_score_goes_with_what_was_written(files, points):
    assert points_with(scored({"class.zip": zipped({"class/a.json": HANDED})}), files) == points


def test_the_kept_marks_hold_their_hand_ins():
    kept = scored({"a.json": HANDED})
    (file,) = (part for name, part in kept.items() if name.startswith("hand-in/"))
    assert (file["name"], json.loads(file["text"])) == ("a.json", json.loads(HANDED))


def test_a_score_of_version_1_comes_back_and_can_be_taken_back():
    key = hashlib.sha256(b"'a.json'" + HANDED.encode()).hexdigest()
    old = {f"score/{key}/0": 0.25}
    teacher = Teacher()
    teacher("marking.use_scores", scores=old)
    (row,) = teacher.drop({"class.zip": zipped({"class/a.json": HANDED, "b.txt": "."})})["rows"]
    assert row["score"] == 1.25
    kept = teacher("marking.to_keep", lesson=row["lesson"], kept=[])
    assert points_with(kept, {"renamed.json": HANDED}) == [0.25]
    taken_back = teacher("marking.score", row=row["key"], index=0, points=None)
    assert points_with(old | kept | taken_back, {"a.json": HANDED}) == [None]
