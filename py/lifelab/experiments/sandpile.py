"""The gallery's sandpile, grain by grain: a trial is one pile, and gives a row for each grain."""

from dataclasses import dataclass
from typing import Any

from lifelab.experiments.study import Row, Study, Tally, trial_seed
from lifelab.library import gallery
from lifelab.rules.grid import Grid
from lifelab.runs.replay import Replay
from lifelab.runs.run import OwnStart, Run
from lifelab.work import Work

_PARTS = 2**20


@dataclass(frozen=True)
class Sandpile(Study):
    size: int
    piles: int
    grains: int
    """On each pile."""
    seed: int

    @property
    def count(self) -> int:
        return self.piles

    @property
    def columns(self) -> tuple[str, ...]:
        return ("trial", "seed", "generation", "height", "avalanche")

    def run_of(self, number: int) -> Work[Run]:
        yield from ()
        rule = gallery.load("sandpile").on(Grid("torus", self.size, self.size))
        return Run(OwnStart(), rule, trial_seed(self.seed, number + 1))

    def generation_of(self, row: Row) -> int:
        return int(row[self.columns.index("generation")])

    def trial(self, number: int) -> Work[list[Row]]:
        run, rows = (yield from self.run_of(number)), list[Row]()
        replay = yield from Replay.start(run)
        for grain in range(1, self.grains + 1):
            yield from replay.advance(1)
            found = replay.world.measures()
            height, avalanche = found["height"].value, int(found["avalanche"].value)
            rows.append((number + 1, run.seed, grain, height, avalanche))
            yield 0
        return rows

    def add(self, tally: Tally, row: Row) -> None:
        *_, height, avalanche = row
        tally.update(
            {"grains": 1, "height": round(height * _PARTS), str(avalanche.bit_length()): 1}
        )

    def summary(self, tally: Tally) -> dict[str, Any]:
        """The histogram's bins double in width, and each gives the chance of one size within it."""
        grains = max(tally["grains"], 1)
        bins = [(2 ** (digits - 1), tally[str(digits)]) for digits in range(1, 40)]
        return {
            "grains": tally["grains"],
            "height": tally["height"] / _PARTS / grains,
            "sizes": [(3 * least - 1) / 2 for least, count in bins if count],
            "shares": [count / least / grains for least, count in bins if count],
        }
