"""A class's files: telling lessons and hand-ins from the rest, and the table of their marks."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from lifelab.course.hand_in import LARGEST_BYTES, is_hand_in
from lifelab.course.lesson import is_lesson
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.text import decode_text
from lifelab.formats.unpack import SEVERAL_PATTERNS, unpacking
from lifelab.lab.spreadsheet import Cell, csv_for_excel
from lifelab.work import Work

MOST_FILES = 1000
_SUFFIXES = (".json", ".toml")

TOO_MANY = Problem(
    "too_many_hand_ins",
    f"At most {MOST_FILES:,} files can be marked at a time.",
    f"一次最多批改 {MOST_FILES:,} 个文件。",
)

NOTES: dict[str, Phrase] = {
    "altered": {
        "en": "The student's copy of the lesson differs; marked by the original.",
        "zh": "学生手中的课程与原版不同，已按原版批改。",
    },
    "unknown": {
        "en": "Marked by the student's own copy of the lesson, which is unverified.",
        "zh": "按学生手中的课程批改，该课程未经核对。",
    },
    "twice": {"en": "This number was handed in more than once.", "zh": "这个学号交了不止一份。"},
    "not_run": {"en": "Code not run yet.", "zh": "代码尚未运行。"},
}
_HEADINGS = {
    "en": ("number", "name", "lesson", "passed", "tasks", "task {}", "notes", "file"),
    "zh": ("学号", "姓名", "课程", "通过题数", "总题数", "第 {} 题", "备注", "文件"),
}

Row = Mapping[str, Any]


class File(NamedTuple):
    name: str
    kind: Literal["lesson", "hand-in", "other"]
    data: bytes


def sorted_out(name: str, data: bytes) -> Work[list[File]]:
    """The file with its kind; or, if it is a zip with classwork in it, all its members."""
    if not data.startswith(b"PK"):
        return [_file(name, data)]
    try:
        members = [_file(name, (yield from unpacking(data, None, lambda _: True)))]
    except LifeError as error:
        names = error.arguments["members"] if error.problem is SEVERAL_PATTERNS else []
        assert isinstance(names, list)
        members = []
        # A collection of patterns is not unpacked just to find that out.
        if any(member.lower().endswith(_SUFFIXES) for member in names):
            if len(names) > MOST_FILES:
                raise TOO_MANY() from None
            for member in names:
                members.append((yield from _member(data, member)))
    if any(file.kind == "hand-in" for file in members):
        # A lesson among a class's uploads may be a student's, so it is not taken for the teacher's.
        return [
            file if file.kind == "hand-in" else File(file.name, "other", b"") for file in members
        ]
    return members if any(file.kind == "lesson" for file in members) else [File(name, "other", b"")]


def _member(archive: bytes, name: str) -> Work[File]:
    try:
        return _file(name, (yield from unpacking(archive, name, lambda _: True)))
    except LifeError:
        return File(name, "other", b"")


def _file(name: str, data: bytes) -> File:
    data = data[: LARGEST_BYTES + 1]  # enough to be refused as too big
    text = decode_text(data)
    if is_hand_in(text):
        return File(name, "hand-in", data)
    return File(name, "lesson", data) if is_lesson(text) else File(name, "other", b"")


def tabulated(rows: Sequence[Row]) -> list[Row]:
    """The marked hand-ins by student number, each with its score and notes; then the broken."""
    marked = [row for row in rows if "problem" not in row]
    handed = Counter((row["fingerprint"], row["number"]) for row in marked)
    table: list[Row] = []
    for row in sorted(marked, key=lambda row: (_natural(row["number"]), row["file"])):
        states = [mark["state"] for mark in row["marks"]]
        applies = {
            row["standing"]: True,
            "twice": handed[row["fingerprint"], row["number"]] > 1,
            "not_run": "waiting" in states,
        }
        notes = {name: note for name, note in NOTES.items() if applies.get(name)}
        table.append({**row, "score": states.count("passed"), "notes": notes})
    return table + [row for row in rows if "problem" in row]


def spreadsheet(rows: Sequence[Row], language: str) -> bytes:
    """A task is 1 if passed, 0 if not, and empty while its code has not been run."""
    *first, task, notes, file = _HEADINGS[language]
    width = max((len(row.get("marks", ())) for row in rows), default=0)
    lines: list[list[Cell]] = []
    for row in tabulated(rows):
        if "problem" in row:
            lines.append([*[None] * (len(first) + width), row["problem"][language], row["file"]])
            continue
        points = [{"passed": 1, "waiting": None}.get(mark["state"], 0) for mark in row["marks"]]
        who = row["number"], row["name"], row["title"][language], row["score"], len(points)
        said = " ".join(note[language] for note in row["notes"].values())
        lines.append([*who, *points, *[None] * (width - len(points)), said, row["file"]])
    return csv_for_excel([*first, *(task.format(n + 1) for n in range(width)), notes, file], lines)


def _natural(number: str) -> str:
    """Sorts 9 before 10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(30), number)
