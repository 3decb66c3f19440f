"""What soups leave: a census of many 16×16 soups on the open plane, as Catagolue takes it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from lifelab.analysis.census import name_of, take_census
from lifelab.analysis.fate import Outcome
from lifelab.core.rect import Rect
from lifelab.experiments.estimates import share_of
from lifelab.experiments.study import Row, Study, Tally, trial_seed
from lifelab.rules.parse import LIFE
from lifelab.runs.ending import ending_of_run
from lifelab.runs.run import Run, Soup
from lifelab.work import Work, part

SOUP = Soup(0.5, Rect(-8, -8, 16, 16))
COMMONEST = {
    "block": "xs4_33", "blinker": "xp2_7", "beehive": "xs6_696", "glider": "xq4_153",
    "loaf": "xs7_2596", "boat": "xs5_253", "ship": "xs6_356", "tub": "xs4_252", "pond": "xs8_6996",
}  # fmt: skip


class SoupCensus(NamedTuple):
    outcome: Outcome
    counts: dict[str, int]
    """By apgcode, most common first. Empty if the soup grows or is unsettled."""


def soup_run(seed: int) -> Run:
    return Run(SOUP, LIFE, seed)


def soup_census(seed: int) -> Work[SoupCensus]:
    outcome, world, ash = yield from ending_of_run(soup_run(seed))
    if outcome.lifespan is None:
        return SoupCensus(outcome, {})
    if ash:  # Its proof already has the clusters that a census starts from.
        pieces = yield from part(ash.objects(), 1, 1)
        counts = Counter(piece.species.apgcode for piece in pieces if piece.species)
        if counts.total() == len(pieces):
            return SoupCensus(outcome, dict(sorted(counts.items(), key=lambda c: (-c[1], c[0]))))
    kinds = yield from part(take_census(world), 1, 1)
    return SoupCensus(outcome, {kind.apgcode: kind.count for kind in kinds})


@dataclass(frozen=True)
class Leftovers(Study):
    soups: int
    seed: int

    @property
    def count(self) -> int:
        return self.soups

    @property
    def columns(self) -> tuple[str, ...]:
        return ("trial", "seed", "fate", "lifespan", "objects", *COMMONEST)

    def trial(self, number: int) -> Work[list[Row]]:
        seed = trial_seed(self.seed, number + 1)
        outcome, counts = yield from soup_census(seed)
        common = (counts.get(code, 0) for code in COMMONEST.values())
        return [(number + 1, seed, outcome.fate, outcome.lifespan, sum(counts.values()), *common)]

    def run_of(self, number: int) -> Work[Run]:
        yield from ()
        return soup_run(trial_seed(self.seed, number + 1))

    def generation_of(self, row: Row) -> int | None:
        lifespan: int | None = row[self.columns.index("lifespan")]
        return lifespan

    def add(self, tally: Tally, row: Row) -> None:
        _, _, fate, _, objects, *common = row
        tally["soups"] += 1
        tally[fate] += 1
        for name, count in (("objects", objects), *zip(COMMONEST, common, strict=True)):
            tally.update({name: count, f"{name}²": count**2, f"{name}×objects": count * objects})

    def summary(self, tally: Tally) -> dict[str, Any]:
        soups, objects = tally["soups"], (tally["objects"], tally["objects²"])
        shares = [
            {
                "apgcode": code,
                "name": name_of(code),
                **share_of(soups, (tally[key], tally[f"{key}²"]), objects, tally[f"{key}×objects"]),
            }
            for key, code in COMMONEST.items()
            if tally["objects"]
        ]
        unsettled = tally["unsettled"]
        return {"soups": soups, "unsettled": unsettled, "objects": objects[0], "shares": shares}
