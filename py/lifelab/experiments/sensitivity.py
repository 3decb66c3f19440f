"""The sensitivity map: flip each cell in and around a run's start, and see how its end changes."""

from bisect import bisect
from collections import deque
from dataclasses import dataclass
from math import inf
from typing import Any

from lifelab.analysis.fate import Outcome
from lifelab.core.rect import Rect, clip
from lifelab.errors import Problem
from lifelab.experiments.measuring import MODEL_LIMIT
from lifelab.experiments.settling import batch_for, fate_of, settle_in_lanes
from lifelab.experiments.study import Report, Row, Study, Tally
from lifelab.fields import whole
from lifelab.runs.events import Flip
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work

MOST_CELLS = 128 * 128
LIMIT = 20_000
MEASURES = ("lifespan", "final_population")
_FARTHEST = 10**15

EMPTY_START = Problem(
    "empty_start",
    "The board is empty at the start. Draw something or choose a pattern first.",
    "起始棋盘是空的。请先画些细胞，或选择一个图案。",
)
TOO_MANY_CELLS = Problem(
    "too_many_cells_to_map",
    "The start covers {cells:,} cells, and a map can hold {most:,}. Try a smaller pattern.",
    "起始图案覆盖 {cells:,} 个细胞，而敏感度图最多容纳 {most:,} 个。请换一个小些的图案。",
)
NEVER_CALM = Problem(
    "never_calm",
    "One of the events never ends, so there is no fate to compare. Give it a duration.",
    "有一个事件永不结束，因此没有可比较的结局。请给它设定持续代数。",
)


@dataclass(frozen=True)
class Sensitivity(Study):
    """Trial n flips cell n of the area, counted row by row."""

    run: Run
    area: Rect
    unflipped: Outcome

    @property
    def count(self) -> int:
        return self.area.area

    @property
    def columns(self) -> tuple[str, ...]:
        changes = (f"{measure}_change" for measure in MEASURES)
        return ("x", "y", "fate", "lifespan", "period", "final_population", *changes)

    @property
    def batch(self) -> int:
        return batch_for(self.run)

    @property
    def counted(self) -> list[str]:
        """The measures that are 0 with no flip, whose steps are therefore not ratios."""
        first = self.run.first_generation
        return [measure for measure in MEASURES if not _amount(self.unflipped, measure, first)]

    def flip(self, number: int) -> Flip:
        y, x = divmod(number, self.area.width)
        run, area = self.run, self.area
        return Flip(id=run.next_id, generation=run.first_generation, x=area.x + x, y=area.y + y)

    def _twin(self, number: int) -> Run:
        return self.run.with_event(self.flip(number))

    def run_of(self, number: int) -> Work[Run]:
        yield from ()
        return self._twin(number)

    def examples(self) -> list[Run]:
        return [self.run]

    def trial(self, number: int) -> Work[list[Row]]:
        return self._rows(number, (yield from fate_of(self._twin(number), limit_for(self.run))))

    def together(self, waiting: deque[int], report: Report) -> Work[None]:
        limit = limit_for(self.run)
        return settle_in_lanes(
            waiting, self._twin, limit, lambda n, outcome: report(n, self._rows(n, outcome))
        )

    def _rows(self, number: int, outcome: Outcome) -> list[Row]:
        flip = self.flip(number)
        ending = outcome.fate, outcome.lifespan, outcome.period, outcome.population
        changes = (change(self.unflipped, outcome, m, flip.generation) for m in MEASURES)
        return [(flip.x, flip.y, *ending, *changes)]

    def add(self, tally: Tally, row: Row) -> None:
        tally.update(f"{m} {kind}" for m, kind in zip(MEASURES, row[-2:], strict=True))

    def summary(self, tally: Tally) -> dict[str, Any]:
        """For each measure, how many flips made each kind of change."""
        counts: dict[str, Any] = {measure: {} for measure in MEASURES}
        for key, count in tally.items():
            measure, kind = key.split()
            counts[measure][kind] = count
        return counts


def limit_for(run: Run) -> int:
    return MODEL_LIMIT if run.rule.slow else LIMIT


def area_to_map(run: Run) -> Work[Rect]:
    if run.calm_from is None:
        raise NEVER_CALM()
    world = (yield from Replay.start(run)).world
    if not (bounds := world.bounds):
        raise EMPTY_START()
    rule = world.rule
    # A cell any farther out shares no neighbour with the pattern.
    area = clip(bounds.grown(2 * rule.reach), rule.grid) if rule.reach else Rect.of(rule.grid)
    if area.area > MOST_CELLS:
        raise TOO_MANY_CELLS(cells=area.area, most=MOST_CELLS)
    whole(area.x, "x", -_FARTHEST, _FARTHEST)
    whole(area.y, "y", -_FARTHEST, _FARTHEST)
    return area


def change(before: Outcome, after: Outcome, measure: str, first_generation: int = 0) -> str:
    """A step on a fixed scale, so that a cell keeps its colour while the map fills in.

    The steps are ratios. Nothing has a ratio to 0, so from there they are powers of ten.
    """
    # Two worlds that never settle can still be counted at the same generation.
    if after.fate == "unsettled" and (measure == "lifespan" or before.fate != "unsettled"):
        return "unsettled"
    old, new = (_amount(outcome, measure, first_generation) for outcome in (before, after))
    if not old:
        # Even a flipped cell that touches nothing takes a generation to die.
        least = 2 if measure == "lifespan" else 1
        return ("same", "slightly_more", "more", "far_more")[bisect((least, 10, 100), new)]
    if new == old:
        return "same"
    ratio = max(old, new) / min(old, new) if new else inf
    size = "far_" if ratio >= 10 else "" if ratio >= 2 else "slightly_"
    return size + ("more" if new > old else "less")


def _amount(outcome: Outcome, measure: str, first_generation: int) -> float:
    if outcome.fate == "grows":
        return inf
    return outcome.generation - first_generation if measure == "lifespan" else outcome.population
