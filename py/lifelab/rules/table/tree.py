"""A decision tree: one look-up for each input. A @TREE section is one, and most tables make one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Problem
from lifelab.rules.edges import States
from lifelab.rules.table.lines import ENTRIES, NO_SETTING, Line, statements
from lifelab.rules.table.neighbourhoods import CENTRE, NE, NW, SE, SW, E, N, Offset, S, W
from lifelab.rules.table.table import Transitions

BAD_CHILD = Problem(
    "tree_child",
    "Line {line}: {child} is not the number of an earlier node of depth {depth}.",
    "第 {line} 行：{child} 不是前面某个深度为 {depth} 的节点的编号。",
)
NODE_COUNT = Problem(
    "tree_nodes",
    "Line {line}: the tree should have {wanted:,} nodes, but has {found:,}.",
    "第 {line} 行：决策树应有 {wanted:,} 个节点，实际有 {found:,} 个。",
)
BAD_ROOT = Problem(
    "tree_root",
    "Line {line}: the last node is the root, so its depth must be {depth}.",
    "第 {line} 行：最后一个节点是根节点，其深度必须是 {depth}。",
)

_SETTINGS = ("num_states", "num_neighbors", "num_nodes")
_INPUTS = {"4": (N, W, E, S, CENTRE), "8": (NW, NE, SW, SE, N, W, E, S, CENTRE)}
# Past these, making a table's tree would cost more time and memory than it saves.
_MOST_STEPS, _MOST_CASES, _MOST_BRANCHES = 200_000, 16_384, 2**20


@dataclass(frozen=True, eq=False)
class Tree:
    neighbourhood: str
    inputs: Sequence[Offset]
    nodes: NDArray[np.int32]
    """[node, state]: the next node, or after the last input the new state."""
    last: NDArray[np.bool_]
    """Whether each node is asked about the last input."""
    root: int

    @property
    def states(self) -> int:
        return int(self.nodes.shape[1])

    def linked(self, start: int, stride: int) -> NDArray[np.int64]:
        """The nodes as they are walked: each named by where it is, if they lie `stride` apart."""
        nodes = self.nodes.astype(np.int64)
        return np.where(self.last[:, None], nodes, start + stride * nodes)

    def next_states(self, inputs: Sequence[States]) -> States:
        """Given a picture for each input."""
        places = self._places[self.root * self.states :].take(inputs[0])
        for states in inputs[1:]:
            places += states
            places = self._places.take(places)
        return places.astype(np.uint8)

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        return self.linked(0, self.states).astype(np.intp).ravel()


def read_tree(section: Sequence[Line]) -> Tree:
    lines, settings = [], {}
    for line in statements(section[1:]):
        name, is_setting, value = (part.strip() for part in line.text.partition("="))
        if is_setting:
            settings[line.choice("@TREE", name, _SETTINGS)] = Line(line.number, value)
        else:
            lines.append(line)
    if missing := [name for name in _SETTINGS if name not in settings]:
        raise NO_SETTING(line=(lines[0] if lines else section[-1]).number, setting=missing[0])
    count, shape, size = (settings[name] for name in _SETTINGS)
    states = count.leading(2, 256)
    inputs = _INPUTS[shape.choice("num_neighbors", str(shape.leading(4, 8)), _INPUTS)]
    if (wanted := size.leading(len(inputs), 10**8)) != len(lines):
        raise NODE_COUNT(line=size.number, wanted=wanted, found=len(lines))
    depths: list[int] = []
    nodes = []
    for line in lines:
        first, *rest = line.text.split()
        if len(rest) != states:
            raise ENTRIES(line=line.number, text=line.text, wanted=states + 1, found=len(rest) + 1)
        depth = line.whole(first, 1, len(inputs))
        most = states - 1 if depth == 1 else wanted - 1
        children = {text: line.whole(text, 0, most) for text in dict.fromkeys(rest)}
        for child in children.values() if depth > 1 else ():
            if depths[child : child + 1] != [depth - 1]:
                raise BAD_CHILD(line=line.number, child=child, depth=depth - 1)
        depths.append(depth)
        nodes.append([children[text] for text in rest])
    if depths[-1] != len(inputs):
        raise BAD_ROOT(line=lines[-1].number, depth=len(inputs))
    neighbourhood = "Moore" if NW in inputs else "vonNeumann"
    return Tree(neighbourhood, inputs, np.array(nodes, np.int32), np.equal(depths, 1), wanted - 1)


def tree_of(table: Transitions) -> Tree | None:
    """None if it would be too large. A node stands for the cases that can still decide."""
    masks, results, _ = table.cases
    if len(results) > _MOST_CASES:
        return None
    # After each input: the cases that match whatever follows, and so hide all later ones.
    certain = [(1 << len(results)) - 1]
    for mask in masks[:0:-1]:
        certain.insert(0, certain[0] & _number(np.bitwise_and.reduce(mask)))
    layer, layers, count, steps = {certain[-1]: 0}, [], 0, 0
    for mask, sure in zip(masks, certain, strict=True):
        columns: dict[int, int] = {}  # States that no case tells apart are tried once.
        column_of = [columns.setdefault(_number(row), len(columns)) for row in mask]
        count, steps = count + len(layer), steps + len(layer) * len(columns)
        if steps > _MOST_STEPS or count * table.states > _MOST_BRANCHES:
            return None
        below: dict[int, int] = {}
        children = []
        for cases in layer:
            for column in columns:
                hiding = (left := cases & column) & sure
                children.append(below.setdefault(left & (hiding ^ hiding - 1), len(below)))
        layers.append(np.reshape(children, (len(layer), -1))[:, column_of] + count)
        layer = below
    layers[-1] = results[[case.bit_length() - 1 for case in layer]][layers[-1] - count]
    last = np.arange(count) >= count - len(layers[-1])
    return Tree(table.neighbourhood, table.inputs, np.vstack(layers).astype(np.int32), last, 0)


def _number(bits: NDArray[np.uint8]) -> int:
    return int.from_bytes(bits.tobytes(), "little")
