"""Which kind of board or map a text holds, when it is in none of the formats of Life programs."""

import re
from functools import partial

from lifelab.core.pattern import CorePattern
from lifelab.errors import LifeError, Problem
from lifelab.formats.codecs import coordinates, esri, grid, literals
from lifelab.formats.codecs.symbols import KNOWN
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.intake.wrappers import LONGEST_POST
from lifelab.formats.maps import drawing, series, sheet
from lifelab.formats.maps.table import Table
from lifelab.formats.text import PIECE
from lifelab.work import Work

NO_MAP = sheet.no_map

ONE_LINE = Problem(
    "one_line", "The one line was read as {count} rows.", "已把这一行文本读作 {count} 行细胞。"
)


def recognising(text: str, start: int, draft: Draft) -> Work[Reader | None]:
    """`start` is where the opening comments end. A table of data gives `NO_MAP`."""
    if esri.is_raster(text):
        return partial(esri.reading, text)
    reader = (yield from _in_literals(text, draft)) or (yield from _in_one_line(text))
    return reader or (yield from _in_lines(text, draft, start))


def in_comments(text: str, draft: Draft) -> Work[Reader | None]:
    """Each row of a map with walls all round begins with "#", as a comment does."""
    return drawing.recognising(text, draft)


def _in_lines(text: str, draft: Draft, start: int | None = None) -> Work[Reader | None]:
    """Without a `start` they are the rows of a literal."""
    if reader := coordinates.reader_by_header(text):
        return reader
    if series.separator_in_rows(text):
        return sheet.no_map
    table = sheet.table_in(text, draft)
    reader = yield from _behind_labels(text, draft, start, table)
    if not reader and table and sheet.is_series(table):
        return sheet.no_map
    may_be_list = not reader and not (table and sheet.is_sheet(table))
    if may_be_list and (listed := coordinates.reader_of_bare(text)):
        return listed
    reader = reader or drawing.reader_of_words(text, draft)
    if table and not reader:
        reader = yield from sheet.recognising(table, draft)
    if not reader:
        board = yield from grid.recognising(text, start or 0, in_code=start is None)
        reader = yield from drawing.recognising(text, draft, board)
    if reader and not (table and table.header) and coordinates.may_be_triples(text):
        return partial(_with_notice, coordinates.NOT_TRIPLES(), reader)
    return reader or (sheet.no_map if table and sheet.is_data(table) else None)


def _behind_labels(
    text: str, draft: Draft, start: int | None, table: Table | None
) -> Work[Reader | None]:
    """A board of dead and live cells, whose rows' numbers would pass for states, days or x."""
    if start is None or len(text) > LONGEST_POST:
        return None
    symbols = yield from grid.labelled_symbols(text, start)
    numeric = all(map(str.isdigit, symbols))
    if not symbols or (
        numeric and (drawing.has_room(draft) or (table and table.form.names_columns))
    ):
        return None
    reader = yield from grid.recognising(text, start)
    in_doubt = numeric and table and not table.header and set(table.form.kinds) == {"number"}
    return partial(_with_notice, sheet.ROW_NUMBERS(), reader) if reader and in_doubt else reader


def _in_literals(text: str, draft: Draft) -> Work[Reader | None]:
    """The first board in JSON or a program. Pairs come last, as they may be neighbours' offsets."""
    readers: list[Reader] = []
    pairs: list[Reader] = []
    data: Reader | None = None
    for lines in (yield from literals.tables(text)):
        if (reader := (yield from _in_lines(lines, draft))) is sheet.no_map:
            data = reader
        elif reader:
            (pairs if coordinates.reader_of(lines) else readers).append(reader)
        if len(readers) > 1:
            break
    readers += pairs
    if len(readers) > 1:
        return partial(_with_notice, FIRST_OF_SEVERAL(), readers[0])
    return next(iter(readers), data)


def _in_one_line(text: str) -> Work[Reader | None]:
    """Rows or pairs that are parted by something other than line breaks, as in "010/001/111"."""
    line = text.strip().strip("\"'") if len(text) <= PIECE else ""
    parts = [part for part in re.split(r"[/;| ]++|\\n", line) if part]
    if len(parts) < 3 or "\n" in line:
        return None
    if all(re.fullmatch("-?[0-9]+,-?[0-9]+", part) for part in parts):
        return coordinates.reader_of("\n".join(parts))
    symbols, widths = set("".join(parts)), set(map(len, parts))
    if len(widths) > 1 or widths < {1, 2} or len(symbols) != 2 or not symbols <= KNOWN:
        return None
    reader = yield from grid.recognising("\n".join(parts))
    return partial(_with_notice, ONE_LINE(count=len(parts)), reader) if reader else None


def _with_notice(notice: LifeError, reader: Reader, draft: Draft) -> Work[CorePattern]:
    draft.notify(notice)
    return reader(draft)
