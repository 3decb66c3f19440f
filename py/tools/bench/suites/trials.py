"""Many small trials to their fates, on one worker, against a loop over the formula."""

import tracemalloc
from collections.abc import Iterable
from statistics import fmean
from time import perf_counter

from lifelab.core.randomness import scatter
from lifelab.engine.formula import next_generation
from lifelab.experiments import study
from lifelab.experiments.design import experiment_from
from lifelab.experiments.experiment import Experiment
from lifelab.runs.run import soup_key
from lifelab.work import finish
from tools.bench import Bench, Question, Row
from tools.bench.soups import DENSITY, best_seconds, square

_SIDE, _TRIALS, _LOOPED = 64, 1000, 25


def _experiment(trials: int) -> Experiment:
    return experiment_from({"values": [DENSITY], "size": _SIDE, "trials": trials})


def _rows(trials: int, first: int = 0) -> study.Results:
    return finish(_experiment(first + trials).results(range(first, first + trials)))


def seconds(trials: int, first: int) -> float:
    return best_seconds(lambda: _rows(trials, first), 2)


def formula_seconds() -> float:
    """The loop runs the first trials, and its pace is applied to the generations of all of them."""
    experiment, rows = _experiment(_TRIALS), _rows(_TRIALS)
    lifespans, periods = ([rows[number][0][i] for number in range(_TRIALS)] for i in (4, 5))
    paces = []
    for number in range(_LOOPED):
        world = scatter(soup_key(experiment.run(number).seed), DENSITY, square(_SIDE)).astype(int)
        began, seen = perf_counter(), dict[bytes, int]()
        while (cells := world.astype(bool).tobytes()) not in seen:
            seen[cells] = len(seen)
            world = next_generation(world)
        paces.append((perf_counter() - began) / len(seen))
        if seen[cells] != lifespans[number]:
            raise AssertionError(f"trial {number} lives {seen[cells]}, not {lifespans[number]}")
    generations: int = sum(lifespans) + sum(periods)
    return min(paces) * generations


def working_bytes(trials: int) -> int:
    """The peak of allocated memory, less what the rows take."""
    tracemalloc.start()
    try:
        rows = _rows(trials)
        kept, peak = tracemalloc.get_traced_memory()
        del rows
        return peak - (kept - tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()


def run(bench: Bench) -> Iterable[Row]:
    # A few trials cost far more than the rest, so the same ten thousand are timed both ways.
    few = fmean(bench.python(__name__, "seconds", _TRIALS, lot * _TRIALS) for lot in range(10))
    formula = bench.python(__name__, "formula_seconds")
    what, times = "1,000 trials of a 64² torus to their fates", formula / few
    yield Row(
        Question.EXPERIMENTS,
        what,
        f"{few:.2f} s; formula {formula:.0f} s",
        times,
        "≥ 200×",
        times >= 200,
    )

    many = bench.python(__name__, "seconds", 10 * _TRIALS, 0)
    yield Row(
        Question.EXPERIMENTS,
        "ten times the trials: time",
        f"{many:.1f} s",
        many / few,
        "≤ 11×",
        many <= 11 * few,
    )

    small, large = (bench.python(__name__, "working_bytes", n * _TRIALS) for n in (1, 10))
    measured = f"{large / 1e6:.1f} MB, from {small / 1e6:.1f} MB"
    what = "ten times the trials: memory besides the rows"
    yield Row(Question.MEMORY, what, measured, large / small, "≤ 1.25×", large <= 1.25 * small)
