"""A model's trial, which notes its counts and numbers at every generation."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, cycle, islice
from math import fsum, inf, isnan, nan
from typing import NamedTuple

from lifelab.analysis.fate.cycle import Cycle, divisors, find_cycle
from lifelab.analysis.fate.outcome import Outcome
from lifelab.analysis.fate.search import ALWAYS_FOUND, finished, unsettled
from lifelab.engine.world import World
from lifelab.errors import LifeError, Phrase
from lifelab.experiments.observations import POPULATION, Observations
from lifelab.experiments.settling import events_end
from lifelab.rules.model.words import in_both
from lifelab.runs.history import History
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.runs.time_series import column_of
from lifelab.work import Work

MODEL_LIMIT, LONGEST_TRIAL = 1000, 10**6
_FIRST_MARK = 8
"""A world to compare with costs a copy of the state, which is worth a few steps."""
_KINDS = {"final": "最终", "peak": "峰值", "mean": "平均"}


class Summed(NamedTuple):
    """One curve of a trial."""

    final: float | None
    peak: float | None
    mean: float | None
    """Over its second half."""
    counts: bool
    """Whether it is a count, which is 0 in a trial that never met the thing."""


Measured = Mapping[str, bool]
"""The names of an experiment's curves, each with whether it `counts`."""


def columns_for(names: Iterable[str]) -> list[str]:
    return [f"{kind}_{column_of(name).replace(' ', '_')}" for name in names for kind in _KINDS]


def titles_for(names: Sequence[str]) -> dict[str, Phrase]:
    titles = (
        Phrase(en=f"{name} ({en})", zh=f"{in_both(name)['zh']}（{zh}）")
        for name in names
        for en, zh in _KINDS.items()
    )
    return dict(zip(columns_for(names), titles, strict=True))


def cells_for(
    found: Mapping[str, Sequence[float | None]], measured: Measured
) -> list[float | None]:
    """A trial's values under `columns_for(measured)`."""
    absent = {True: (0, 0, 0.0), False: (None,) * 3}
    return [
        cell for name, counts in measured.items() for cell in found.get(name, absent[counts])[:3]
    ]


class MeasuredTrial(NamedTuple):
    outcome: Outcome
    curves: dict[str, Summed]
    simulated: list[float | None]
    """The observed curve, at each observation."""


class _Curves:
    def __init__(self, first: int, observed: Observations | None) -> None:
        self._first, self._observed = first, observed
        self._populations = array("d")
        self._at_start = {POPULATION}
        self._values: dict[str, array[float]] = {}
        self._absent: dict[str, float] = {}
        self._length = 0

    def note(self, world: World) -> object:
        """Gives something that is equal for equal worlds."""
        measures = world.measures()
        for name, (value, colour, _) in measures.items():
            if name not in self._values:
                self._absent[name] = 0 if colour else nan
                self._values[name] = array("d", [self._absent[name]]) * self._length
            self._values[name].append(value)
        for name in (
            self._values.keys() - measures.keys() if len(measures) < len(self._values) else ()
        ):
            self._values[name].append(self._absent[name])
        if self._observed and self._observed.curve == POPULATION:
            self._populations.append(world.population)
        if not self._length:
            self._at_start.update(map(column_of, measures))
        self._length += 1
        return measures

    def ended(self, outcome: Outcome, last: int, period: int | None) -> MeasuredTrial:
        """At that generation. Those that were not run repeat the last `period`."""
        length = last - self._first + 1
        for curve in (*self._values.values(), self._populations):
            if period and length > len(curve):
                curve.extend(islice(cycle(curve[-period:]), length - len(curve)))
            del curve[length:]
        summed = {name: _summed(one, not self._absent[name]) for name, one in self._values.items()}
        return MeasuredTrial(outcome, summed, self._at(self._observed) if self._observed else [])

    def _at(self, observed: Observations) -> list[float | None]:
        """A curve keeps its last value, and is 0 before its first, so no trial has fewer points."""
        columns = {column_of(name): curve for name, curve in self._values.items()}
        curve = (columns | {POPULATION: self._populations}).get(observed.curve, [nan])
        held = list(accumulate(curve, lambda was, now: was if isnan(now) else now, initial=0.0))[1:]
        steps = [generation - self._first for generation in observed.generations]
        # No model has returned anything at its start, so all trials alike leave that out.
        unborn = observed.curve not in self._at_start and steps[-1] > 0
        return [None if unborn and not at else held[min(at, len(held) - 1)] for at in steps]


def measured_trial(
    run: Run, limit: int, observed: Observations | None = None
) -> Work[MeasuredTrial]:
    """Its curves end where it finishes, or else at the limit, even if a cycle spares the steps."""
    replay, last = (yield from Replay.start(run)), events_end(run) + limit
    calm = events_end(run) if run.calm_from is not None else last
    free = calm if run.calm_from is not None else inf  # From then on the world can go by itself.
    curves, since, mark, marked = _Curves(run.first_generation, observed), None, None, None
    may_cycle = run.calm_from is not None and run.rule_at(calm).deterministic
    while True:
        world, now, proof = replay.world, replay.generation, None
        measures = curves.note(world)
        since = (since or world.copy()) if world.finished else None
        if since and now >= calm:
            outcome = finished(since).outcome
            return curves.ended(outcome, outcome.generation, None)
        # Brent's way to notice a cycle: compare with a world that is replaced ever more seldom.
        if mark and measures == marked and world.same_cells(mark):
            proof = yield from find_cycle(world.copy(), divisors(now - mark.generation))
        elif now >= last and may_cycle:
            proof = yield from _late_cycle(world.copy(), min(ALWAYS_FOUND, 2 * limit))
        if proof or now >= last:
            ending = (yield from History(run).ending(proof)) if proof else unsettled(world)
            return curves.ended(ending.outcome, last, proof.period if proof else None)
        if may_cycle and now >= calm + _FIRST_MARK and (now - calm) & (now - calm - 1) == 0:
            mark, marked = world.copy(), measures
        yield from (world if now >= free else replay).advance(1)
        yield 0


def _late_cycle(world: World, longest: int) -> Work[Cycle | None]:
    """One that has begun by now. What the code does past the limit is no part of the trial."""
    ahead = world.copy()
    with suppress(LifeError):
        for period in range(1, longest + 1):
            yield from ahead.advance(1)
            if ahead.finished:
                break
            if ahead.same_cells(world):
                return (yield from find_cycle(world, [period]))
            yield 0
    return None


def _summed(curve: Sequence[float], counts: bool) -> Summed:
    known = [value for value in curve if not isnan(value)]
    later = [value for value in curve[len(curve) // 2 :] if not isnan(value)]
    if not known:
        return Summed(None, None, None, counts)
    final, peak = (
        int(n) if n.is_integer() and abs(n) < 2**53 else n for n in (known[-1], max(known))
    )
    return Summed(final, peak, fsum(later) / len(later) if later else None, counts)
