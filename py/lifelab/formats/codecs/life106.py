"""Life 1.06: a line "x y" for each live cell, in any order."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.characters import plain
from lifelab.core.blocks import FARTHEST, TOO_FAR, Blocks
from lifelab.core.pattern import CorePattern
from lifelab.formats.codecs.life105 import read_hash_line
from lifelab.formats.collector import Collector
from lifelab.formats.draft import Draft
from lifelab.formats.problems import CUT_OFF, STRAY
from lifelab.formats.text import Piece, pieces
from lifelab.work import Work, part

_PAIR = r"[ \t]*+[+-]?[0-9]{1,19}+[ \t,;]++[+-]?[0-9]{1,19}+[ \t]*+"
PAIR = re.compile(_PAIR)
_ONLY_PAIRS = re.compile(rf"(?:{_PAIR}\n)*+")
_BLOCKS_AT_ONCE = 256


def reading(text: str, draft: Draft) -> Work[CorePattern]:
    collector = Collector()
    for piece in pieces(text):
        pairs = piece.text
        if not _ONLY_PAIRS.fullmatch(pairs):
            pairs = " ".join(_pairs(piece, draft, piece.start + len(pairs) == len(text)))
        numbers = list(map(int, pairs.replace(",", " ").replace(";", " ").split()))
        if numbers and max(max(numbers), -min(numbers)) >= FARTHEST - 1:
            raise TOO_FAR()
        collector.add(Blocks.from_cells(np.array(numbers, dtype=np.int64)))
        yield 0.9 * piece.progress
    return draft.pattern((yield from part(collector.finishing(), 0.9, 1)))


def _pairs(piece: Piece, draft: Draft, is_last: bool) -> Iterator[str]:
    for number, line in piece.lines():
        pair = plain(line).strip()
        if pair.startswith("#"):
            read_hash_line(line.strip(), number, draft)
        elif PAIR.fullmatch(pair):
            yield pair
        elif is_last and re.fullmatch(r"-|-?[0-9]+\s*-?", pair) and piece.text.endswith(line):
            raise CUT_OFF(line=number)
        elif pair:
            raise STRAY(line=number, text=pair, format="Life 1.06")


def chunks(pattern: CorePattern, blocks: Blocks) -> Iterator[tuple[bytes, float]]:
    """The file in parts, each with the share of it that is then done."""
    yield b"#Life 1.06\n", 0
    done = 0
    for band in blocks.bands(_BLOCKS_AT_ONCE):
        cells = band.cells()
        cells = cells[np.argsort(cells[:, 1], kind="stable")]
        done += len(cells)
        yield b"%d %d\n" * len(cells) % tuple(cells.ravel().tolist()), done / pattern.population
