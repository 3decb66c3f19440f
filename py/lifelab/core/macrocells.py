"""A quadtree as the numbered list of nodes that a macrocell file holds.

Nodes are numbered from 1, 0 is empty, and the last is the root. A root of level k has its top left
cell at (-2**(k-1), 1 - 2**(k-1)): one row lower than a `Quadtree`'s.
"""

from collections.abc import Sequence
from typing import NamedTuple

from lifelab.core.nodes import (
    BATCH,
    DEEPEST,
    LEAF_LEVEL,
    LEAF_SIDE,
    PLANE_BYTES,
    TOO_DEEP,
    VOID,
    Branches,
    Leaves,
    Node,
    batches,
    layers,
    rows_of,
)
from lifelab.core.quadtree import LOWEST, Quadtree
from lifelab.core.tree_arrays import block_words
from lifelab.work import Work, part

_BLOCK_LEVEL = 3
_ROW_BYTES = LEAF_SIDE // 8


class Leaf(NamedTuple):
    """8×8 cells: cell (x, y) has bit p of its state at bit 8y + x of `planes[p]`."""

    planes: tuple[int, ...]


class Branch(NamedTuple):
    """The numbers of four earlier nodes of the level below."""

    level: int
    nw: int
    ne: int
    sw: int
    se: int


def tree_from_nodes(listed: Sequence[Leaf | Branch]) -> Work[Quadtree]:
    planes = max((len(node.planes) for node in listed if isinstance(node, Leaf)), default=1)
    leaves, branches = Leaves(), Branches()
    small, large = {0: 0}, {0: VOID}  # A small square is the top left of a leaf, as one int.

    def leaf_of(cells: int) -> Node:
        return leaves[cells.to_bytes(planes * PLANE_BYTES, "little")]

    level = _BLOCK_LEVEL
    for number, node in enumerate(listed, 1):
        if isinstance(node, Leaf):
            level, small[number] = _BLOCK_LEVEL, _spread(node)
        elif (level := node.level) > DEEPEST:
            raise TOO_DEEP(limit=DEEPEST)
        elif level > LEAF_LEVEL:
            large[number] = branches[large[node.nw], large[node.ne], large[node.sw], large[node.se]]
        else:
            half = 1 << level - 1
            top = small[node.nw] | small[node.ne] << half
            cells = top | (small[node.sw] | small[node.se] << half) << half * LEAF_SIDE
            if level == LEAF_LEVEL:
                large[number] = leaf_of(cells)
            else:
                small[number] = cells
        if not number % BATCH:
            yield 0.5 * number / len(listed)
    root = large.get(len(listed)) or leaf_of(small[len(listed)])
    corner = 0
    if level < LOWEST:
        root, level, corner = branches[VOID, VOID, VOID, root], LOWEST, -(1 << level - 1)
    return (yield from part(Quadtree(root, level, planes).moving(corner, corner + 1), 0.5, 1))


def nodes_of_tree(tree: Quadtree) -> Work[list[Leaf | Branch]]:
    tree = yield from part(tree.moving(0, -1), 0, 0.5)
    listed: dict[Leaf | Branch, int] = {}
    numbers: dict[Node, int] = {}

    def number(node: Leaf | Branch) -> int:
        filled = any(node.planes if isinstance(node, Leaf) else node[1:])
        return listed.setdefault(node, len(listed) + 1) if filled else 0

    *upper, leaves = layers(tree.root, tree.level)
    for start in range(0, len(leaves), BATCH // 16):
        batch = leaves[start : start + BATCH // 16]
        words = block_words(rows_of(batch, tree.planes)).transpose(1, 2, 3, 0).tolist()
        for leaf, rows in zip(batch, words, strict=True):
            blocks = [[number(Leaf(tuple(planes))) for planes in row] for row in rows]
            quarters = [
                number(Branch(LEAF_LEVEL - 1, *blocks[y][x : x + 2], *blocks[y + 1][x : x + 2]))
                for y in (0, 2)
                for x in (0, 2)
            ]
            numbers[leaf] = number(Branch(LEAF_LEVEL, *quarters))
        yield 0.5 + 0.4 * start / len(leaves)
    for level, layer in enumerate(reversed(upper), LOWEST):
        for batch in batches(layer):
            for node in batch:
                numbers[node] = number(Branch(level, *(numbers[child] for child in node.quad)))
            yield 0.9
    return list(listed)


def _spread(block: Leaf) -> int:
    cells = bytearray(len(block.planes) * PLANE_BYTES)
    for plane, word in enumerate(block.planes):
        start = plane * PLANE_BYTES
        cells[start : start + 8 * _ROW_BYTES : _ROW_BYTES] = word.to_bytes(8, "little")
    return int.from_bytes(cells, "little")
