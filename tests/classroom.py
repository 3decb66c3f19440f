"""A student's hand-in and a teacher's table, through the page's commands."""

import io
import json
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from driving import Page

SAMPLES = Path(__file__).parent / "samples"


def released(name):
    """A built-in lesson as the first release had it."""
    return (SAMPLES / "built-in-lessons-v1" / f"{name}.toml").read_text(encoding="utf-8")


def handed(source, answers, name="A", number="1", packed=False):
    """The hand-in as a file's text, or packed for a chat."""
    fields = {"name": name, "number": number, "answers": answers, "packed": packed}
    return Page(size=3)("lessons.hand_in", source=source, **fields)


def handed_in_version_1(source, answers, name="A", number="1"):
    fields = {"name": name, "number": number, "answers": answers, "lesson": source}
    return json.dumps({"format": "life-lab-hand-in", "version": 1, **fields})


class Teacher(Page):
    def __init__(self, *opened):
        """Each of the listed lessons is its text, or its revisions with the latest first."""
        super().__init__(size=3)
        self._opened = [[one] if isinstance(one, str) else one for one in opened]

    def drop(self, files):
        """Drop files, by name, on the Hand-ins tab. Gives the table."""
        found = []
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            found += self("lessons.identify", name=name, data=data, marking=True)
        self("marking.take", files=found, opened=self._opened)
        return self.table()

    def table(self):
        self("marking.mark")
        return self("marking.table")


def marked(hand_in, *sources):
    """The table's one row, with or without marks, and what it was marked by."""
    lessons = {f"own-{index}.toml": source for index, source in enumerate(sources)}
    table = Teacher().drop({"file.json": hand_in, **lessons})
    (row,) = table["rows"] + table["unmarked"]
    return {**table["lessons"].get(row.get("lesson"), {}), **row}


def states(row):
    return [mark["state"] for mark in row["marks"]]


def xlsx_cells(file):
    """Each row of the first sheet: text cells as str, and number cells as int."""
    with zipfile.ZipFile(file) as book:
        strings, sheet = (
            ElementTree.fromstring(book.read(f"xl/{name}.xml"))
            for name in ("sharedStrings", "worksheets/sheet1")
        )
    assert sheet.find(".//{*}f") is None  # no formula
    texts = ["".join(entry.itertext()) for entry in strings]
    return [
        [texts[int(c[0].text)] if c.get("t") == "s" else int(c[0].text) for c in row if len(c)]
        for row in sheet.iterfind(".//{*}row")
    ]


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
