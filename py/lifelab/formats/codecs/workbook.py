"""Excel's .xlsx. openpyxl reads a sheet, which is then the text that copying it would give."""

import io
import warnings
import zipfile
from collections.abc import Callable
from datetime import datetime
from typing import Any

from lifelab.errors import LifeError, Problem
from lifelab.formats.maps.values import number
from lifelab.formats.problems import MOST_BYTES, MOST_ROWS, TOO_BIG
from lifelab.work import Work

MOST_CELLS = 4_000_000
_CELLS_AT_ONCE = 500

DAMAGED = Problem(
    "damaged_workbook",
    "The Excel workbook is cut off or damaged. Save it again, as .xlsx or CSV.",
    "Excel 工作簿不完整或已损坏。请重新保存为 .xlsx 或 CSV。",
)
TOO_LARGE = Problem(
    "sheet_too_big",
    f"The sheet is too large: the limit is {MOST_CELLS:,} cells. Save it as CSV.",
    f"工作表太大：上限为 {MOST_CELLS:,} 个单元格。请另存为 CSV。",
)
NO_VALUES = Problem(
    "empty_workbook",
    "The workbook holds no values. The colours of its cells are not read, so type the states in.",
    "工作簿里没有任何值。单元格的颜色不会被读取，请把状态填进单元格。",
)
NOT_COMPUTED = Problem(
    "formula_not_computed",
    "The formula in cell {cell} has no saved value. Open the workbook in Excel and save it again.",
    "单元格 {cell} 中的公式没有保存计算结果。请用 Excel 打开工作簿，再保存一次。",
)
FIRST_SHEET = Problem(
    "first_sheet",
    "The workbook has several sheets; “{name}” was read.",
    "工作簿中有多个工作表，已读取“{name}”。",
)


def decoding(data: bytes, notify: Callable[[LifeError], object]) -> Work[str]:
    """The first sheet that holds more than notes, with tabs between its cells."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(info.file_size for info in archive.infolist()) > MOST_BYTES:
                raise TOO_BIG()
        sheets = [sheet for sheet in _book(data, True).worksheets if sheet.sheet_state == "visible"]
        found = []
        for sheet in sheets:
            rows = yield from _rows_of(sheet)
            if any(None in row for row in rows):
                yield from _checking_formulas(_book(data, False)[sheet.title], rows)
            found += [(sheet, rows)] * any(map(any, rows))
            if is_table := _is_table(rows):
                break
        if found:
            sheet, rows = found[-1 if is_table else 0]
            if found[1:] or any(other.max_row != 1 for other in sheets[sheets.index(sheet) + 1 :]):
                notify(FIRST_SHEET(name=sheet.title))
            return _as_text(rows)
    except (LifeError, MemoryError, ImportError):
        raise
    except Exception:  # openpyxl raises whatever it meets.
        raise DAMAGED() from None
    raise NO_VALUES()


def _is_table(rows: list[list[str | None]]) -> bool:
    """Whether two of its rows have a number, or three cells."""
    filled = (list(filter(None, row[:100])) for row in rows[:200])
    return sum(len(row) > 2 or any(number(c) is not None for c in row) for row in filled) > 1


def _book(data: bytes, values: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # They are about styles.
        return openpyxl.load_workbook(io.BytesIO(data), True, data_only=values, keep_links=False)


def _rows_of(sheet: Any) -> Work[list[list[str | None]]]:
    rows: list[list[str | None]] = []
    height, count, widest = sheet.max_row or MOST_ROWS, 0, 1
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for values in sheet.iter_rows(values_only=True):
        rows.append(list(map(_spelt, values)))
        if any(rows[-1]):
            widest = max(widest, 1 + max(i for i, cell in enumerate(rows[-1]) if cell))
            if widest * len(rows) > MOST_CELLS:
                raise TOO_LARGE()
        if (count := count + len(values) + 1) > 2 * MOST_CELLS:
            raise TOO_LARGE()
        if count % _CELLS_AT_ONCE <= len(values):
            yield min(len(rows) / height, 1)
    return rows


def _checking_formulas(sheet: Any, rows: list[list[str | None]]) -> Work[None]:
    """A script that writes a formula leaves no value, and the cell would pass for a blank."""
    sheet.reset_dimensions()
    for cells, values in zip(sheet.iter_rows(), rows, strict=False):
        for cell, value in zip(cells, values, strict=False):
            if value is None and cell.data_type == "f" and '""' not in str(cell.value):
                raise NOT_COMPUTED(cell=cell.coordinate)
        if cells:
            yield 1


def _spelt(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return " ".join(str(value).replace('"', "'").split())


def _as_text(rows: list[list[str | None]]) -> str:
    filled = [[i for i, cell in enumerate(row) if cell][-1:] for row in rows]
    width = 1 + max(max(filled))
    height = 1 + max(y for y, found in enumerate(filled) if found)
    padded = (row[:width] + [None] * (width - len(row)) for row in rows[:height])
    return "".join("\t".join(cell or "" for cell in row) + "\n" for row in padded)
