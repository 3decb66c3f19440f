"""A series that is laid out in rows, such as "day,1,2,3" above "cases,3,8,20"."""

import csv
import io
import re
from itertools import pairwise, zip_longest

from lifelab.formats.maps.form import SEPARATORS, counts_up, fields_of, first_lines, is_comment
from lifelab.formats.maps.times import times_in, unit_named
from lifelab.formats.maps.values import is_date, number

_JUDGED_LINES, _JUDGED_WIDTH = 30, 300


def separator_in_rows(text: str) -> str | None:
    """What parts its fields, if the text is such a series."""
    lines = [line[:_JUDGED_WIDTH] for line in first_lines(text)[:_JUDGED_LINES]]
    tried = (mark for mark in SEPARATORS if any(mark in line for line in lines))
    return next((mark for mark in tried if _are_series(_rows(lines, mark))), None)


def in_columns(text: str) -> str | None:
    """Such a series as the usual table, with a column for each of its rows."""
    if not (separator := separator_in_rows(text)):
        return None
    rows, turned = _rows(text.split("\n"), separator), io.StringIO()
    rows[0][0] = rows[0][0] or "time"
    writer = csv.writer(turned, delimiter=separator.strip(" ") or "\t", lineterminator="\n")
    writer.writerows(zip_longest(*rows))
    return turned.getvalue()


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    rows = (fields_of(line.strip("|"), separator) for line in lines if not is_comment(line))
    return [list(map(str.strip, row)) for row in rows if len(row) > 2 and not _is_note(row)]


def _is_note(row: list[str]) -> bool:
    """Such as a title, which a spreadsheet pads, or the rule of a Markdown table."""
    filled = [field for field in row[1:] if field.strip("-: ")]
    return len(filled) < 2 and all(number(field, True) is None for field in filled)


def _are_series(rows: list[list[str]]) -> bool:
    names = [row[0] for row in rows]
    if len(set(names)) < max(len(names), 2) or not all(names[1:]):
        return False
    if any(name and (number(name) is not None or is_date(name)) for name in names):
        return False
    is_timed = any(unit_named(row[0]) and _are_times(row[1:]) for row in rows)
    # Below a blank corner, "A, B, C" or "r1, r2, r3" label the rows of a map.
    are_labels = re.search("[0-9]", "".join(names)) or counts_up(sorted(names[1:]))
    if not is_timed and (names[0] or are_labels or not _are_times(rows[0][1:])):
        return False
    return all(times_in(row[1:]) for row in rows)


def _are_times(fields: list[str]) -> bool:
    times = times_in(fields)
    if not times or (times.unit == "unit" and number(fields[0], True) is None):
        return False  # such as "site1, site2"
    known = [time for time in times.values[:-1] if time is not None]  # The last may be cut.
    return all(earlier < later for earlier, later in pairwise(known))
