"""The stand-in for SciPy in the page: a step of Life, and the clusters of a large forest."""

from collections.abc import Iterator

import numpy as np

from lifelab.engine.formula import next_generation
from lifelab.standins.scipy import ndimage, signal
from tools.bench import Bench, Question, Row
from tools.bench.soups import in_turns


def run(bench: Bench) -> Iterator[Row]:
    formula, *others = bench.python(__name__, "sum_seconds", 256)
    for name, seconds in zip(("signal.convolve2d", "ndimage.convolve"), others, strict=True):
        measured = f"{1000 * seconds:.1f} ms; a step of the formula {1000 * formula:.1f} ms"
        yield Row(Question.OTHER_RULES, f"{name} on 256², time", measured, seconds / formula)
    small, large = bench.python(__name__, "label_seconds", 316, 1000)
    measured = f"{1000 * large:.0f} ms; on 316² {1000 * small:.0f} ms"
    yield Row(Question.OTHER_RULES, "ndimage.label on 1,000², time", measured, large / small)


def sum_seconds(side: int) -> list[float]:
    world = np.random.default_rng(1).integers(2, size=(side, side)).astype(int)
    ring = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    return in_turns(
        lambda: next_generation(world),
        lambda: signal.convolve2d(world, ring, "same", "wrap"),
        lambda: ndimage.convolve(world, ring, mode="wrap"),
    )


def label_seconds(small: int, large: int) -> list[float]:
    """At the threshold of percolation, where clusters are most tangled."""
    forest = np.random.default_rng(1).random((large, large)) < 0.593
    return in_turns(lambda: ndimage.label(forest[:small, :small]), lambda: ndimage.label(forest))
