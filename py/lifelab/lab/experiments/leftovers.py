"""What soups leave: a census of many 16×16 soups on the open plane, as Catagolue takes it."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from lifelab.lab.census import name_of
from lifelab.lab.census.soups import soup_census, soup_run
from lifelab.lab.experiments.estimates import share_of
from lifelab.lab.experiments.study import Report, Row, Study, Tally, trial_seed
from lifelab.lab.run import Run
from lifelab.work import Work

COMMONEST = {
    "block": "xs4_33", "blinker": "xp2_7", "beehive": "xs6_696", "glider": "xq4_153",
    "loaf": "xs7_2596", "boat": "xs5_253", "ship": "xs6_356", "tub": "xs4_252", "pond": "xs8_6996",
}  # fmt: skip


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

    def perform(self, waiting: deque[int], report: Report) -> Work[None]:
        while waiting:
            number = waiting.popleft()
            seed = trial_seed(self.seed, number + 1)
            census = yield from soup_census(seed)
            outcome, counts = census.outcome, census.counts
            common = (counts.get(code, 0) for code in COMMONEST.values())
            row = number + 1, seed, outcome.fate, outcome.lifespan, sum(counts.values()), *common
            report(number, [row])

    def run_of(self, number: int) -> Work[Run]:
        yield from ()
        return soup_run(trial_seed(self.seed, number + 1))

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
