"""The hand-in: a student, the lesson as they had it, and their answers. It holds no marks."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lifelab.course.lesson import BUILT_IN, Lesson, built_in, read_lesson, text_of
from lifelab.course.table import Table
from lifelab.errors import Problem
from lifelab.lab.run_file import NEWER, WRONG_TYPE

FORMAT = "life-lab-hand-in"
VERSION = 1
LARGEST_BYTES = 2**21
LONGEST_ANSWER = 100_000
_LONGEST_NAME = 80

NOT_A_HAND_IN = Problem("not_a_hand_in", "This is not a hand-in.", "这不是作业文件。")
BROKEN = Problem(
    "broken_hand_in",
    "This hand-in is damaged or cut short (line {line}).",
    "作业文件已损坏或不完整（第 {line} 行）。",
)
TOO_BIG = Problem(
    "hand_in_too_big",
    f"A hand-in may have {LARGEST_BYTES >> 20} MB, and an answer {LONGEST_ANSWER:,} characters.",
    f"作业文件最大 {LARGEST_BYTES >> 20} MB，每个答案最多 {LONGEST_ANSWER:,} 个字符。",
)
UNNAMED = Problem(
    "unnamed",
    f"“{{field}}” must be filled in, with at most {_LONGEST_NAME} characters.",
    f"必须填写“{{field}}”，且不超过 {_LONGEST_NAME} 个字符。",
)

Standing = Literal["known", "altered", "unknown"]


@dataclass(frozen=True)
class HandIn:
    name: str
    number: str
    lesson: Lesson
    answers: Sequence[str | None]
    """One for each task; None where there is none."""


def is_hand_in(text: str) -> bool:
    return re.search(rf'"format"\s*:\s*"{FORMAT}"', text) is not None


def write_hand_in(hand_in: HandIn) -> str:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "name": _identity(hand_in.name, "name"),
        "number": _identity(hand_in.number, "number"),
        "answers": hand_in.answers,
        "lesson": hand_in.lesson.source,
    }
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    read_hand_in(text.encode(errors="replace"))  # The student must hear of it, not the teacher.
    return text


def read_hand_in(data: bytes) -> HandIn:
    if len(data) > LARGEST_BYTES:
        raise TOO_BIG()
    if not is_hand_in(text := text_of(data)):
        raise NOT_A_HAND_IN()
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BROKEN(line=getattr(error, "lineno", 1)) from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise NOT_A_HAND_IN()
    table = Table(fields)
    if (version := table.whole("version", 1, None)) > VERSION:
        raise NEWER(version=version)
    answers = table.get("answers")
    if not isinstance(answers, list) or not all(isinstance(a, str | None) for a in answers):
        raise WRONG_TYPE(field="answers")
    if any(len(answer or "") > LONGEST_ANSWER for answer in answers):
        raise TOO_BIG()
    name, number = (_identity(table.get(field), field) for field in ("name", "number"))
    return HandIn(name, number, table.parsed("lesson", read_lesson), answers)


def lesson_to_mark_by(copy: Lesson, *teachers: Sequence[Lesson]) -> tuple[Lesson, Standing]:
    """A student could have altered their copy, so the teacher's or a built-in one is preferred.

    The teacher's lessons come in groups, the most trusted first.
    """
    titles = set(copy.title.values())
    for lessons in (*teachers, [built_in(name) for name in BUILT_IN]):
        for lesson in lessons:
            if lesson.fingerprint == copy.fingerprint:
                return lesson, "known"
        for lesson in lessons:
            if titles & set(lesson.title.values()):
                return lesson, "altered"
    return copy, "unknown"


def _identity(value: object, field: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise WRONG_TYPE(field=field)
    text = unicodedata.normalize("NFKC" if field == "number" else "NFC", str(value))
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not 0 < len(text) <= _LONGEST_NAME:
        raise UNNAMED(field=field)
    return text
