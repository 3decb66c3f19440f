"""The numbers behind the timeline's charts, sampled ever more sparsely as a run grows long."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lifelab.engine.measure import Measure
from lifelab.engine.world import World

MOST_SAMPLES = 800
_SAMPLES_ON_A_LEAP = 5


class Sample(NamedTuple):
    generation: int
    population: int
    births: int | None = None
    deaths: int | None = None
    twin_population: int | None = None
    damage: int | None = None
    """How many cells differ from the twin's."""
    measures: Mapping[str, Measure] = {}
    """A model's counts and returned numbers."""
    twin_measures: Mapping[str, Measure] = {}

    def columns(self, counts: Iterable[str]) -> dict[str, float]:
        """All that is known, by the names that a table gives it. Any of the `counts` may be 0."""
        plain = zip(self._fields[:-2], self[:-2], strict=True)
        known: dict[str, float] = {name: value for name, value in plain if value is not None}
        worlds = [("", self.measures), ("twin_", self.twin_measures)]
        for prefix, measures in worlds[: 1 if self.damage is None else 2]:
            known |= {prefix + column_of(name): each.value for name, each in measures.items()}
            for name in counts:
                known.setdefault(prefix + column_of(name), 0)
        return known


def measures_in(samples: Iterable[Sample]) -> dict[str, Measure]:
    """Each that any of them has, in the order of their coming."""
    found: dict[str, Measure] = {}
    for sample in samples:
        found |= sample.measures
        found |= sample.twin_measures
    return found


def by_column(samples: Sequence[Sample]) -> dict[str, list[float | None]]:
    counts = [name for name, measure in measures_in(samples).items() if measure.colour]
    rows = [sample.columns(counts) for sample in samples]
    names = dict.fromkeys(name for row in reversed(rows) for name in row)
    return {name: [row.get(name) for row in rows] for name in names}


def column_of(measure: str) -> str:
    """A model may use any name, even one of the lab's own."""
    taken = measure in (*Sample._fields, "density") or measure.startswith("twin_")
    return f"model_{measure}" if taken else measure


def sample_of(world: World, before: World | None, twin: World | None) -> Sample:
    """`before` is the generation before, if births and deaths are wanted."""
    births, deaths = world.differences(before) if before else (None, None)
    sample = Sample(world.generation, world.population, births, deaths, measures=world.measures())
    if not twin:
        return sample
    return sample._replace(
        twin_population=twin.population, damage=world.damage(twin), twin_measures=twin.measures()
    )


class TimeSeries:
    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self._spacing = 1

    def stops(self, start: int, target: int, most: int, leap: bool) -> Sequence[int]:
        """The generations worth sampling on the way from `start` to `target`, about `most`."""
        first = max(start, self.samples[-1].generation + self._spacing) if self.samples else start
        if most == 1 and first < target:
            first = target
        if leap and first < target:  # HashLife is quick only in a few strides that double.
            longest = 1 << (target - first - 1).bit_length() - 1
            return sorted({*(first + (longest >> k) for k in range(_SAMPLES_ON_A_LEAP)), target})
        return range(first, target + 1, max((target - first) // most + 1, self._spacing))

    def record(self, sample: Sample) -> None:
        self.samples.append(sample)
        if len(self.samples) > MOST_SAMPLES:
            self._spacing = self._span // (MOST_SAMPLES // 2) + 1
            kept = self.samples[:1]
            for later in self.samples:
                if later.generation >= kept[-1].generation + self._spacing:
                    kept.append(later)
            self.samples = kept

    def part_from_twin(self, generation: int) -> None:
        """Keep those from before this generation, until which a new twin is the run itself."""
        self.forget_from(generation)
        self.samples = [
            one._replace(twin_population=one.population, damage=0, twin_measures=one.measures)
            for one in self.samples
        ]

    def adopt(self, samples: list[Sample]) -> None:
        self.samples = samples
        self._spacing = self._span // MOST_SAMPLES + 1

    def forget_from(self, generation: int) -> None:
        self.adopt([sample for sample in self.samples if sample.generation < generation])

    @property
    def _span(self) -> int:
        return self.samples[-1].generation - self.samples[0].generation if self.samples else 0
