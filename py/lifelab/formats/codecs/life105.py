"""Life 1.05: pictures of "." and "*", each placed by a line "#P x y"."""

import re

import numpy as np

from lifelab.characters import plain
from lifelab.core.blocks import Blocks, check_reach
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.formats.collector import Collector
from lifelab.formats.draft import Draft, whole_number
from lifelab.formats.problems import STRAY
from lifelab.formats.text import pieces
from lifelab.work import Work, part

_ROW = re.compile(r"[.*Oo]+")


def reading(text: str, draft: Draft) -> Work[CorePattern]:
    collector = Collector()
    x = y = 0
    for piece in pieces(text):
        rows, corners = [], []
        for number, line in piece.lines():
            row = plain(line).strip()
            if row[:2].upper() == "#P":
                x, y = _corner(row, number)
            elif row.startswith("#"):
                read_hash_line(line.strip(), number, draft)
            elif _ROW.fullmatch(row):
                rows.append(row)
                corners.append((x, y))
                y += 1
            elif row:
                raise STRAY(line=number, text=row, format="Life 1.05")
        collector.add(_blocks(rows, corners))
        yield 0.9 * piece.progress
    return draft.pattern((yield from part(collector.finishing(), 0.9, 1)))


def read_hash_line(line: str, number: int, draft: Draft) -> None:
    """Unlike in RLE, a bare #N means the normal rule, and #R gives another."""
    mark = plain(line[:5]).upper()
    if mark == "#N":
        draft.names_rule = True
    elif mark.startswith("#N "):
        draft.set_name(line[2:])
    elif re.match(r"#R\s", mark):
        draft.set_rule(line[2:], number)
    elif mark != "#LIFE":
        draft.comment(line[2:] if mark[:2] in ("#D", "#C") else line[1:])


def _corner(line: str, number: int) -> tuple[int, int]:
    words = line[2:].split(maxsplit=2) or ["0", "0"]
    if len(words) != 2:
        raise STRAY(line=number, text=line, format="Life 1.05")
    x, y = (whole_number(word, number) for word in words)
    check_reach(Rect(x, y, 2**32, 2**32))  # with room for any picture
    return x, y


def _blocks(rows: list[str], corners: list[tuple[int, int]]) -> Blocks:
    """The cells of these rows, each of which starts at its corner."""
    live = np.flatnonzero(np.frombuffer("".join(rows).encode(), np.uint8) != ord("."))
    starts = np.cumsum([0, *map(len, rows)])
    row = np.searchsorted(starts, live, "right") - 1
    cells = np.array(corners, dtype=np.int64).reshape(-1, 2)[row]
    cells[:, 0] += live - starts[row]
    return Blocks.from_cells(cells)
