"""Any table's header, rows and numbers, whether it was saved as text or as a workbook."""

import math
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import LifeError, Problem
from lifelab.formats.codecs import literals
from lifelab.formats.codecs.layout import SHEET_ERROR
from lifelab.formats.intake.contents import opening
from lifelab.formats.maps.form import (
    Form,
    fields_of,
    first_lines,
    form_of,
    has_blanks,
    is_comment,
)
from lifelab.formats.maps.series import in_columns
from lifelab.formats.maps.times import days
from lifelab.formats.maps.values import is_date, number
from lifelab.formats.problems import MOST_ROWS, PASSED_OVER, TOO_MANY_ROWS, UNEVEN
from lifelab.formats.text import PIECE, Piece, pieces
from lifelab.work import Work, finish

Array = NDArray[Any]

_ROW_IN_BRACKETS = re.compile(r"(?m)^[ \t]*+[\[({]([-0-9.,e+ ]++)[\])}][ ,;]*+$")
_WRAPPED = re.compile(r'(?m)"(?<![^,;\t\n]")[^"\n]++\n[^"]{1,500}+"(?=[,;\t]|$)')
"""A field in quotes that goes on in the next line."""
_TOTAL = re.compile(r"(?i)\W*+(?:(?:(?:grand )?total|sum|mean|average)s?(?![a-z])|合计|总计|平均)")

NO_TABLE = Problem(
    "no_table",
    "This file holds no table. Save one as CSV or .xlsx, with a row on each line.",
    "这个文件里没有表格。请把表格存为 CSV 或 .xlsx，每行一条记录。",
)
NOT_A_NUMBER = Problem(
    "not_a_number_in_table",
    "Line {line}: “{text}” is not a number, as the others in its column are.",
    "第 {line} 行：“{text}”不是数字，而同一列的其他值都是。",
)
BLANK_ROW = Problem(
    "blank_row",
    "Line {line} is blank, and was read as a row of empty cells.",
    "第 {line} 行是空的，已当作一行空白的格子。",
)
NOT_A_DATE = Problem(
    "not_a_date",
    "The dates from line {line} on are not all real dates, written in one way such as 2024-01-31.",
    "第 {line} 行起的日期有的不存在，或写法不一致。请统一写成 2024-01-31 这样。",
)
TURNED = Problem(
    "series_in_rows",
    "The times run along a row, so the table's rows were read as its columns.",
    "时间是横着排的，所以已把表格的各行当作各列读取。",
)
DAY_OR_MONTH = Problem(
    "day_or_month",
    "Dates such as “{text}” may give the day or the month first. They were read as spanning "
    "{span:g} days; write 2024-01-31 to leave no doubt.",
    "“{text}”这样的日期可能是日在前，也可能是月在前。已按共跨 {span:g} 天读取；"
    "写成 2024-01-31 就不会有歧义。",
)


class Table:
    """Titles, notes, totals and row labels are no part of it."""

    def __init__(self, text: str, form: Form) -> None:
        self.text, self.form = text, form
        self.header, self.width = form.header, len(form.columns)
        self._has_blanks = has_blanks(form.sample)
        self.notices: list[LifeError] = list(form.notices)
        """What was guessed, in reading as much as has been asked for."""

    @property
    def above(self) -> list[str]:
        """The lines of its title and header."""
        return first_lines(self.text)[: self.form.first]

    @property
    def rows(self) -> list[list[str]]:
        return list(self._records.values())

    @property
    def lines(self) -> list[int]:
        """The number of each row's line."""
        return list(self._records)

    @cached_property
    def _records(self) -> dict[int, list[str]]:
        return {line: row for piece in self._pieces() for line, row in self._rows_in(piece)}

    def column(self, index: int) -> NDArray[np.float64] | None:
        """NaN fills its gaps, and dates are days since the earliest. Words give nothing."""
        fields = {line: row[index] for line, row in self._records.items()}
        if self.form.kinds[index] == "word":
            return None
        if self.form.kinds[index] == "number":
            return np.array([self._number(field, line) for line, field in fields.items()])
        dates = [field for field in fields.values() if field.strip()]
        if not all(map(is_date, dates)) or not (readings := days(list(fields.values()))):
            raise NOT_A_DATE(line=min(fields))
        if readings[1:]:
            self.notices.append(DAY_OR_MONTH(text=dates[0], span=np.nanmax(readings[0])))
        return np.array(readings[0])

    def numbering(self, blank: float = math.nan) -> Work[tuple[Array, Array]]:
        """A table of numbers alone as an array in a narrow type, and the line of each row."""
        bands, lines = [], []
        for piece in self._pieces():
            if (band := self._at_once(piece)) is not None:
                lines.append(piece.line + np.arange(len(band)))
            else:
                rows = dict(self._rows_in(piece))
                values = [[self._number(f, n, blank) for f in row] for n, row in rows.items()]
                band = np.array(values).reshape(-1, self.width)
                lines.append(np.array(list(rows), int))
            bands.append(narrowed(band))
            yield piece.progress
        return np.concatenate(bands), np.concatenate(lines)

    def _pieces(self) -> Iterator[Piece]:
        if self.text.count("\n") > MOST_ROWS:
            raise TOO_MANY_ROWS()
        start = sum(len(line) + 1 for line in self.above)
        # Rows of blanks at the end are a spreadsheet's, unless blanks are cells here.
        are_cells = not self.header and self._has_blanks
        tail = self.text[-32 * PIECE :]
        spare = tail[len(tail.rstrip("\n" if are_cells else f'\n "{self.form.separator}')) :]
        stop = len(self.text) - len(spare.partition("\n")[2])
        return pieces(self.text[:stop], start, size=2 * PIECE)

    def _at_once(self, piece: Piece) -> Array | None:
        """Nothing, unless each line is a row of plain numbers."""
        form, text = self.form, piece.text
        if form.decimal_comma:
            text = "" if "." in text or form.separator == "," else text.replace(",", ".")
        if not text.strip() or not text.isascii() or not form.separator.isascii():
            return None
        lines = text.removesuffix("\n").split("\n")
        if form.columns.stop < form.width:
            lines = [line.rstrip(form.separator) for line in lines]
        band = plain_numbers(lines, form.separator.strip(" ") or None)
        is_whole = band is not None and band.shape == (len(lines), form.columns.stop)
        return band[:, form.columns.start :] if band is not None and is_whole else None

    def _rows_in(self, piece: Piece) -> Iterator[tuple[int, list[str]]]:
        form, named = self.form, self.form.names_columns
        for line, text in piece.lines():
            fields = fields_of(text, form.separator)
            if is_comment(text) or not (any(map(str.strip, fields)) if named else fields):
                continue
            row = fields[form.columns.start : form.columns.stop]
            if self._is_note(fields, row):
                self.notices += [PASSED_OVER(line=line, text=text)][: len(self.notices) < 3]
                continue
            if not any(map(str.strip, row)) and not self._has_blanks:
                self.notices += [BLANK_ROW(line=line)][: len(self.notices) < 3]
            cut = len(row) < self.width and not named
            if cut or any(map(str.strip, fields[form.columns.stop :])):
                count = len(fields) - form.columns.start
                raise UNEVEN(line=line, count=count, width=self.width)
            yield line, row + [""] * (self.width - len(row))

    def _is_note(self, fields: list[str], row: list[str]) -> bool:
        """Whether a line is words where values belong, or a total."""
        first = next(filter(str.strip, fields), "")
        if not first or SHEET_ERROR.match(first):
            return False
        if _TOTAL.match(first) or tuple(map(str.strip, row)) == self.header:
            return True
        if self.form.separator == " " and len(fields) != self.form.width:
            return number(first) is None and not is_date(first)
        said = [(f, kind) for f, kind in zip(row, self.form.kinds, strict=False) if f.strip()]
        if self.width > 1 and len(said) == self.width:
            return False
        if "word" in self.form.kinds:
            return len(fields) == 1 < self.width
        return not any(
            number(f, self.form.decimal_comma) is not None or is_date(f) for f, _ in said
        )

    def _number(self, field: str, line: int, blank: float = math.nan) -> float:
        if (value := number(field, self.form.decimal_comma)) is None:
            raise NOT_A_NUMBER(line=line, text=field.strip())
        return value if field.strip() else blank


def read_table(data: bytes | str) -> Table:
    """The table in JSON, in a CSV file of any dialect, or on a workbook's first sheet."""
    notices: list[LifeError] = []
    contents = finish(opening(data, notices.append))
    text = literals.as_lines(contents) if isinstance(contents, str) else ""
    if turned := in_columns(text):
        notices.append(TURNED())
    if not (table := table_of(turned or text)):
        raise NO_TABLE()
    table.notices += notices
    return table


def table_of(text: str, states: int = 4) -> Table | None:
    """`states` says how far a first row may count up, and yet be cells."""
    if _ROW_IN_BRACKETS.search(text, 0, PIECE):
        text = _ROW_IN_BRACKETS.sub(r"\1", text)
    if _WRAPPED.search(text, 0, 8 * PIECE):
        text = _WRAPPED.sub(lambda field: field[0].replace("\n", " "), text)
    return Table(text, form) if (form := form_of(text, states)) else None


def plain_numbers(lines: list[str], separator: str | None) -> Array | None:
    for dtype in (np.int64, np.float64):  # Whole numbers are much the quicker to read.
        # Older versions of NumPy would cut off a fraction, with a warning.
        with suppress(ValueError, Warning), warnings.catch_warnings(action="error"):
            return np.loadtxt(lines, dtype, None, separator, ndmin=2, quotechar='"')
    return None


def narrowed(numbers: Array) -> Array:
    """The same numbers in the smallest type that holds them, so that a large map stays small."""
    if not numbers.size:
        return numbers.astype(np.uint8)
    for dtype in (np.uint8, np.int16, np.int32, np.int64, np.float32):
        with np.errstate(invalid="ignore", over="ignore"):
            narrow = numbers.astype(dtype)
        if np.array_equal(narrow, numbers, equal_nan=dtype is np.float32):
            return narrow
    return numbers
