"""A table of numbers as a map, and how to tell it from a series or a list of records."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.codecs import plaintext
from lifelab.formats.codecs.grid import DOUBLE_SPACED
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.intake.wrappers import LONGEST_POST
from lifelab.formats.maps import cells
from lifelab.formats.maps.cells import Array
from lifelab.formats.maps.form import LONGEST_CHANCE_COUNT, counts_up
from lifelab.formats.maps.key import NOT_A_MAP, state_count
from lifelab.formats.maps.table import Table, table_of
from lifelab.formats.maps.values import number
from lifelab.work import Work, part

_HIGHEST_USUAL_STATE = 9
TIME = re.compile(
    r"(?i)t|(?:time|hour|day|week|month|year|step|generation)s?|时间|[天周月年代][数份]?"
)

ROW_NUMBERS = Problem(
    "row_numbers",
    "The first column was read as the rows' numbers, and not as cells.",
    "第一列已当作行号，而不是细胞。",
)
HEADING = Problem(
    "heading",
    "The table below the heading “{text}” was read as a map.",
    "已把表头“{text}”下面的表格当作地图读取。",
)
_RECORDS: Phrase = {
    "en": "its rows are records, such as one for each day",
    "zh": "它的每一行是一条记录（例如每天一行）",
}


def no_map(draft: Draft) -> Work[CorePattern]:
    raise NOT_A_MAP(why=_RECORDS, details={"series": True})


def table_in(text: str, draft: Draft) -> Table | None:
    table = table_of(text, _states(draft))
    if table and table.form.separator == " ":
        rows = table.form.sample[1:]  # The first may be a size.
        fields = {field for row in rows for field in row}
        if len(fields) > 1 and len(set("".join(fields))) == 1:
            return None  # The spaces are the dead cells of a picture.
        if table.width == 2 and _are_numbered_digits(rows):
            return None
    return table


def _are_numbered_digits(rows: list[list[str]]) -> bool:
    """Such as "2 0110": a label that is no cell, and then cells, as nobody writes a count so."""
    fields = [field for _, field in rows]
    is_even = len(set(map(len, fields))) == 1 and len(set("".join(fields))) < 3
    is_padded = any(re.match("0[0-9]", field) for field in fields)
    return is_even and is_padded and any(label not in "01" for label, _ in rows)


def _states(draft: Draft) -> int:
    return LONGEST_CHANCE_COUNT if draft.key else state_count(draft.layer)


def is_series(table: Table) -> bool:
    """Whether it is surely data, though it could be read as cells or as their coordinates."""
    form = table.form
    if "date" in form.kinds:
        return True
    if table.width < 2 or set(form.kinds) != {"number"}:
        return False
    first, *others = zip(*(_numbers(row, table) for row in form.sample), strict=True)
    rises = len(first) > 1 and all(a < b for a, b in pairwise(first))
    small = all(value <= _HIGHEST_USUAL_STATE for column in others for value in column)
    if not form.names_columns:
        steps = {b - a for a, b in pairwise(first)}
        if not rises or len(steps) > 1 or len(first) < 4:
            return False
        is_long = len(first) > LONGEST_CHANCE_COUNT
        if table.width > 2:
            return is_long and not small
        return len(set(others[0])) > 2 and (is_long or (first[0] < 2 and not small))
    if form.separator == " " and table.width == 2:  # Two words may be a title above coordinates.
        return rises
    if TIME.fullmatch(table.header[0]):
        return True
    if set(first).union(*others) <= {0, 1}:
        return False
    return (
        (rises and len(first) > 2)
        or table.width < 3
        or not small
        or max(first) > _HIGHEST_USUAL_STATE
    )


def is_sheet(table: Table) -> bool:
    """Whether even a few numbers to a row are cells: blanks part them, or "A,B,C" says so."""
    outlines = {tuple(map(bool, row)) for row in table.form.sample if any(row)}
    return table.header == ("A", "B", "C") or (table.width > 2 and len(outlines) > 2)


def is_data(table: Table) -> bool:
    """Whether what is no map is yet a table, rather than words with a few commas in them."""
    form = table.form
    tabular = len(form.sample) + bool(form.header) > 2 and 2 * len(form.sample) > form.judged
    if set(form.kinds) == {"word"}:
        short = all(re.fullmatch(r"[\w .'-]{0,30}", field) for row in form.sample for field in row)
        return tabular and short and form.separator.strip(" ") != ""
    return tabular and (form.separator != " " or bool(form.header) or "word" not in form.kinds)


def _numbers(row: Sequence[str], table: Table) -> list[float]:
    values = (number(field, table.form.decimal_comma) for field in row[:100])
    return [value if value and value == value else 0 for value in values]


def recognising(table: Table, draft: Draft) -> Work[Reader | None]:
    """Nothing for a small board of 0 and 1: the reader of boards knows more ways to write one."""
    form, labelled = table.form, _has_labels(table, draft)
    if labelled:
        columns, sample = form.columns[1:], [row[1:] for row in form.sample]
        form = replace(form, columns=columns, kinds=form.kinds[1:], sample=sample)
        table = Table(table.text, form)
        table.notices += [ROW_NUMBERS()] * (number(labelled) is not None)
    if table.width < 2 or set(form.kinds) != {"number"}:
        return None
    if 2 * len(form.sample) <= form.judged and len(form.sample) < 3:
        return None
    if len(table.text) <= LONGEST_POST and not (labelled and len(form.sample) == 2):
        try:
            array, _ = yield from part(Table(table.text, form).numbering(0), 0, 0)
        except LifeError:
            array = np.array([_numbers(row, table) for row in form.sample])
        if (np.isin(array, (0, 1, 255)) | (array != array)).all():
            return None
    return partial(_reading, table)


def _has_labels(table: Table, draft: Draft) -> str:
    """The last of the labels, if the first column counts the rows further than cells would."""
    labels = [row[0] for row in table.form.sample]
    if table.header or table.width < 3 or len(labels) < 2 or not counts_up(labels):
        return ""
    last = number(labels[-1])
    highest = max(max(_numbers(row[1:], table)) for row in table.form.sample)
    beyond = last is None or last > max(highest, min(_states(draft), LONGEST_CHANCE_COUNT) - 1)
    return labels[-1] if beyond or len(labels) > _HIGHEST_USUAL_STATE + 1 else ""


def _reading(table: Table, draft: Draft) -> Work[CorePattern]:
    for index, line in enumerate(table.above):
        marked = line if line.lstrip().startswith(("#", "!")) else "# " + line
        plaintext.read_comment(marked.rstrip(table.form.separator), index + 1, draft)
    if table.form.names_columns:
        draft.notify(HEADING(text=", ".join(table.header)))
    array, lines = yield from part(table.numbering(), 0, 0.6)
    height = _first_board(lines, draft)
    for notice in table.notices if height == len(array) else table.form.notices:
        draft.notify(notice)
    return (yield from part(cells.reading(array[:height], draft, lines=lines), 0.6, 1))


def _first_board(lines: Array, draft: Draft) -> int:
    """Its height. Gaps that part the rows evenly are those of a log of several boards."""
    ends = np.flatnonzero(np.diff(lines) > 1) + 1
    heights = np.diff(ends, prepend=0, append=len(lines))
    if len(ends) and heights.min() == heights.max() > 1:
        draft.notify(FIRST_OF_SEVERAL())
        return int(heights[0])
    if len(ends):
        draft.notify(DOUBLE_SPACED())
    return len(lines)
