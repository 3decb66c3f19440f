"""Cells as a quadtree with shared nodes: any size, any distance, at a cost set by their variety."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from lifelab.core import tree_arrays
from lifelab.core.blocks import EMPTY, FARTHEST, TOO_FAR, Blocks
from lifelab.core.nodes import (
    BATCH,
    DEEPEST,
    LEAF_LEVEL,
    LEAF_SIDE,
    NODE_BYTES,
    PLANE_BYTES,
    TOO_DEEP,
    VOID,
    Branches,
    Node,
    Quad,
    Rows,
    build,
    layers,
    nine_quads,
    occupied_rows,
    rows_of,
)
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States
from lifelab.errors import Problem
from lifelab.work import Work, finish, part

LOWEST = LEAF_LEVEL + 1
"""The level of the smallest root."""

TOO_SPREAD = Problem(
    "too_many_cells",
    "The pattern has {population:,} cells, in more than {limit:,} squares of 32×32: "
    "too many to list one by one.",
    "图案有 {population:,} 个细胞，分布在超过 {limit:,} 个 32×32 的方块中，无法逐个列出。",
)

Pair = tuple[Node, Node]


class Quadtree(Shape):
    """The root is a square of 2**level cells a side with the origin in its middle."""

    def __init__(self, root: Node = VOID, level: int = LOWEST, planes: int = 1) -> None:
        """Keeps the smallest root that holds the cells. No state has more bits than `planes`."""
        while level > LOWEST and _is_centred(root):
            root, level = Branches()[nine_quads(root.quad)[4]], level - 1
        if level > DEEPEST:
            raise TOO_DEEP(limit=DEEPEST)
        self.root = root
        self.level = level
        self.planes = planes

    @staticmethod
    def of(shape: Shape) -> "Quadtree":
        return shape if isinstance(shape, Quadtree) else Quadtree.from_blocks(shape.blocks())

    @staticmethod
    def from_blocks(blocks: Blocks) -> "Quadtree":
        return finish(Quadtree.gathering(blocks))

    @staticmethod
    def gathering(blocks: Blocks) -> Work["Quadtree"]:
        """`from_blocks`, in slices."""
        root, level = yield from tree_arrays.gather(tree_arrays.rows_of_leaves(blocks))
        return Quadtree(root, level, len(blocks.planes))

    @staticmethod
    def filled(rect: Rect) -> "Quadtree":
        """Every cell of the rectangle alive."""

        def split(inside: Rect, level: int) -> Node | list[Rect]:
            half = 1 << level - 1
            moved = (inside.moved(-x, -y) for y in (0, half) for x in (0, half))
            return [rect.overlap(Rect(0, 0, half, half)) for rect in moved] if inside.area else VOID

        def draw(insides: list[Rect]) -> Rows:
            rows = np.zeros((len(insides), 1, LEAF_SIDE), np.uint32)
            for leaf, inside in zip(rows, insides, strict=True):
                if inside.area:
                    leaf[0, inside.y : inside.bottom] = (1 << inside.right) - (1 << inside.x)
            return rows

        level = _level_around(rect)
        half = 1 << level - 1
        return Quadtree(finish(build(rect.moved(half, half), level, split, draw)), level)

    @property
    def population(self) -> int:
        return self.root.population

    @property
    def square(self) -> Rect:
        """What the root covers."""
        return Rect(0, 0, 0, 0).grown(1 << self.level - 1)

    @cached_property
    def bounds(self) -> Rect | None:
        if self.root is VOID:
            return None
        (left, right), (top, bottom) = self._extent(across=True), self._extent(across=False)
        return Rect.between(left, top, right, bottom)

    @cached_property
    def nbytes(self) -> int:
        counts = [len(layer) - 1 for layer in layers(self.root, self.level)]
        return sum(counts) * NODE_BYTES + counts[-1] * self.planes * PLANE_BYTES

    def blocks(self) -> Blocks:
        return finish(self.listing())

    def listing(self) -> Work[Blocks]:
        """`blocks`, in slices."""
        if not self.bounds:
            return EMPTY
        if _level_around(self.bounds.grown(1)) > FARTHEST.bit_length():
            raise TOO_FAR()
        most = tree_arrays.MOST_LEAVES
        placed = yield from part(
            tree_arrays.place_leaves(self.root, self.level, self.planes, most), 0, 0.5
        )
        if not placed:
            raise TOO_SPREAD(population=self.population, limit=most)
        parts = []
        for blocks in placed.parts(BATCH):
            parts.append(blocks)
            yield 0.5 + 0.5 * (len(parts) - 1) * BATCH / len(placed.numbers)
        return Blocks.union(parts)

    def picture(self, rect: Rect, shrink: int = 0) -> States:
        """As `World.window`."""
        level = max(shrink + LEAF_LEVEL, max(rect.width, rect.height).bit_length())
        x, y = rect.x >> level << level, rect.y >> level << level
        quad = self._quad_at(x, y, level)
        return tree_arrays.paint(quad, level, self.planes, rect.moved(-x, -y), shrink)

    def moved(self, dx: int, dy: int) -> "Quadtree":
        return finish(self.moving(dx, dy))

    def moving(self, dx: int, dy: int) -> Work["Quadtree"]:
        """`moved`, in slices. Each new node is cut from the four old ones that it overlaps."""
        if not self.bounds or not (dx or dy):
            return self
        level = _level_around(self.bounds.moved(dx, dy))
        x, y = -(1 << level - 1) - dx, -(1 << level - 1) - dy

        def split(quad: Quad, level: int) -> Node | list[Quad]:
            if quad == VOID.quad or not (x | y) % (1 << level):
                return quad[0]
            nine, first = nine_quads(quad), (x >> level - 1 & 1) + (y >> level - 1 & 1) * 3
            return [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]]

        def draw(quads: list[Quad]) -> Rows:
            nw, ne, sw, se = (rows_of(leaves, self.planes) for leaves in zip(*quads, strict=True))
            rows = np.dstack((nw, sw)) | np.dstack((ne, se)).astype(np.uint64) << LEAF_SIDE
            return (rows[:, :, y % LEAF_SIDE :][:, :, :LEAF_SIDE] >> x % LEAF_SIDE).astype(
                np.uint32
            )

        root = yield from build(self._quad_at(x, y, level), level, split, draw)
        return Quadtree(root, level, self.planes)

    def cropped(self, rect: Rect) -> "Quadtree":
        if not self.bounds or self.bounds.overlap(rect) == self.bounds:
            return self
        return self._merged(
            Quadtree.filled(self.bounds.overlap(rect)),
            lambda mine, mask: VOID if VOID in (mine, mask) else None,
            lambda mine, mask: mine & occupied_rows(mask),
        )

    def without(self, other: "Quadtree") -> "Quadtree":
        """These cells, but for those that are not dead in the other."""
        return self._merged(
            other,
            lambda mine, theirs: mine if VOID in (mine, theirs) else None,
            lambda mine, theirs: mine & ~occupied_rows(theirs),
        )

    def under(self, other: "Quadtree") -> "Quadtree":
        """The cells of both; where they meet, the other's state wins."""
        return self._merged(
            other,
            _lone_node,
            lambda mine, theirs: mine & ~occupied_rows(theirs) | theirs,
        )

    def differences(self, other: "Quadtree") -> "Quadtree":
        """The cells whose states differ, each with the XOR of the two."""
        return self._merged(
            other,
            lambda mine, theirs: VOID if mine is theirs else _lone_node(mine, theirs),
            np.bitwise_xor,
        )

    def mapped(self, change: Callable[[Rows], Rows], planes: int) -> "Quadtree":
        """With every leaf changed, to have this many planes. Dead cells must stay dead."""
        root = build(
            self.root,
            self.level,
            lambda node, _: VOID if node is VOID else node.quad,
            lambda leaves: change(rows_of(leaves, self.planes)),
        )
        return Quadtree(finish(root), self.level, planes)

    def root_at(self, level: int) -> Node:
        """The root with empty space around it, up to a level at least its own."""
        root, branches = self.root, Branches()
        for _ in range(level - self.level):
            root = branches[padded(root.quad, branches)]
        return root

    def _merged(
        self,
        other: "Quadtree",
        shortcut: Callable[[Node, Node], Node | None],
        merge: Callable[[Rows, Rows], Rows],
    ) -> "Quadtree":
        level, planes = max(self.level, other.level), max(self.planes, other.planes)

        def split(pair: Pair, _: int) -> Node | list[Pair]:
            return shortcut(*pair) or list(zip(pair[0].quad, pair[1].quad, strict=True))

        def draw(pairs: list[Pair]) -> Rows:
            return merge(*(rows_of(leaves, planes) for leaves in zip(*pairs, strict=True)))

        roots = self.root_at(level), other.root_at(level)
        return Quadtree(finish(build(roots, level, split, draw)), level, planes)

    def _quad_at(self, x: int, y: int, level: int) -> Quad:
        """The 2×2 nodes of a level of which the first holds this cell."""
        top = max(self.level, level + 1)
        root, half, side = self.root_at(top), 1 << top - 1, 1 << level

        def node_at(x: int, y: int) -> Node:
            node = VOID if (x | y) >> top else root
            for bit in reversed(range(level, top)):
                node = node.quad[(x >> bit & 1) + (y >> bit & 1) * 2]
            return node

        x, y = x + half, y + half
        return (
            node_at(x, y),
            node_at(x + side, y),
            node_at(x, y + side),
            node_at(x + side, y + side),
        )

    def _extent(self, across: bool) -> tuple[int, int]:
        """The first column (or row) with cells and the first past them, by following each edge."""
        halves = ((0, 2), (1, 3)) if across else ((0, 1), (2, 3))
        ends = []
        for outer in (0, 1):
            edge, start = {self.root}, self.square.x
            for level in reversed(range(LEAF_LEVEL, self.level)):
                for side in (outer, 1 - outer):
                    if below := {node.quad[i] for node in edge for i in halves[side]} - {VOID}:
                        break
                edge, start = below, start + (side << level)
            rows = np.bitwise_or.reduce(rows_of(edge, self.planes), axis=(0, 1))
            cells = np.unpackbits(rows.view(np.uint8), bitorder="little").reshape(LEAF_SIDE, -1)
            lines = np.flatnonzero(cells.any(axis=0 if across else 1))
            ends.append(start + int(lines[-outer]) + outer)
        return ends[0], ends[1]


def padded(quad: Quad, branches: Branches) -> Quad:
    """The square twice as wide with this one in its middle."""
    nw, ne, sw, se = quad
    return (
        branches[VOID, VOID, VOID, nw],
        branches[VOID, VOID, ne, VOID],
        branches[VOID, sw, VOID, VOID],
        branches[se, VOID, VOID, VOID],
    )


def _is_centred(root: Node) -> bool:
    """Whether all the cells are in the middle half."""
    return root.population == sum(node.quad[3 - i].population for i, node in enumerate(root.quad))


def _level_around(rect: Rect) -> int:
    reach = max(-rect.x, -rect.y, rect.right, rect.bottom, 1)
    return max(LOWEST, (reach - 1).bit_length() + 1)


def _lone_node(first: Node, second: Node) -> Node | None:
    return first if second is VOID else second if first is VOID else None
