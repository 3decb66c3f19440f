"""Copies of a world at earlier generations, and the search for the generation it settled at."""

from collections.abc import Callable

from lifelab.engine.world import World
from lifelab.lab.census.film import later
from lifelab.work import Work

MOST_BYTES = 32 * 2**20
MOST_CHECKPOINTS = 32

_FIRST_LEAP = 2048


class History:
    """Keeps the first and the latest copy, and more of the recent ones than of the old."""

    def __init__(self, start: World) -> None:
        self.checkpoints = [start]
        self._sizes = [start.nbytes]

    def add(self, world: World) -> None:
        """Take a copy that nothing will change any more."""
        if world.generation <= self.checkpoints[-1].generation:
            return
        self.checkpoints.append(world)
        self._sizes.append(world.nbytes)
        while len(self._sizes) > 2 and (
            len(self._sizes) > MOST_CHECKPOINTS or sum(self._sizes) > MOST_BYTES
        ):
            spare = min(range(1, len(self._sizes) - 1), key=self._loss)
            del self.checkpoints[spare], self._sizes[spare]

    def _loss(self, index: int) -> float:
        """The gap that dropping a checkpoint would leave, relative to its age."""
        before, after = (self.checkpoints[index + side].generation for side in (-1, 1))
        return (after - before) / (self.checkpoints[-1].generation - before)

    def bracket(
        self, settled: Callable[[World], Work[bool]], proven: int
    ) -> Work[tuple[World, int]]:
        """A checkpoint and a generation between which the world settles; it has by `proven`."""
        earlier = [world for world in self.checkpoints if world.generation < proven]
        low, high = -1, len(earlier)
        while high - low > 1:
            # Most worlds are caught soon after they settle, so start from the end.
            middle = max((low + high) // 2, high - 1 - (len(earlier) - high))
            if (yield from settled(earlier[middle])):
                high, proven = middle, earlier[middle].generation
            else:
                low = middle
        return earlier[low] if low >= 0 else self.checkpoints[0], proven


def first_settled(worlds: list[World], settled: Callable[..., bool], proven: int) -> Work[World]:
    """Bisect, advancing the worlds in step, for the first of them when they first are `settled`.

    They are at generation `proven`, and are not yet unless they are there. Short leaps come first,
    since `proven` can be billions of generations away.
    """
    start = worlds[0].generation
    while proven - (now := worlds[0].generation) > 1:
        leap = min((proven - now) // 2, max(_FIRST_LEAP, now - start))
        probes = []
        for world in worlds:
            probes.append((yield from later(world, leap)))
        if settled(*probes):
            proven = now + leap
        else:
            worlds = probes
        yield 0
    return (yield from later(worlds[0], proven - now))
