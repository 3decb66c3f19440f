"""How a text lays out its table, judged from its first lines: separator, title, header, labels."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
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
_FEWEST_JUDGED, _MOST_JUDGED, _JUDGED_COLUMNS = 24, 200, 100
LONGEST_CHANCE_COUNT = 5
"""So many cells may count up by chance, as the four states of WireWorld can."""
_UNIT_OR_RULE = re.compile(r"[(\[（].*[)\]）]|[-:=+]+")
_YEAR = re.compile("(?:19|20)[0-9]{2}")
_INDEX_NAMES = ("", "index", "unnamed: 0")
_CORNERS = ("row", "y", "id", "y\\x", "y/x", "行")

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
DECIMAL_POINT = Problem(
    "decimal_point",
    "The point in “{text}” was read as a decimal point. If it parts thousands, take it out.",
    "“{text}”中的点已当作小数点。如果它是千位分隔符，请删去。",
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
    separator, rows = _parted(lines)
    width = _usual_width(rows)
    full = {index: row for index, row in rows.items() if len(row) == width and any(row)}
    judged = [row[:_JUDGED_COLUMNS] for row in full.values()]
    comma = has_decimal_comma([field for row in judged for field in row], separator)
    kinds = [_kind(column, comma) for column in zip(*judged, strict=True)]
    kinds += kinds[-1:] * (width - len(kinds))
    if not full or (first := _first_row(rows, kinds, comma)) is None:
        return None
    body = [row for index, row in full.items() if index >= first and _has_values(row, kinds, comma)]
    header = _header(lines[:first], separator, width)
    below = sum(bool(line.strip()) for line in lines[first:])
    if not body or (not header and 2 * len(body) <= below and (separator == " " or not body[1:])):
        return None  # It is only the size above a picture.
    is_header, notices = (False, ()) if header else _top_row(body, first + 1, states)
    if separator == ";" and not comma:
        notices += _points_in_doubt(body)
    if is_header:
        header, first, body = body[0], first + 1, body[1:]
    columns = _value_columns(header, body)
    kept = slice(columns.start, columns.stop)
    names, sample = tuple(name.strip() for name in header[kept]), [row[kept] for row in body]
    if not header and has_blanks(sample):
        while len(rows.get(first - 1, ())) == width and not any(rows[first - 1]):
            first -= 1  # Where blanks are cells, so is a row of them.
    about = names, tuple(kinds[kept]), comma, sample, len(rows), notices
    return Form(separator, first, width, columns, *about)


def has_blanks(rows: Iterable[list[str]]) -> bool:
    return any("" in row for row in rows)


def _parted(lines: list[str]) -> tuple[str, Rows]:
    """The separator that fits best, and the fields that it gives."""
    written = {index: line for index, line in enumerate(lines) if not is_comment(line)}

    def rows_by(separator: str) -> Rows:
        found = ((index, fields_of(line, separator)) for index, line in written.items())
        return {index: list(map(str.strip, row)) for index, row in found if row}

    tried = (mark for mark in SEPARATORS if any(mark in line for line in written.values()))
    ways = [(mark, rows_by(mark)) for mark in tried]
    best = max(ways, key=lambda way: _fitness(way[1]), default=None)
    return best if best and _fitness(best[1]) else ("", rows_by(""))


def first_lines(text: str) -> list[str]:
    lines: list[str] = []
    for piece in pieces(text):
        lines += piece.text.removesuffix("\n").split("\n")
        enough = _FEWEST_JUDGED if piece.start > PIECE else _MOST_JUDGED
        if len(lines) >= enough or piece.start > 32 * PIECE:
            break
    return lines[:_MOST_JUDGED]


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _is_said(field: str) -> bool:
    return bool(field.strip("-"))


def _is_value(field: str) -> bool:
    return number(field) is not None or number(field, True) is not None or is_date(field)


def _usual_width(rows: Rows) -> int:
    """That of most lines, where a line of values outweighs one of words."""
    widths = Counter[int]()
    for row in filter(any, rows.values()):
        widths[len(row)] += 3 if any(map(_is_value, filter(str.strip, row[-4:] + row[:4]))) else 1
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _fitness(rows: Rows) -> float:
    """How well a separator parts the lines: into equally many fields, and those values."""
    if (width := _usual_width(rows)) < 2:
        return 0
    judged = [row[:_JUDGED_COLUMNS] for row in rows.values() if len(row) == width]
    return sum(0.5 + sum(map(_is_value, row)) / len(row) for row in judged)


def _kind(fields: Sequence[str], comma: bool) -> Kind:
    fields = [field for field in fields if _is_said(field)]
    numbers = sum(number(field, comma) is not None for field in fields)
    if numbers < len(fields) and 2 * sum(map(is_date, fields)) >= len(fields):
        return "date"
    # A title and a header may stand above a column that is otherwise blank.
    return "number" if 3 * numbers >= len(fields) or len(fields) < 2 else "word"


def _has_values(row: list[str], kinds: list[Kind], comma: bool) -> bool:
    """Whether it has more values than words where values belong, or else a date."""
    votes = 0
    for field, kind in zip(row[:_JUDGED_COLUMNS], kinds, strict=False):
        if kind == "date" and is_date(field):
            return True
        if kind != "word" and _is_said(field):
            votes += -1 if number(field, comma) is None else 1
    return votes > 0 or not any(row[:_JUDGED_COLUMNS]) or set(kinds) == {"word"}


def _first_row(rows: Rows, kinds: list[Kind], comma: bool) -> int | None:
    width = len(kinds)
    full = [index for index, row in rows.items() if len(row) == width and _filled(row)]
    if set(kinds) == {"word"}:  # Only its place tells the header from the rest.
        return next((b for a, b in pairwise(full) if _filled(rows[a]) == width), None)
    found = [index for index in full if _has_values(rows[index], kinds, comma)]
    if (
        found[2:]
        and _filled(rows[found[0]]) < min(3, width / 2)
        and not has_blanks(map(rows.__getitem__, found[1:]))
    ):
        del found[0]  # A spreadsheet pads a year or a size to the table's width.
    if not found:
        return None
    upper = [rows[index] for index in full if index < found[0]][-2:]
    counts = [sum(map(_is_value, filter(_is_said, row))) for row in upper]
    if len(upper) == 2 and counts[1] > counts[0] == 0 and _filled(upper[0]) == width:
        return full[full.index(found[0]) - 1]  # Below the header is a row with a slip in it.
    # Numbers just above are a row of the wrong length, unless they are a size or labels.
    above = [number(field, comma) for field in rows.get(found[0] - 1, ()) if _is_said(field)]
    is_size = len(above) < 4 and (width in above or width > len(above) + 1)
    is_row = len(above) > 1 and None not in above and not is_size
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
        is_title = len(names) == 1 < width and (width > 2 or bool(row[0].strip()))
        if len(row) == width and not is_title and not (is_comment(line) and width == 1):
            return row
        if not is_comment(line):
            break
    return []


def _points_in_doubt(body: list[list[str]]) -> tuple[LifeError, ...]:
    """Where semicolons part the fields, a point may part thousands."""
    found = [field for row in body for field in row[:_JUDGED_COLUMNS] if "." in field]
    in_doubt = found and all(re.fullmatch(r"-?[1-9][0-9]{0,2}\.[0-9]{3}", field) for field in found)
    return (DECIMAL_POINT(text=found[0]),) if in_doubt else ()


def _top_row(body: list[list[str]], line: int, states: int) -> tuple[bool, tuple[LifeError, ...]]:
    """Whether the first row of numbers only numbers the columns, and what to say of any doubt."""
    top, *below = body
    if not below or len(top) < 3:
        return False, ()
    if not top[0] and counts_up(top[1:]) and counts_up([row[0] for row in below]):
        return True, ()
    if number(top[0]) is None and all(_YEAR.fullmatch(field) for field in top[1:]):
        return not all(_YEAR.fullmatch(field) for field in below[0][1:]), ()
    if not counts_up(top) or _counts_too(below[0]):
        return False, ()
    if _numbers_columns(top, below, states):
        return True, (NUMBERED_COLUMNS(line=line),)
    return False, (COUNTING_ROW(line=line),) * (number(top[0]) == 0)


def _numbers_columns(top: list[str], below: list[list[str]], states: int) -> bool:
    """Whether a first row that counts up is a header, as pandas writes it."""
    fields = {field for row in below for field in row[:_JUDGED_COLUMNS]}
    if all("." in field for field in fields) and "." not in top[0]:
        return True
    values = {value for value in map(number, fields) if value and value > 0}
    highest = 1 if values == {255} else max(values, default=0)  # White is a live cell.
    beyond = (number(top[-1]) or 0) > max(highest, min(states, LONGEST_CHANCE_COUNT) - 1)
    return beyond or len(top) > max(LONGEST_CHANCE_COUNT, min(highest + 1, 9))


def _counts_too(row: list[str]) -> bool:
    values = [number(field) or 0 for field in row[:_JUDGED_COLUMNS]]
    rises = sum(math.isclose(b - a, 1) for a, b in pairwise(values))
    return 2 * rises > len(values) - 1 and len(set(values)) > max(2, len(values) / 2)


def _value_columns(header: list[str], body: list[list[str]]) -> range:
    rows, width = [header, *body] if header else body, len(body[0])
    used = (column for column in range(width) if any(row[column] for row in rows))
    last = (column for column in reversed(range(width)) if any(row[column] for row in rows))
    start, stop = next(used), next(last) + 1
    if not header and has_blanks(row[start:stop] for row in body):
        start, stop = 0, width  # Blanks are cells here.
    if header and stop - start > 1:
        labels = [row[start] for row in body]
        unnamed = header[start].strip().lower() in _INDEX_NAMES and all(map(str.strip, labels))
        distinct = len(set(labels)) == len(labels) and not all(map(is_date, labels))
        is_corner = header[start].strip().lower() in _CORNERS and counts_up(labels)
        start += (unnamed and distinct) or (is_corner and counts_up(header[start + 1 : stop]))
    return range(start, stop)
