"""A stroke: a gapless line that paints or erases, according to the cell where it began."""

from itertools import pairwise

from lifelab.app.session.negative import in_negative
from lifelab.app.session.session import Session
from lifelab.core.blocks import EMPTY, FARTHEST, Blocks
from lifelab.core.quadtree import Quadtree
from lifelab.core.rect import Rect, clip
from lifelab.runs.events import Number
from lifelab.work import Work

Cell = tuple[int, int]

_LONGEST_LINE = 2**14
"""Zoomed far out, one pixel of a drag crosses millions of cells; such a line is dotted."""


class Pencil:
    def __init__(self) -> None:
        self._last: Cell = (0, 0)
        self._paints = True
        self._extends = False
        self._marked = False

    def cancel(self, session: Session) -> Work[None]:
        if self._marked:
            self._marked = False
            yield from session.undo()
            session.future.clear()

    def draw(
        self,
        session: Session,
        points: list[Cell],
        fresh: bool,
        state: int,
        amount: Number | None = None,
    ) -> Work[None]:
        """State 0 erases, and so does any other on a cell that has it already.

        Where states are materials, such as wire, only a click erases, and a drag draws on.
        """
        world = session.world.layer(session.layer, amount)
        if world.rule.line:  # Anywhere in the diagram means that column of the present row.
            points = [(x, 0) for x, _ in points]
        if fresh:
            self._last, self._marked = points[0], False
            already = world.window(Rect(*points[0], 1, 1))[0, 0] == state
            self._paints = not already if state else in_negative(world)
            self._extends = bool(state) and _has_materials(session)
        self._paints |= self._extends and any(point != self._last for point in points)
        path = [cell for ends in pairwise([self._last, *points]) for cell in line(*ends)]
        self._last = points[-1]
        cells = [cell for cell in path if clip(Rect(*cell, 1, 1), world.rule.grid).area]
        if not cells:
            return
        continued, self._marked = self._marked, True
        if max(abs(number) for cell in cells for number in cell) < FARTHEST - 8:
            marks = Blocks.from_cells(cells)
            erased, written = (
                (EMPTY, marks.in_state(state or 1)) if self._paints else (marks, EMPTY)
            )
            yield from session.edit(erased, written, continued, amount)
        elif self._paints:  # Beyond the reach of blocks, a stroke marks only where the pointer was.
            dot = Quadtree.of(Blocks.from_cells([(0, 0)], state or 1)).moved(*cells[-1])
            yield from session.edit(written=dot, continued=continued)
        else:
            yield from session.edit(Rect(*cells[-1], 1, 1), continued=continued)


def _has_materials(session: Session) -> bool:
    """Whether there are several states to draw with, which are not just stages of dying."""
    rule, states = session.world.rule, session.showing.drawn_on(session.world).states
    return len(states) > 2 and not (rule.has_truth_table or rule.sums_a_range)


def line(start: Cell, end: Cell) -> list[Cell]:
    """The cells nearest to a straight line, both ends included."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = min(max(abs(dx), abs(dy), 1), _LONGEST_LINE)
    return [
        (start[0] + (dx * step + steps // 2) // steps, start[1] + (dy * step + steps // 2) // steps)
        for step in range(steps + 1)
    ]
