"""A line's space-time diagram: the present is row 0, and each earlier generation a row above."""

from weakref import WeakKeyDictionary

from lifelab.core.rect import Rect
from lifelab.engine.model.look import Look
from lifelab.engine.world import World
from lifelab.rules.layer import Layer
from lifelab.runs.space_time import MOST_ROWS, SpaceTime
from lifelab.runs.timeline import Timeline

_MOST_CELLS = 2**21
_diagrams = WeakKeyDictionary[Timeline, tuple[object, SpaceTime[Look]]]()
"""Each with what it is a diagram of."""


def sheet_of(timeline: Timeline) -> Rect:
    """The diagram grows down this until it is full, and then scrolls."""
    grid = timeline.world.rule.grid
    height = max(8, min(grid.width * 3 // 5, _most_rows(timeline)))
    age = timeline.now.generation - timeline.run.first_generation
    return Rect(grid.left, -min(age, height - 1), grid.width, height)


def latest_rows(timeline: Timeline, count: int, layer: str | None) -> list[Look]:
    rule = timeline.world.rule
    area, of = Rect.of(rule.grid), (rule.grid, rule.keeps_state, layer)

    def row_of(world: World) -> Look:
        look = (
            world.look(layer) if world.rule.keeps_state and world.rule.grid == rule.grid else None
        )
        return look or Look(world.window(area), Layer(states=rule.palette))

    if _diagrams.get(timeline, (None,))[0] != of:
        _diagrams[timeline] = of, SpaceTime(row_of)
    return _diagrams[timeline][1].rows(timeline, min(count, _most_rows(timeline)))


def _most_rows(timeline: Timeline) -> int:
    return min(MOST_ROWS, _MOST_CELLS // timeline.world.rule.grid.width)
