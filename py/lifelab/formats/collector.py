"""Cells that arrive a batch at a time, gathered into one shape in short steps and within limits."""

from itertools import pairwise

import numpy as np

from lifelab.core.blocks import EMPTY, Blocks, Numbers
from lifelab.core.shape import States
from lifelab.formats.problems import MOST_BLOCKS, MOST_CELLS, TOO_MUCH
from lifelab.work import Work, part

_LONG_RUN = 64
_CELLS_AT_ONCE = 2**18
_BLOCKS_AT_ONCE = 2**15
_SAMPLE_STEP = 2**6


class Collector:
    def __init__(self) -> None:
        self._parts: list[Blocks] = []
        self._long_runs: list[tuple[Numbers, Numbers, Numbers, States]] = []
        self._cells = self._blocks = self._promised_blocks = 0
        self._last_band: int | None = None

    def add(self, blocks: Blocks) -> None:
        self._blocks += len(blocks.places)
        if self._blocks > 2 * MOST_BLOCKS:  # Batches overlap, so the exact count comes later.
            raise TOO_MUCH()
        if len(blocks.places):
            self._parts.append(blocks)

    def add_runs(self, x: Numbers, y: Numbers, lengths: Numbers, states: States) -> None:
        """Runs in reading order. Long ones wait until the end: a bomb is refused unexploded."""
        self._cells += int(lengths.sum())
        if self._cells > MOST_CELLS:
            raise TOO_MUCH()
        if (long := lengths > _LONG_RUN).any():
            self._long_runs.append((x[long], y[long], lengths[long], states[long]))
            self._promise(y[long], lengths[long])
            x, y, lengths, states = x[~long], y[~long], lengths[~long], states[~long]
        self.add(Blocks.from_runs(x, y, lengths, states))

    def _promise(self, y: Numbers, lengths: Numbers) -> None:
        """Counts blocks that these runs are sure to need: those of one row in every eight."""
        bands = y >> 3
        first_rows = y[np.searchsorted(bands, bands)]
        counted = (y == first_rows) & (bands != self._last_band)
        self._promised_blocks += int(lengths[counted].sum()) // 8
        self._last_band = int(bands[-1])
        if self._promised_blocks > MOST_BLOCKS:
            raise TOO_MUCH()

    def finishing(self) -> Work[Blocks]:
        for index, runs in enumerate(self._long_runs):
            for _ in self._expanding(*runs):
                yield index / len(self._long_runs) / 2
        parts, self._parts, self._long_runs = self._parts, [], []
        if len(parts) == 1:
            return parts[0]
        if self._blocks <= _BLOCKS_AT_ONCE:
            return Blocks.union(parts)
        in_order = all(a.places[-1, 1] <= b.places[0, 1] for a, b in pairwise(parts))
        tall = all(batch.places[0, 1] < batch.places[-1, 1] for batch in parts[:-1])
        return (yield from part((_sewing if in_order and tall else _uniting)(parts), 0.5, 1))

    def _expanding(self, x: Numbers, y: Numbers, lengths: Numbers, states: States) -> Work[None]:
        """Lays the runs end to end, and takes the same number of cells from them at each step."""
        ends = np.cumsum(lengths)
        starts, total = ends - lengths, int(ends[-1])
        for start in range(0, total, _CELLS_AT_ONCE):
            stop = start + _CELLS_AT_ONCE
            some = slice(np.searchsorted(ends, start, "right"), np.searchsorted(starts, stop))
            skipped = np.maximum(start - starts[some], 0)
            taken = np.minimum(ends[some], stop) - starts[some] - skipped
            self.add(Blocks.from_runs(x[some] + skipped, y[some], taken, states[some]))
            yield start / total


def _sewing(parts: list[Blocks]) -> Work[Blocks]:
    """The union of batches that lie one below another, and share at most the seam between them."""
    bands, seam = [], EMPTY
    while parts:
        batch = parts.pop()
        rows = batch.places[:, 1]
        first, last = np.searchsorted(rows, (rows[0] + 1, rows[-1]))
        if first > last:  # The last batch may be a single row of blocks.
            seam = batch
            continue
        bands += [Blocks.union([batch.sliced(last, len(rows)), seam]), batch.sliced(first, last)]
        seam = batch.sliced(0, first)
        yield 0
    return (yield from _stacking([*bands, seam]))


def _uniting(parts: list[Blocks]) -> Work[Blocks]:
    """The union, a band of rows at a time. A sample of the rows says where to cut the bands."""
    sample = np.sort(np.concatenate([part.places[::_SAMPLE_STEP, 1] for part in parts]))
    cuts = np.array([*sorted(set(sample[:: _BLOCKS_AT_ONCE // _SAMPLE_STEP].tolist())), 2**62])
    shares: list[list[Blocks]] = [[] for _ in cuts[1:]]
    cuts[0] = -(2**62)
    while parts:
        whole = parts.pop()
        edges = np.searchsorted(whole.places[:, 1], cuts)
        for band in np.flatnonzero(np.diff(edges)):
            shares[band].append(whole.sliced(edges[band], edges[band + 1]))
        yield 0
    bands = []
    while shares:  # Popping frees each batch as soon as it has been used.
        bands.append(Blocks.union(shares.pop()))
        yield len(bands) / len(cuts)
    return (yield from _stacking(bands))


def _stacking(bands: list[Blocks]) -> Work[Blocks]:
    """One shape from its bands, which are listed from the bottom up."""
    if (size := sum(len(band.places) for band in bands)) > MOST_BLOCKS:
        raise TOO_MUCH()
    depth = max(len(band.planes) for band in bands)
    places, planes = np.empty((size, 2), np.int64), np.empty((depth, size), np.uint64)
    start = 0
    while bands:
        band = bands.pop()
        stop = start + len(band.places)
        places[start:stop], planes[:, start:stop] = band.places, band.deepened(depth)
        start = stop
        yield 1
    return Blocks(places, planes)
