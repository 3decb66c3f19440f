"""The hand-in: a student, the lesson as they had it, and their answers. It holds no marks.

It is a JSON file, or the same packed as text for a chat app. The text has only capitals and digits,
which no app takes for formatting, and may be broken into lines anywhere.
"""

import base64
import json
import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from lifelab.course.field_reader import FieldReader
from lifelab.course.lesson import BUILT_IN, Lesson, built_in, is_lesson, read_lesson, text_of
from lifelab.data.contents import files_from, packed_length, unpacking
from lifelab.data.files import NO_FILES, Files
from lifelab.errors import Problem
from lifelab.runs.run_file import NEWER, WRONG_TYPE
from lifelab.work import finish

FORMAT = "life-lab-hand-in"
VERSION = 3
LARGEST_BYTES = 2**21
MOST_DATA_BYTES = 2**24
"""Besides those, for packed data files: the lesson's and the student's."""
LONGEST_ANSWER = 100_000
_LONGEST_NAME = 80
_GAP = r"\s>"  # A quoted email has > before each line.
_PACKED = re.compile(f"[{_GAP}]*".join(f"{FORMAT}:") + f"([A-Z2-7{_GAP}]*)")

NOT_A_HAND_IN = Problem("not_a_hand_in", "This is not a hand-in.", "这不是作业文件。")
BROKEN = Problem(
    "broken_hand_in",
    "This hand-in is damaged or cut short (line {line}).",
    "作业文件已损坏或不完整（第 {line} 行）。",
)
BROKEN_TEXT = Problem(
    "broken_hand_in",
    "This hand-in's text is damaged or cut short. Paste all of it, up to the full stop.",
    "作业文本已损坏或不完整。请完整粘贴，直到末尾的句点。",
)
TOO_BIG = Problem(
    "hand_in_too_big",
    f"A hand-in may have {LARGEST_BYTES >> 20} MB besides {MOST_DATA_BYTES >> 20} MB of packed "
    f"data files, and an answer {LONGEST_ANSWER:,} characters.",
    f"作业文件最大 {LARGEST_BYTES >> 20} MB，另可带 {MOST_DATA_BYTES >> 20} MB 压缩后的数据文件；"
    f"每个答案最多 {LONGEST_ANSWER:,} 个字符。",
)
UNNAMED = Problem(
    "unnamed",
    f"“{{field}}” must be filled in, with at most {_LONGEST_NAME} characters.",
    f"必须填写“{{field}}”，且不超过 {_LONGEST_NAME} 个字符。",
)


@dataclass(frozen=True)
class HandIn:
    name: str
    number: str
    lesson: Lesson
    answers: Sequence[str | None]
    """One for each task; None where there is none."""
    time: datetime | None = None
    """By the student's clock. Version 1 has none."""
    files: Files = NO_FILES
    """The student's data files."""
    contents: Mapping[str, str] | None = None
    """Their bytes, which stay packed since a teacher has a whole class's."""


def is_hand_in(text: str) -> bool:
    """Whether some text is meant as a hand-in's file, even one that has lost either end."""
    if re.search(r'["“]format["”]\s*:\s*["“]life-lab-h', text):
        return True
    fields = re.search(r'["“]answers["”]\s*:\s*\[|"lesson":\s*"format', text)
    return fields is not None and not is_lesson(text)


def whole_hand_ins(text: str) -> list[str]:
    """Each hand-in's file, where several were pasted one after another."""
    return re.split(rf'(?=\{{\s*"format"\s*:\s*"{FORMAT}")', text)[1:]


def packed_hand_ins(text: str) -> list[str]:
    """Each hand-in in a piece of a chat, without its line breaks."""
    return [re.sub(f"[{_GAP}]", "", found[0]) for found in _PACKED.finditer(text)]


def write_hand_in(hand_in: HandIn, packed: bool = False) -> str:
    data: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION if hand_in.files else 2,
        "name": _identity(hand_in.name, "name"),
        "number": _identity(hand_in.number, "number"),
        "time": hand_in.time and hand_in.time.isoformat(timespec="seconds"),
        "answers": hand_in.answers,
        "lesson": (packed and hand_in.lesson.name) or hand_in.lesson.source,
    }
    if hand_in.files:
        data |= {"files": hand_in.files.references, "contents": hand_in.contents}
    text = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    if packed:
        code = base64.b32encode(zlib.compress(text.encode(errors="replace"))).decode().rstrip("=")
        text = f"{data['number']} {data['name']}\n{FORMAT}:{code}.\n"
    read_hand_in(text.encode(errors="replace"))  # The student must hear of it, not the teacher.
    return text


def read_hand_in(data: bytes) -> HandIn:
    if len(data) > LARGEST_BYTES + MOST_DATA_BYTES:
        raise TOO_BIG()
    if not is_hand_in(text := text_of(data)):
        if not (packed := packed_hand_ins(text)):
            raise NOT_A_HAND_IN()
        text = _unpacked(packed[0].partition(":")[2])
    if len(text.encode(errors="replace")) - packed_length(text) > LARGEST_BYTES:
        raise TOO_BIG()
    try:  # A greeting may stand before it, or after.
        fields = json.JSONDecoder().raw_decode(text, max(text.find("{"), 0))[0]
    except (ValueError, RecursionError) as error:
        raise BROKEN(line=getattr(error, "lineno", 1)) from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise BROKEN(line=1)
    table = FieldReader(fields)
    if (version := table.whole("version", 1, None)) > VERSION:
        raise NEWER(version=version)
    answers = table.get("answers")
    if not isinstance(answers, list) or not all(isinstance(a, str | None) for a in answers):
        raise WRONG_TYPE(field="answers")
    if any(len(answer or "") > LONGEST_ANSWER for answer in answers):
        raise TOO_BIG()
    name, number = (_identity(table.get(field), field) for field in ("name", "number"))
    named = table.text("lesson") in BUILT_IN
    lesson = table.parsed("lesson", built_in if named else read_lesson)
    files, contents = files_from(fields.get("files", {})), fields.get("contents", {})
    finish(unpacking(contents))
    return HandIn(name, number, lesson, answers, _time(fields.get("time")), files, contents)


def _unpacked(code: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(
            base64.b32decode(code + "A" * (-len(code) % 8)), LARGEST_BYTES + 1
        )
    except zlib.error:
        raise BROKEN_TEXT() from None
    if len(data) > LARGEST_BYTES:
        raise TOO_BIG()
    if not unpacker.eof:
        raise BROKEN_TEXT()
    return data.decode(errors="replace")


def _time(value: object) -> datetime | None:
    try:
        return None if value is None else datetime.fromisoformat(str(value)).astimezone()
    except (ValueError, OverflowError, OSError):
        raise WRONG_TYPE(field="time") from None


def _identity(value: object, field: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise WRONG_TYPE(field=field)
    text = unicodedata.normalize("NFKC" if field == "number" else "NFC", str(value))
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not 0 < len(text) <= _LONGEST_NAME:
        raise UNNAMED(field=field)
    return text
