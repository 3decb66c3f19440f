"""An array of values as a pattern: count them, find their key, and look each one up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.formats.codecs.symbols import BLANK, spelt
from lifelab.formats.collector import Collector
from lifelab.formats.draft import Draft
from lifelab.formats.maps.key import MEASUREMENTS, NOT_A_MAP, key_for
from lifelab.formats.problems import MOST_ROWS, TOO_MANY_ROWS
from lifelab.work import Work, part

Array = NDArray[Any]

MOST_VALUES = 257
"""Every state, and a blank."""
_CELLS_AT_ONCE = 2**17


def symbol_for(value: object) -> str:
    if isinstance(value, bytes | str):
        text = value.decode("latin-1") if isinstance(value, bytes) else value
        return text.strip() or BLANK
    return spelt(str(value))


def reading(
    array: Array,
    draft: Draft,
    symbol: Callable[[Any], str] = symbol_for,
    lines: Array | None = None,
) -> Work[CorePattern]:
    """`lines` are the numbers of the rows' lines, if they come from a text."""
    if max(array.shape) > MOST_ROWS:
        raise TOO_MANY_ROWS()
    if (found := (yield from part(counting(array), 0, 0.4))) is None:
        raise NOT_A_MAP(why=MEASUREMENTS)
    return (yield from part(keying(array, *found, draft, symbol, lines), 0.4, 1))


def counting(array: Array) -> Work[tuple[Array, Array] | None]:
    """The different values in order, and how often each occurs; nothing if they are too many."""
    values = array[:0, 0]
    counts: Array = np.zeros(0)
    for top, band in bands(array):
        if band.dtype == np.uint8:
            times = np.bincount(band.ravel())
            seen, times = np.flatnonzero(times).astype(np.uint8), times[times > 0]
        else:
            seen, times = np.unique(band, return_counts=True)
        values, places = np.unique(np.concatenate((values, seen)), return_inverse=True)
        if len(values) > MOST_VALUES:
            return None
        counts = np.bincount(places, np.concatenate((counts, times)))
        yield top / len(array)
    return values, counts


def keying(
    array: Array,
    values: Array,
    times: Array,
    draft: Draft,
    symbol: Callable[[Any], str],
    lines: Array | None = None,
) -> Work[CorePattern]:
    symbols, counts = list(map(symbol, values.tolist())), Counter[str]()
    for name, count in zip(symbols, times.tolist(), strict=True):
        counts[name] += int(count)

    def line_of(name: str) -> int:
        assert lines is not None
        return int(lines[(array == values[symbols.index(name)]).any(axis=1).argmax()])

    key = key_for(counts, draft, None if lines is None else line_of)
    states = np.array([key[name] for name in symbols], np.uint8)
    by_byte = array.dtype == np.uint8
    if by_byte:
        states = states.take(np.searchsorted(values, np.arange(256)), mode="clip")
    found = (
        (top, states.take(band if by_byte else np.searchsorted(values, band)))
        for top, band in bands(array)
    )
    draft.frame = Rect(0, 0, array.shape[1], len(array))
    return (yield from gathering(found, len(array), draft))


def gathering(found: Iterable[tuple[int, Array]], height: int, draft: Draft) -> Work[CorePattern]:
    """The pattern of these bands of states, each given with its first row."""
    collector = Collector()
    for top, band in found:
        collector.add(Blocks.from_array(band, 0, top))
        yield 0.8 * top / height
    return draft.pattern((yield from part(collector.finishing(), 0.8, 1)))


def rows_at_once(width: int) -> int:
    return 8 * (1 + _CELLS_AT_ONCE // (8 * width + 512))


def bands(array: Array) -> Iterator[tuple[int, Array]]:
    step = rows_at_once(array.shape[1])
    return ((top, array[top : top + step]) for top in range(0, len(array), step))


def drawing(rows: list[str], states: dict[str, int], draft: Draft) -> Work[CorePattern]:
    """The pattern of rows with a character for each cell. They may be ragged."""
    table = {ord(symbol): state for symbol, state in ({BLANK: 0} | states).items()}
    widest = max(map(len, rows))
    step = rows_at_once(widest)

    def band(top: int) -> Array:
        some = rows[top : top + step]
        width = widest if table[ord(BLANK)] else max(map(len, some))
        text = "".join(row.ljust(width) for row in some).translate(table)
        return np.frombuffer(text.encode("latin-1"), np.uint8).reshape(len(some), width)

    return gathering(((top, band(top)) for top in range(0, len(rows), step)), len(rows), draft)
