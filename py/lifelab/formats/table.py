"""A grid of 0s and 1s, as a spreadsheet, `np.savetxt`, pandas or `print` writes it."""

import re
from functools import lru_cache

from lifelab.core.pattern import Pattern
from lifelab.errors import Problem
from lifelab.formats.draft import Draft
from lifelab.formats.plaintext import is_comment, read_comment
from lifelab.formats.problems import CUT_OFF
from lifelab.formats.runs import Alphabet, RunDecoder
from lifelab.formats.text import PIECE, line_at, pieces, plain
from lifelab.work import Work, part

_CELLS = Alphabet("0/1", ". ", "O", "\n", "")
_BRACKETS = re.compile(r"^\s*+\w++\s*+=|(?:np\.|numpy\.)?array\(|dtype=[\w.]+|[])}]+,?|[\[({]")
_NEXT_LIST = re.compile(r"\],\s*+\[")
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]{3,6}[!?]|N/A)")
_WORDS = {"": " ", "false": ".", ".": "."} | dict.fromkeys(("true", *"xo*■●"), "O")

NOT_A_CELL = Problem(
    "not_a_cell",
    "Line {line}: “{text}” is neither 0 (dead) nor 1 (alive).",
    "第 {line} 行：“{text}”既不是 0（死）也不是 1（活）。",
)
UNEVEN = Problem(
    "uneven_rows",
    "Line {line} has {count} cells, but the first row has {width}. Is the grid cut off?",
    "第 {line} 行有 {count} 个细胞，但第一行有 {width} 个。表格是不是被截断了？",
)


def is_row(line: str) -> bool:
    """Whether the line is made of numbers, of which some are 0 or 1."""
    line = _bare(line)
    fields = _fields(line, _separator(line))
    cells = [_cell(field) for field in fields]
    numbers = sum(cell in (".", "O") for cell in cells)
    others = [field for field, cell in zip(fields, cells, strict=True) if not cell]
    return numbers > 0 and (numbers > len(others) or _is_numbering(fields))


def is_tabbed(lines: list[str]) -> bool:
    """Whether tabs part single cells, as in a copy from a spreadsheet, rather than draw space."""
    fields = (field for line in lines for field in plain(line).split("\t"))
    return any("\t" in line.strip() for line in lines) and all(map(_cell, fields))


def reading(text: str, draft: Draft) -> Work[Pattern]:
    sample = [_bare(line) for line in text[:PIECE].split("\n")[:500] if not _is_comment(line)]
    rows = _Rows(_separator("\n".join(sample)))
    decoder = RunDecoder(_CELLS, draft)
    lists = _Lists()
    for piece in pieces(text):
        drawn = []
        for number, line in piece.lines():
            if _is_comment(line):
                read_comment(line, number, draft)
            elif line := lists.unwrapped(line):
                drawn += [rows.draw(_bare(row), number) for row in _NEXT_LIST.split(line)]
        decoder.feed("".join(drawn), piece.line)
        yield 0.9 * piece.progress
    if lists.unfinished:
        raise CUT_OFF(line=line_at(text, len(text) - 1))
    return draft.pattern((yield from part(decoder.finishing(), 0.9, 1)))


class _Lists:
    """In a list of lists a row may take many lines: NumPy wraps it, and JSON indents it."""

    def __init__(self) -> None:
        self.unfinished: list[str] = []
        self._depth = 0

    def unwrapped(self, line: str) -> str:
        """The lines so far as one, or nothing while a row is still open."""
        self._depth += line.count("[") - line.count("]")
        self.unfinished.append(line)
        if self._depth > 1:
            return ""
        lines, self.unfinished = self.unfinished, []
        return " ".join(lines)


class _Rows:
    """Turns lines into rows of a picture, in which a blank field is a space."""

    def __init__(self, separator: str | None) -> None:
        self._separator = separator
        self._width = 0
        self._numbered = False
        self._has_blanks = False

    def draw(self, line: str, number: int) -> str:
        fields = _fields(line, self._separator)
        if not self._width and _is_numbering(fields):
            self._numbered = not fields[0].strip('" ')  # The rows have numbers too.
            return ""
        fields = fields[self._numbered :]
        row = "".join(map(_cell, fields))
        if len(row) < len(fields):
            raise NOT_A_CELL(line=number, text=next(f for f in fields if not _cell(f)).strip())
        if not row.strip():
            # Only where dead cells are left blank is a blank row a row of them.
            return "\n" if self._has_blanks else ""
        if not self._width:
            self._has_blanks = "." not in row and self._separator not in (None, "")
            self._width = len(row.rstrip())
        elif not self._has_blanks and not len(row.rstrip()) <= self._width <= len(row):
            raise UNEVEN(line=number, count=len(row.rstrip()), width=self._width)
        self._has_blanks &= "." not in row
        return row + "\n"


def _is_comment(line: str) -> bool:
    return is_comment(line) and not _SPREADSHEET_ERROR.match(line)


def _bare(line: str) -> str:
    line = plain(line)
    return _BRACKETS.sub("", line) if any(bracket in line for bracket in "[]{}()") else line


def _separator(sample: str) -> str | None:
    """None stands for any spaces, and "" for digits that follow each other directly."""
    # Tabs may only indent, unless blanks stand for the dead cells.
    tabs = re.search(r"\S *\t[ \t]*\S", sample) or "0" not in sample
    for separator in ";|\t," if tabs else ";|,":
        if separator in sample:
            return separator
    return None if re.search(r"[^01\s]|[01][ \t]+[01]", sample) else ""


def _fields(line: str, separator: str | None) -> list[str]:
    return list(line.strip()) if separator == "" else line.split(separator)


def _is_numbering(fields: list[str]) -> bool:
    """Whether these are the column numbers that pandas writes above a table."""
    names = [field.strip('" ') for field in fields]
    names = names[1:] if names and not names[0] else names
    counted = [str(number) for number in range(len(names) + 1)]
    return names in (counted[:-1], counted[1:]) and "2" in names


@lru_cache(maxsize=64)
def _cell(field: str) -> str:
    """ "." for 0, "O" for 1, " " for a blank, and "" for anything else."""
    word = field.strip("\"' \t").lower()
    if word in _WORDS:
        return _WORDS[word]
    try:
        return {0.0: ".", 1.0: "O"}.get(float(word.replace(",", ".")), "")
    except ValueError:
        return ""
