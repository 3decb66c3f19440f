"""Hand-ins: written by a student, and marked again for the teacher."""

import csv
import io
import json
import re
import textwrap
import zlib
from base64 import b32encode
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom import Teacher, handed, handed_in_version_1, marked, released, states, zipped
from driving import Page
from lifelab.course.hand_in import read_hand_in
from lifelab.course.lesson import built_in
from lifelab.errors import LifeError

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "tests" / "samples" / "hand-in-v1.json").read_bytes()
LESSON = (ROOT / "tests" / "samples" / "lesson-v1.toml").read_text(encoding="utf-8")
ZOO = built_in("zoo").source
GLIDER, BOAT, NEARLY_A_GLIDER = "bo$2bo$3o!", "2o$obo$bo!", "o$2bo$3o!"
page = Page(size=3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_the_frozen_sample_is_marked_by_running_it(encoding):
    row = marked(SAMPLE.decode().replace("\n", "\r\n").encode(encoding), LESSON)
    assert (row["name"], row["number"], row["standing"]) == ("学生甲", "007", "known")
    assert states(row) == ["passed"] * 5 + ["waiting"]


def test_claims_are_ignored_and_code_is_not_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    fields = json.loads(handed(LESSON, [None, "4", "junk", "", "[7]", code]))
    row = marked(json.dumps({**fields, "passed": True, "marks": [{"state": "passed"}]}).encode())
    assert states(row) == ["missing", "failed", "failed", "missing", "failed", "waiting"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("title", ["Still lifes, oscillators and spaceships", "Our zoo"])
@pytest.mark.parametrize("given_as", ["a file", "listed", "not at all"])
def test_the_same_content_wins_and_a_title_marks_nobody(title, given_as):
    copy = re.sub("title.en = .*", f'title.en = "{title}"', ZOO).replace('"pentad', '"blinker"#')
    teacher = Teacher(*[copy] * (given_as == "listed"))
    files = {
        "built-in.json": handed(ZOO, [BOAT, "15", GLIDER], number="1"),
        "copy.json": handed(copy, [BOAT, "2", GLIDER], number="2"),
    }
    table = teacher.drop(files | ({"mine.toml": copy} if given_as == "a file" else {}))
    assert [row["score"] for row in table["rows"]] == [3, 3]
    standings = [lesson["standing"] for lesson in table["lessons"].values()]
    assert standings == ["known", "unknown" if given_as == "not at all" else "known"]


def test_an_altered_lesson_is_announced_and_marked_again_at_the_teachers_word():
    easier, teacher = ZOO.replace('"pentadecathlon"', '"blinker"'), Teacher()
    ((key, lesson),) = teacher.drop({"a.json": handed(easier, [None, "2"])})["lessons"].items()
    notes = teacher("marking.sheet", language="en")[1][-3]
    assert "unverified" in notes
    assert "the built-in lesson, but differs in task 2." in notes
    teacher("marking.choose", lesson=key, by=next(iter(lesson["others"])))
    (row,) = teacher.table()["rows"]
    assert (states(row)[1], list(row["notes"])) == ("failed", ["chosen"])
    teacher("marking.choose", lesson=key, by=key)
    assert states(teacher.table()["rows"][0])[1] == "passed"


def test_a_lesson_file_gives_way_to_its_revision_and_can_be_withdrawn():
    teacher = Teacher()
    teacher.drop({"a.json": SAMPLE, "mine.toml": LESSON.replace("pulsar", "toad")})
    table = teacher.drop({"mine.toml": LESSON})
    (given,) = table["given"]
    assert table["lessons"][given]["standing"] == "known"
    teacher("marking.withdraw", lesson=given)
    assert teacher.table()["lessons"][given]["standing"] == "unknown"


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("zoo", [BOAT, "15", GLIDER]),
        ("events", [None, '[{"kind": "flip", "generation": 0, "id": 1, "x": -2, "y": -3}]']),
        ("python", []),
        ("threshold", [None, "2", "0.59"]),
    ],
)
def test_a_hand_in_of_a_released_built_in_lesson_is_the_built_in_ones(name, answers):
    old, new = handed_in_version_1(released(name), answers), built_in(name).source
    table = Teacher().drop({"old.json": old, "new.json": handed(new, answers, number="2")})
    (lesson,) = table["lessons"].values()
    assert (lesson["standing"], lesson["differences"], lesson["source"]) == ("known", [], new)
    right = len([answer for answer in answers if answer])
    assert [(row["score"], row["notes"]) for row in table["rows"]] == [(right, {})] * 2


@pytest.mark.parametrize(
    ("name", "answers", "score"),
    [
        ("zoo", [BOAT, "15", NEARLY_A_GLIDER], 2),
        ("threshold", [None, "2", "0.58"], 1),
        ("events", [None, '[{"kind": "flip", "generation": 250, "id": 1, "x": 9, "y": 9}]'], 0),
    ],
)
def test_a_pass_that_a_correction_takes_away_is_noted(name, answers, score):
    row = marked(handed_in_version_1(released(name), answers))
    assert (row["score"], list(row["notes"])) == (score, ["corrected"])


def test_one_number_written_in_two_ways_is_flagged_with_files_and_times():
    numbers = {"a": "007", "b": "7", "c": "70", "d": "s 01", "e": "S1"}
    began = datetime.now().replace(microsecond=0)
    rows = Teacher().drop({f: handed(ZOO, [], number=n) for f, n in numbers.items()})["rows"]
    assert [row["file"]["en"] for row in rows if "twice" in row["notes"]] == ["a", "b", "d", "e"]
    assert all(began <= datetime.fromisoformat(row["time"]) <= datetime.now() for row in rows)


@given(st.integers(1, 90), st.sampled_from(["\n", "\r\n", " ", "\n> ", "\u200b", "\u00a0\n"]))
def test_the_text_is_read_however_a_chat_wraps_it(width, gap):
    answers = [None, "3", None, None, None, "def f():\n    return '生命  _a_ *b*'\n"]
    text = handed(LESSON, answers, "学生甲", "007", packed=True)
    wrapped = gap.join(text[at : at + width] for at in range(0, len(text), width))
    read = read_hand_in(f"Sir, here it is: {wrapped} THANKS {{}}".encode())
    assert (read.name, read.answers, read.lesson.source) == ("学生甲", answers, LESSON)


def test_a_chat_with_several_hand_ins_gives_a_row_for_each():
    one, two, cut = (handed(ZOO, [BOAT, "15", GLIDER], number=n, packed=True) for n in "123")
    assert len(one) < 400  # It names a built-in lesson, and so fits any chat message.
    table = Teacher().drop({"": textwrap.fill(f"09:01 {one} 09:02 {cut[:90]} 09:03 {two}", 33)})
    assert [(row["number"], row["score"]) for row in table["rows"]] == [("1", 3), ("2", 3)]
    (broken,) = table["unmarked"]
    assert (broken["file"]["en"], "cut short" in broken["problem"]["en"]) == ("pasted text", True)


def test_files_and_texts_that_are_pasted_together_all_get_rows():
    pasted = [handed(ZOO, [BOAT], number=n, packed=n == "2") for n in "123"]
    table = Teacher().drop({"": "Here is mine:\n".join(pasted)})
    assert [(row["number"], row["score"]) for row in table["rows"]] == [(n, 1) for n in "123"]


@pytest.mark.parametrize("name", ["hand-in-v2.json", "hand-in-v2.txt"])
def test_the_frozen_samples_of_version_2(name):
    data = (ROOT / "tests" / "samples" / name).read_bytes()
    assert read_hand_in(data).time == datetime(2026, 3, 2, 6, 5, tzinfo=UTC)
    row = marked(data)
    assert (row["name"], row["standing"], row["score"]) == ("学生乙", "known", 3)


def test_code_that_sends_back_nonsense_fails_only_itself():
    teacher = Teacher()
    (row,) = teacher.drop({"a.json": SAMPLE})["rows"]
    for trial in (None, {}, {"results": [7]}, {"results": [], "fault": {"line": 1}}):
        teacher("marking.judge", row=row["key"], index=5, trial=trial)
        assert states(teacher.table()["rows"][0]) == ["passed"] * 5 + ["failed"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "not a hand-in"),
        (SAMPLE[:200], "cut short"),
        (SAMPLE.replace(b'"version": 1', b'"version": 4'), "newer version"),
        (SAMPLE[:26], "cut short"),
        (SAMPLE[60:], "cut short"),
        (re.sub('"(.*?)"', r"“\1”", SAMPLE.decode()), "damaged"),
        (SAMPLE.replace(b'"name"', b'"time": "noon", "name"'), "“time”"),
        (handed(ZOO, [], packed=True).replace(":PC", ":PD"), "damaged"),
        (b"life-lab-hand-in:" + b32encode(zlib.compress(b" " * 2**23)), "2 MB"),
        (Page()("saves.save"), "a run file, not a hand-in"),
        (SAMPLE.replace(b'"answers": [', b'"answers": [1, '), "“answers”"),
        (SAMPLE.replace(b'"number"', b'"id"'), "“number” is missing"),
        (SAMPLE.replace(b"size = 20", b"size = 0"), "“size”"),
        (SAMPLE + b" " * 2**21, "2 MB"),
    ],
    ids=range(14),
)
def test_a_broken_file_is_a_row_that_says_why(data, said):
    assert said in marked(data)["problem"]["en"]


def test_a_student_must_give_name_and_number():
    with pytest.raises(LifeError, match="number"):
        handed(ZOO, [], number=" ")
    assert read_hand_in(handed(ZOO, [], number=" ０１２ ")).number == "012"


def test_a_zip_becomes_a_table_and_a_csv():
    members = {
        "class/b.json": handed(ZOO, [None, "15"], "=1+1", "10"),
        "class/a.json": handed(ZOO, [None, "14"], "学生甲", "9"),
        "class/a (2).json": handed(ZOO, [None, "15"], "学生甲", "9"),
        "class/essay.docx": b"PK\x03\x04",
        "class/code.json": SAMPLE,
        "__MACOSX/._a.json": b"",
    }
    (teacher := Teacher()).drop({"class.zip": zipped(members)})
    text = teacher("marking.csv", language="en").decode("utf-8-sig")
    table = list(csv.DictReader(io.StringIO(text)))
    assert [(r["number"], r["name"], r["passed"], r["task 2"], r["task 6"]) for r in table] == [
        ("007", "学生甲", "5", "1", ""),
        ("9", "学生甲", "1", "1", ""),
        ("9", "学生甲", "0", "0", ""),
        ("10", "'=1+1", "1", "1", ""),
        ("", "", "", "", ""),
    ]
    for line, said in zip(
        table, ["unverified", "than once", "than once", "", "not a"], strict=True
    ):
        assert said in line["notes"]


def test_a_lesson_among_the_uploads_is_not_the_teachers():
    files = page("lessons.identify", name="", data=zipped({"a.json": SAMPLE, "b.toml": LESSON}))
    assert [file["kind"] for file in files] == ["hand-in", "other"]


@pytest.mark.parametrize(
    "data",
    [b"3o!", zipped({"a.rle": b"3o!", "b.json": b"{}"}), b"PK", b"#C answers: [1]\n3o!"],
    ids=range(4),
)
def test_patterns_are_left_to_others(data):
    assert [file["kind"] for file in page("lessons.identify", name="", data=data)] == ["other"]


def test_a_run_file_comes_out_of_its_zip():
    run = Page()("saves.save").encode()
    files = page("lessons.identify", name="", data=zipped({"a.json": run, "b.rle": b"3o!"}))
    assert [(file["kind"], file["data"]) for file in files] == [("run", run), ("other", b"3o!")]


def test_the_manuals_hand_in_passes():
    manual = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert states(marked(example.encode())) == ["passed"]
