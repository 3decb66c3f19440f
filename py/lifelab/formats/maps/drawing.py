"""Maps drawn with more than two symbols, and tables of words such as "wall" and "floor"."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import count, groupby

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.errors import LifeError
from lifelab.formats.codecs import plaintext
from lifelab.formats.codecs.grid import each
from lifelab.formats.codecs.layout import SIZE
from lifelab.formats.codecs.symbols import (
    BLANK,
    DEAD,
    FOREIGN,
    KNOWN,
    drawn,
    named,
    spelt,
    symbol_of,
)
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.maps import cells
from lifelab.formats.maps.form import SEPARATORS, counts_up, fields_of, first_lines
from lifelab.formats.maps.key import MEASUREMENTS, MOST_KINDS, NOT_A_MAP, key_for
from lifelab.formats.maps.values import number
from lifelab.formats.problems import MOST_ROWS, PASSED_OVER, UNEVEN
from lifelab.formats.text import pieces
from lifelab.work import Work, part

_NEVER_DRAWN = re.compile(r"""[!,;|\t()\[\]{}"'─-╿]|^\W*+\w{1,6}+: | = """)
_REMARK = re.compile(r"\s*+(?:!|#[A-Za-z]? ++[^\W\d]{2})")
_RULE = re.compile(r"[-=+:| ]*?(?:--|==|-\+-)[-=+:| ]*+")
_NUMBERS = re.compile(r"""(?:[-+]?[0-9][-+0-9.e]*+|[\s,;|"])*+""")
_WORD = re.compile(r"[^\W\d_]{2,}+")
_FIELD = re.compile(r"[^\s()\[\]{}|─-╿]|[\w.#+-][\w .+-]{1,29}|")


def reader_of_words(text: str, draft: Draft) -> Reader | None:
    sample = list(map(drawn, first_lines(text)))
    if 2 * sum(bool(_NUMBERS.fullmatch(line)) for line in sample) > len(sample):
        return None
    for separator in (mark for mark in SEPARATORS if any(mark in line for line in sample)):
        if _is_table_of_words([fields_of(line, separator) for line in sample], has_room(draft)):
            return partial(_reading_words, text, separator)
    return None


def recognising(text: str, draft: Draft, board: Reader | None = None) -> Work[Reader | None]:
    """`board` reads the text as dead and live cells. It serves, unless it would lose a row."""
    sample = list(map(drawn, first_lines(text)))
    found = yield from part(_finding(sample), 0, 0)
    if not found or text.count("\n") > MOST_ROWS:
        return board
    lines = yield from _lines(text)
    if len(lines) > len(sample):
        found = yield from part(_finding(lines), 0, 0)
    if not found or not _is_drawing(rows := [lines[index] for index in found[0]]):
        return board
    if board and (yield from part(_serving(board, rows, has_room(draft)), 0, 0)):
        return board
    return partial(_reading_picture, lines, found)


def has_room(draft: Draft) -> bool:
    """Whether a third symbol can be a state of its own."""
    return bool(draft.key) or len(draft.layer.states) != 2


def _serving(board: Reader, rows: list[str], room: bool) -> Work[bool]:
    is_even = len(set(map(len, rows))) == 1
    if room and is_even and all(BLANK not in row.strip() for row in rows):
        return False  # What would be a frame or an ornament round two states is a third here.
    try:
        pattern = yield from board(Draft())
    except LifeError:
        return False
    symbols = {meaning["symbol"] for meaning in pattern.key} - {BLANK}
    comments = {comment.strip("# ") for comment in pattern.comments}
    lost = (row for row in rows if row.strip("# ") in comments and len(set(row.strip())) > 1)
    return not any((is_even or symbols & set(row)) and not counts_up(row.split()) for row in lost)


def _lines(text: str) -> Work[list[str]]:
    lines: list[str] = []
    for piece in pieces(text):
        lines += drawn(piece.text).removesuffix("\n").split("\n")
        yield 0
    return lines


def _finding(lines: list[str]) -> Work[list[list[int]]]:
    """The indices of each stretch of rows, the tallest first."""
    marks = yield from each(lambda line: frozenset(line) - {BLANK}, lines)
    kept = [i for i, line in enumerate(lines) if not _REMARK.match(line)]
    widths = Counter(len(lines[i]) for i in kept if marks[i])
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    seen = Counter[str]()
    for found, times in Counter(marks[i] for i in kept).items():
        seen.update(dict.fromkeys(found, times))

    def is_row(whole: str) -> bool:
        line = whole[:200]
        if _NEVER_DRAWN.search(line):
            return False
        is_first = whole == lines[kept[0]]
        is_even = len(whole) == width and widths[width] > 1
        if SIZE.fullmatch(line) and (is_first + (not is_even) + (BLANK in line.strip())) > 1:
            return False
        letters = {letter for word in _WORD.findall(line) for letter in word}
        own = sum(seen[symbol] < 2 for symbol in line if symbol.isalnum())
        if is_even:
            return len(letters) < 4 or 2 * own < len(letters)
        return len(letters) < 4 and 2 * own <= len(line.replace(BLANK, ""))

    verdicts = yield from each(is_row, [lines[index] for index in kept])
    stretches = []
    for inside, group in groupby(zip(kept, verdicts, strict=True), lambda pair: pair[1]):
        indices = [index for index, _ in group]
        if inside and len(filled := [index for index in indices if marks[index]]) > 1:
            stretches.append([index for index in indices if filled[0] <= index <= filled[-1]])
    stretches.sort(key=len, reverse=True)
    return stretches if 2 * sum(map(len, stretches)) >= widths.total() else []


def _is_drawing(rows: list[str]) -> bool:
    """Whether the rows are a picture, and of more than two symbols."""
    widths = Counter(len(row) for row in rows if row.strip())
    width = max(widths, key=widths.__getitem__)
    marks = set[str]().union(*rows) - {BLANK}
    spread = any(not any(row[first::2].strip() for row in rows) for first in (0, 1))
    indents = {len(row) - len(row.lstrip()) for row in rows}
    has_blanks = not spread and (len(indents) > 1 or any(BLANK in row.strip() for row in rows))
    if not 3 <= len(marks) + (has_blanks and not marks & DEAD) <= MOST_KINDS or width < 3:
        return False
    if sum(map(len, rows)) < 2 * (len(marks) + sum(map(str.islower, marks))):
        return False
    mostly_even = 2 * widths[width] > widths.total()
    if sum(map(str.isdigit, marks)) > 2 or not any(map(str.isalpha, marks)):
        if has_blanks and marks <= set("0123456789.-+e"):
            return False  # a table
        if all(number(row) is not None for row in rows):  # They may be a column of numbers.
            return mostly_even and (width > 5 or any(re.match(r"0\d", row) for row in rows))
    return mostly_even or (sum(map(str.isalnum, marks)) < 6 and (has_blanks or "." in marks))


def _reading_picture(
    lines: list[str], stretches: list[list[int]], draft: Draft
) -> Work[CorePattern]:
    indices = stretches[0]
    _read_notes(lines, indices, draft, several=len(stretches) > 1)
    rows = [lines[index] for index in indices]
    if all(map(str.isdigit, rows)):
        _check_widths(dict(zip(indices, rows, strict=True)))
    counts = Counter[str]()
    symbols = set[str]().union(*rows)
    yield from part(each(lambda r: counts.update({s: r.count(s) for s in symbols}), rows), 0, 0.4)
    width = max(map(len, rows))
    outlines = {(len(row.strip()), len(row.rstrip())) for row in rows}
    if len(outlines) == 1 and not any(BLANK in row.strip() for row in rows):  # They only indent it.
        rows, width = list(map(str.strip, rows)), len(rows[0].strip())
        del counts[BLANK]

    def line_of(symbol: str) -> int:
        return 1 + next(index for index in indices if symbol in lines[index])

    key = key_for(counts, draft, line_of)
    draft.frame = Rect(0, 0, width, len(rows))
    return (yield from part(cells.drawing(rows, key, draft), 0.4, 1))


def _read_notes(lines: list[str], rows: Sequence[int], draft: Draft, several: bool) -> None:
    """Whatever is left out becomes a comment, and is mentioned if it could have been a row."""
    if several:
        draft.notify(FIRST_OF_SEVERAL())
    inside = set(rows)
    for index, line in enumerate(lines):
        if index not in inside and line.strip():
            plaintext.read_comment(line if _REMARK.match(line) else "# " + line, index + 1, draft)
            touches = index - 1 in inside or index + 1 in inside
            if touches and not _REMARK.match(line) and not SIZE.fullmatch(line):
                draft.notify(PASSED_OVER(line=index + 1, text=line.strip()))


def _check_widths(rows: dict[int, str] | dict[int, list[str]]) -> None:
    width = len(next(iter(rows.values())))
    for index, row in rows.items():
        if len(row) != width:
            raise UNEVEN(line=index + 1, count=len(row), width=width)


def _words(rows: list[list[str]]) -> dict[int, list[str]]:
    """The rows from the first to the last of the usual width, without titles and labels."""
    rows = [[] if _RULE.fullmatch("|".join(row[:50])) else row for row in rows]
    if rows[1:2] == [[]] and not any((row[0] + row[-1]).strip() for row in rows if row):
        rows = [row[1:-1] for row in rows]  # the outer bars of a Markdown table
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=widths.__getitem__, default=0)
    full = [index for index, row in enumerate(rows) if len(row) == width > 2]
    while full[1:] and _is_heading(rows[full[0]], [rows[index] for index in full[1:100]]):
        del full[0]
    if len(full) < 2:
        return {}
    labels = [rows[index][0] for index in full]
    start = len(full) > 2 and (counts_up(labels) or counts_up(labels[::-1]))
    return {index: rows[index][start:] for index in range(full[0], full[-1] + 1) if rows[index]}


def _is_heading(row: list[str], below: list[list[str]]) -> bool:
    """Whether it is a title that a spreadsheet has padded, or the columns' labels."""
    filled = list(filter(str.strip, row))
    if len(filled) == 1:
        return len(filled[0]) > 3 and not any(filled[0] in other for other in below)
    return bool(filled) and counts_up(filled) and not set(filled) <= set().union(*below)


def _is_table_of_words(lines: list[list[str]], room: bool) -> bool:
    """Unlike a list of records, it has the same few words in all its columns."""
    rows = [list(map(str.strip, row[:100])) for row in _words(lines).values()]
    counts = Counter(field for row in rows for field in row)
    if not 0 < len(counts) <= min(MOST_KINDS, counts.total() / 2):
        return False
    if 2 * len(rows) <= sum(map(bool, lines)) or not all(map(_FIELD.fullmatch, counts)):
        return False
    marks = set(map(symbol_of, counts)) - {BLANK}
    if FOREIGN not in marks and (len(marks) < 3 or (marks <= KNOWN and not room)):
        return False
    words = {word for word in counts if number(word) is None}
    places = {(word, x) for row in rows[1:] for x, word in enumerate(row) if word in words}
    spread = max(Counter(word for word, _ in places).values(), default=0)
    common = 10 * sum(counts[word] for word in words) > counts.total() - counts[""]
    return common and spread > 1 + (len(rows[0]) > 5) and len({len(row) for row in rows}) < 3


def _reading_words(text: str, separator: str, draft: Draft) -> Work[CorePattern]:
    lines = yield from _lines(text)
    rows = _words((yield from part(each(lambda line: fields_of(line, separator), lines), 0, 0.3)))
    _check_widths(rows)
    _read_notes(lines, list(rows), draft, several=False)
    codes = defaultdict[str, int](count().__next__)
    array = np.empty((len(rows), len(next(iter(rows.values())))), np.uint16)
    for y, row in enumerate(rows.values()):
        array[y] = np.array(list(map(codes.__getitem__, row)))
        if len(codes) > cells.MOST_VALUES:
            raise NOT_A_MAP(why=MEASUREMENTS)
        yield 0.3
    symbols = [named(word) if number(word) is None else spelt(word.strip()) for word in codes]
    numbers = np.array(list(rows)) + 1
    return (yield from part(cells.reading(array, draft, symbols.__getitem__, numbers), 0.3, 1))
