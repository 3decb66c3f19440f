"""ESRI's ASCII raster (.asc): a few settings, and then its numbers, in lines of any length."""

import re
from typing import NamedTuple

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.formats.codecs.symbols import BLANK
from lifelab.formats.draft import Draft
from lifelab.formats.maps import cells
from lifelab.formats.maps.cells import Array
from lifelab.formats.maps.table import NOT_A_NUMBER, narrowed, plain_numbers
from lifelab.formats.maps.values import number
from lifelab.formats.text import PIECE, Piece, pieces
from lifelab.work import Work, part

_SETTING = re.compile(
    r"(?im)^[ \t\"]*+(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata(?:_value)?)"
    r"[ \t;,]++([^\s;\"]*[^\s;,\"]).*+\n?"
)
_USUAL_NODATA = "-9999"

WRONG_COUNT = Problem(
    "raster_count",
    "The raster's header says {width} columns and {height} rows, but it holds {count:,} numbers. "
    "Is it cut off?",
    "栅格的文件头写着 {width} 列 {height} 行，但其中有 {count:,} 个数。文件是不是被截断了？",
)


class Raster(NamedTuple):
    values: Array
    nodata: float | None


def is_raster(text: str) -> bool:
    names = {name.lower() for name, _ in _SETTING.findall(text[:2000])}
    return names > {"ncols", "nrows"}


def decoding(text: str) -> Work[Raster]:
    found = list(_SETTING.finditer(text[:2000]))
    settings = {match[1].lower().removesuffix("_value"): match[2] for match in found}
    parts = [np.zeros(0, np.uint8)]
    for piece in pieces(text, found[-1].end(), size=2 * PIECE):
        if piece.text.strip():
            line = piece.text.replace("\n", " ").replace(",", ".")
            numbers = plain_numbers([line], None)
            parts.append(narrowed(_one_by_one(piece) if numbers is None else numbers[0]))
        yield piece.progress
    width, height, count = settings["ncols"], settings["nrows"], sum(map(len, parts))
    sides = [int(side) if re.fullmatch("[0-9]{1,9}", side) else 0 for side in (height, width)]
    if not count or count != sides[0] * sides[1]:
        raise WRONG_COUNT(width=width, height=height, count=count)
    nodata = settings.get("nodata", _USUAL_NODATA)
    return Raster(np.concatenate(parts).reshape(sides), number(nodata, "," in nodata))


def _one_by_one(piece: Piece) -> Array:
    numbers = []
    for line, text in piece.lines():
        for field in text.split():
            if (value := number(field, "," in field)) is None:
                raise NOT_A_NUMBER(line=line, text=field)
            numbers.append(value)
    return np.array(numbers)


def reading(text: str, draft: Draft) -> Work[CorePattern]:
    values, nodata = yield from part(decoding(text), 0, 0.6)

    def symbol(value: float) -> str:
        return BLANK if value == nodata else cells.symbol_for(value)

    return (yield from part(cells.reading(values, draft, symbol), 0.6, 1))
