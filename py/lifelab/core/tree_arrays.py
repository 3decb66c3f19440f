"""Between quadtree nodes and NumPy: blocks in, blocks out, and pictures.

Python visits each distinct node once; NumPy repeats it wherever it occurs.
"""

import numpy as np

from lifelab.core.blocks import TOO_MANY_CELLS, Blocks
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
from lifelab.work import Work

MOST_BLOCKS = 2**22 + 2**13
"""Enough for the largest board, wherever it lies."""

Numbers = np.ndarray[tuple[int, ...], np.dtype[np.int32]]
"""Places in a list of distinct nodes that starts with `VOID`, so 0 is empty."""

_ACROSS = LEAF_SIDE // 8  # blocks along a leaf


def gather(blocks: Blocks) -> Work[tuple[Node, int]]:
    """A root around the blocks, with the origin in its middle, and its level."""
    placed: dict[tuple[int, int], Node] = {}
    leaves, branches = Leaves(), Branches()
    start, rows = 0, blocks.places[:, 1].copy()
    while start < len(rows):
        last = rows[min(start + 2 * BATCH, len(rows) - 1)]
        stop = int(np.searchsorted(rows, last | _ACROSS - 1, "right"))  # whole rows of leaves
        places, cells = _leaf_rows(blocks.places[start:stop], blocks.planes[:, start:stop])
        placed.update(zip(map(tuple, places.tolist()), leaves.from_rows(cells), strict=True))
        start = stop
        yield 0.7 * start / len(rows)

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
            yield 1 - 0.3 / 4 ** (level - LEAF_LEVEL - 1)
        placed, level = above, level + 1
    return branches[quad_at(-1, -1)], level


def scatter(root: Node, level: int, planes: int) -> Work[Blocks]:
    """The blocks of a tree no wider than 2**63 cells."""
    too_many = TOO_MANY_CELLS(population=root.population, limit=MOST_BLOCKS)
    if root.population > 64 * MOST_BLOCKS:
        raise too_many

    def occurrences(table: Numbers, numbers: Numbers, places: Points) -> tuple[Numbers, Points]:
        """What is in each square where `table[number]`, indexed [y, x], is not 0, and where."""
        if np.count_nonzero(table, axis=(1, 2))[numbers].sum(dtype=np.int64) > MOST_BLOCKS:
            raise too_many
        parent, y, x = np.nonzero((table != 0)[numbers])
        return table[numbers[parent], y, x], places[parent] * len(table[0]) + np.stack((x, y), 1)

    nodes = [VOID, root]
    numbers: Numbers = np.ones(1, np.int32)
    places: Points = np.zeros((1, 2), np.int64)
    for height in range(level, LEAF_LEVEL, -1):
        known, tables = {VOID: 0}, []
        for batch in batches(nodes):
            tables.append(_number_children(batch, known))
            yield 0.8 * (level - height) / (level - LEAF_LEVEL)
        nodes = list(known)
        numbers, places = occurrences(np.concatenate(tables), numbers, places)
    words = block_words(rows_of(nodes, planes))
    filled = words.any(axis=0)
    table = np.arange(filled.size, dtype=np.int32).reshape(filled.shape) * filled
    numbers, places = occurrences(table, numbers, places)
    yield 0.9
    return Blocks.gather(places - (1 << level - 4), words.reshape(planes, -1)[:, numbers])


def paint(quad: Quad, level: int, planes: int, rect: Rect, shrink: int) -> States:
    """A picture of a rectangle, measured from the corner of these 2×2 nodes of a level."""
    if not rect.area:
        return np.zeros((rect.height >> shrink, rect.width >> shrink), np.uint8)
    nodes = [VOID, Branches()[quad]]
    numbers: Numbers = np.ones((1, 1), np.int32)
    lowest, shown = max(shrink, LEAF_LEVEL), Rect(0, 0, 1, 1)
    for height in range(level, lowest - 1, -1):
        known = {VOID: 0}
        table = _number_children(nodes, known)
        numbers, shown = _zoom(table, numbers, shown, _in_squares(rect, height))
        nodes, numbers = _in_use(list(known), numbers)
    if shrink >= LEAF_LEVEL:
        return (numbers > 0).view(np.uint8)
    pictures = _leaf_pictures(rows_of(nodes, planes), shrink)
    picture: States = _zoom(pictures, numbers, shown, _in_squares(rect, shrink))[0]
    return np.ascontiguousarray(picture)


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
