"""Gosper's HashLife: the future of a square, worked out once and remembered.

Nothing travels faster than a cell a generation, so a square 2**k wide settles what its middle half
holds for up to 2**(k-2) generations. That *future* takes two rounds of the same question at half
the size: nine overlapping squares go the first half of the time, and four squares made of their
answers go the second. Equal squares are one node, so whatever recurs, in space or in time, is free.

`_leaper` is that recursion at full speed. `Memo.future` runs it for a few milliseconds at a time,
and takes apart, on a stack of its own, the squares that need longer or that go at less than full
speed. So it can pause, or forget all it knows, between any two answers, and no tree is too deep.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar
from weakref import WeakSet

from lifelab.core.nodes import (
    BATCH,
    LEAF_LEVEL,
    NODE_BYTES,
    PLANE_BYTES,
    VOID,
    Branches,
    Leaves,
    Node,
    Quad,
    children,
    nine_quads,
)
from lifelab.engine.hashlife_leaves import Circuits, LeafStepper, leaf_stepper
from lifelab.errors import Problem
from lifelab.work import Work

MEMORY_BUDGET = 256 * 2**20
"""For all memos together, with the cells that they are working on."""

TOO_VARIED = Problem(
    "hashlife_memory",
    "The pattern is too big and irregular to go that far within {megabytes} MB of memory.",
    "图案太大且太不规则，无法在 {megabytes} MB 内存之内算到那么远。",
)

_BOTTOM = LEAF_LEVEL + 1
_HIGHEST_LEAP = 24  # keeps Python's own stack shallow
_FUTURE_BYTES = 130  # a tuple, and its share of a table

Leaper = Callable[[Quad], Node]
Futures = dict[Quad, Node]


class _SliceOver(Exception):
    """What was found so far is in the memo, so nothing is lost."""


@dataclass
class _Question:
    """A future being worked out: `parts` are its smaller questions, nine and then four more."""

    quad: Quad
    level: int
    generations: int
    parts: list[Quad]
    answers: list[Node] = field(default_factory=list)

    def next_part(self) -> tuple[Quad, int, int]:
        done = self.answers
        if len(done) == len(self.parts):
            self.parts += [(done[i], done[i + 1], done[i + 3], done[i + 4]) for i in (0, 1, 3, 4)]
        late = min(self.generations, 1 << self.level - 3)
        generations = self.generations - late if len(done) < 9 else late
        return self.parts[len(done)], self.level - 1, generations


class Memo:
    """What is known under two circuits that take turns, shared by all worlds that use them."""

    _all: ClassVar[WeakSet["Memo"]] = WeakSet()

    def __init__(self, stepper: LeafStepper) -> None:
        self._stepper = stepper
        self._leaf_bytes = NODE_BYTES + stepper.circuits[0].planes * PLANE_BYTES
        self._branches, self._leaves = Branches(), Leaves()
        self._leaps: Futures = {VOID.quad: VOID}
        self._shorter: dict[tuple[Quad, int], Node] = {}
        self._kept_bytes = 0  # the nodes still in use when the rest was last forgotten
        self._slice_end = [0]  # The size of `_leaps` at which to pause.
        self._leapers = {_BOTTOM: _leaf_leaper(stepper.step, self._leaps, self._leaves)}
        for level in range(_BOTTOM, _HIGHEST_LEAP):
            self._leapers[level + 1] = _leaper(
                self._leapers[level], self._leaps, self._branches, self._slice_end
            )
        Memo._all.add(self)

    @classmethod
    def shared(cls, circuits: Circuits) -> "Memo":
        """It lasts as long as some world holds it."""
        stepper = leaf_stepper(circuits)
        return next((memo for memo in cls._all if memo._stepper is stepper), None) or cls(stepper)

    @classmethod
    def total_bytes(cls) -> int:
        return sum(memo._nbytes() for memo in cls._all)

    def _nbytes(self) -> int:
        nodes = len(self._branches) * NODE_BYTES + len(self._leaves) * self._leaf_bytes
        return nodes + (len(self._leaps) + len(self._shorter)) * _FUTURE_BYTES + self._kept_bytes

    def future(self, quad: Quad, level: int, generations: int) -> Work[Node]:
        """The middle half of a square above the leaves' level, up to 2**(level-2) generations on.

        If the circuits differ, `generations` must be at most 16 or a multiple of it.
        """
        stack = [_Question(quad, level, generations, list(nine_quads(quad)))]
        while True:
            if answer := self._work_one_slice(stack):
                return answer
            progress = 0.0
            for question in reversed(stack):
                progress = (len(question.answers) + progress) / 13
            yield progress
            if Memo.total_bytes() > MEMORY_BUDGET:
                for _ in self._make_room(stack):
                    yield progress

    def _work_one_slice(self, stack: list[_Question]) -> Node | None:
        self._slice_end[0] = len(self._leaps) + self._stepper.per_slice
        for _ in range(BATCH):
            question = stack[-1]
            if len(question.answers) == 13:
                nw, ne, sw, se = question.answers[9:]
                answer = self._remember(question, self._branches[nw, ne, sw, se])
                stack.pop()
                if not stack:
                    return answer
                stack[-1].answers.append(answer)
                continue
            quad, level, generations = question.next_part()
            if known := self._answer_at_once(quad, level, generations):
                question.answers.append(known)
            else:
                stack.append(_Question(quad, level, generations, list(nine_quads(quad))))
            if len(self._leaps) > self._slice_end[0]:
                break
        return None

    def _answer_at_once(self, quad: Quad, level: int, generations: int) -> Node | None:
        if generations == 1 << level - 2 or quad == VOID.quad:
            known = self._leaps.get(quad)
            if known or level > _HIGHEST_LEAP:
                return known
            try:
                return self._leapers[level](quad)
            except _SliceOver:
                return None
        if level > _BOTTOM and not generations:
            nw, ne, sw, se = quad
            return self._branches[nw.quad[3], ne.quad[2], sw.quad[1], se.quad[0]]
        known = self._shorter.get((quad, generations))
        if not known and level == _BOTTOM:
            known = self._leaves[self._stepper.step(quad, generations)]
            self._shorter[quad, generations] = known
            self._slice_end[0] -= 1
        return known

    def _remember(self, question: _Question, answer: Node) -> Node:
        if question.generations == 1 << question.level - 2:
            self._leaps[question.quad] = answer
        else:
            self._shorter[question.quad, question.generations] = answer
        return answer

    def _make_room(self, stack: list[_Question]) -> Work[None]:
        """Forget everything. Nodes in use live on, and are merely no longer found by content."""
        for memo in list(Memo._all):
            yield from memo._forget()
        waiting = [node for question in stack for node in (*question.quad, *question.answers)]
        seen, kept = set(waiting), 0
        while waiting:
            batch, waiting[-BATCH:] = waiting[-BATCH:], []
            leaves = sum(node.quad is VOID.quad for node in batch)
            kept += leaves * self._leaf_bytes + (len(batch) - leaves) * NODE_BYTES
            if kept > MEMORY_BUDGET * 3 // 4:
                raise TOO_VARIED(megabytes=MEMORY_BUDGET >> 20)
            fresh = [node for node in children(batch) if node not in seen]
            seen.update(fresh)
            waiting += fresh
            yield 0
        self._kept_bytes = kept

    def _forget(self) -> Work[None]:
        """Newest first, so that parents go before their children and each is freed alone."""
        self._kept_bytes = 0
        for table in (self._shorter, self._leaps, self._branches, self._leaves):
            while len(table) > 1:  # The first entry may be the one for empty space.
                for _ in range(min(8 * BATCH, len(table) - 1)):
                    table.popitem()
                yield 0


def _leaf_leaper(step: Callable[[Quad, int], bytes], leaps: Futures, leaves: Leaves) -> Leaper:
    generations = 1 << _BOTTOM - 2

    def leap(quad: Quad) -> Node:
        answer = leaps[quad] = leaves[step(quad, generations)]
        return answer

    return leap


def _leaper(below: Leaper, leaps: Futures, branches: Branches, slice_end: list[int]) -> Leaper:
    """The full-speed future of a square that is not in the memo, given that of the level below.

    Nearly all of HashLife's time is spent here, so `nine_quads` and the loops are written out.
    """
    known = leaps.get

    def leap(quad: Quad) -> Node:
        if len(leaps) > slice_end[0]:
            raise _SliceOver
        a, b, c, d = quad
        nw = known(part := a.quad) or below(part)
        _, a1, a2, a3 = part
        ne = known(part := b.quad) or below(part)
        b0, _, b2, b3 = part
        sw = known(part := c.quad) or below(part)
        c0, c1, _, c3 = part
        se = known(part := d.quad) or below(part)
        d0, d1, d2, _ = part
        north = known(part := (a1, b0, a3, b2)) or below(part)
        west = known(part := (a2, a3, c0, c1)) or below(part)
        middle = known(part := (a3, b2, c1, d0)) or below(part)
        east = known(part := (b2, b3, d0, d1)) or below(part)
        south = known(part := (c1, d0, c3, d2)) or below(part)
        answer = leaps[quad] = branches[
            known(part := (nw, north, west, middle)) or below(part),
            known(part := (north, ne, middle, east)) or below(part),
            known(part := (west, middle, sw, south)) or below(part),
            known(part := (middle, east, south, se)) or below(part),
        ]
        return answer

    return leap
