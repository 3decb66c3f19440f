"""Taking a snapshot of a run for its save, and resuming the run from one."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from lifelab.app.session.chart_replay import lend_samples, play_apart
from lifelab.app.session.session import Session
from lifelab.core.pattern import CorePattern
from lifelab.engine.create import create_world
from lifelab.engine.world import World
from lifelab.rules.grid import OPEN
from lifelab.rules.model.model import UNNAMED, Model, keeps_state
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup
from lifelab.work import Work

if TYPE_CHECKING:
    from lifelab.engine.model.sight import Snapshot

LARGEST_BYTES = 2**22


def snapshot_of(now: Replay) -> CorePattern | Snapshot | None:
    run, world = now.run, now.world
    waiting = any(event.generation <= now.generation for event in run.events[now.struck :])
    if waiting or (
        now.generation == run.first_generation and isinstance(run.start, CorePattern | Soup)
    ):
        return None
    if snapshot := world.snapshot():
        return snapshot if snapshot.sight.nbytes <= LARGEST_BYTES else None
    if world.nbytes > LARGEST_BYTES:
        return None
    return CorePattern(world.shape(), world.rule.on(OPEN), generation=now.generation)


def keep_replay(session: Session, replay: Replay | None) -> Replay | None:
    if replay:
        session.timeline.checkpoints.add(replay, replay)
    return replay


class Resuming:
    """A run and its twin from their snapshots. What those lack is replayed once, for both."""

    def __init__(self, session: Session, run: Run, spared: int = 0) -> None:
        self._session, self._run, self._spared = session, run, spared
        self._scratch = Session()
        self._work: Work[None] | None = None

    def replay_from(
        self, stored: CorePattern | Snapshot | None, twin: bool = False
    ) -> Replay | None:
        """None if it is not of this run."""
        if not stored or stored.generation < self._run.first_generation:
            return None
        run = self._run.without_event(self._spared) if twin else self._run
        generation = stored.generation
        rule, world = run.rule_at(generation), None
        if keeps_state(rule):
            world = self._of_model(rule, stored, twin)
        elif isinstance(stored, CorePattern):
            world = create_world(rule, stored.shape, generation, run.seed)
        struck = sum(event.generation <= generation for event in run.events)
        return Replay(run, world, struck) if world else None

    def _of_model(self, model: Model, stored: CorePattern | Snapshot, twin: bool) -> World | None:
        from lifelab.engine.model.saved import fits, saved_world

        run = self._run
        snapshot = (
            _from_version_2(model, stored, run.seed) if isinstance(stored, CorePattern) else stored
        )
        if not fits(model, snapshot):
            return None
        replay = partial(self._replayed, snapshot.generation, twin)
        world = saved_world(model, run.seed, snapshot, replay, self._missed)
        world.head_start = run.head_start
        return world

    def _replayed(self, generation: int, twin: bool) -> Work[World]:
        """Cancelling leaves the work where it is, for whoever next needs the state."""
        scratch = self._scratch
        self._work = self._work or play_apart(scratch, self._run, self._spared, generation)
        try:
            for done in self._work:  # noqa: UP028 - `yield from` would close it
                yield done
        except Exception:
            self._scratch, self._work = Session(), None
            raise
        lend_samples(scratch, self._session)
        return scratch.timelines[twin].world

    def _missed(self) -> None:
        if self._run.agrees_until(self._session.run) != -1:
            self._session.note_miss()


def _from_version_2(model: Model, cells: CorePattern, seed: int) -> Snapshot:
    """That held one array, which only for the gallery's models is known to have been all."""
    from lifelab.rules.model.agents import NOBODY

    snapshot = create_world(model, cells.shape, cells.generation, seed).snapshot()
    assert snapshot
    return snapshot._replace(
        sight=replace(snapshot.sight, agents=NOBODY), whole=model.spelling != UNNAMED
    )
