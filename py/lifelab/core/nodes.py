"""The nodes of a quadtree, and ways to walk and build them without recursion.

A node of level k is a square of 2**k cells a side: a leaf of 32×32 packed cells, or four nodes of
the level below. Nodes never change, so equal squares can be one object, and a tree of a few
thousand nodes can hold 10**12 cells. Walks go a level at a time and meet each distinct node once.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, SupportsIndex, TypeVar

import numpy as np

from lifelab.errors import Problem
from lifelab.work import Work

LEAF_LEVEL = 5
LEAF_SIDE = 1 << LEAF_LEVEL
PLANE_BYTES = LEAF_SIDE * LEAF_SIDE // 8
DEEPEST = 1000
BATCH = 1024
"""How many nodes are handled in one slice of work."""

# A node with its tuple or bytes and its share of a table, on 64-bit CPython; wasm32 takes less.
NODE_BYTES = 200

TOO_DEEP = Problem(
    "too_deep",
    "The pattern would reach across more than 2^{limit} cells, which is the limit.",
    "图案的跨度将超过 2^{limit} 格的上限。",
)

Quad = tuple["Node", "Node", "Node", "Node"]
"""Four nodes of one level: north-west, north-east, south-west, south-east."""
Rows = np.ndarray[tuple[int, ...], np.dtype[np.uint32]]
"""Leaves, indexed [leaf, plane, y]. Cell x of a row is its bit x."""
Key = TypeVar("Key", bound=Hashable)


class Node:
    """Compared by identity. `VOID` is the empty node of every level, and a leaf's children."""

    __slots__ = ("cells", "population", "quad")
    quad: Quad
    cells: bytes
    """The leaf's `Rows`. Planes missing at the end are empty."""
    population: int

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Sent to another process, empty space must be that process's own `VOID`."""
        return "VOID" if self is VOID else super().__reduce_ex__(protocol)


VOID = Node()
VOID.quad, VOID.cells, VOID.population = (VOID, VOID, VOID, VOID), b"", 0


class Branches(dict[Quad, Node]):
    """`branches[quad]` is the one node made of these four."""

    def __init__(self) -> None:
        self[VOID.quad] = VOID

    def __missing__(self, quad: Quad) -> Node:
        nw, ne, sw, se = quad
        node = self[quad] = Node()
        node.quad = quad
        node.population = nw.population + ne.population + sw.population + se.population
        return node


class Leaves(dict[bytes, Node]):
    """`leaves[cells]` is the one leaf with these cells."""

    def __missing__(self, cells: bytes) -> Node:
        occupied = int.from_bytes(cells[:PLANE_BYTES])
        for start in range(PLANE_BYTES, len(cells), PLANE_BYTES):
            occupied |= int.from_bytes(cells[start : start + PLANE_BYTES])
        leaf = self[cells] = Node() if occupied else VOID
        if occupied:
            leaf.quad, leaf.cells, leaf.population = VOID.quad, cells, occupied.bit_count()
        return leaf

    def from_rows(self, rows: Rows) -> list[Node]:
        cells, size = rows.tobytes(), rows.shape[1] * PLANE_BYTES
        return [self[cells[start : start + size]] for start in range(0, len(cells), size)]


def rows_of(leaves: Iterable[Node], planes: int) -> Rows:
    cells = b"".join([leaf.cells.ljust(planes * PLANE_BYTES, b"\0") for leaf in leaves])
    return np.frombuffer(cells, np.uint32).reshape(-1, planes, LEAF_SIDE)


def occupied_rows(rows: Rows) -> Rows:
    """The cells that are not dead, as a single plane."""
    occupied: Rows = np.bitwise_or.reduce(rows, axis=1, keepdims=True)
    return occupied


def children(branches: Iterable[Node]) -> list[Node]:
    """The distinct children of these nodes, `VOID` first."""
    return list(dict.fromkeys(chain.from_iterable(node.quad for node in chain([VOID], branches))))


def layers(root: Node, level: int) -> Iterator[list[Node]]:
    """The distinct nodes of each level of a tree, from the root's down to the leaves."""
    layer = children([]) if root is VOID else [VOID, root]
    yield layer
    for _ in range(level - LEAF_LEVEL):
        layer = children(layer)
        yield layer


def nine_quads(quad: Quad) -> tuple[Quad, ...]:
    """The 3×3 overlapping squares of half the size in a square, in reading order."""
    nw, ne, sw, se = quad
    (_, a1, a2, a3), (b0, _, b2, b3) = nw.quad, ne.quad
    (c0, c1, _, c3), (d0, d1, d2, _) = sw.quad, se.quad
    return (
        *(nw.quad, (a1, b0, a3, b2), ne.quad),
        *((a2, a3, c0, c1), (a3, b2, c1, d0), (b2, b3, d0, d1)),
        *(sw.quad, (c1, d0, c3, d2), se.quad),
    )


def build(
    key: Key,
    level: int,
    split: Callable[[Key, int], Node | Sequence[Key]],
    draw: Callable[[list[Key]], Rows],
) -> Work[Node]:
    """The tree that a key describes, with equal keys of a level worked out once.

    `split(key, level)` gives a branch, or the keys of its quarters; `draw(keys)` gives leaves.
    """
    plans: list[dict[Key, Node | Sequence[Key]]] = []
    keys = [key]
    for height in range(level, LEAF_LEVEL, -1):
        plans.append({})
        below: dict[Key, None] = {}
        for batch in batches(keys):
            for key in batch:
                plan = plans[-1][key] = split(key, height)
                if not isinstance(plan, Node):
                    below.update(dict.fromkeys(plan))
            yield 0
        keys = list(below)
    made: dict[Key, Node] = {}
    leaves, branches = Leaves(), Branches()
    for batch in batches(keys):
        made.update(zip(batch, leaves.from_rows(draw(batch)), strict=True))
        yield 0.3 + 0.4 * len(made) / len(keys)
    for layer in reversed(plans):
        lower, made = made, {}
        for batch in batches(list(layer)):
            for key in batch:
                plan = layer[key]
                if not isinstance(plan, Node):
                    nw, ne, sw, se = plan
                    plan = branches[lower[nw], lower[ne], lower[sw], lower[se]]
                made[key] = plan
            yield 0.7
    return made.popitem()[1]


def batches(items: list[Key]) -> Iterator[list[Key]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
