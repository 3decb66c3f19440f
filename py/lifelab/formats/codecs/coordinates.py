"""A list of cells' coordinates and perhaps states, with or without a header that names them."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lifelab.characters import plain
from lifelab.core.blocks import FARTHEST, TOO_FAR, Blocks, Numbers
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.formats.codecs import life106, plaintext
from lifelab.formats.codecs.layout import SHEET_ERROR
from lifelab.formats.codecs.symbols import BLANK, DEAD, NO_CELLS, named, spelt
from lifelab.formats.collector import Collector
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.maps.cells import MOST_VALUES
from lifelab.formats.maps.form import fields_of
from lifelab.formats.maps.key import MEASUREMENTS, NOT_A_MAP, key_for
from lifelab.formats.maps.sheet import TIME
from lifelab.formats.maps.table import plain_numbers
from lifelab.formats.maps.values import number as number_in
from lifelab.formats.problems import STRAY
from lifelab.formats.text import PIECE, Piece, pieces
from lifelab.work import Work, part

_FIELD = re.compile(r"""[^\s,;|"'()[\]{}#]++""")
_NUMBER = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,18}+)(?:[.,][0-9]*+)?(?:e\+[0-9]{1,2})?")
_NEXT_PAIR = re.compile(r"\)[ ,;]*+\(")
_ACROSS, _DOWN = {"x", "col", "column", "c", "j", "列"}, {"y", "row", "r", "i", "行"}
_STATES = ("state", "状态", "alive", "live", "value", "type", "kind", "class", "类型", "值", "z")
_LABELS = {"", "id", "index", "n", "no", "cell", "编号", "序号"}
_MOST_COLUMNS = 4
"""Of a header that only has letters such as "r" and "c", which may mean anything."""
_CELLS_AT_ONCE = 2**16
_NAMED_POINT = re.compile(r"(?im)^\W{0,9}+x ?[=:] ?(-?[0-9]++)[,;\s]++y ?[=:] ?(-?[0-9]++)\W*?$")
_ASSIGNMENT = re.compile(r"(?i)\w\[([0-9]++)(?:\]\[|, ?)([0-9]++)\] *+= *+(?:1|true|alive)\b")

BARE_PAIRS = Problem(
    "bare_pairs",
    "Read each pair of numbers, from line {line} on, as a live cell's {order}.",
    "已把第 {line} 行起的每对数字当作一个活细胞的{order}。",
)
BARE_TRIPLES = Problem(
    "bare_triples",
    "Read each three numbers, from line {line} on, as a live cell's {order}, and then its state. "
    "If they are a map three cells wide, write “A,B,C” above them.",
    "已把第 {line} 行起的每三个数字当作一个活细胞的{order}，以及它的状态。"
    "如果这是三格宽的地图，请在上方写一行“A,B,C”。",
)
NOT_TRIPLES = Problem(
    "not_triples",
    "Each three numbers were read as a row of a map. "
    "If they are a cell's x, y and state, write “x,y,state” above them.",
    "已把每三个数字当作地图的一行。如果它们是细胞的横坐标、纵坐标和状态，请在上方写一行“x,y,state”。",
)
END_MARK = Problem(
    "end_mark",
    "The last pair, -1 -1, was taken as the end of the list and not as a cell.",
    "最后一对数 -1 -1 已当作列表的结束标记，而不是细胞。",
)
ASSIGNMENTS = Problem(
    "assignments",
    "Read each assignment such as “{text}” as a live cell's row and column. No code was run.",
    "已把每条形如“{text}”的赋值当作一个活细胞的行号和列号，没有运行任何代码。",
)
STATE_COLUMN = Problem(
    "state_column", "The states were read from “{name}”.", "已从“{name}”读取状态。"
)
UNREAD = Problem(
    "unread_columns",
    "Every listed cell was read as live, and {names} not at all. "
    "To read a column as the states, call it “state”.",
    "列出的细胞都已当作活细胞，没有读取 {names}。要把某一列读作状态，请把它命名为“state”。",
)
IN_COLUMN = Problem("needs_key", "In “{name}”: {cause}", "在“{name}”中：{cause}")
_TWICE: Phrase = {"en": "it gives one cell several states", "zh": "同一个细胞被给了多个状态"}
_POINTS: Phrase = {"en": "its x and y are not whole numbers", "zh": "其中的 x 和 y 不是整数"}
_X_Y: Phrase = {"en": "x and y", "zh": "横坐标和纵坐标"}
_ROW_COLUMN: Phrase = {"en": "row and column", "zh": "行号和列号"}
_SWAP: Phrase = {"en": "Swap x and y", "zh": "互换 x 和 y"}


@dataclass(frozen=True)
class _Columns:
    """Places are counted from a line's end, as pandas puts unnamed row numbers in front."""

    x: int
    y: int
    widths: range
    """How many fields a line may have."""
    state: int | None = None
    name: str = "state"
    """Of the state's column."""
    unread: tuple[str, ...] = ()
    separator: str = ""
    """Without one, any punctuation parts the fields."""

    def fields(self, line: str) -> list[str]:
        return _fields(line, self.separator)


def _fields(line: str, separator: str) -> list[str]:
    if separator:
        return [field.strip(" '") for field in fields_of(line, separator)]
    return _FIELD.findall(line)


def reader_of_statements(text: str) -> Reader | None:
    """For cells that are given one by one, as in `x=3, y=4` or `grid[4][3] = 1`."""
    points = _NAMED_POINT.findall(text)
    if len(points) > 1 and not re.search(r"(?m)^[\s0-9bo$]*+!|\$", text):  # or they are RLE headers
        return reader_of("\n".join(map(",".join, [("x", "y"), *points])))
    assignments = list(_ASSIGNMENT.finditer(text))
    if len(assignments) < 3:
        return None

    def reading(draft: Draft) -> Work[CorePattern]:
        draft.notify(ASSIGNMENTS(text=assignments[0][0][1:]))
        return life106.reading("".join(f"{cell[2]} {cell[1]}\n" for cell in assignments), draft)

    return reading


def reader_of(text: str) -> Reader | None:
    return reader_by_header(text) or reader_of_bare(text)


def _first_lines(text: str) -> list[str]:
    return [line[:200] for line in _NEXT_PAIR.sub("\n", plain(text[:PIECE])).split("\n")[:200]]


def reader_by_header(text: str) -> Reader | None:
    lines = _first_lines(text[:PIECE].lower())
    for index, line in enumerate(lines[:20]):
        below = [i for i in range(index + 1, len(lines)) if _has_numbers(lines[i])]
        has_brackets = any(set(lines[i]) & set("([{") for i in below[:1])
        separator = "" if has_brackets else next((mark for mark in "\t;," if mark in line), "")
        if below and separator not in lines[below[0]]:
            separator = ""
        said = _fields(line.lstrip("#! "), separator)
        if not (columns := _columns_named(said, separator)):
            continue
        rows = [columns.fields(lines[i]) for i in below]
        if 2 * sum(len(row) - len(said) in (0, 1) for row in rows) > len(rows):
            points = [f"{row[columns.x]} {row[columns.y]}" for row in rows if len(row) >= len(said)]
            if sum(bool(re.search(r"[.,]0*[1-9]", point)) for point in points) > len(points) / 2:
                return _no_cells
            return partial(_reading, text, below[0], columns)
    return None


def _has_numbers(line: str) -> bool:
    return any(map(_NUMBER.match, _FIELD.findall(line)))


def _no_cells(draft: Draft) -> Work[CorePattern]:
    raise NOT_A_MAP(why=_POINTS)


def _columns_named(said: list[str], separator: str) -> _Columns | None:
    affixes = r"^(?:cell|pos)[_ ]|[_ ](?:index|idx|pos|coord)$|坐标$|号$| ?\(.*\)$"
    names = [re.sub(affixes, "", name) for name in said]
    axes = [sorted(kind & set(names), key=lambda n: n not in "xy") for kind in (_ACROSS, _DOWN)]
    if not all(axes):
        return None
    x, y = axes[0][0], axes[1][0]
    is_plain = (x, y) == ("x", "y") or min(len(x), len(y)) > 1 or not x.isascii()
    others = [name for name in names if name not in (x, y)]
    if not (is_plain and separator) and len(names) > _MOST_COLUMNS:
        return None
    if not is_plain and any(len(name) == 1 and name not in "nvsz" for name in others):
        return None  # as in "t,S,I,C"
    unread = tuple(name for name in others if name not in _LABELS)
    if len(unread) == 1 and TIME.fullmatch(unread[0]):
        return None  # two curves
    state = next((name for name in _STATES if name in unread), None)
    state = state or (unread[0] if len(unread) == 1 else None)
    places = [names.index(name) - len(names) for name in (x, y, state) if name]
    widths = range(-min(places), max(len(names), _MOST_COLUMNS) + 2)
    if separator:  # Then a field more or less would put others in their places.
        widths = range(len(names), len(names) + 2)
    place = places[2] if state else None
    return _Columns(places[0], places[1], widths, place, state or "", unread, separator)


def reader_of_bare(text: str) -> Reader | None:
    lines = _first_lines(text)
    rows = [_FIELD.findall(line.lower()) for line in lines]
    filled = [i for i, row in enumerate(rows) if row and lines[i].lstrip()[0] not in "#!"]
    columns = 3 if _are_triples([rows[i] for i in filled]) else 2
    pairs = [i for i in filled if len(rows[i]) == columns and all(map(_NUMBER.fullmatch, rows[i]))]
    if len(pairs) < 2 or 2 * len(pairs) <= len(filled):
        return None
    if 3 * len(pairs) <= 2 * len(filled[filled.index(pairs[0]) :]):
        return None
    # Two columns of 0s and 1s are a narrow board, unless they are the four cells of a block.
    found = [(float(rows[i][0]), float(rows[i][1])) for i in pairs]
    if set().union(*found) <= {0, 1, 255} and not len(found) == len(set(found)) == 4:
        return None
    if max(map(max, found)) < 4 and 4 * len(set(found)) < 3 * len(found):
        return None  # So are two columns of a few states, as no list names its cells twice.
    # The board's size may come first, and then the number of cells.
    count = next((i for i in filled[:3] if len(rows[i]) == 1 and i < pairs[1]), -1)
    width, height = found[0]
    if len(found) > 3 and all(x + 1 < width and y + 1 < height for x, y in found[1:]):
        count = max(count, pairs[0])  # As a cell it would be all alone.
    return partial(_reading_bare, text, next(i for i in pairs if i > count), columns)


def _are_triples(rows: list[list[str]]) -> bool:
    """Whether a third column is the cells' state, rather than the last of a narrow board."""
    if len(found := _triples(rows)) < 2:
        return False
    states, farthest = {state for *_, state in found}, max(max(x, y) for x, y, _ in found)
    if states == {1}:
        return len(found) > 3 or farthest > 3
    each_once = len({cell[:2] for cell in found}) == len(found) > 3
    return each_once and max(states) < 10 and (farthest > max(*states, 3) or len(found) > 8)


def may_be_triples(text: str) -> bool:
    """Whether a narrow map is a sound list too. A few rows of 0 and 1 list only live cells."""
    found = _triples([_FIELD.findall(line.lower()) for line in _first_lines(text)])
    is_small_board = len(found) < 4 and set().union(*found) <= {0, 1, 255}
    if is_small_board and (len(found) < 2 or not all(state for *_, state in found)):
        return False
    return len({cell[:2] for cell in found}) == len(found)


def _triples(rows: list[list[str]]) -> list[tuple[float, ...]]:
    """Nothing, unless all the rows of numbers, but for a size, are three whole ones."""
    rows = [row for row in rows if row and all(map(_NUMBER.fullmatch, row))]
    found = [tuple(map(float, row)) for row in rows if len(row) == 3]
    are_whole = all(map(float.is_integer, sum(found, ())))
    return found if are_whole and len(found) >= len(rows) - 1 else []


def _reading_bare(text: str, first_line: int, width: int, draft: Draft) -> Work[CorePattern]:
    order = _ROW_COLUMN if draft.swapped else _X_Y
    notice = BARE_PAIRS if width == 2 else BARE_TRIPLES
    draft.guess(notice(line=first_line + 1, order=order), _SWAP)
    above, _, last = text.rstrip().rpartition("\n")
    if _FIELD.findall(last) == ["-1", "-1"] and not re.search("-[0-9]", above):
        draft.notify(END_MARK())
        text = above
    x, y = (1 - width, -width) if draft.swapped else (-width, 1 - width)
    columns = _Columns(x, y, range(width, width + 1), -1 if width == 3 else None)
    return _reading(text, first_line, columns, draft)


def _reading(text: str, first_line: int, columns: _Columns, draft: Draft) -> Work[CorePattern]:
    codes: dict[str, int] = {}

    def code(field: str) -> int:
        """A number for each different state."""
        symbol = (
            named(field) if number_in(field) is None else spelt(str(number_in(field, "," in field)))
        )
        if len(codes) > MOST_VALUES:
            raise NOT_A_MAP(why=MEASUREMENTS)
        return codes.setdefault(symbol, len(codes))

    parts, ended = [np.zeros((0, 3), np.int64)], False
    for piece in pieces(_NEXT_PAIR.sub("\n", text)):
        found = None if ended or piece.line <= first_line else _at_once(piece, columns, code)
        if found is None:
            cells = []
            for number, line in piece.lines():
                fields = columns.fields(plain(line))
                if plain(line).lstrip().startswith(("#", "!")) and not SHEET_ERROR.match(line):
                    plaintext.read_comment(line, number, draft)
                elif number <= first_line or not _has_numbers(plain(line)):
                    plaintext.read_comment("# " + line, number, draft)
                    ended |= number > first_line and any(fields)
                elif ended:
                    draft.notify(FIRST_OF_SEVERAL())
                elif len(fields) in columns.widths and fields[columns.x] and fields[columns.y]:
                    x, y = (_whole(fields[place], number) for place in (columns.x, columns.y))
                    cells.append((x, y, code(fields[columns.state] if columns.state else "1")))
                else:
                    raise STRAY(line=number, text=line.strip(), format="x, y")
            found = np.array(cells, np.int64).reshape(-1, 3)
        parts.append(found)
        yield piece.progress / 2
    return (yield from part(_placing(np.concatenate(parts), list(codes), columns, draft), 0.5, 1))


def _at_once(piece: Piece, columns: _Columns, code: Callable[[str], int]) -> Numbers | None:
    """Nothing, unless each line is small whole numbers alone."""
    separator = columns.separator or ("," if "," in piece.text else None)
    found = plain_numbers(piece.text.split("\n"), separator)
    if found is None or found.dtype.kind != "i" or found.shape[1] not in columns.widths:
        return None
    if max(found.max(), -int(found.min())) >= FARTHEST - 1:
        return None
    said = found[:, columns.state] if columns.state else np.ones(len(found), int)
    values, places = np.unique(said, return_inverse=True)
    states = np.array([code(str(value)) for value in values.tolist()])[places]
    return np.column_stack((found[:, columns.x], found[:, columns.y], states))


def _placing(
    cells: Numbers, symbols: list[str], columns: _Columns, draft: Draft
) -> Work[CorePattern]:
    """Each row of `cells` is x, y and the place of its symbol."""
    points, codes = cells[:, :2], cells[:, 2].astype(np.intp)
    counts = Counter(dict(zip(symbols, np.bincount(codes).tolist(), strict=True)))
    if len(cells):
        (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
        box = Rect.between(left, top, right + 1, bottom + 1)
        if columns.state and box.area == len(cells) and len(symbols) > 1:
            draft.frame = box
        elif box.area > len(cells) and not DEAD & set(map(spelt, symbols)):
            counts[BLANK] += min(box.area - len(cells), 2**53)
    key = _key(counts, columns, draft)
    states = np.array([key[symbol] for symbol in symbols], np.uint8)[codes]
    collector, listed = Collector(), Collector()
    for start in range(0, len(cells), _CELLS_AT_ONCE):
        some = slice(start, start + _CELLS_AT_ONCE)
        collector.add(Blocks.from_cells(points[some], states[some]))
        listed.add(Blocks.from_cells(points[some]))
        yield 0.6 * start / len(cells)
    shape = yield from part(collector.finishing(), 0.6, 0.8)
    repeats = (yield from part(listed.finishing(), 0.8, 1)).population < len(cells)
    if repeats and len(symbols) > 1:
        order = np.lexsort(points.T)
        same = ~np.diff(points[order], axis=0).any(axis=1)
        if np.diff(states[order])[same].any():
            raise NOT_A_MAP(why=_TWICE)
    return draft.pattern(shape)


def _key(counts: Counter[str], columns: _Columns, draft: Draft) -> dict[str, int]:
    marks = set(map(spelt, counts)) - {BLANK}
    is_named = columns.name in _STATES or bool(draft.key) or len(draft.layer.states) != 2
    if columns.unread and not (columns.state and (is_named or marks <= {"0", "1"})):
        draft.notify(UNREAD(names=", ".join(columns.unread)))
        return dict.fromkeys(counts, 1)
    if not columns.state or (marks <= {"0", "1"} and not draft.key and not draft.layer.values):
        if "1" not in marks:
            draft.notify(NO_CELLS(dead="“0”"))
        return {symbol: int(spelt(symbol) == "1") for symbol in counts}
    guess, swapped, said = draft.guessed, draft.swapped, len(draft.notices)
    draft.swapped &= not guess  # Where x and y are in doubt, they are what is swapped.
    try:
        key = key_for(counts, draft)
    except LifeError as error:
        if error.code != IN_COLUMN.code:
            raise
        details = error.arguments["details"]
        raise IN_COLUMN(name=columns.name, cause=error, details=details) from None
    draft.guessed, draft.swapped = guess or draft.guessed, swapped
    if columns.name not in _STATES[:5] and (draft.notices[said:] or not draft.key):
        draft.notify(STATE_COLUMN(name=columns.name))
    return key


def _whole(field: str, line: int) -> int:
    word = field.lower().replace(",", ".")
    if not _NUMBER.fullmatch(word) or not float(word).is_integer():
        raise STRAY(line=line, text=field, format="x, y")
    if abs(whole := int(float(word)) if "." in word or "e" in word else int(word)) >= FARTHEST - 1:
        raise TOO_FAR()
    return whole
