"""Observations at given generations, and how far one curve of a run is from them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import hypot, isfinite, sqrt
from typing import Any

from lifelab.errors import Phrase, Problem
from lifelab.fields import whole
from lifelab.rules.model.words import in_both

MOST_OBSERVATIONS, LAST_GENERATION = 10_000, 100_000
POPULATION = "population"
"""The one curve that every rule has."""
NO_TIME = "none"
"""As a table's time column, it says that the rows are simply one after another."""
_LARGEST = 1e300

Choice = dict[str, str]
"""How a table is read: its `file`, `column` and `time` column, the `curve`, the `first` generation
and the `pace`, in generations to a unit of time. What is missing or empty is guessed."""

BAD_OBSERVATIONS = Problem(
    "bad_observations",
    "Observations are finite numbers, with one generation for each.",
    "观测值必须是有限的数，并且每个值对应一个代数。",
)
HOW_MANY = Problem(
    "observation_count",
    f"There may be 1 to {MOST_OBSERVATIONS:,} observations, and these are {{count:,}}.",
    f"观测值可以有 1 到 {MOST_OBSERVATIONS:,} 个，而这里有 {{count:,}} 个。",
)
OUT_OF_REACH = Problem(
    "observation_out_of_reach",
    "An observation falls on generation {generation:,}, and all must lie from {least:,} to "
    "{most:,}. Change the first generation or the pace.",
    "有观测值落在第 {generation:,} 代，而它们都必须在第 {least:,} 到 {most:,} 代之间。"
    "请更改起始代数或每单位时间的代数。",
)


@dataclass(frozen=True)
class Observations:
    generations: tuple[int, ...]
    """In order. Several may be of one generation."""
    values: tuple[float, ...]
    curve: str
    """What they are compared with, by its column in a run's table."""
    name: str = ""
    """Of the file and the column that they came from."""
    choice: Choice = field(default_factory=dict, compare=False)
    """How the page read them, so that it can lay them over a trial's run."""

    @property
    def last(self) -> int:
        return self.generations[-1]

    @property
    def column(self) -> str:
        """Their name in a table that has the curve too."""
        return f"observed_{self.curve}"

    def from_zero(self, first: int) -> "Observations":
        """For trials, which begin at 0, of a run that began at this generation."""
        moved = tuple(generation - first for generation in self.generations)
        choice = {**self.choice, "first": str(whole(self.choice["first"], "first") - first)}
        return replace(self, generations=moved, choice=choice)

    def check_from(self, first: int) -> None:
        """Whether a run that begins at this generation can reach them all."""
        for generation in (self.generations[0], self.last):
            if not first <= generation <= (most := first + LAST_GENERATION):
                raise OUT_OF_REACH(field="first", generation=generation, least=first, most=most)

    def error(self, simulated: Sequence[float | None]) -> float:
        """The root mean square of the differences, at those generations that have a number."""
        pairs = zip(simulated, self.values, strict=True)
        gaps = [min(ours, _LARGEST) - theirs for ours, theirs in pairs if ours is not None]
        return min(hypot(*gaps) / sqrt(len(gaps)), _LARGEST)


def observations_from(data: Any) -> Observations:
    """From the plain data that a recipe holds, which has the names of the fields."""
    try:
        times, values = data["generations"], map(float, data["values"])
        pairs = sorted(zip((whole(one, "generation") for one in times), values, strict=True))
        words = str(data["curve"]), str(data.get("name", "")), dict(data.get("choice", {}))
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise BAD_OBSERVATIONS(field="observed") from error
    if not 1 <= len(pairs) <= MOST_OBSERVATIONS:
        raise HOW_MANY(field="observed", count=len(pairs))
    if not all(isfinite(value) for _, value in pairs):
        raise BAD_OBSERVATIONS(field="observed")
    return Observations(tuple(at for at, _ in pairs), tuple(value for _, value in pairs), *words)


def curve_title(curve: str) -> Phrase:
    own: Phrase = {"en": "Population", "zh": "细胞数"}
    return own if curve == POPULATION else in_both(curve)
