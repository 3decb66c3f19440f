"""The soup that the engine is timed on, and the two yardsticks: the formula and native Golly."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.randomness import scatter
from lifelab.core.rect import Rect
from lifelab.engine.formula import next_generation
from lifelab.formats.write import to_rle
from lifelab.rules.rule import Rule

DENSITY = 0.4


def square(side: int) -> Rect:
    return Rect(-(side // 2), -(side // 2), side, side)


def soup(side: int) -> Blocks:
    """The same cells in the browser and on the desktop."""
    area = square(side)
    return Blocks.from_array(scatter(1, DENSITY, area), area.x, area.y)


def best_seconds(work: Callable[[], object], tries: int = 7) -> float:
    """The quickest of several tries, which is the one least disturbed."""
    times = []
    for _ in range(tries):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def in_turns(*works: Callable[[], object]) -> list[float]:
    """The best seconds of each, taken so that a disturbance falls on all alike."""
    turns = [[best_seconds(work, 1) for work in works] for _ in range(9)]
    return [min(times) for times in zip(*turns, strict=True)]


def formula_rate(side: int) -> float:
    """Generations a second of the np.roll formula, on an array of NumPy's default integers."""
    start, generations = soup(side).to_array(square(side)).astype(int), max(2, 2**19 // side**2)

    def work() -> None:
        world = start
        for _ in range(generations):
            world = next_generation(world)

    return generations / best_seconds(work, 11)


def quicklife(bgolly: Path, rule: Rule, side: int, generations: int) -> tuple[float, int]:
    """The seconds that QuickLife takes to run the soup, loading aside, and the population then."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "soup.rle")
        file.write_text(to_rle(CorePattern(soup(side), rule)), encoding="utf-8")

        def run(last: int, *options: str) -> str:
            steps = ["-m", str(last), "-i", str(generations)]
            command = [str(bgolly), "-a", "QuickLife", *steps, *options, str(file)]
            return subprocess.run(command, check=True, capture_output=True, text=True).stdout

        loading = best_seconds(lambda: run(0, "-q", "-q"), 3)
        seconds = best_seconds(lambda: run(generations, "-q", "-q"), 3) - loading
        return seconds, int(run(generations).split()[-1].replace(",", ""))
