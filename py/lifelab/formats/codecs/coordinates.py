"""A list of the live cells' coordinates, with or without a header that names the columns."""

import re
from functools import partial

from lifelab.characters import plain
from lifelab.core.pattern import CorePattern
from lifelab.errors import Phrase, Problem
from lifelab.formats.codecs import life106, plaintext
from lifelab.formats.codecs.layout import SHEET_ERROR
from lifelab.formats.codecs.symbols import BLANK, DEAD, NO_CELLS, symbol_of
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft, Reader
from lifelab.formats.problems import STRAY
from lifelab.formats.text import PIECE, pieces
from lifelab.work import Work, part

_FIELD = re.compile(r"""[^\s,;|"'()[\]{}#]++""")
_NUMBER = re.compile(r"[+-]?(?:0|[1-9][0-9]{0,18}+)(?:\.[0-9]*+)?(?:e\+[0-9]{1,2})?")
_NEXT_PAIR = re.compile(r"\)[ ,;]*+\(")
_ACROSS, _DOWN = {"x", "col", "column", "c", "j", "列"}, {"y", "row", "r", "i", "行"}
_STATE = {"state", "alive", "live", "value", "状态"}
_MOST_COLUMNS = 4
_NAMED_POINT = re.compile(r"(?im)^\W{0,9}+x ?[=:] ?(-?[0-9]++)[,;\s]++y ?[=:] ?(-?[0-9]++)\W*?$")
_ASSIGNMENT = re.compile(r"(?i)\w\[([0-9]++)(?:\]\[|, ?)([0-9]++)\] *+= *+(?:1|true|alive)\b")

BARE_PAIRS = Problem(
    "bare_pairs",
    "Read each pair of numbers, from line {line} on, as a live cell's {order}.",
    "已把第 {line} 行起的每对数字当作一个活细胞的{order}。",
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
_X_Y: Phrase = {"en": "x and y", "zh": "横坐标和纵坐标"}
_ROW_COLUMN: Phrase = {"en": "row and column", "zh": "行号和列号"}
_SWAP: Phrase = {"en": "Swap x and y", "zh": "互换 x 和 y"}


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
    lines = _NEXT_PAIR.sub("\n", plain(text[:PIECE])).split("\n")[:200]
    rows = [_FIELD.findall(line[:200].lower()) for line in lines]
    for index, row in enumerate(rows[:20]):
        names = [re.sub(r"^(?:cell|pos)_|_(?:index|idx|pos|coord)$", "", name) for name in row]
        if len(names) <= _MOST_COLUMNS and _ACROSS & set(names) and _DOWN & set(names):
            below = [i for i in range(index + 1, len(rows)) if any(map(_NUMBER.match, rows[i]))]
            counts = ({len(rows[i]), len(rows[i]) - 1, lines[i].count(",") + 1} for i in below)
            if 2 * sum(len(names) in count for count in counts) > len(below):
                # Counted from the end, as pandas puts unnamed row numbers in front.
                named = (name for kind in (_ACROSS, _DOWN, _STATE) for name in kind & set(names))
                places = [names.index(name) - len(names) for name in named]
                widths = range(-min(places), _MOST_COLUMNS + 2)
                return partial(_reading, text, below[0], places, widths)
    filled = [i for i, row in enumerate(rows) if row and lines[i].lstrip()[0] not in "#!"]
    # A third column of nothing but 1s is the cells' state.
    columns = 3 if all(rows[i][2:] == ["1"] for i in filled) else 2
    pairs = [i for i in filled if len(rows[i]) == columns and all(map(_NUMBER.fullmatch, rows[i]))]
    if len(pairs) < 2 or 2 * len(pairs) <= len(filled):
        return None
    if 3 * len(pairs) <= 2 * len(filled[filled.index(pairs[0]) :]):
        return None
    # Two columns of 0s and 1s are a narrow board, unless they are the four cells of a block.
    found = [(float(rows[i][0]), float(rows[i][1])) for i in pairs]
    if set().union(*found) <= {0, 1, 255} and not len(found) == len(set(found)) == 4:
        return None
    # The board's size may come first, and then the number of cells.
    count = next((i for i in filled[:3] if len(rows[i]) == 1 and i < pairs[1]), -1)
    width, height = found[0]
    if len(found) > 3 and all(x + 1 < width and y + 1 < height for x, y in found[1:]):
        count = max(count, pairs[0])  # As a cell it would be all alone.
    return partial(_reading_bare, text, next(i for i in pairs if i > count), columns)


def _reading_bare(text: str, first_line: int, width: int, draft: Draft) -> Work[CorePattern]:
    order = _ROW_COLUMN if draft.swapped else _X_Y
    draft.guess(BARE_PAIRS(line=first_line + 1, order=order), _SWAP)
    above, _, last = text.rstrip().rpartition("\n")
    if _FIELD.findall(last) == ["-1", "-1"] and not re.search("-[0-9]", above):
        draft.notify(END_MARK())
        text = above
    x, y = (1 - width, -width) if draft.swapped else (-width, 1 - width)
    return _reading(text, first_line, [x, y], range(width, width + 1), draft)


def _reading(
    text: str, first_line: int, columns: list[int], widths: range, draft: Draft
) -> Work[CorePattern]:
    """`columns` are x, y and perhaps the state. `widths` are the numbers of fields in a line."""
    x, y, *state = columns
    pairs, ended = [], False
    for piece in pieces(_NEXT_PAIR.sub("\n", text)):
        cells = []
        for number, line in piece.lines():
            fields = _FIELD.findall(plain(line).lower())
            if plain(line).lstrip().startswith(("#", "!")) and not SHEET_ERROR.match(line):
                plaintext.read_comment(line, number, draft)
            elif number <= first_line or not any(map(_NUMBER.match, fields)):
                plaintext.read_comment("# " + line, number, draft)
                ended |= number > first_line and bool(fields)
            elif ended:
                draft.notify(FIRST_OF_SEVERAL())
            elif len(fields) not in widths:
                raise STRAY(line=number, text=line.strip(), format="x, y")
            elif not state or symbol_of(fields[state[0]]) not in DEAD | {BLANK}:
                cells.append(f"{_whole(fields[x], number)} {_whole(fields[y], number)}\n")
        pairs.append("".join(cells))
        yield piece.progress / 2
    if not any(pairs):
        draft.notify(NO_CELLS(dead="“0”"))
    return (yield from part(life106.reading("".join(pairs), draft), 0.5, 1))


def _whole(field: str, line: int) -> int:
    if not _NUMBER.fullmatch(field) or not float(field).is_integer():
        raise STRAY(line=line, text=field, format="x, y")
    return int(float(field)) if "." in field or "e" in field else int(field)
