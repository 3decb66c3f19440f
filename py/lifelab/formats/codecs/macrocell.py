"""Macrocell (.mc): a quadtree, a line a node, each made of earlier ones. The last is the root.

With two states the leaves are 8×8 pictures; with more they are 2×2 squares of states. Here any
square up to 8×8 is one integer: bit p of the state of cell (x, y) is its bit 64p + 8y + x.
"""

import re
from collections.abc import Iterator
from functools import cache

from lifelab.characters import plain
from lifelab.core.macrocells import Branch, Leaf, nodes_of_tree, tree_from_nodes
from lifelab.core.pattern import CorePattern
from lifelab.core.quadtree import Quadtree
from lifelab.errors import Problem
from lifelab.formats.draft import Draft, remarks, whole_number
from lifelab.formats.problems import CUT_OFF, STRAY
from lifelab.formats.text import line_at, pieces
from lifelab.work import Work, part

_LEAF = 3
_WORD = 2**64 - 1
_BRANCH = re.compile(r"[1-9][0-9]{0,8}(?:[ \t]++[0-9]{1,9}){4}")
_PICTURE = re.compile(r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?")
_BITS = str.maketrans(".*", "01")
_NODES_AT_ONCE = 500

BAD_CHILD = Problem(
    "bad_node",
    "Line {line}: this refers to node {node}, which is not an earlier node of the right size.",
    "第 {line} 行：引用了节点 {node}，但它不是此前定义的、大小合适的节点。",
)


def reading(text: str, draft: Draft) -> Work[CorePattern]:
    tree = _Tree(draft)
    has_frames = False
    for piece in pieces(text):
        for number, line in piece.lines():
            node = plain(line).strip()
            if _BRANCH.fullmatch(node):
                tree.add_branch(*map(int, node.split()), line=number)
            elif node and _PICTURE.fullmatch(node):
                tree.add_square(_LEAF, _read_picture(node))
            elif node.startswith("#"):
                has_frames |= node.startswith("#FRAME")
                _read_hash_line(line.strip(), number, draft)
            elif node and node[:4].upper() != "[M2]":
                last = number == line_at(text, len(text) - 1) and node[0].isdigit()
                raise (
                    CUT_OFF(line=number)
                    if last
                    else STRAY(line=number, text=node, format="macrocell")
                )
        yield piece.progress / 2
    # A root is larger than every other node, unless the file is a timeline with several.
    if not has_frames and max(tree.levels[:-1], default=-1) >= tree.levels[-1]:
        raise CUT_OFF(line=line_at(text, len(text) - 1))
    return draft.pattern((yield from part(tree_from_nodes(tree.finished()), 0.5, 1)))


def _read_hash_line(line: str, number: int, draft: Draft) -> None:
    mark = plain(line[:6]).upper()
    if re.match(r"#R\s", mark):
        draft.set_rule(line[2:], number)
    elif re.match(r"#G\s", mark):
        draft.generation = whole_number(plain(line[2:]).strip(), number, signed=False)
    elif mark.startswith("#N "):
        draft.set_name(line[2:])
    elif mark != "#FRAME":
        draft.comment(line[2:] if mark[:2] in ("#C", "#D") else line[1:])


def _read_picture(picture: str) -> int:
    return int.from_bytes(bytes(map(_read_row, picture.split("$"))), "little")


@cache
def _read_row(row: str) -> int:
    return int("0" + row.translate(_BITS)[::-1], 2)


class _Tree:
    """The file's nodes, with those smaller than 8×8 folded into leaves."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._nodes: list[Leaf | Branch] = []
        self.levels = [0]
        self._meanings = [0]
        """By the file's numbering: a small square's cells, or a node's number in `_nodes`."""

    def add_branch(self, level: int, *children: int, line: int) -> None:
        if level == 1:
            parts = [self._cell(state, line) for state in children]
        else:
            for child in children:
                if child and (child >= len(self.levels) or self.levels[child] != level - 1):
                    raise BAD_CHILD(line=line, node=child)
            parts = [self._meanings[child] for child in children]
        if level > _LEAF:
            self._add_node(level, Branch(level, *parts))
        else:
            shifts = _quarter_shifts(level)
            self.add_square(level, sum(map(int.__lshift__, parts, shifts)))

    def add_square(self, level: int, cells: int) -> None:
        if level == _LEAF:
            self._add_node(level, _leaf(cells))
        else:
            self.levels.append(level)
            self._meanings.append(cells)

    def finished(self) -> list[Leaf | Branch]:
        if self.levels[-1] >= _LEAF:
            return self._nodes
        margin = 4 - 2 ** self.levels[-1] // 2  # A tiny root goes in the middle of a leaf.
        return [_leaf(self._meanings[-1] << 9 * margin)]

    def _add_node(self, level: int, node: Leaf | Branch) -> None:
        self._nodes.append(node)
        self.levels.append(level)
        self._meanings.append(len(self._nodes))

    def _cell(self, state: int, line: int) -> int:
        if state >= self._draft.states:
            raise self._draft.bad_state(state, line)
        return state & 1 if self._draft.history else _spread(state)


@cache
def _spread(state: int) -> int:
    return sum((state >> plane & 1) << 64 * plane for plane in range(8))


def _quarter_shifts(level: int) -> tuple[int, int, int, int]:
    half = 1 << level - 1
    return 0, half, 8 * half, 9 * half


def _leaf(cells: int) -> Leaf:
    return Leaf(tuple([cells >> bit & _WORD for bit in range(0, cells.bit_length() or 1, 64)]))


def preparing(pattern: CorePattern) -> Work[Iterator[tuple[bytes, float]]]:
    """Builds the tree; then the file comes in parts, each with the share that is then done."""
    shape = pattern.shape
    if not isinstance(shape, Quadtree):
        shape = yield from part(Quadtree.gathering(shape.blocks()), 0, 0.5)
    return _chunks(pattern, (yield from part(nodes_of_tree(shape), 0.5, 1)))


def _chunks(pattern: CorePattern, nodes: list[Leaf | Branch]) -> Iterator[tuple[bytes, float]]:
    generation = f"#G {pattern.generation}\n" if pattern.generation else ""
    head = f"[M2] (Life Lab)\n#R {pattern.rule}\n{generation}{remarks(pattern, '#N ', '#C ')}"
    yield head.encode(errors="replace"), 0
    file, numbers = _Lines(), [0]
    for node in nodes:
        if isinstance(node, Branch):
            numbers.append(file.add_branch(node.level, *(numbers[child] for child in node[1:])))
        elif pattern.rule.states == 2:
            rows = node.planes[0].to_bytes(8, "little").rstrip(b"\0")
            numbers.append(file.add("".join(map(_spell_row, rows))))
        else:
            cells = sum(plane << 64 * index for index, plane in enumerate(node.planes))
            numbers.append(file.add_square(_LEAF, cells))
        if len(file.waiting) >= _NODES_AT_ONCE:
            yield file.take(), len(numbers) / (len(nodes) + 1)
    yield file.take(), 1


@cache
def _spell_row(row: int) -> str:
    return "".join(".*"[row >> x & 1] for x in range(row.bit_length())) + "$"


class _Lines:
    """Numbers the lines of a file as they are added."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self._count = 0
        self._squares: dict[tuple[int, int], int] = {}

    def add(self, line: str) -> int:
        self.waiting.append(line + "\n")
        self._count += 1
        return self._count

    def add_branch(self, level: int, *children: int) -> int:
        return self.add(" ".join(map(str, (level, *children))))

    def add_square(self, level: int, cells: int) -> int:
        """The number of the line for a square of several states; for one cell, its state."""
        if not level or not cells:
            return sum((cells >> 64 * plane & 1) << plane for plane in range(8))
        if (level, cells) not in self._squares:
            quarters = (cells >> shift & _mask(level - 1) for shift in _quarter_shifts(level))
            children = [self.add_square(level - 1, quarter) for quarter in quarters]
            self._squares[level, cells] = self.add_branch(level, *children)
        return self._squares[level, cells]

    def take(self) -> bytes:
        lines, self.waiting = self.waiting, []
        return "".join(lines).encode()


@cache
def _mask(level: int) -> int:
    """The bits of a square's cells, in every plane."""
    side = range(1 << level)
    return sum(_spread(255) << 8 * y + x for y in side for x in side)
