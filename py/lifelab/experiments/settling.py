"""Many runs to their fates.

Life-like runs on small boards go one to a bit lane, and a lane is refilled as its run settles.
The lanes themselves prove cycles of 1 and 2, which is how nearly all soups end, and notice longer
ones. Other runs, and any in doubt, go to `ending_of_run`, so an outcome never depends on the route.

A trial's `limit` counts from the end of its events, so that late ones cost it nothing.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import cycle

import numpy as np

from lifelab.analysis.fate import Outcome
from lifelab.analysis.fate.cycle import divisors, find_cycle
from lifelab.analysis.fate.outcome import repeating
from lifelab.analysis.fate.search import ALWAYS_FOUND
from lifelab.core.blocks import Blocks
from lifelab.core.randomness import scatter
from lifelab.core.rect import Rect
from lifelab.core.shape import States
from lifelab.engine.bitboard.lanes import STRIDE, Lanes, suits_lanes
from lifelab.engine.create import create_world
from lifelab.engine.world import World
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.runs.checkpoints import Checkpoints
from lifelab.runs.ending import ending_of_run, find_fate
from lifelab.runs.history import History
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup, soup_key
from lifelab.work import Work

Settled = Callable[[int, Outcome], None]


def settle_in_lanes(
    waiting: deque[int], run_of: Callable[[int], Run], limit: int, report: Settled
) -> Work[None]:
    """Report the outcomes of the numbered runs at the front that can share lanes, if enough do."""
    rule = _lane_rule(run_of(waiting[0]))
    if rule and len(waiting) > _too_few(rule):
        yield from _Pool(rule, limit, report).work(waiting, run_of)


def events_end(run: Run) -> int:
    """The end of the last event, or its start if it never ends."""
    return run.events[-1].generation if run.calm_from is None else run.calm_from


def fate_of(run: Run, limit: int, checkpoints: Checkpoints | None = None) -> Work[Outcome]:
    return (yield from ending_of_run(run, limit, events_end(run), checkpoints)).outcome


def batch_for(run: Run) -> int:
    """How many runs like this one it pays to have waiting."""
    return 128 if _lane_rule(run) else 1


def _lane_rule(run: Run) -> LifeLike | None:
    """The rule under which a run ends, if it can end in a lane."""
    calm = run.calm_from
    return rule if calm is not None and suits_lanes(rule := run.rule_at(calm)) else None


def _too_few(rule: LifeLike) -> int:
    """Empty lanes cost as much as full ones, so this many boards are quicker one by one."""
    return max(3, rule.grid.width * rule.grid.height // 2048)


@dataclass(slots=True)
class _Trial:
    number: int
    run: Run
    first: int
    """The generation at which it entered its lane."""
    generation: int
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    """From before then."""


class _Pool:
    def __init__(self, rule: LifeLike, limit: int, report: Settled) -> None:
        self._rule, self._limit, self._report = rule, limit, report
        self._area = Rect.of(rule.grid)
        self._lanes = Lanes(rule)
        self._trials: dict[int, _Trial] = {}
        self._free = list(range(self._lanes.count))
        self._shared: Replay | None = None

    def work(self, waiting: deque[int], run_of: Callable[[int], Run]) -> Work[None]:
        """Take runs for as long as the next one has this rule."""
        # A glider circles a torus in 4 generations a cell, so this is long enough to see it back.
        memory = cycle(range(max(64, self._area.width, self._area.height)))
        yield from self._refill(waiting, run_of)
        while len(self._trials) > _too_few(self._rule):
            if not (strides := next(memory)):
                self._lanes.remember()
            yield from self._stride(remembered=(strides + 1) * STRIDE)
            yield from self._refill(waiting, run_of)
        for lane, trial in self._trials.items():
            yield from self._conclude(trial, (yield from self._finish_alone(lane, trial)))

    def _refill(self, waiting: deque[int], run_of: Callable[[int], Run]) -> Work[None]:
        while waiting and self._free and _lane_rule(run := run_of(waiting[0])) == self._rule:
            number, lane, calm = waiting.popleft(), self._free.pop(), run.calm_from or 0
            self._trials[lane] = trial = _Trial(number, run, calm, calm)
            self._lanes.load(lane, (yield from self._picture(trial)))
            yield 0

    def _picture(self, trial: _Trial) -> Work[States]:
        run, start = trial.run, trial.run.start
        if isinstance(start, Soup) and start.area == self._area and not run.events:
            return scatter(soup_key(run.seed), start.density, start.area)
        # Runs in a row often differ by one event alone, and can share all that comes before it.
        if not (self._shared and self._shared.leads_to(run)):
            early = tuple(e for e in run.events if e.generation == run.first_generation)
            self._shared = yield from Replay.start(replace(run, events=early[:-1]))
        trial.checkpoints.add(self._shared, self._shared)
        return (yield from History(run, trial.checkpoints).at(trial.first)).window(self._area)

    def _stride(self, remembered: int) -> Work[None]:
        """Go on, and free the lanes that are as they were two, or `remembered`, generations ago."""
        changing = yield from self._lanes.advance()
        unfamiliar = self._lanes.unlike_remembered()
        for lane, trial in list(self._trials.items()):
            trial.generation += STRIDE
            if not changing >> lane & 1:
                outcome = self._short_cycle(lane, trial)
            elif not unfamiliar >> lane & 1:
                outcome = yield from self._long_cycle(lane, trial, remembered)
            elif trial.generation > trial.first + self._limit:
                outcome = None
            else:
                continue
            yield from self._conclude(trial, outcome)
            del self._trials[lane]
            self._free.append(lane)

    def _conclude(self, trial: _Trial, outcome: Outcome | None) -> Work[None]:
        """Start over alone, unless it is sure to give this same outcome."""
        if not (
            outcome
            and outcome.period
            and outcome.period <= ALWAYS_FOUND
            and outcome.generation <= trial.first + self._limit
            # One that entered its lane in a cycle may have been in it before the last event.
            and not outcome.generation == trial.first > trial.run.first_generation
        ):
            outcome = yield from fate_of(trial.run, self._limit, trial.checkpoints)
        self._report(trial.number, outcome)

    def _short_cycle(self, lane: int, trial: _Trial) -> Outcome | None:
        ago = self._lanes.repeating_for(lane)
        first, second = (self._lanes.picture(lane, (ago + phase) % 2) for phase in (0, 1))
        period = 1 if first.tobytes() == second.tobytes() else 2
        if period == 2 and _may_be_stripes(first):
            return None
        return repeating(trial.generation - ago, period, int(np.count_nonzero(first)), (0, 0))

    def _long_cycle(self, lane: int, trial: _Trial, multiple: int) -> Work[Outcome | None]:
        """Its period divides `multiple`, unless what was remembered was the lane's last run."""
        if not (found := (yield from find_cycle(self._world(lane, trial), divisors(multiple)))):
            return None
        return (yield from History(trial.run, trial.checkpoints).ending(found)).outcome

    def _finish_alone(self, lane: int, trial: _Trial) -> Work[Outcome | None]:
        left = trial.first + self._limit - trial.generation
        outcome = yield from find_fate(self._world(lane, trial), left)
        # A cycle that is already under way began nobody knows when.
        return outcome if outcome.generation > trial.generation else None

    def _world(self, lane: int, trial: _Trial) -> World:
        cells = Blocks.from_array(np.sign(self._lanes.picture(lane)), self._area.x, self._area.y)
        return create_world(self._rule, cells, trial.generation)


def _may_be_stripes(picture: States) -> bool:
    """A board that slides a cell a generation, and is back after two, repeats every two cells."""
    height, width = picture.shape
    y, x = divmod(int(picture.argmax()), width)
    return any(
        all(picture[(y + dy * step) % height, (x + dx * step) % width] for step in (2, 4, 6))
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
    )
