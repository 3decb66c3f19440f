"""Cycles: the whole world comes back, in place or shifted. This is proof on any grid.

It serves every deterministic rule, and shifts count for those that are local, and so the same
everywhere. Under a random rule only an empty world that must stay empty is in a cycle.

Two looks with one fingerprint suggest that the period divides the time between them. Among n
irregular looks there are n²/2 such times, so even a long period soon shows. Running the world for
that period and comparing every cell is the proof.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from lifelab.analysis.census.clusters import after_widest_gap, wrapping
from lifelab.analysis.fate.outcome import Outcome, repeating
from lifelab.core.blocks import FARTHEST, Blocks
from lifelab.core.randomness import bands
from lifelab.core.rect import Rect
from lifelab.core.shape import Points
from lifelab.engine.world import World
from lifelab.rules.grid import Grid
from lifelab.work import Work

MOST_LISTED = 300_000
"""The most cells that are handled one by one."""

_MOST_MOVING = 10_000
_LARGEST_AREA = 2**28
_MOST_SIGHTINGS = 4096
_CHEAP_RUN = 64


def listable(world: World) -> bool:
    if world.population > MOST_LISTED:
        return False
    # Only a leap can take cells far out, and finding the bounds is not free.
    box = world.bounds if world.engine == "hashlife" else None
    return not box or max(-box.x, -box.y, box.right, box.bottom) < FARTHEST // 4


class Cycle:
    """Proof that a world comes back after `period` generations, moved by `shift`."""

    passes = ()

    def __init__(self, world: World, period: int, shift: tuple[int, int]) -> None:
        self.generation, self.period, self.moving = world.generation, period, any(shift)
        self.world, self._shift = world, shift

    def predicts(self, world: World, at: Callable[[int], Work[World]]) -> Work[bool]:
        """Whether a world is in the cycle, whose phases `at` gives by their generations."""
        laps, phase = divmod(world.generation - self.generation, self.period)
        expected = yield from at(self.generation + phase)
        yield 0
        if world.population != expected.population or listable(world) != listable(expected):
            return False
        if not self.moving:
            return world.same_cells(expected)
        shift = self._shift[0] * laps, self._shift[1] * laps
        moved = _shifted(expected.shape().blocks(), shift, expected.rule.grid)
        return moved == world.shape().blocks()

    def outcome(self, world: World) -> Work[Outcome]:
        yield from ()
        dead = self.period == self.world.rule.beat and world.empty
        found = repeating(
            world.generation, 1 if dead else self.period, world.population, self._shift
        )
        return replace(found, fate="still") if found.fate == "dies" and not dead else found


class Sightings:
    """The fingerprints of the latest looks."""

    def __init__(self) -> None:
        self._first_seen: dict[tuple[int, ...], int] = {}

    def cycle(self, world: World) -> Work[Cycle | None]:
        count = world.population, world.generation % world.rule.beat
        if not world.rule.deterministic or not self._since(count, world.generation):
            return None
        mark = yield from _fingerprint(world)
        if mark is None or not (gap := self._since((*count, mark), world.generation)):
            return None
        cycle = yield from find_cycle(world, divisors(gap))
        if not cycle and gap > _CHEAP_RUN:  # A lookalike must not cost more at every look.
            del self._first_seen[*count, mark]
        return cycle

    def _since(self, key: tuple[int, ...], generation: int) -> int:
        if len(self._first_seen) >= _MOST_SIGHTINGS and key not in self._first_seen:
            del self._first_seen[next(iter(self._first_seen))]
        return generation - self._first_seen.setdefault(key, generation)


def find_cycle(world: World, periods: Iterable[int]) -> Work[Cycle | None]:
    """The first of these rising periods after which the world is back."""
    if not world.rule.deterministic:
        return None if world.population or world.rule.b0 else Cycle(world, 1, (0, 0))
    ahead = world.copy()
    for period in periods:
        if period % world.rule.beat:
            continue
        yield from ahead.advance(world.generation + period - ahead.generation)
        if world.population == ahead.population and (shift := _shift_between(world, ahead)):
            return Cycle(world, period, shift)
        yield 0
    return None


def divisors(number: int) -> Iterator[int]:
    """From the least, and lazily, since the number can be vast."""
    large, divisor = [], 1
    while divisor * divisor <= number:
        if number % divisor == 0:
            yield divisor
            if divisor * divisor < number:
                large.append(number // divisor)
        divisor += 1
    yield from reversed(large)


def _sliding(grid: Grid) -> list[bool]:
    """For x and y, whether the grid looks the same from everywhere along it."""
    sides = zip(wrapping(grid), (grid.width, grid.height), strict=True)
    return [bool(around or not side) for around, side in sides]


def _top_speed(world: World) -> int:
    """In cells a generation; 0 if a shift is not looked for."""
    rule, small = world.rule, 0 < world.population <= _MOST_MOVING
    return (rule.reach or 0) if small and any(_sliding(rule.grid)) else 0


def _fingerprint(world: World) -> Work[int | None]:
    """The same for equal worlds, and nearly always for small shifted ones."""
    grid = world.rule.grid
    if (own := world.fingerprint()) is not None:
        return own
    if not listable(world):
        box = Rect.of(grid) if grid.bounded else world.bounds
        return (yield from _checksum(world, box)) if box and box.area <= _LARGEST_AREA else None
    blocks = world.shape().blocks()
    yield 0
    if _top_speed(world):
        cells = blocks.cells()
        for axis, side in enumerate(wrapping(grid)):
            values = cells[:, axis]
            if side:
                cells[:, axis] = (values - after_widest_gap(values, side)) % side
            elif _sliding(grid)[axis]:
                values -= values.min()
        blocks = Blocks.from_cells(cells, blocks.states())
    return hash(blocks)


def _checksum(world: World, box: Rect) -> Work[int]:
    checksum = 0
    for band in bands(box):
        checksum = zlib.crc32(np.packbits(world.window(band)).tobytes(), checksum)
        yield 0
    return checksum


def _shift_between(world: World, ahead: World) -> tuple[int, int] | None:
    """The least shift, no faster than light, that turns a world into a later one as populous."""
    if world.same_cells(ahead):
        return 0, 0
    if not (speed := _top_speed(world)) or not listable(world):
        return None
    grid = world.rule.grid
    before, after = world.shape().blocks(), ahead.shape().blocks()
    old, new = before.cells(), after.cells()
    shifts = wrapped(new - old[0], grid)
    # Any true shift moves the sum of the cells by that many times itself.
    errors = wrapped(shifts * len(old) - (new - old).sum(axis=0), grid)
    farthest = min(speed * (ahead.generation - world.generation), FARTHEST)
    fastest = farthest * np.array(_sliding(grid), np.int64)
    likely = shifts[((errors == 0) & (abs(shifts) <= fastest)).all(axis=1)].tolist()
    for dx, dy in sorted(likely, key=lambda shift: (abs(shift[0]) + abs(shift[1]), shift)):
        alike = world.rule.upside_down(dx, dy) == world.rule.upside_down(0, 0)
        if alike and _shifted(before, (dx, dy), grid) == after:
            return dx, dy
    return None


def _shifted(blocks: Blocks, shift: tuple[int, int], grid: Grid) -> Blocks:
    return Blocks.from_cells(wrapped(blocks.cells() + shift, grid), blocks.states())


def wrapped(points: Points, grid: Grid) -> Points:
    """The same points, brought in place onto the torus, whose middle is the origin."""
    for axis, side in enumerate(wrapping(grid)):
        if side:
            points[:, axis] = (points[:, axis] + side // 2) % side - side // 2
    return points
