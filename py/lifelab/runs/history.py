"""A run's past, and the search in it for the first generation of the final cycle.

A proof predicts every generation, earlier ones too, by running its cycle backwards. The lifespan is
the first generation from which all predictions hold. Between two events, a world that has entered
the cycle stays in it, so bisection finds where. Those stretches are searched from the last back.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Self

from lifelab.analysis.fate.ash import Ash
from lifelab.analysis.fate.cycle import Cycle
from lifelab.analysis.fate.search import Ending, Finish, Proof, finished
from lifelab.analysis.phases import later
from lifelab.core.pattern import CorePattern
from lifelab.engine.create import create_world
from lifelab.engine.world import World
from lifelab.runs.checkpoints import Checkpoints
from lifelab.runs.events import Lasting
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work, part

_FIRST_LEAP = 2048
_SHORT_REPLAY = 256

Test = Callable[[World], Work[bool]]
"""Whether a world is in the final cycle."""


class History:
    """The worlds that it takes and gives are never changed again."""

    def __init__(self, run: Run, checkpoints: Checkpoints | None = None) -> None:
        self.run = run
        self.checkpoints = checkpoints or Checkpoints()

    @classmethod
    def of(cls, world: World) -> Self:
        """Of a run that starts from this world."""
        start = CorePattern(world.exact(), generation=world.generation)
        history = cls(Run(start, world.rule, world.seed))
        history.add(world.copy())
        return history

    def add(self, world: World) -> None:
        replay = Replay(self.run, world, self._struck(world.generation))
        self.checkpoints.add(replay, replay)

    def at(self, generation: int) -> Work[World]:
        known = self.checkpoints.nearest(self.run, generation)
        if known and (known.generation, known.struck) == (generation, self._struck(generation)):
            return known.world
        replay = yield from part(Replay.resume(self.run, known), 0, 0)
        way = max(generation - replay.generation, 1)
        while True:
            # What comes just before is asked for next. HashLife is quickest in one leap, though.
            left = generation - replay.generation
            rest = left // 2 if left > _SHORT_REPLAY and replay.world.rule.grid.bounded else 0
            yield from part(replay.advance(left - rest), 1 - left / way, 1 - rest / way)
            self.add(world := replay.world.copy())
            if not rest:
                return world

    def ending(self, proof: Proof) -> Work[Ending]:
        if isinstance(proof, Ending):
            return proof
        if isinstance(proof, Finish):
            return (yield from self._first_finish(proof.generation))
        world, rule = (yield from self._at_lifespan(proof)), self.run.rule_at(proof.generation)
        if world.rule != rule:  # Its objects are those of the rule that it ends under.
            world = create_world(rule, world.exact(), world.generation, self.run.seed)
        outcome = yield from proof.outcome(world)
        return Ending(outcome, world, proof if isinstance(proof, Ash) else None)

    def _first_finish(self, last: int) -> Work[Ending]:
        """`finished` may come and go, so every generation is looked at."""
        replay, since = (yield from Replay.start(self.run)), None
        while True:
            since = (since or replay.world.copy()) if replay.world.finished else None
            calm = replay.generation >= (self.run.calm_from or 0)
            if (since and calm) or replay.generation >= last:
                return finished(since or replay.world)
            yield from replay.advance(1)
            yield replay.generation / last

    def _at_lifespan(self, proof: Ash | Cycle) -> Work[World]:
        if isinstance(proof, Ash):
            settled: Test = proof.predicts
        else:
            settled = partial(proof.predicts, at=History.of(proof.world).at)
        events, stop = self.run.events, proof.generation
        ends = (event.generation + event.duration for event in events if isinstance(event, Lasting))
        starts = {self.run.first_generation, *(event.generation for event in events), *ends}
        for start in sorted(starts, reverse=True):
            proven = max(start, stop + 1 - self._doubtful(proof, start, stop))
            if stray := (yield from self._last_stray_before(settled, proven, stop)):
                return (yield from self.at(stray.generation + 1))
            world = yield from self._bisect(settled, start, min(proven, stop), proof.passes)
            if world.generation > start:
                break
            stop = start - 1
        return world

    def _struck(self, generation: int) -> int:
        return sum(event.generation <= generation for event in self.run.events)

    def _doubtful(self, proof: Ash | Cycle, start: int, stop: int) -> int:
        """How many of a stretch's last generations must be in the cycle, to show that it stays."""
        rule, final = self.run.rule_at(start), self.run.rule_at(proof.generation)
        lasting = any(isinstance(e, Lasting) and e.disturbs(start) for e in self.run.events)
        # Where things move, or chance has a say, one period in the cycle promises nothing.
        alike = rule.grid == final.grid and (rule == final or rule.has_truth_table)
        random = rule != final and not rule.deterministic
        if (lasting and rule.grid.bounded) or (proof.moving and not alike) or random:
            return stop + 1 - start
        return 0 if stop == proof.generation else 1 if rule == final else proof.period + 1

    def _last_stray_before(self, settled: Test, first: int, last: int) -> Work[World | None]:
        """Look at every generation, in ever longer pieces from the last back to the first."""
        length = 1
        while last >= first:
            piece = range(max(first, last + 1 - length), last + 1)
            if stray := (yield from self._last_stray(settled, piece[0], piece)):
                return stray
            last, length = piece[0] - 1, 4 * length
        return None

    def _last_stray(self, settled: Test, start: int, among: Iterable[int]) -> Work[World | None]:
        replay = Replay(self.run, (yield from self.at(start)).copy(), self._struck(start))
        stray = None
        for generation in among:
            yield from replay.advance(generation - replay.generation)
            if not (yield from settled(replay.world)):
                stray = replay.world.copy()
        return stray

    def _bisect(
        self, settled: Test, start: int, proven: int, passes: Iterable[tuple[int, int]]
    ) -> Work[World]:
        """The first world in the cycle from `start` on, with no event until it is at `proven`."""
        kept = {replay.generation for replay in self.checkpoints.along(self.run)}
        marks = [start, *sorted(mark for mark in kept if start < mark < proven), proven]
        low, high = -1, len(marks) - 1
        while high - low > 1:
            # Most worlds are caught soon after they settle, so start from the end.
            middle = max((low + high) // 2, 2 * high - len(marks))
            if (yield from settled((yield from self.at(marks[middle])))):
                high = middle
            else:
                low = middle
        world = yield from _first_in(settled, (yield from self.at(marks[max(low, 0)])), marks[high])
        # A spaceship can draw a spark from what it passes, and leave no trace of it later.
        near = {g for a, b in passes for g in range(max(a, world.generation), min(b, proven))}
        if near:
            self.add(world)
            if stray := (yield from self._last_stray(settled, world.generation, sorted(near))):
                return (yield from _first_in(settled, stray, proven))
        return world


def _first_in(settled: Test, world: World, proven: int) -> Work[World]:
    """Bisect from a world that is not yet in the cycle, unless it is at `proven`.

    Short leaps come first, since `proven` can be billions of generations away.
    """
    start = world.generation
    while proven - (now := world.generation) > 1:
        probe = yield from later(world, min((proven - now) // 2, max(_FIRST_LEAP, now - start)))
        if (yield from settled(probe)):
            proven = probe.generation
        else:
            world = probe
    return (yield from later(world, proven - now))
