"""The lesson file: TOML that a teacher can write. docs/lessons.md describes it."""

import hashlib
import json
import pkgutil
import re
import tomllib
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from lifelab.characters import plain
from lifelab.course.field_reader import FieldReader
from lifelab.course.tasks import Task, read_task
from lifelab.data.contents import packed_length
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.text import cleaning
from lifelab.runs.run_file import NEWER
from lifelab.work import finish

FORMAT = "life-lab-lesson"
VERSION = 2
LARGEST_BYTES = 2**17
MOST_DATA_BYTES = 2**22
"""Besides those, for the packed data files of its boards."""
MOST_TASKS = 20
BUILT_IN = ("rules", "zoo", "long-lives", "density", "events", "python", "elementary", "threshold")
"""The lessons in lessons/, which are model-written in both languages."""
_EARLIER_EDITIONS = {
    "zoo": ("9651fad586eacff5a8b88e5b",),
    "events": ("2e21e8f3285069bb4803eb80",),
    "python": ("1877fd97f2f68b1a38c71812",),
    "threshold": ("e7096a42b465e619b62799b5",),
}
"""The fingerprints that a built-in lesson had before it was corrected, the oldest first."""

NOT_A_LESSON = Problem(
    "not_a_lesson",
    f'This is not a lesson. A lesson file begins with: format = "{FORMAT}"',
    f'这不是课程文件。课程文件的第一行是：format = "{FORMAT}"',
)
TOO_BIG = Problem(
    "lesson_too_big",
    f"A lesson may have at most {MOST_TASKS} tasks and {LARGEST_BYTES // 1024} KB, "
    f"besides {MOST_DATA_BYTES >> 20} MB of packed data files.",
    f"一节课最多 {MOST_TASKS} 道题、{LARGEST_BYTES // 1024} KB，"
    f"另可带 {MOST_DATA_BYTES >> 20} MB 压缩后的数据文件。",
)
BAD_LINE = Problem(
    "bad_lesson_line",
    "Line {line} of the lesson cannot be read: {text} ({cause}). "
    'Write each field once, as name = "text" or name = 12.',
    "无法读取课程的第 {line} 行：{text}（{cause}）。"
    '每个字段只写一次，形如 name = "文字" 或 name = 12。',
)
IN_LESSON = Problem("in_lesson", "In the lesson: {cause}", "课程有误：{cause}")
IN_TASK = Problem(
    "in_task", "In task {number} of the lesson: {cause}", "课程第 {number} 题有误：{cause}"
)


@dataclass(frozen=True)
class Lesson:
    source: str
    fingerprint: str
    """The same for two files that say the same, however they were laid out or saved."""
    title: Phrase
    intro: Phrase | None
    tasks: tuple[Task, ...]
    markdown: bool
    """Whether its texts are Markdown: in a file that says it is of version 2 or later."""
    name: str = ""
    """A built-in one's."""

    @property
    def key(self) -> str:
        """What answers are kept under. Correcting a built-in lesson does not change it."""
        return _EARLIER_EDITIONS.get(self.name, (self.fingerprint,))[0]


@cache
def built_in(name: str) -> Lesson:
    source = pkgutil.get_data(__package__, f"lessons/{name}.toml") or b""
    return replace(read_lesson(source), name=name)


def recognised(lesson: Lesson) -> Lesson:
    """Today's built-in lesson if this is any edition of one, and else the lesson itself."""
    for name in BUILT_IN:
        if lesson.fingerprint in (built_in(name).fingerprint, *_EARLIER_EDITIONS.get(name, ())):
            return built_in(name)
    return lesson


def text_of(data: bytes | str) -> str:
    """A file's text, without the Markdown fence that a copy from a chat brings along."""
    text = finish(cleaning(data))
    fenced = re.fullmatch(r"```\w*[ \t]*\n(.*\n)```", text.strip(), re.DOTALL)
    return fenced[1] if fenced else text


def is_lesson(text: str) -> bool:
    """Whether some text is meant as a lesson, even a broken one."""
    signs = rf"""^[ \t]*(format\s*=\s*["']?{FORMAT}|\[\[\s*task\s*\]\])"""
    return re.search(signs, plain(text[:LARGEST_BYTES]), re.MULTILINE | re.IGNORECASE) is not None


@lru_cache(maxsize=64)
def read_lesson(data: bytes | str) -> Lesson:
    if len(data) > LARGEST_BYTES + MOST_DATA_BYTES:
        raise TOO_BIG()
    source = text_of(data)
    if len(data) - packed_length(source) > LARGEST_BYTES:
        raise TOO_BIG()
    if not is_lesson(source):
        raise NOT_A_LESSON()
    fields = _parse(source)
    table = FieldReader(fields)
    try:
        table.choice("format", (FORMAT,))
        if (version := table.whole("version", 1, None, default=1)) > VERSION:
            raise NEWER(version=version)
        title, intro = table.phrase("title"), table.optional_phrase("intro")
        entries = table.tables("task")
        table.refuse_the_rest()
    except LifeError as cause:
        raise IN_LESSON(cause=cause) from cause
    if len(entries) > MOST_TASKS:
        raise TOO_BIG()
    tasks = tuple(_task(number, entry) for number, entry in enumerate(entries, start=1))
    canonical = json.dumps(_words_of(fields), sort_keys=True)
    return Lesson(
        source,
        hashlib.sha256(canonical.encode()).hexdigest()[:24],
        title,
        intro,
        tasks,
        version > 1,
    )


def fields_of(lesson: Lesson) -> dict[str, Any]:
    """What its file says, for the page's editor."""
    return _parse(lesson.source)


def _words_of(value: object) -> object:
    if isinstance(value, dict):
        return {name.lower(): _words_of(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_words_of, value))
    return unicodedata.normalize("NFKC", str(value)).split()


def _task(number: int, table: FieldReader) -> Task:
    try:
        return read_task(table)
    except LifeError as cause:
        raise IN_TASK(number=number, cause=cause) from cause


def _parse(source: str) -> dict[str, Any]:
    """A line that TOML refuses is tried again as it was probably meant."""
    source = re.sub(r"(?m)^[ \t]*\[\[?tasks?\]\]?[ \t]*$", "[[task]]", source)
    lines = source.split("\n")
    try:
        return tomllib.loads(source)
    except (ValueError, RecursionError):
        pass
    try:
        return tomllib.loads("\n".join(map(_straightened, lines)))
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        line = int(found[1]) if found else len(source.rstrip().split("\n"))
        raise BAD_LINE(line=line, text=lines[line - 1].strip(), cause=cause) from error


def _straightened(line: str) -> str:
    """A line with ASCII for its punctuation, except within the text that it quotes."""
    ascii_line = plain(line).rstrip()
    if ascii_line.lstrip().startswith(("[[", "#")):
        return ascii_line
    if quoted := re.fullmatch(
        r"""(\s*[\w.]+\s*=\s*("{3}|'{3}|"|'))(.*?)(\2\s*(#.*)?)?""", ascii_line
    ):
        return quoted[1] + line[quoted.start(3) : quoted.end(3)] + (quoted[4] or "")
    if re.match(r"\s*[\w.]+\s*=", ascii_line):
        return ascii_line
    return line.rstrip()[:-3] + '"""' if ascii_line.endswith('"""') else line
