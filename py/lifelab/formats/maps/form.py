"""How a text lays out its table, judged from its first lines: separator, title, header, labels."""

import csv
import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from lifelab.errors import LifeError, Problem
from lifelab.formats.codecs.layout import SHEET_ERROR
from lifelab.formats.maps.values import has_decimal_comma, is_date, number
from lifelab.formats.text import PIECE, pieces

Kind = Literal["number", "date", "word"]
Rows = dict[int, list[str]]
"""The fields of some lines, by their indices."""

SEPARATORS = "\t;,|，； "
_FEWEST_JUDGED, _MOST_JUDGED, _JUDGED_COLUMNS = 24, 200, 40
LONGEST_CHANCE_COUNT = 5
"""So many cells may count up by chance, as the four states of WireWorld can."""
_UNIT_OR_RULE = re.compile(r"[(\[（].*[)\]）]|[-:=+]{3,}")
_INDEX_NAMES = ("", "index", "unnamed: 0")

NUMBERED_COLUMNS = Problem(
    "numbered_columns",
    "Line {line} was read as the columns' numbers, and not as cells.",
    "第 {line} 行已当作列号，而不是细胞。",
)
COUNTING_ROW = Problem(
    "counting_row",
    "Line {line} was read as cells. If it only numbers the columns, delete it.",
    "第 {line} 行已当作细胞读取。如果它只是列号，请删去这一行。",
)


@dataclass(frozen=True)
class Form:
    separator: str
    first: int
    """The index of the first line of values."""
    width: int
    """How many fields a line has."""
    columns: range
    """The fields that hold values: all but row labels and empty margins."""
    header: tuple[str, ...]
    kinds: tuple[Kind, ...]
    decimal_comma: bool
    sample: list[list[str]]
    """The values of the first rows."""
    judged: int
    """How many lines they were found among."""
    notices: tuple[LifeError, ...]

    @property
    def names_columns(self) -> bool:
        """Whether its header says what each column means, as "A, B, C" or "V1, V2" does not."""
        return bool(self.header) and not counts_up(self.header)


def fields_of(line: str, separator: str) -> list[str]:
    """With no separator the line is one field."""
    if '"' in line and separator:
        with suppress(csv.Error):
            spaced = line.strip() if separator == " " else line
            return next(csv.reader([spaced], delimiter=separator, skipinitialspace=True))
    if not line.strip(" "):
        return []
    return line.split(separator.strip(" ") or None) if separator else [line.strip(' "')]


def is_comment(line: str) -> bool:
    return line.lstrip(' "').startswith(("#", "!", "%", "//")) and not SHEET_ERROR.match(line)


def counts_up(labels: Sequence[str]) -> bool:
    """Whether these are labels such as 0, 1, 2, or V1, V2, V3, or A, B, C."""
    labels = [label.strip() for label in labels[:26]]
    if all(len(label) == 1 and label.isalpha() for label in labels):
        return labels[0] in "Aa" and all(ord(b) - ord(a) == 1 for a, b in pairwise(labels))
    parts = [re.fullmatch(r"(\D*+)([0-9]{1,9}+)(?:[.,]0++)?(\D*+)", label) for label in labels]
    found = [(part[1], int(part[2]) - place, part[3]) for place, part in enumerate(parts) if part]
    return len(found) == len(labels) and len(set(found)) == 1 and found[0][1] in (0, 1)


def form_of(text: str, states: int) -> Form | None:
    lines = first_lines(text)
    written = {i: line for i, line in enumerate(lines) if not is_comment(line)}
    tried = [mark for mark in SEPARATORS if any(mark in line for line in written.values())]
    splits = {mark: {i: fields_of(line, mark) for i, line in written.items()} for mark in tried}
    separator = max(tried, key=lambda mark: _fitness(splits[mark]), default="")
    if not separator or not _fitness(splits[separator]):
        separator, splits = "", {"": {i: fields_of(line, "") for i, line in written.items()}}
    rows = {index: row for index, row in splits[separator].items() if row}
    width = _usual_width(rows)
    full = {index: row for index, row in rows.items() if len(row) == width and _filled(row)}
    if not full:
        return None
    judged = [field for row in full.values() for field in row[:_JUDGED_COLUMNS]]
    comma = has_decimal_comma(judged, separator)
    kinds = [_kind([row[column] for row in full.values()], comma) for column in range(width)]
    first = _first_row(rows, kinds, comma)
    if first is None:
        return None
    body = [row for index, row in full.items() if index >= first and _has_values(row, kinds, comma)]
    header, notices = _header(lines[:first], separator, width), []
    below = sum(bool(line.strip()) for line in lines[first:])
    if 2 * len(body) <= below and (separator == " " or len(body) == 1) and not header:
        return None  # It is only the size above a picture.
    if (
        not header
        and len(body) > 1
        and width > 2
        and counts_up(top := rows[first][_corner(body) :])
    ):
        if _corner(body) or _numbers_columns(top, body[1:], states):
            notices += [] if _corner(body) else [NUMBERED_COLUMNS(line=first + 1)]
            header, first, body = rows[first], first + 1, body[1:]
        elif number(top[0]) == 0 and not _counts_too(body[1]):
            notices.append(COUNTING_ROW(line=first + 1))
    columns = _value_columns(header, body or [rows[first]])
    kept = slice(columns.start, columns.stop)
    names, sample = tuple(name.strip() for name in header[kept]), [row[kept] for row in body]
    if not header and not all(all(map(str.strip, row)) for row in sample):
        while len(rows.get(first - 1, ())) == width and not _filled(rows[first - 1]):
            first -= 1  # Where blanks are cells, so is a row of them.
    about = names, tuple(kinds[kept]), comma, sample, len(rows), tuple(notices)
    return Form(separator, first, width, columns, *about)


def first_lines(text: str) -> list[str]:
    lines: list[str] = []
    for piece in pieces(text):
        lines += piece.text.removesuffix("\n").split("\n")
        enough = _FEWEST_JUDGED if piece.start > PIECE else _MOST_JUDGED
        if len(lines) >= enough or piece.start > 32 * PIECE:
            break
    return lines[:_MOST_JUDGED]


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, map(str.strip, row)))


def _is_value(field: str) -> bool:
    return number(field) is not None or number(field, True) is not None or is_date(field)


def _usual_width(rows: Rows) -> int:
    """That of most lines, where a line of values outweighs one of words."""
    widths = Counter[int]()
    for row in filter(_filled, rows.values()):
        widths[len(row)] += 3 if any(map(_is_value, filter(str.strip, row[-4:] + row[:4]))) else 1
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fitness(rows: Rows) -> float:
    """How well a separator parts the lines: into equally many fields, and those values."""
    if (width := _usual_width(rows)) < 2:
        return 0
    judged = [row[:_JUDGED_COLUMNS] for row in rows.values() if len(row) == width]
    return sum(0.5 + sum(map(_is_value, row)) / len(row) for row in judged)


def _kind(fields: list[str], comma: bool) -> Kind:
    fields = [field for field in fields[-_FEWEST_JUDGED:] if field.strip()]
    numbers = sum(number(field, comma) is not None for field in fields)
    if numbers < len(fields) and 2 * sum(map(is_date, fields)) >= len(fields):
        return "date"
    # A title and a header may stand above a column that is otherwise blank.
    return "number" if 3 * numbers >= len(fields) or len(fields) < 2 else "word"


def _has_values(row: list[str], kinds: list[Kind], comma: bool) -> bool:
    """Whether it has more values than words where values belong, or else a date."""
    votes = 0
    for field, kind in zip(row, kinds, strict=False):
        if kind == "date" and is_date(field):
            return True
        if kind != "word" and field.strip():
            votes += -1 if number(field, comma) is None else 1
    return votes > 0 or set(kinds) == {"word"}


def _first_row(rows: Rows, kinds: list[Kind], comma: bool) -> int | None:
    width = len(kinds)
    full = [index for index, row in rows.items() if len(row) == width and _filled(row)]
    if set(kinds) == {"word"}:  # Only its place tells the header from the rest.
        return next((b for a, b in pairwise(full) if _filled(rows[a]) == width), None)
    found = [index for index in full if _has_values(rows[index], kinds, comma)]
    if found[2:] and 2 * _filled(rows[found[0]]) < width == min(
        _filled(rows[i]) for i in found[1:]
    ):
        del found[0]  # A spreadsheet pads a year or a size to the table's width.
    if not found:
        return None
    # Numbers just above are a row of the wrong length, unless they are a size or labels.
    above = [number(field, comma) for field in rows.get(found[0] - 1, ())]
    is_row = len(above) > 1 and None not in above and not (len(above) < 4 and width in above)
    return found[0] - (is_row and not counts_up(rows[found[0] - 1]))


def _header(above: list[str], separator: str, width: int) -> list[str]:
    """The last line that has a name for each column. Only comments and units may follow it."""
    for line in reversed(above):
        row = fields_of(line.lstrip("#% ") if is_comment(line) else line, separator)
        names = [name.strip() for name in row if name.strip()]
        if all(_UNIT_OR_RULE.fullmatch(name) for name in names):
            continue
        if len(row) == width - 1 > 1 and (counts_up(row) or line.startswith('"')):
            return ["", *row]  # R gives its row labels no name.
        is_title = len(names) == 1 < width and bool(row[0].strip())
        if len(row) == width and not is_title and not (is_comment(line) and width == 1):
            return row
        if not is_comment(line):
            break
    return []


def _corner(body: list[list[str]]) -> bool:
    """Whether the first field is the blank above labels that count the rows."""
    return not body[0][0].strip() and counts_up([row[0] for row in body[1:]])


def _numbers_columns(top: list[str], below: list[list[str]], states: int) -> bool:
    """Whether a first row that counts up is a header, as pandas writes it."""
    if any(map(_counts_too, below[:1])):
        return False
    fields = {field for row in below for field in row}
    if all("." in field for field in fields) and "." not in top[0]:
        return True
    highest = max((value for value in map(number, fields) if value and value > 0), default=0)
    beyond = (number(top[-1]) or 0) > max(highest, min(states, LONGEST_CHANCE_COUNT) - 1)
    return beyond or len(top) > max(LONGEST_CHANCE_COUNT, min(highest + 1, 9))


def _counts_too(row: list[str]) -> bool:
    values = [number(field) or 0 for field in row[:_JUDGED_COLUMNS]]
    return 2 * sum(math.isclose(b - a, 1) for a, b in pairwise(values)) > len(values) - 1


def _value_columns(header: list[str], body: list[list[str]]) -> range:
    rows, width = [header, *body] if header else body, len(body[0])
    used = [column for column in range(width) if any(row[column].strip() for row in rows)]
    start, stop = used[0], used[-1] + 1
    if not header and not all(all(map(str.strip, row[start:stop])) for row in body):
        start, stop = 0, width  # Blanks are cells here.
    if header and stop - start > 1:
        labels = [row[start] for row in body]
        unnamed = header[start].strip().lower() in _INDEX_NAMES and all(map(str.strip, labels))
        distinct = len(set(labels)) == len(labels)
        over_labels = stop - start > 2 and counts_up(header[start + 1 : stop]) and counts_up(labels)
        start += (unnamed and distinct) or (over_labels and not counts_up(header[start:stop]))
    return range(start, stop)
