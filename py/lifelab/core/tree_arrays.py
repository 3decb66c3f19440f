"""Between quadtree nodes and NumPy: blocks in, blocks out, and pictures.

Python visits each distinct node once; NumPy repeats it wherever it occurs.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.core.nodes import (
    BATCH,
    LEAF_LEVEL,
    LEAF_SIDE,
    VOID,
    Branches,
    Leaves,
    Node,
    Quad,
    Rows,
    batches,
    occupied_rows,
    rows_of,
)
from lifelab.core.rect import Rect
from lifelab.core.shape import Points, States, Words
from lifelab.errors import Problem
from lifelab.work import Work

MOST_LEAVES = 2**19
"""Twice the largest board."""

TOO_IRREGULAR = Problem(
    "too_irregular",
    "The pattern has over {limit:,} different squares of 32×32 cells, too many to keep in memory.",
    "图案含有超过 {limit:,} 种不同的 32×32 方块，内存无法容纳。",
)

Numbers = np.ndarray[tuple[int, ...], np.dtype[np.int32]]
"""Places in a list of distinct nodes that starts with `VOID`, so 0 is empty."""

_ACROSS = LEAF_SIDE // 8  # blocks along a leaf


class PlacedLeaves(NamedTuple):
    """Every leaf of a tree that is not empty: `distinct[numbers[i]]` is at `32 * places[i]`."""

    distinct: list[Node]
    numbers: Numbers
    places: Points
    planes: int

    def parts(self, size: int) -> Iterator[Blocks]:
        """The cells, this many leaves at a time."""
        for start in range(0, len(self.numbers), size):
            leaves = [self.distinct[i] for i in self.numbers[start : start + size].tolist()]
            words = block_words(rows_of(leaves, self.planes))
            leaf, y, x = np.nonzero(words.any(axis=0))
            places = self.places[start + leaf] * _ACROSS + np.stack((x, y), axis=1)
            yield Blocks.gather(places, words[:, leaf, y, x])


def gather(parts: Iterable[Blocks]) -> Work[tuple[Node, int]]:
    """A root with the origin in its middle, and its level. No two parts may share a leaf."""
    placed: dict[tuple[int, int], Node] = {}
    leaves, branches = Leaves(), Branches()
    for blocks in parts:
        places, cells = _leaf_rows(blocks.places, blocks.planes)
        placed.update(zip(map(tuple, places.tolist()), leaves.from_rows(cells), strict=True))
        if len(leaves) > MOST_LEAVES:
            raise TOO_IRREGULAR(limit=MOST_LEAVES)
        yield 0

    def quad_at(x: int, y: int) -> Quad:
        get = placed.get
        nw, ne = get((x, y), VOID), get((x + 1, y), VOID)
        return nw, ne, get((x, y + 1), VOID), get((x + 1, y + 1), VOID)

    level = LEAF_LEVEL + 1
    while not placed.keys() <= {(-1, -1), (0, -1), (-1, 0), (0, 0)}:
        above: dict[tuple[int, int], Node] = {}
        for batch in batches(list(placed)):
            for x, y in {(x >> 1, y >> 1) for x, y in batch}:
                above[x, y] = branches[quad_at(2 * x, 2 * y)]
            yield 1 - 0.5 ** (level - LEAF_LEVEL)
        placed, level = above, level + 1
    return branches[quad_at(-1, -1)], level


def rows_of_leaves(blocks: Blocks) -> Iterator[Blocks]:
    """Parts for `gather`."""
    start, rows = 0, blocks.places[:, 1] // _ACROSS
    while start < len(rows):
        stop = int(np.searchsorted(rows, rows[min(start + 2 * BATCH, len(rows) - 1)], "right"))
        yield Blocks(blocks.places[start:stop], blocks.planes[:, start:stop])
        start = stop


def place_leaves(root: Node, level: int, planes: int, most: int) -> Work[PlacedLeaves | None]:
    """Of a tree no wider than 2**63 cells; None if there are too many."""
    if root.population > most * LEAF_SIDE**2:
        return None
    nodes = [VOID, root]
    numbers: Numbers = np.ones(1, np.int32)
    places: Points = np.zeros((1, 2), np.int64)
    for height in range(level, LEAF_LEVEL, -1):
        known, tables = {VOID: 0}, []
        progress = (level - height) / (level - LEAF_LEVEL)
        for batch in batches(nodes):
            tables.append(_number_children(batch, known))
            yield progress
        table, lower_numbers, lower_places = np.concatenate(tables), [numbers[:0]], [places[:0]]
        for start in range(0, len(numbers), 8 * BATCH):
            if start:
                yield progress
            quarters = table.take(numbers[start : start + 8 * BATCH], axis=0)
            parent, y, x = quarters.nonzero()
            lower_numbers.append(quarters[parent, y, x])
            lower_places.append(places[start + parent] * 2 + np.stack((x, y), axis=1))
            if sum(map(len, lower_numbers)) > most:
                return None
        nodes = list(known)
        numbers, places = np.concatenate(lower_numbers), np.concatenate(lower_places)
    return PlacedLeaves(nodes, numbers, places - (1 << level - LEAF_LEVEL - 1), planes)


def paint(quad: Quad, level: int, planes: int, rect: Rect, shrink: int) -> States:
    """A picture of a rectangle, measured from the corner of these 2×2 nodes of a level.

    It is tiled with thumbnails of 32×32 pixels, so the nodes must be at least that large.
    """
    if not rect.area:
        return np.zeros((rect.height >> shrink, rect.width >> shrink), np.uint8)
    nodes, shown = [VOID, Branches()[quad]], Rect(0, 0, 1, 1)
    numbers: Numbers = np.ones((1, 1), np.int32)
    for height in range(level, shrink + LEAF_LEVEL - 1, -1):
        known = {VOID: 0}
        table = _number_children(nodes, known)
        numbers, shown = _zoom(table, numbers, shown, _in_squares(rect, height))
        nodes, numbers = _in_use(list(known), numbers)
    thumbnails = _thumbnails(nodes, shrink + LEAF_LEVEL, planes, shrink)
    picture: States = _zoom(thumbnails, numbers, shown, _in_squares(rect, shrink))[0]
    return np.ascontiguousarray(picture)


def _thumbnails(nodes: list[Node], level: int, planes: int, shrink: int) -> States:
    """A picture of each of these distinct nodes, `VOID` first."""
    if level == shrink:
        return (np.arange(len(nodes)) > 0).view(np.uint8).reshape(-1, 1, 1)
    if level == LEAF_LEVEL:
        return _leaf_pictures(rows_of(nodes, planes), shrink)
    known, side = {VOID: 0}, 1 << level - shrink
    table = _number_children(nodes, known)
    quarters = _thumbnails(list(known), level - 1, planes, shrink).take(table, axis=0)
    return quarters.swapaxes(2, 3).reshape(-1, side, side)


def block_words(rows: Rows) -> Words:
    """The 8×8 blocks of leaves, indexed [plane, leaf, y, x]."""
    by_row = rows.view(np.uint8).reshape(len(rows), -1, _ACROSS, 8, _ACROSS)
    return by_row.transpose(1, 0, 2, 4, 3).copy().view(np.uint64)[..., 0]


def _leaf_rows(places: Points, planes: Words) -> tuple[Points, Rows]:
    """The leaves that these blocks fall in: their places and their cells."""
    homes = places // _ACROSS
    order = np.lexsort(homes.T)
    first = np.concatenate(([True], np.diff(homes[order], axis=0).any(axis=1)))
    x, y = (places[order] % _ACROSS).astype(np.intp).T
    cells = np.zeros((first.sum(), len(planes), _ACROSS, 8, _ACROSS), np.uint8)
    by_row = planes.T[order].copy().view(np.uint8).reshape(len(order), -1, 8)
    cells[first.cumsum() - 1, :, y, :, x] = by_row
    return homes[order[first]], cells.view(np.uint32).reshape(len(cells), -1, LEAF_SIDE)


def _number_children(branches: list[Node], known: dict[Node, int]) -> Numbers:
    """Each child's number, indexed [branch, y, x]. New nodes are added to `known`."""
    numbers = [known.setdefault(child, len(known)) for node in branches for child in node.quad]
    return np.array(numbers, np.int32).reshape(-1, 2, 2)


def _in_squares(rect: Rect, level: int) -> Rect:
    """The squares of a level that a rectangle touches."""
    right, bottom = -(-rect.right >> level), -(-rect.bottom >> level)
    return Rect.between(rect.x >> level, rect.y >> level, right, bottom)


def _zoom(
    squares: np.ndarray, numbers: Numbers, shown: Rect, wanted: Rect
) -> tuple[np.ndarray, Rect]:
    """Puts `squares[number]` in the place of each number, and keeps the wanted part."""
    side = squares.shape[1]
    whole = Rect(*(side * measure for measure in shown))
    tiled = squares.take(numbers, axis=0).swapaxes(1, 2).reshape(whole.height, whole.width)
    return tiled[wanted.slices(whole)], wanted


def _in_use(nodes: list[Node], numbers: Numbers) -> tuple[list[Node], Numbers]:
    """Drops the nodes that are off the picture, so that they cost nothing further down."""
    used = np.zeros(len(nodes), np.bool_)
    used[0] = used[numbers] = True
    renumbered = used.cumsum(dtype=np.int32) - 1
    return [nodes[i] for i in np.flatnonzero(used).tolist()], renumbered.take(numbers)


def _leaf_pictures(rows: Rows, shrink: int) -> States:
    side = LEAF_SIDE >> shrink
    if shrink:
        bands = np.bitwise_or.reduce(occupied_rows(rows).reshape(len(rows), side, -1), axis=2)
        columns = [(2**2**shrink - 1) << x for x in range(0, LEAF_SIDE, 1 << shrink)]
        pixels: States = (bands[:, :, None] & np.array(columns, np.uint32) != 0).view(np.uint8)
        return pixels
    bits = np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(len(rows), -1, side, side)
    for plane in range(1, rows.shape[1]):
        bits[:, 0] |= bits[:, plane] << plane
    return bits[:, 0]
