"""A run that can be played forwards, taken back to any generation, and changed under way."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from lifelab.engine.world import World
from lifelab.runs.checkpoints import Checkpoints
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work, finish, part

if TYPE_CHECKING:  # The first screen needs no fates, and start-up time counts.
    from lifelab.analysis.fate import Outcome
    from lifelab.runs.watcher import Watcher

_SECONDS_BETWEEN_CHECKPOINTS = 0.1
_COPYING_SHARE = 0.02


class Timeline:
    """Every piece of work here can be cancelled, and leaves some true generation of the run."""

    def __init__(self, now: Replay) -> None:
        self.now = now
        self.checkpoints = Checkpoints()
        self.outcome: Outcome | None = None
        """The run's fate, once `watch` has proven it or `conclude` has sought it."""
        self.first_at_edge: int | None = None
        """When the run reached the edge of its board on the way to that fate, if it did."""
        self._watcher: Watcher | None = None
        self._watched = -1
        self._until_checkpoint = _SECONDS_BETWEEN_CHECKPOINTS

    @property
    def run(self) -> Run:
        return self.now.run

    @property
    def world(self) -> World:
        return self.now.world

    def follow(self, run: Run, generation: int) -> Work[None]:
        """Take up a run at the latest known moment that is not past this generation."""
        now, changed = self.now, run is not self.run
        on_the_way = now.generation <= generation and now.leads_to(run)
        known = self.checkpoints.nearest(run, generation, after=now if on_the_way else None)
        if on_the_way and not known:
            now.run = run
        else:
            self.now = yield from Replay.resume(run, known)
            self.checkpoints.add(now.copy(), self.now)
        if changed:
            self._forget_fate()

    def amend(self, run: Run) -> None:
        """Take up a run whose latest event so far now does all that it did, and more."""
        self.now.run = run
        self.now.struck -= 1
        finish(self.now.advance(0))
        self._forget_fate()

    def seek(self, generation: int, full_speed: bool = True) -> Work[None]:
        yield from self.follow(self.run, generation)
        advancing = self.now.advance(generation - self.now.generation, full_speed)
        try:
            while True:
                began = time.perf_counter()
                done = next(advancing, None)
                self._count_work(time.perf_counter() - began)
                if done is None:
                    break
                yield done
        finally:
            advancing.close()
        if not self.world.partial:
            yield from self.world.wake()

    def recall(self, run: Run, generation: int) -> Work[Replay]:
        """A replay of its own at some generation of this run or a kindred one."""
        here = self.now.generation == generation and self.now.leads_to(run)
        known = self.now if here else self.checkpoints.nearest(run, generation)
        replay = yield from Replay.resume(run, known)
        yield from replay.advance(generation - replay.generation)
        return replay

    @property
    def decided(self) -> bool:
        return self.outcome is not None and self.outcome.fate != "unsettled"

    def conclude(self, limit: int) -> Work[Outcome]:
        """The fate, as far as it shows within so many generations from now."""
        from lifelab.runs.ending import ending_of_run

        if self.outcome and self.decided:
            return self.outcome
        self.checkpoints.add(self.now.copy(), self.now)
        search = ending_of_run(self.run, limit, self.now.generation, self.checkpoints)
        outcome = (yield from search).outcome
        yield from part(self._note(outcome), 1, 1)
        return outcome

    def watch(self, eager: bool = False) -> Work[None]:
        """Look for the fate if a look is due; `eager` looks anyway, to notice it sooner."""
        if (calm := self._undecided_since) is None:
            return
        if not self._watcher:
            from lifelab.runs.history import History
            from lifelab.runs.watcher import Watcher

            world = (yield from self.recall(self.run, calm)).world
            self._watcher = Watcher(world, History(self.run, self.checkpoints))
            self._watched = calm - 1
        generation = self.now.generation
        if generation > self._watched and (eager or generation >= self._watcher.due):
            if outcome := (yield from self._watcher.look(self.world)):
                yield from self._note(outcome)
            self._watched = generation

    def examine(self) -> Work[None]:
        """Look whether it has settled by now, without the earlier looks that `watch` builds on."""
        from lifelab.analysis.fate.search import Search
        from lifelab.runs.history import History

        if self._undecided_since is not None:
            world, history = self.world.copy(), History(self.run, self.checkpoints)
            history.add(world)
            if proof := (yield from Search(world).only_look(world)):
                yield from self._note((yield from history.ending(proof)).outcome)

    @property
    def _undecided_since(self) -> int | None:
        """The end of the events, if they are all over and the fate is not yet proven."""
        calm, waiting = self.run.calm_from, self.now.struck < len(self.run.events)
        waiting |= self.world.partial
        return (
            None if self.decided or waiting or calm is None or self.now.generation < calm else calm
        )

    def _note(self, outcome: Outcome) -> Work[None]:
        from lifelab.runs.ending import first_at_edge

        self.first_at_edge = yield from first_at_edge(self.run, outcome)
        self.outcome = outcome

    def _forget_fate(self) -> None:
        self.outcome = self.first_at_edge = self._watcher = None

    def _count_work(self, seconds: float) -> None:
        self._until_checkpoint -= seconds
        if self._until_checkpoint <= 0:
            began = time.perf_counter()
            self.checkpoints.add(self.now.copy(), self.now)
            took = time.perf_counter() - began
            self._until_checkpoint = max(_SECONDS_BETWEEN_CHECKPOINTS, took / _COPYING_SHARE)
