"""Files that hold an array as it is: NumPy's .npy, and portable bitmaps (PBM)."""

import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.errors import Problem
from lifelab.formats.codecs import coordinates
from lifelab.formats.codecs.symbols import live_symbols, symbol_of
from lifelab.formats.collector import Collector
from lifelab.formats.draft import FIRST_OF_SEVERAL, Draft
from lifelab.formats.problems import MOST_CELLS, MOST_ROWS, TOO_MANY_ROWS, TOO_MUCH
from lifelab.work import Work, part

_PBM_SIZE = r"(?:\s|#[^\n]*+)++([0-9]{1,9}+)" * 2 + r"(?:\r\n|\s)"
PLAIN_PBM = re.compile(r"\s*+P1" + _PBM_SIZE)
BINARY = re.compile(rb"\x93NUMPY|P4" + _PBM_SIZE.replace(r"\r\n|", "").encode())
_CELLS_AT_ONCE = 2**17

DAMAGED = Problem(
    "damaged_array",
    "The {kind} file is cut off or damaged, or holds something other than a plain array.",
    "{kind} 文件不完整、已损坏，或其中不是普通的数组。",
)
MANY_VALUES = Problem(
    "many_values",
    "The array holds {values}…, but a board has 0 for dead and one other value for live.",
    "数组中有 {values} 等值，而棋盘只有表示死的 0 和表示活的另一种值。",
)


def reading(data: bytes, draft: Draft) -> Work[CorePattern]:
    header = BINARY.match(data)
    if not header or not header[1]:
        return _reading_npy(data, draft)
    width, height = int(header[1]), int(header[2])
    if width * height > MOST_CELLS:
        raise TOO_MUCH()
    if not 0 < (size := height * math.ceil(width / 8)) <= len(data) - header.end():
        raise DAMAGED(kind="PBM")
    packed = np.frombuffer(data, np.uint8, size, header.end()).reshape(height, -1)
    return _reading_array(np.unpackbits(packed, axis=1, count=width), draft)


def reading_plain_pbm(text: str, draft: Draft) -> Work[CorePattern]:
    header = PLAIN_PBM.match(text)
    assert header
    width, height = int(header[1]), int(header[2])
    digits = re.sub(r"#.*", "", text[header.end() :]).encode().translate(None, b" \t\n")
    if not digits or len(digits) != width * height or digits.translate(None, b"01"):
        raise DAMAGED(kind="PBM")
    return _reading_array(np.frombuffer(digits, np.uint8).reshape(height, width) & 1, draft)


def _reading_npy(data: bytes, draft: Draft) -> Work[CorePattern]:
    """Unlike `np.load`, this allocates nothing on the header's word. Pickles are refused."""
    from numpy.lib import format as npy

    file = io.BytesIO(data)
    try:
        is_old = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0
        shape, by_columns, dtype = read_header(file)
        array = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        if dtype.kind == "U":  # NumPy does not check that these are characters.
            data[file.tell() :].decode("utf-32-be" if dtype.byteorder == ">" else "utf-32-le")
        array = np.atleast_2d(array.reshape(shape, order="F" if by_columns else "C"))
    except Exception:  # NumPy's parser of headers raises whatever it meets.
        raise DAMAGED(kind=".npy") from None
    if not array.size or array.dtype.kind not in "biufcSU":
        raise DAMAGED(kind=".npy")
    while array.ndim > 2:  # a channel, or a history
        if array.shape[-1] > 1 and len(array) > 1:
            draft.notify(FIRST_OF_SEVERAL())
        array = array[0] if array.shape[-1] > 1 else array[..., 0]
    if max(array.shape) > MOST_ROWS:
        raise TOO_MANY_ROWS()
    if array.shape[1] == 2 and array.dtype.kind in "iuf":  # as from np.argwhere
        pairs = "%s %s\n" * len(array) % tuple(array.ravel().tolist())
        if reader := coordinates.reader_of(pairs):
            return reader(draft)
    return _reading_array(array.real, draft)


def _reading_array(array: NDArray[Any], draft: Draft) -> Work[CorePattern]:
    counts = Counter[Any]()
    for top, band in _bands(array):
        values, times = np.unique(band, return_counts=True)
        counts.update(dict(zip(values.tolist(), times.tolist(), strict=True)))
        if len(counts) > 2:
            raise MANY_VALUES(values=", ".join(map(str, list(counts)[:3])))
        yield top / len(array) / 2
    symbols = {value: _symbol(value) for value in counts}
    if len(set(symbols.values())) < len(symbols):
        raise MANY_VALUES(values=", ".join(map(str, counts)))
    live = live_symbols({symbols[value]: counts[value] for value in counts}, draft)
    collector = Collector()
    for top, band in _bands(array):
        for value in (value for value in counts if symbols[value] in live):
            collector.add(Blocks.from_array(band == value, 0, top))
        yield 0.5 + 0.4 * top / len(array)
    return draft.pattern((yield from part(collector.finishing(), 0.9, 1)))


def _symbol(value: object) -> str:
    return symbol_of(value.decode("latin-1") if isinstance(value, bytes) else str(value))


def _bands(array: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    step = 8 * (1 + _CELLS_AT_ONCE // (8 * array.shape[1] + 64))
    return ((top, array[top : top + step]) for top in range(0, len(array), step))
