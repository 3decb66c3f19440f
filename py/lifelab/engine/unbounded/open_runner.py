"""Either algorithm of the open plane with a stopwatch, and the way from one to the other."""

from contextlib import closing
from dataclasses import dataclass
from time import perf_counter

from lifelab.core.blocks import FARTHEST
from lifelab.core.quadtree import Quadtree
from lifelab.core.tree_arrays import PlacedLeaves, gather, place_leaves
from lifelab.engine.hashlife.hashlife import HashLife
from lifelab.engine.tiles.plane import Plane
from lifelab.rules.lifelike.rule import has_truth_table
from lifelab.work import Work

FIRST_STRIDE = 64
FEW_LEAVES, MANY_LEAVES = 2**14, 2**18
"""A tree goes on tiles unmeasured if it has few leaves, and is tried there unless it has many."""

_QUICK_STRIDE = 0.05  # seconds
_TILES_AT_ONCE = 64


def seconds_for(generations: int, pace: float) -> float:
    return min(generations, 2**900) * pace  # A float holds little more.


@dataclass
class Runner:
    """Goes in growing strides, since HashLife has nothing to show until a stride ends."""

    world: Plane | HashLife
    stride: int = FIRST_STRIDE
    seconds: float = 0
    generations: int = 0
    """Gone in those seconds."""
    _in_flight: int = 0
    _stride_seconds: float = 0
    _warm: bool = False
    """The first slice is not timed, because it may compile the rule."""

    @property
    def pace(self) -> float:
        """Seconds a generation, at best."""
        return self.seconds / seconds_for(self.generations + self._in_flight or 1, 1.0)

    def restart_stopwatch(self) -> None:
        """A stride in flight keeps its time, since all its generations are yet to be counted."""
        self.seconds, self.generations = self._stride_seconds if self._in_flight else 0, 0

    def take_stride(self, left: int, full_speed: bool = True) -> Work[None]:
        """Yields the share of `left` that is done, for the last time when the stride has ended."""
        world, self._stride_seconds = self.world, 0
        length = left % self.stride or self.stride  # The remainder first, while it is cheap.
        goal = world.generation + length
        with closing(world.advance(length, full_speed)) as work:
            while world.generation < goal:
                before, began = world.generation, perf_counter()
                progress = next(work, 1)
                elapsed = perf_counter() - began
                self._stride_seconds += elapsed
                if self._warm:
                    self.seconds += elapsed
                    self.generations += world.generation - before
                self._in_flight = goal - world.generation if isinstance(world, HashLife) else 0
                self._warm = True
                if world.generation == goal and self.stride <= left:
                    # A pattern that has been quick for long is likely to stay so.
                    quick = self._stride_seconds < _QUICK_STRIDE
                    self.stride *= max(16, self.stride >> 12) if quick else 2
                yield progress * (length / left)

    def rehearse(self, pace: float, asked: int) -> Work["Runner | None"]:
        """The other algorithm with these cells, once it beats a pace at calls of this length.

        It runs ahead on a copy. HashLife may learn for ever; tiles have soon shown all they can do.
        """
        rival = yield from self.converted()
        if not rival:
            return None
        ahead = Runner(rival.world.copy())
        while not ahead.generations or ahead.pace >= pace:
            if isinstance(ahead.world, Plane) and rival.stride > 4 * FIRST_STRIDE:
                return None
            ahead.restart_stopwatch()
            ahead.stride = rival.stride
            yield from ahead.take_stride(min(asked, rival.stride))
            rival.stride = min(2 * rival.stride, 2 * asked + 4 * FIRST_STRIDE)
        if isinstance(rival.world, HashLife) and isinstance(ahead.world, HashLife):
            rival.world.learn_from(ahead.world)
        return rival

    def converted(self, most_leaves: int = MANY_LEAVES) -> Work["Runner | None"]:
        """The same cells under the other algorithm; None if they do not suit tiles."""
        rule, generation = self.world.rule, self.world.generation
        assert has_truth_table(rule)
        if isinstance(self.world, Plane):
            root, level = yield from gather(self.world.parts(_TILES_AT_ONCE))
            return Runner(HashLife(rule, generation, Quadtree(root, level, rule.planes)))
        leaves = yield from leaves_for_tiles(self.world.shape(), most_leaves)
        if not leaves:
            return None
        plane = Plane(rule, generation)
        for blocks in leaves.parts(4 * _TILES_AT_ONCE):
            plane.write(blocks)
            yield 0
        return Runner(plane)


def leaves_for_tiles(tree: Quadtree, most: int) -> Work[PlacedLeaves | None]:
    """None if they are too many, or too far out."""
    if tree.square.right >= FARTHEST:
        return None
    return (yield from place_leaves(tree.root, tree.level, tree.planes, most))
