"""Reading a 10 MB RLE file: in Chromium, against native bgolly loading the same bytes.

One file is a dense soup and the other a sparse one. Each time is the best of three.
"""

import subprocess
import tempfile
import time
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.formats.read import reading
from lifelab.formats.write import writing
from lifelab.work import finish
from tools.bench import Bench, Question, Row

_REPEATS = 3
_BAND = 400
# The side of each soup, and how many of every 256 cells live.
_SOUPS = {"dense": (3600, 128), "sparse": (12_800, 4)}


def _file(kind: str) -> bytes:
    side, share = _SOUPS[kind]
    bits = np.random.PCG64(1)
    bands = []
    for top in range(0, side, _BAND):
        noise = bits.random_raw(_BAND * side // 8).view(np.uint8).reshape(_BAND, side)
        bands.append(Blocks.from_array(noise < share, 0, top))
    return finish(writing(CorePattern(Blocks.union(bands)), "rle"))


def time_reading(kind: str) -> tuple[float, float, int]:
    """Seconds in all, seconds of the longest slice, and the population."""
    data = _file(kind)
    return min(_time_once(data) for _ in range(_REPEATS))


def _time_once(data: bytes) -> tuple[float, float, int]:
    times = [time.perf_counter()]
    pattern = finish(reading(data), lambda _: times.append(time.perf_counter()))
    times.append(time.perf_counter())
    return times[-1] - times[0], max(b - a for a, b in pairwise(times)), pattern.population


def _time_bgolly(bgolly: Path, file: Path, population: int) -> float:
    start = time.perf_counter()
    output = subprocess.run([bgolly, "-m", "0", file], capture_output=True, check=True).stdout
    seconds = time.perf_counter() - start
    if f"0: {population:,}".encode() not in output:
        raise RuntimeError(f"bgolly does not find {population:,} cells in {file.name}.")
    return seconds


def run(bench: Bench) -> Iterable[Row]:
    for kind in _SOUPS:
        ours, longest, population = bench.python(__name__, "time_reading", kind)
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, f"{kind}.rle")
            size = file.write_bytes(_file(kind))
            theirs = min(_time_bgolly(bench.bgolly, file, population) for _ in range(_REPEATS))
        what = f"reading a {kind} RLE of {size / 1e6:.1f} MB"
        measured = f"{ours:.2f} s, longest slice {longest * 1000:.0f} ms; bgolly {theirs:.2f} s"
        yield Row(
            Question.WAITING,
            what,
            measured,
            ours / theirs,
            "≤ 5× bgolly's time",
            ours <= 5 * theirs,
        )
        bench.close()
