"""Pictures and tables, from a .cells file to a spreadsheet, are read in one way.

Each line becomes a row of symbols, one for each cell. The two symbols that most rows are made of
are the board's, and the first sizeable stretch of such rows is the board. The rest is comment.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.errors import Problem
from lifelab.formats.codecs import plaintext
from lifelab.formats.codecs.layout import COLUMN_NUMBERS, SIZE, Layout, layouts
from lifelab.formats.codecs.symbols import (
    BLANK,
    DEAD,
    FOREIGN,
    KNOWN,
    drawn,
    is_number,
    spelt,
)
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.maps import cells
from lifelab.formats.maps.key import key_for
from lifelab.formats.problems import MOST_ROWS, PASSED_OVER, TOO_MANY_ROWS, UNEVEN
from lifelab.formats.text import PIECE, pieces
from lifelab.work import Work, part

_T = TypeVar("_T")
_JUDGED_LINES = 100
_NEVER_CELLS = frozenset("!,;|()[]{}\"'" + FOREIGN)
_PLAINTEXT = frozenset(" .O*")

NOT_A_CELL = Problem(
    "not_a_cell",
    "Line {line}: “{text}” is not one of the two symbols of this board, for dead and live.",
    "第 {line} 行：“{text}”不是这个棋盘表示死和活的两种符号之一。",
)
ELIDED = Problem(
    "elided_array",
    "This print leaves cells out, as “...”. Save the array with np.save or np.savetxt instead.",
    "这段输出用“...”省略了部分细胞。请改用 np.save 或 np.savetxt 保存数组。",
)
DOUBLE_SPACED = Problem(
    "double_spaced",
    "The blank lines between rows were skipped. Write an empty row as dead cells to keep it.",
    "各行之间的空行已被跳过。要保留空行，请用死细胞的符号写出。",
)
ONE_BOARD = Problem(
    "one_board",
    "The rows were read as one board, and its blank lines as empty rows.",
    "各行已作为一个棋盘读取，其中的空行当作没有活细胞的行。",
)
NOT_PAIRS = Problem(
    "not_pairs",
    "Read as a board two cells wide. If these are coordinates, write “x,y” above them.",
    "已按两格宽的棋盘读取。如果这些是坐标，请在上方写一行“x,y”。",
)
WIDE_CELLS = Problem(
    "wide_cells", "Each cell was taken to be two characters wide.", "已按每个细胞占两个字符读取。"
)


class _Board(NamedTuple):
    rows: list[str | None]
    """One for each line of the text."""
    marks: list[str]
    """The different symbols of each row."""
    lines: range
    symbols: frozenset[str]
    sound_rows: int
    has_rivals: bool


def recognising(text: str, start: int = 0, *, in_code: bool = False) -> Work[Reader | None]:
    """A reader, if the lines from `start` on hold a board, in the layout that explains most."""
    found = yield from _best(_sample(text, start), in_code)
    # A lone "#" among the opening comments is no cell.
    head = re.sub(r"(?m)^[ \t]*+#[# \t]*+$", "!", text[:start])
    return partial(_reading, head + text[start:], found[0]) if found else None


def labelled_symbols(text: str, start: int = 0) -> Work[frozenset[str]]:
    """The dead and live symbols behind the rows' labels. None unless they are all there is."""
    sample = _sample(text, start)
    if not next(layouts(sample)).labelled or not (found := (yield from _best(sample, False))):
        return frozenset()
    board = found[1]
    symbols = frozenset(map(spelt, board.symbols - {BLANK}))
    rows = {index: row for index, row in enumerate(board.rows) if row}
    widths = {len(row) for index, row in rows.items() if index in board.lines}
    alike = (i for i, row in rows.items() if len(row) in widths or i > board.lines.start)
    sound = all(set(board.marks[index]) <= board.symbols for index in alike)
    customary = len(symbols) < 3 and symbols <= KNOWN | {"255"}
    return symbols if sound and customary and len(widths) == 1 else frozenset()


def _sample(text: str, start: int) -> list[str]:
    sample: list[str] = []
    for piece in pieces(text, start):
        sample += drawn(piece.text).removesuffix("\n").split("\n")
        if len(sample) >= _JUDGED_LINES or piece.start - start > 8 * PIECE:
            break
    if any(re.search(r"[01e.],? +\.\.\.,? +[01TF].*\]", line[:200]) for line in sample):
        raise ELIDED()
    return sample[:_JUDGED_LINES]


def _best(sample: list[str], in_code: bool) -> Work[tuple[Layout, _Board] | None]:
    best, most = None, 0
    for layout in layouts(sample):
        board = yield from part(_finding(sample, layout), 0, 0)
        if board and board.sound_rows > most and _is_plausible(board, sample, layout, in_code):
            best, most = (layout, board), board.sound_rows
    return best


def each(function: Callable[[str], _T], lines: Sequence[str]) -> Work[list[_T]]:
    results, effort = [], 0
    for line in lines:
        results.append(function(line))
        if (effort := effort + len(line) + 100) > PIECE:
            effort = 0
            yield len(results) / len(lines)
    return results


def _finding(lines: list[str], layout: Layout) -> Work[_Board | None]:
    rows = yield from part(each(lambda line: layout.row(drawn(line)), lines), 0, 0.7)
    widths = Counter(len(row) for row in rows if row and not row.isspace())
    width = max(widths, key=widths.__getitem__, default=0)
    _drop_sizes(rows, lines, width)
    filled = [(row or "").rstrip() for row in rows]
    marks = yield from part(each(lambda row: "".join(sorted(set(row))), filled), 0.7, 1)
    symbols = _symbols(marks, filled)
    sound = {found for found in set(marks) if set(found) <= symbols}

    def belongs(index: int) -> bool:
        """Whether the line is a row, perhaps with a slip in it, or may stand between rows."""
        if marks[index] in sound:
            return True
        row = filled[index].replace(BLANK, "")
        numbers = len(row) == width and all(map(is_number, marks[index]))
        return numbers or 2 * sum(map(row.count, symbols)) > len(row)

    stretches = []
    for inside, indices in groupby(range(len(rows)), belongs):
        if inside and (drawn_on := [index for index in indices if marks[index]]):
            stretches.append(drawn_on)
    if not stretches:
        return None
    tallest = max(map(len, stretches))
    first = next(stretch for stretch in stretches if 2 * len(stretch) > tallest)
    rivals = any(s is not first and (len(s) > 1 or len(marks[s[0]]) > 1) for s in stretches)
    sound_rows = sum(marks[index] in sound for index in first)
    return _Board(rows, marks, range(first[0], first[-1] + 1), symbols, sound_rows, rivals)


def _drop_sizes(rows: list[str | None], lines: list[str], width: int) -> None:
    """A line such as "10 10" above the board is its size, though it may look like a row."""
    head = list(zip(lines[:_JUDGED_LINES], rows, strict=False))
    elsewhere = set(
        "".join(row for line, row in head if row and not SIZE.fullmatch(line)).replace(BLANK, "")
    )
    most = max(9, len(rows), *map(len, lines[:_JUDGED_LINES]))
    for index, (line, row) in enumerate(head):
        symbols = set(row or "") - {BLANK}
        if row and SIZE.fullmatch(line) and 1 < min(map(int, re.findall("[0-9]+", line))) <= most:
            if len(row) != width or (elsewhere and not symbols <= elsewhere):
                rows[index] = None
        elif symbols and symbols <= KNOWN:
            return


def _symbols(marks: list[str], rows: list[str]) -> frozenset[str]:
    """The two commonest symbols of the rows that could be a board's, and any customary ones."""
    weights = Counter[str]()
    for found, row in zip(marks, rows, strict=True):
        weights[found] += len(row)
    kinds = [found for found in weights if not _NEVER_CELLS & set(found)]
    kinds = [found for found in kinds if len(found.strip()) <= 2 or set(found.strip()) <= KNOWN]
    # A line of one character that no other row holds is only an ornament.
    kinds = [found for found in kinds if len(found) > 1] or kinds
    common = Counter[str]()
    for found in kinds:
        common.update(dict.fromkeys(found.strip(), weights[found]))
    customary = (found for found in kinds if set(found.strip()) <= KNOWN)
    return frozenset(BLANK).union(dict(common.most_common(2)), *customary)


def _is_plausible(board: _Board, lines: list[str], layout: Layout, in_code: bool) -> bool:
    """Words can pass for a row or two, so the less customary a board is, the more it must show."""
    rows = [row for index in board.lines if (row := board.rows[index]) and row.strip()]
    width, symbols = max(map(len, rows)), board.symbols - {BLANK}
    if layout.separator and width < 2:
        return False
    if layout.separator == "|" and width < 4 and not any((r[0] + r[-1]).strip() for r in rows):
        return False  # The bars are a frame.
    if layout.separator == " ":
        written = (lines[index] for index in board.lines if board.marks[index])
        if len(set("".join("".join(layout.fields(line)) for line in written))) < 2:
            return False  # The spaces may be the dead cells.
    alone = sum(map(bool, board.marks)) == len(rows) and not in_code
    if not alone and min(len(rows), width) < 2:
        return False
    if all(symbol in KNOWN or (layout.separator and is_number(symbol)) for symbol in symbols):
        return True
    shaped = len(set(map(len, rows))) == 1 or len(symbols) == 1 or bool(symbols & DEAD)
    return shaped and board.sound_rows > 1 and width > 2


def _reading(text: str, layout: Layout, draft: Draft) -> Work[CorePattern]:
    if text.count("\n") > MOST_ROWS:
        raise TOO_MANY_ROWS()
    lines: list[str] = []
    for piece in pieces(text):
        lines += piece.text.removesuffix("\n").split("\n")
        yield 0
    board = yield from part(_finding(lines, layout), 0, 0.5)
    if not board:
        raise NOT_A_CELL(line=1, text=lines[0])
    for index, line in enumerate(lines):
        if layout.is_comment(drawn(line[:200])):
            plaintext.read_comment(line, index + 1, draft)
        elif index not in board.lines and not set(board.marks[index]) <= board.symbols:
            plaintext.read_comment("# " + line, index + 1, draft)
        if not index % 256:
            yield 0.5
    rows = _first_board(board, lines, layout, draft)
    _check_cells(rows, board, lines, layout)
    _mention_lost_rows(board, lines, draft)
    picture, symbols = list(rows.values()), set("".join({board.marks[index] for index in rows}))
    if not layout.separator:
        picture = _without_padding(picture, symbols - {BLANK}, draft)
    if _is_numeric(symbols):
        _check_widths(dict(zip(rows, picture, strict=True)))
        if layout.separator and len(picture[0]) == 2 and len(set(picture)) == len(picture) > 1:
            draft.notify(NOT_PAIRS())
    return (yield from part(_decoding(_without_border(picture), symbols, layout, draft), 0.5, 1))


def _is_numeric(symbols: Set[str]) -> bool:
    """Whether 0 is the dead cell. Such a board spells out every cell, where a picture need not."""
    return symbols & DEAD == {"0"} and len(symbols - {BLANK}) > 1


def _first_board(board: _Board, lines: list[str], layout: Layout, draft: Draft) -> dict[int, str]:
    """Its rows, by their lines. A blank line may be an empty row, or part two rows or boards."""
    rows = {index: row for index in board.lines if (row := board.rows[index]) is not None}
    is_table = layout.separator not in ("", " ") or _is_numeric(board.symbols)
    written = {
        index: row
        for index, row in rows.items()
        if board.marks[index] or (len(row) > 1 and (layout.separator or lines[index].strip()))
    }
    groups = [list(group) for inside, group in groupby(board.lines, written.__contains__) if inside]
    height = len(groups[0])
    widths = {len(row.rstrip()) for row in written.values()}
    alike = is_table or layout.framed or (len(board.symbols) > 2 and len(widths) == 1)
    alike = alike and len(groups) > 1 and len(set(map(len, groups))) == 1
    # In plaintext a blank line is an empty row, but not where others are written out.
    is_plaintext = board.symbols <= _PLAINTEXT and "." not in map(str.strip, board.marks)
    are_boards = alike and height > (1 if is_table else 2)
    several = are_boards and (layout.framed or not is_plaintext)
    if several or board.has_rivals:
        draft.notify(FIRST_OF_SEVERAL())
    if several:
        return {index: rows[index] for index in groups[0]}
    if len(written) < len(rows) and (is_table or (alike and height == 1 and len(groups) > 2)):
        draft.notify(DOUBLE_SPACED())
        return written
    if are_boards and not any(line.startswith("!") for line in lines[: board.lines.start]):
        draft.notify(ONE_BOARD())
    return rows


def _check_cells(rows: dict[int, str], board: _Board, lines: list[str], layout: Layout) -> None:
    stray = {marks for marks in set(board.marks) if not set(marks) <= board.symbols}
    for index in (index for index in rows if board.marks[index] in stray):
        pairs = zip(layout.fields(drawn(lines[index])), rows[index], strict=True)
        field = next(field for field, symbol in pairs if symbol not in board.symbols)
        raise NOT_A_CELL(line=index + 1, text=field.strip())
    for index in range(min(rows), max(rows)):
        if (
            index not in rows
            and lines[index][:1] not in "#!"
            and COLUMN_NUMBERS.match(lines[index])
        ):
            raise NOT_A_CELL(line=index + 1, text="2")


def _mention_lost_rows(board: _Board, lines: list[str], draft: Draft) -> None:
    """A line that touches the board and looks like a row may be one, with other symbols in it."""
    widths = {len(lines[index]) for index in board.lines}
    for index in (board.lines.start - 1, board.lines.stop):
        line = lines[index] if 0 <= index < len(lines) else ""
        has_cells = any(symbol in line for symbol in board.symbols - {BLANK})
        is_other = not re.match(r"\s*+(?:!|#\w? +\w\w|#\s*+$)|.*[A-Za-z]{4}", line[:200])
        is_label = COLUMN_NUMBERS.match(line) or SIZE.fullmatch(line) or len(set(line)) < 3
        if has_cells and is_other and not is_label and widths == {len(line)}:
            draft.notify(PASSED_OVER(line=index + 1, text=line.strip()))


def _check_widths(rows: dict[int, str]) -> None:
    first = next(iter(rows.values()))
    for index, row in rows.items():
        if row.strip() and (len(row) < len(first.rstrip()) or len(row.rstrip()) > len(first)):
            raise UNEVEN(line=index + 1, count=len(row.rstrip()), width=len(first.rstrip()))


def _without_padding(rows: list[str], symbols: set[str], draft: Draft) -> list[str]:
    """Spaces indent or spread a picture, unless they are its dead cells."""
    padded = len(symbols) > 1 and bool(symbols & DEAD)
    if not padded and (len(symbols) > 1 or symbols <= DEAD | {"1"}):
        table = dict.fromkeys(map(ord, symbols), "O")
        trim = str.strip if len(symbols) > 1 else str.rstrip
        outlines = {trim(row).translate(table) for row in rows}
        padded = all(map(max(outlines, key=len).startswith, outlines))
    if padded:
        rows = [row.replace(BLANK, "") for row in rows]
    # Characters are twice as tall as wide, so programs print a space after each, or two blocks.
    for first in (0, 1) if sum(map(bool, map(str.strip, rows))) > 2 else ():
        kept, spare = slice(first, None, 2), slice(1 - first, None, 2)
        spread = not any(row[spare].strip() for row in rows)
        doubled = symbols & set("█▓") and all(row[first::2] == row[first + 1 :: 2] for row in rows)
        if (spread or doubled) and any(len(row[kept].strip()) > 1 for row in rows):
            draft.notify(WIDE_CELLS())
            return [row[kept] for row in rows]
    return rows


def _without_border(rows: list[str]) -> list[str]:
    """A line of "#" or "*" all round is a frame, if two other symbols lie within."""
    wall = rows[0].strip()[:1]
    if wall in "#*+" and all(set(row) <= {wall, BLANK} for row in (rows[0], rows[-1])):
        inner = [row[1:-1] for row in map(str.strip, rows[1:-1]) if row[:1] == row[-1:] == wall]
        symbols = set().union(*inner)
        if len(inner) == len(rows) - 2 and len(symbols) > 1 and wall not in symbols:
            return inner
    return rows


def _decoding(
    rows: list[str], symbols: set[str], layout: Layout, draft: Draft
) -> Work[CorePattern]:
    counts = Counter[str]()
    trim = str.strip if layout.separator else str.rstrip

    def count(row: str) -> None:
        counts.update({symbol: trim(row).count(symbol) for symbol in symbols})

    yield from part(each(count, rows), 0, 0.2)
    key = key_for({spelt(symbol): count for symbol, count in (+counts).items()}, draft)
    states = {symbol: key.get(spelt(symbol), 0) for symbol in symbols | {BLANK}}
    if layout.separator or not symbols <= _PLAINTEXT:
        draft.frame = Rect(0, 0, max(map(len, rows)), len(rows))
    return (yield from part(cells.drawing(rows, states, draft), 0.2, 1))
