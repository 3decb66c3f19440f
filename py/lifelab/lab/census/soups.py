"""What one random soup leaves, counted as Catagolue does: 16×16 cells at 50%, on the open plane."""

from collections import Counter
from typing import NamedTuple

from lifelab.core.rect import Rect
from lifelab.lab.census.kinds import take_census
from lifelab.lab.fate import DEFAULT_LIMIT, Outcome
from lifelab.lab.fate.runs import ending_of_run
from lifelab.lab.run import Run, Soup
from lifelab.rules.parse import LIFE
from lifelab.work import Work, part

SOUP = Soup(0.5, Rect(-8, -8, 16, 16))


class SoupCensus(NamedTuple):
    outcome: Outcome
    counts: dict[str, int]
    """By apgcode, most common first. Empty if the soup grows or is unsettled."""


def soup_run(seed: int) -> Run:
    return Run(SOUP, LIFE, seed)


def soup_census(seed: int, limit: int = DEFAULT_LIMIT) -> Work[SoupCensus]:
    outcome, world, ash = yield from ending_of_run(soup_run(seed), limit)
    if outcome.lifespan is None:
        return SoupCensus(outcome, {})
    if ash:  # Its proof already has the clusters that a census starts from.
        pieces = yield from part(ash.objects(), 1, 1)
        counts = Counter(piece.species.apgcode for piece in pieces if piece.species)
        if counts.total() == len(pieces):
            return SoupCensus(outcome, dict(sorted(counts.items(), key=lambda c: (-c[1], c[0]))))
    kinds = yield from part(take_census(world), 1, 1)
    return SoupCensus(outcome, {kind.apgcode: kind.count for kind in kinds})
