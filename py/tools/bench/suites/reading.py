"""Reading large files in Chromium. Each time is the best of three.

Two RLE files of 10 MB, a dense soup and a sparse one, are timed against native bgolly. Maps are
read at two sizes, one with ten times the cells of the other.
"""

import io
import struct
import subprocess
import tempfile
import time
import tracemalloc
import zlib
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.formats.read import reading
from lifelab.formats.write import writing
from lifelab.rules.edges import States
from lifelab.rules.parse import parse_rule
from lifelab.rules.rule import Rule
from lifelab.work import finish
from tools.bench import Bench, Question, Row

_REPEATS = 3
_BAND = 400
# The side of each soup, and how many of every 256 cells live.
_SOUPS = {"dense": (3600, 128), "sparse": (12_800, 4)}
_MAPS = ("CSV", "PNG", "npy", "asc")
_MAP_SIDES = (1250, 4000)
_MOST_GROWTH = 13
_PAETH = 4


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


def _map_file(kind: str, side: int) -> bytes:
    """Four states at random."""
    states = np.random.PCG64(1).random_raw(side * side // 8 + 1).view(np.uint8)[: side * side] & 3
    states = states.reshape(side, side)
    if kind == "npy":
        np.save(file := io.BytesIO(), states.astype(np.int32))
        return file.getvalue()
    if kind == "PNG":
        return _png_of(states.astype(np.uint8))
    text = np.full((side, 2 * side), ord("," if kind == "CSV" else " "), np.uint8)
    text[:, ::2], text[:, -1] = states + ord("0"), ord("\n")
    header = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
    return (header if kind == "asc" else "").encode() + text.tobytes()


def _png_of(states: States) -> bytes:
    """In RGB, and with Paeth's filter on every row, which is the dearest to undo."""
    colours = np.array([[0, 0, 0], [0, 90, 255], [255, 255, 255], [255, 160, 0]], np.int16)
    padded, lines = np.pad(states, ((1, 0), (1, 0))), zlib.compressobj(1)
    packed = []
    for upper, own in pairwise(padded):
        left, above, corner = colours[own[:-1]], colours[upper[1:]], colours[upper[:-1]]
        near = np.stack((left, above, corner))
        best = np.abs(left + above - corner - near).argmin(axis=0)
        line = (colours[own[1:]] - np.choose(best, near)).astype(np.uint8)
        packed.append(lines.compress(bytes([_PAETH]) + line.tobytes()))
    header = struct.pack(">II5B", *states.shape[::-1], 8, 2, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + b"".join(packed) + lines.flush(), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def measure_map(kind: str, side: int) -> tuple[float, float, int]:
    """Seconds in all, seconds of the longest slice, and the most bytes held besides the file."""
    data, rule = _map_file(kind, side), parse_rule("WireWorld")
    seconds, longest, population = min(_time_once(data, rule) for _ in range(_REPEATS))
    if abs(population / side**2 - 0.75) > 0.01:
        raise RuntimeError(f"The {kind} map was misread.")
    tracemalloc.start()
    finish(reading(data, rule=rule))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, longest, peak


def _time_once(data: bytes, rule: Rule | None = None) -> tuple[float, float, int]:
    times = [time.perf_counter()]
    pattern = finish(reading(data, rule=rule), lambda _: times.append(time.perf_counter()))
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
    yield from _rle_rows(bench)
    for kind in _MAPS:
        yield from _map_rows(bench, kind)


def _map_rows(bench: Bench, kind: str) -> Iterable[Row]:
    small, large = (bench.python(__name__, "measure_map", kind, side) for side in _MAP_SIDES)
    bench.close()
    times = f"{large[0]:.2f} s against {small[0]:.2f} s, longest slice {large[1] * 1000:.0f} ms"
    sizes = f"{large[2] / 1e6:.0f} MB against {small[2] / 1e6:.1f} MB"
    for what, measured, place in (("time", times, 0), ("memory", sizes, 2)):
        growth = large[place] / small[place]
        title = f"{what} to read a map of 4,000² against 1,250², as {kind}"
        yield Row(Question.WAITING, title, measured, growth, "about 10×", growth <= _MOST_GROWTH)


def _rle_rows(bench: Bench) -> Iterable[Row]:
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
