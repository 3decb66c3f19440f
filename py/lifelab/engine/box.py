"""Any local rule, as an array that covers only the box round the cells, and moves with them."""

import numpy as np

from lifelab.core.rect import Rect, clip
from lifelab.core.shape import Shape, Words
from lifelab.engine.array import ArrayWorld
from lifelab.engine.jit.box_sums import fused_step
from lifelab.engine.memory import BOX_CELLS
from lifelab.errors import Problem
from lifelab.rules.edges import framed
from lifelab.rules.rule import LocalRule
from lifelab.work import Work

TOO_WIDE = Problem(
    "box_too_wide",
    "Under “{rule}” a pattern may cover {most:,} cells, and this one is {width:,} × {height:,}.",
    "在规则“{rule}”下，图案最多占 {most:,} 格，而现在是 {width:,} × {height:,}。",
)

_STEPS_BETWEEN_TRIMS = 32
"""On a board that the cells fill, as they usually go on doing."""


class BoxWorld(ArrayWorld):
    rule: LocalRule

    def __init__(self, rule: LocalRule, generation: int = 0, seed: int = 1) -> None:
        self.rule, self.generation, self.engine, self.seed = rule, generation, "numpy", seed
        self._area, self.values = Rect(0, 0, 0, 0), np.zeros((0, 0), np.uint8)

    def _step(self) -> None:
        rule, grid, grown = self.rule, self.rule.grid, self._area.grown(self.rule.reach)
        literal = rule if grid.bounded else rule.endless(self.generation)
        fused = fused_step(literal)
        self.engine = "fused" if fused else "numpy"
        if (grid.bounded and rule.b0) or (grid.edges != "walls" and clip(grown, grid) != grown):
            self._cover(Rect.of(grid))
            self.values = (fused or literal.step_inside)(framed(self.values, grid, rule.reach))
            if self.generation % _STEPS_BETWEEN_TRIMS:
                return
        elif self.values.size:
            after = self._checked(clip(grown, grid))
            inside = fused or literal.at(after.x, after.y).step_inside
            self.values, self._area = inside(self.window(after.grown(rule.reach))), after
        self._cover(self.bounds or Rect(0, 0, 0, 0))

    def _cover(self, area: Rect) -> None:
        if area != self._area:
            self.values, self._area = self.window(self._checked(area)), area

    def _checked(self, area: Rect) -> Rect:
        if area.area > BOX_CELLS:
            raise TOO_WIDE(
                rule=self.rule.spelling, most=BOX_CELLS, width=area.width, height=area.height
            )
        return area

    def write(self, shape: Shape) -> None:
        if (box := shape.bounds) and (box := clip(box, self.rule.grid)).area:
            self._cover(box.hull(self._area) if self.values.size else box)
            super().write(shape)

    def flip(self, mask: Words) -> None:
        self._cover(Rect.of(self.rule.grid))
        super().flip(mask)

    def step_where(self, mask: Words, full_speed: bool = True) -> Work[None]:
        board = Rect.of(self.rule.grid)
        before = self.window(board)
        yield from self.advance(1)
        self._cover(board)
        self.values = np.where(self._unpacked(mask), self.values, before)
