"""Avalanches: how long a settled board of Life stays busy after one cell is flipped.

The recipe is Blok and Bergersen's (Phys. Rev. E 55, 6249, 1997). A 50% soup settles on a torus.
Then a cell that is alive or next to a live one is flipped, the board settles again, and so on.
Settled means that the activity, the number of cells that change in a step, has repeated with a
period of at most 12 for 24 steps. A trial is one board, and gives a row for each flip.
"""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lifelab.core.randomness import key_of
from lifelab.core.rect import Rect
from lifelab.engine.world import World
from lifelab.experiments.study import Row, Study, Tally, trial_seed
from lifelab.rules.grid import Grid
from lifelab.rules.parse import LIFE
from lifelab.runs.events import Flip
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup
from lifelab.work import Work

PUBLISHED_EXPONENT = 1.377

_LONGEST_PERIOD, _REPEATS = 12, 24
_LIMIT = 50_000
_SHORTEST_FITTED, _FEWEST_FITTED = 10, 10
"""The fit leaves out the flips that fizzle at once, and the end where few avalanches are left."""


@dataclass(frozen=True)
class Avalanches(Study):
    size: int
    boards: int
    flips: int
    """On each board."""
    seed: int

    @property
    def count(self) -> int:
        return self.boards

    @property
    def columns(self) -> tuple[str, ...]:
        return ("trial", "seed", "flip", "generation", "x", "y", "fate", "duration")

    def run_of(self, number: int) -> Work[Run]:
        rows = yield from self.trial(number)
        flips = (Flip(id=n, generation=when, x=x, y=y) for _, _, n, when, x, y, *_ in rows)
        return replace(self._soup(number), events=tuple(flips))

    def examples(self) -> list[Run]:
        return [self._soup(0)]

    def generation_of(self, row: Row) -> int:
        return int(row[self.columns.index("generation")])

    def _soup(self, number: int) -> Run:
        grid = Grid("torus", self.size, self.size)
        return Run(Soup(0.5, Rect.of(grid)), LIFE.on(grid), trial_seed(self.seed, number + 1))

    def trial(self, number: int) -> Work[list[Row]]:
        run = self._soup(number)
        board = (yield from Replay.start(run)).world
        calm = False
        while not calm and board.generation < _LIMIT:
            yield from board.advance(1000)
            calm = (yield from duration(board, _LONGEST_PERIOD + _REPEATS)) is not None
        rows: list[Row] = []
        while calm and board.population and len(rows) < self.flips:
            flip = _choose_flip(board, run.seed, len(rows) + 1)
            yield from flip.strike(board, run.seed)
            lasted = yield from duration(board, _LIMIT)
            calm = lasted is not None
            ending = ("settled", lasted) if calm else ("unsettled", _LIMIT)
            rows.append((number + 1, run.seed, flip.id, flip.generation, flip.x, flip.y, *ending))
        return rows

    def add(self, tally: Tally, row: Row) -> None:
        tally[str(row[-1])] += 1

    def summary(self, tally: Tally) -> dict[str, Any]:
        """The share of the flips that lasted at least so long, at evenly spread logarithms."""
        lengths = np.array([int(length) for length in tally], dtype=np.int64)
        flips = np.array(list(tally.values()), dtype=np.int64)
        times = np.array(sorted({round(10 ** (step / 8)) for step in range(40)}))
        lasting = (lengths >= times[:, None]) @ flips
        times, lasting = times[lasting > 0], lasting[lasting > 0]
        shares = lasting / max(1, tally.total())
        fitted = (times >= _SHORTEST_FITTED) & (lasting >= _FEWEST_FITTED)
        return {
            "flips": tally.total(),
            "unsettled": tally[str(_LIMIT)],
            "durations": times.tolist(),
            "shares": shares.tolist(),
            "fit": fit_power_law(times[fitted], shares[fitted], lasting[fitted]),
        }


def duration(board: World, limit: int) -> Work[int | None]:
    """Step until the activity repeats. Returns how many steps came before it began to."""
    recent = deque([-1] * _LONGEST_PERIOD, maxlen=_LONGEST_PERIOD)
    streaks = [0] * _LONGEST_PERIOD
    for step in range(1, limit + 1):
        before = board.copy()
        yield from board.advance(1)
        activity = sum(board.differences(before))
        pairs = zip(streaks, recent, strict=True)
        streaks = [streak + 1 if earlier == activity else 0 for streak, earlier in pairs]
        if _REPEATS in streaks:
            return step - _REPEATS - (streaks.index(_REPEATS) + 1)
        recent.appendleft(activity)
        if step % 16 == 0:
            yield 0
    return None


def fit_power_law(times: Any, shares: Any, counts: Any) -> dict[str, Any] | None:
    """Fit shares = scale × t^(1-b) × exp(-t/tc): a straight line in log t and t, after a log.

    The log of a count of n is uncertain by 1/√n, which gives each point's weight. The
    curve `as_published` has the same start and cutoff, but the published exponent.
    """
    if len(times) < 6:
        return None
    terms = np.stack([np.ones(len(times)), np.log(times), -times], axis=1)
    weights = np.sqrt(counts)
    solution = np.linalg.lstsq(terms * weights[:, None], np.log(shares) * weights)[0]
    _, slope, decay = solution.tolist()
    curve = np.exp(terms @ solution)
    return {
        "exponent": 1 - slope,
        "cutoff": 1 / decay if decay > 0 else None,
        "durations": times.tolist(),
        "shares": curve.tolist(),
        "as_published": (curve * (times / times[0]) ** (1 - PUBLISHED_EXPONENT - slope)).tolist(),
    }


def _choose_flip(board: World, seed: int, number: int) -> Flip:
    area = Rect.of(board.rule.grid)
    near = board.window(area)
    for axis in (0, 1):
        near = near | np.roll(near, 1, axis) | np.roll(near, -1, axis)
    cells = np.flatnonzero(near)
    y, x = divmod(int(cells[key_of(seed, number) % len(cells)]), area.width)
    return Flip(id=number, generation=board.generation, x=area.x + x, y=area.y + y)
