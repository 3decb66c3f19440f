"""Reading a saved report. Only its texts, its tables and its own PNG pictures are taken from it.

The file is HTML with a `<section>` for each figure: a heading, a picture, a table, a paragraph for
each line of the note, and a last one for the link. From version 2 a section's `data-entry` also
holds, as JSON, the figure's value and its words in both languages.
"""

import json
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Any, TypedDict
from urllib.parse import unquote

from lifelab.data.contents import REFERENCE
from lifelab.errors import Problem
from lifelab.fields import whole
from lifelab.figures.drawing import Figure, Words, phrase
from lifelab.formats.text import decode_text
from lifelab.runs.run_file import NEWER
from lifelab.work import Work

VERSION = 2

CUT_SHORT = Problem(
    "report_cut_short",
    "This report is cut short, so nothing was opened. Save it or ask for it again.",
    "这份报告不完整，因此没有打开。请重新保存，或请对方重新发送。",
)
DAMAGED = Problem(
    "report_damaged",
    "Figure {number} of this report is damaged, so nothing was opened.",
    "这份报告的图 {number} 已损坏，因此没有打开。",
)
SAVED_ELSEWHERE = Problem(
    "report_saved_elsewhere",
    "Another program, such as Word, saved this report again and left out its figures' data. "
    "Open the file that Life Lab saved.",
    "这份报告被其他程序（如 Word）另存过，图的数据已丢失。请打开生命实验室保存的那个文件。",
)

_PIECE = 2**20
_NUMBERED = re.compile(r"\s*(?:Figure\s+\d+\.|图\s*\d+：)\s*")
_PNG = re.compile(r"data:image/png;base64,[A-Za-z0-9+/]+=*")
_OUR_LINK = re.compile(r"Open\s+this\s+in\s+Life\s+Lab|在生命实验室中打开")


class ReportEntry(TypedDict):
    """One figure of a report, as the page stores it."""

    version: int
    title: Words
    caption: Words
    table: list[list[Words]]
    image: str
    """A PNG, as a data address."""
    figure: Figure | None
    code: str | None
    """One from version 1 has its link's code in place of a value, and its caption in its image."""


class ReadReport(TypedDict):
    title: str
    entries: list[ReportEntry]
    notes: list[str]


def read_report(data: bytes) -> Work[ReadReport | None]:
    """None if the file is no report."""
    text, page = decode_text(data), _Page()
    for start in range(0, len(text), _PIECE):
        page.feed(text[start : start + _PIECE])
        yield start / len(text)
    if not page.version and not any(_NUMBERED.match(one.heading) for one in page.sections):
        if _OUR_LINK.search(text):
            raise SAVED_ELSEWHERE()
        return None
    if (version := whole(page.version or 1, "version", 1)) > VERSION:
        raise NEWER(version=version)
    if not page.ended:
        raise CUT_SHORT()
    if not page.sections:
        raise SAVED_ELSEWHERE()
    entries = []
    for number, section in enumerate(page.sections, start=1):
        try:
            entries.append(_entry(section))
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise DAMAGED(number=number) from error
    notes = ["\n".join(section.lines[:-1]) for section in page.sections]
    return {"title": page.title.strip(), "entries": entries, "notes": notes}


@dataclass
class _Section:
    data: str
    heading: str = ""
    image: str = ""
    caption: str = ""
    address: str = ""
    table: list[list[Words]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def _entry(section: _Section) -> ReportEntry:
    image = "".join(section.image.split())
    if not _PNG.fullmatch(image):
        raise ValueError("the picture is not in the file")
    seen = {
        "title": _NUMBERED.sub("", section.heading, count=1).strip(),
        "caption": section.caption,
        "table": section.table,
        "figure": None,
        "code": unquote(section.address.partition("#run=")[2]) or None,
    }
    found: dict[str, Any] = {**seen, **json.loads(section.data or "{}", parse_constant=int)}
    figure = found["figure"] and Figure(
        kind=str(found["figure"]["kind"]),
        sources=dict(found["figure"]["sources"]),
        view=dict(found["figure"]["view"]),
    )
    if figure and found["code"] and REFERENCE.search(section.data):
        figure["sources"]["link"] = str(found["code"])  # Only that has the data files' bytes.
    return ReportEntry(
        version=VERSION,
        title=_words(found["title"]),
        caption=_words(found["caption"]),
        table=[[_words(cell) for cell in row] for row in found["table"]],
        image=image,
        figure=figure or None,
        code=None if figure or not found["code"] else str(found["code"]),
    )


def _words(value: Any) -> Words:
    return value if isinstance(value, str) else phrase(str(value["en"]), str(value["zh"]))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.title = self.version = ""
        self.sections: list[_Section] = []
        self.ended = False
        self._section: _Section | None = None
        self._text = ""
        self._holds_picture = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given, section = {name: value or "" for name, value in attrs}, self._section
        if tag in ("h1", "h2", "p", "th", "td"):
            self._text, self._holds_picture = "", False
        elif tag == "br":
            self._text += "\n"
        elif tag == "meta" and given.get("name") == "life-lab-report":
            self.version = given.get("content", "")
        elif tag == "section":
            self._section = _Section(given.get("data-entry", ""))
            self.sections.append(self._section)
        elif section and tag == "img" and not section.image:
            section.image, section.caption = given.get("src", ""), given.get("alt", "")
            self._holds_picture = True
        elif section and tag == "tr":
            section.table.append([])
        elif section and tag == "a":
            section.address = given.get("href", "")

    def handle_data(self, data: str) -> None:
        self._text += data

    def handle_endtag(self, tag: str) -> None:
        section = self._section
        if tag == "h1":
            self.title = self._text
        elif tag in ("body", "html"):
            self.ended = True
        elif tag == "section":
            self._section = None
        elif section and tag == "h2":
            section.heading = self._text
        elif section and tag in ("th", "td") and section.table:
            section.table[-1].append(self._text.strip())
        elif section and tag == "p" and not self._holds_picture:
            section.lines.append(self._text)
