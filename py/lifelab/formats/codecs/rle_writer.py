"""Writing RLE, in Golly's extended form, with NumPy spelling a band of rows at a time."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lifelab.core.blocks import Blocks, Numbers
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.formats.codecs.rle import PREFIXES
from lifelab.formats.codecs.run_lengths import LETTERS
from lifelab.formats.draft import remarks

_LINE = 70
_BLOCKS_AT_ONCE = 1024
_ROW = 256
_STATES = [".", *(prefix + letter for prefix in ("", *PREFIXES) for letter in LETTERS)][:_ROW]


def chunks(pattern: CorePattern, blocks: Blocks) -> Iterator[tuple[bytes, float]]:
    """The file in parts, each with the share of it that is then done."""
    bounds = blocks.bounds or Rect(0, 0, 0, 0)
    yield _head(pattern, bounds).encode(errors="replace"), 0
    spellings = _STATES if pattern.rule.states > 2 else ["b", "o"] + [""] * (_ROW - 2)
    tags = np.array([*spellings, "$"], dtype="S2").view(np.uint8).reshape(-1, 2)
    row, done = bounds.y, 0
    for band in blocks.bands(_BLOCKS_AT_ONCE):
        counts, kinds, row = _tokens(band, bounds.x, row)
        done += len(band.places)
        ending = b"\n" if done < len(blocks.places) else b""
        yield _spell(counts, tags[kinds]) + ending, done / len(blocks.places)
    yield b"!\n", 1


def _head(pattern: CorePattern, bounds: Rect) -> str:
    placed = bounds.x or bounds.y or pattern.generation or pattern.rule.grid.edges != "open"
    generation = f" Gen={pattern.generation}" if pattern.generation else ""
    return (
        (f"#CXRLE Pos={bounds.x},{bounds.y}{generation}\n" if placed else "")
        + remarks(pattern, "#N ", "#C ")
        + f"x = {bounds.width}, y = {bounds.height}, rule = {pattern.rule}\n"
    )


def _tokens(band: Blocks, left: int, row: int) -> tuple[Numbers, NDArray[np.intp], int]:
    """The count and kind of each token, going on from the start of `row`; and the last row."""
    cells = band.cells()
    order = np.argsort(cells[:, 1], kind="stable")
    x, y, states = cells[order, 0], cells[order, 1], band.states()[order]
    goes_on = (np.diff(x) == 1) & (np.diff(y) == 0) & (states[1:] == states[:-1])
    starts = np.flatnonzero(np.concatenate(([True], ~goes_on)))
    x, y, lengths = x[starts], y[starts], np.diff(starts, append=len(order))
    # Each run is three tokens: down to its row, across to its start, then its cells.
    down = np.diff(y, prepend=row)
    across = x - np.where(down, left, np.concatenate(([left], (x + lengths)[:-1])))
    counts = np.stack((down, across, lengths), axis=1).ravel()
    kinds = np.zeros((len(x), 3), dtype=np.intp)
    kinds[:, 0], kinds[:, 2] = _ROW, states[starts]
    needed = np.flatnonzero(counts)
    return counts[needed], kinds.ravel()[needed], int(y[-1])


def _spell(counts: Numbers, tags: NDArray[np.uint8]) -> bytes:
    """A table with a row for each token (line break, digits, tag), read without its zeros."""
    digits = len(str(counts.max()))
    table = np.zeros((len(counts), 1 + digits + 2), dtype=np.uint8)
    table[:, -2:] = tags
    lengths = 1 + (tags[:, 1] > 0).astype(np.intp)
    shown = np.flatnonzero(counts > 1)
    rest = counts[shown]
    for column in range(digits, 0, -1):
        table[shown, column] = ord("0") + rest % 10
        lengths[shown] += 1
        shown, rest = shown[rest > 9], rest[rest > 9] // 10
    lines = (np.cumsum(lengths) - lengths) // (_LINE - int(lengths.max()))
    table[1:, 0] = ord("\n") * (lines[1:] != lines[:-1])
    return table.tobytes().replace(b"\0", b"")
