"""Which proofs of a fate to try at each look at a world. runs/ending.py decides when to look."""

from math import lcm
from typing import NamedTuple

import numpy as np

from lifelab.analysis.census.kinds import first_survey
from lifelab.analysis.fate import growth
from lifelab.analysis.fate.ash import Ash, find_ash
from lifelab.analysis.fate.cycle import Cycle, Sightings, divisors, find_cycle, listable
from lifelab.analysis.fate.outcome import DEFAULT_LIMIT, Outcome
from lifelab.engine.world import World
from lifelab.work import Work

COMMON_PERIOD = 60
"""A multiple of nearly every period found in ash, and so a good time between looks."""
ALWAYS_FOUND = 512
"""The last look proves every cycle up to this long."""

_SMALL_BYTES = 2**14
_SHORTEST_SPAN, _LONGEST_SPAN = 128, 8192
_MOST_STEPPED, _MOST_KEPT = 50_000_000, 4_000_000
"""Cells times generations."""
_LEAST_HORIZON = 32_768


class Ending(NamedTuple):
    outcome: Outcome
    world: World
    """At the outcome's generation."""
    ash: Ash | None = None
    """The proof, if it was of ash."""


class Finish(NamedTuple):
    """A model's `finished` holds at this generation."""

    generation: int


Proof = Ash | Cycle | Finish | Ending
"""Growth has no lifespan to look back for, so its proof is already its ending."""


class Search:
    """Looks at one run from `start` on, after its last event, in copies that nothing changes."""

    def __init__(self, start: World) -> None:
        self.start = start
        self._sightings = Sightings()

    def quick_look(self, world: World) -> Work[Proof | None]:
        """The cheap proofs: cycles, and the commonest ash."""
        proof: Proof | None = None
        if world.finished:
            return Finish(world.generation)
        if not world.population:
            proof = yield from find_cycle(world, (1, 2))
        elif has_objects(world) and listable(world):
            proof = yield from _common_ash(world)
        return proof or (yield from self._sightings.cycle(world))

    def close_look(self, world: World, span: int = _SHORTEST_SPAN) -> Work[Proof | None]:
        """The dear proofs: ash of any period, and growth."""
        if not has_objects(world) or not world.population or not listable(world):
            return None
        age = world.generation - self.start.generation
        span = min(max(span, age // 4), _LONGEST_SPAN, _MOST_STEPPED // world.population)
        period, gain = yield from _population_period(world, span)
        if period and not gain:
            return (yield from _any_ash(world, period))
        if gain > 0 and world.population <= growth.MOST_CELLS:
            horizon = max(_LEAST_HORIZON, min(age, DEFAULT_LIMIT) * 4)
            if outcome := (yield from growth.find_growth(world, period, horizon)):
                return Ending(outcome, world)
        return None

    def only_look(self, world: World) -> Work[Proof | None]:
        """The cheap proofs, for a world that will not be looked at again soon."""
        small = world.rule.grid.bounded and world.nbytes <= _SMALL_BYTES and not world.rule.slow
        periods = range(1, ALWAYS_FOUND + 1) if small else divisors(COMMON_PERIOD)
        return (yield from self.quick_look(world)) or (yield from find_cycle(world, periods))

    def last_look(self, world: World) -> Work[Proof | None]:
        """What needs no second look, before giving up."""
        proof = yield from self.close_look(world, 2 * ALWAYS_FOUND)
        return proof or (yield from find_cycle(world, range(1, ALWAYS_FOUND + 1)))


def unsettled(world: World) -> Ending:
    return Ending(Outcome("unsettled", None, None, world.population, world.generation), world)


def finished(world: World) -> Ending:
    now = world.generation
    return Ending(Outcome("finished", now, None, world.population, now), world)


def has_objects(world: World) -> bool:
    """Whether the proofs of ash and growth serve it: a Life-like rule on the open plane."""
    return world.rule.has_truth_table and world.rule.grid.edges == "open"


def _common_ash(world: World) -> Work[Ash | None]:
    """Nearly all of Life's has period 4, or 12 with pulsars; the population shows which."""
    probe, population, same = world.copy(), world.population, []
    for leap in (12, 4, 4, 4):
        yield from probe.advance(leap)
        same.append(probe.population == population)
        if not same[0]:
            return None
    return (yield from find_ash(world, 4 if all(same) else 12)) if same[-1] else None


def _population_period(world: World, generations: int) -> Work[tuple[int, int]]:
    """The period in which the population returns or rises, and its gain; else zeros."""
    probe, counts = world.copy(), [world.population]
    for _ in range(generations):
        yield from probe.advance(1)
        counts.append(probe.population)
        if counts[-1] > 4 * counts[0] + 1000:
            break
        yield 0
    series = np.array(counts, dtype=np.int64)
    # Output that pulses in step, such as beacons, makes the gain itself pulse.
    for pulse in (1, 12):
        for period in range(pulse, (len(series) - pulse) // 2 + 1, pulse):
            gains = series[period:] - series[:-period]
            if (gains[pulse:] == gains[:-pulse]).all():
                return period, int(gains[0])
            if period % 256 == 0:
                yield 0
    return 0, 0


def _any_ash(world: World, multiple_of: int) -> Work[Ash | None]:
    """Objects can keep one population through several phases, so ask them for their periods."""
    _, pieces = yield from first_survey(world, 16)
    common = lcm(multiple_of, *(piece.species.period for piece in pieces if piece.species))
    for period in sorted({lcm(common, extra) for extra in (2, 4, 3 * 4, 2 * common)}):
        if 2 * period * max(world.population, 500) > _MOST_KEPT:
            break
        if ash := (yield from find_ash(world, period, lead_in=period)):
            return ash
    return None
