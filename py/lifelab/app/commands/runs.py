"""Whole runs to and from run files, which also bring them back after a worker's death."""

from itertools import islice
from typing import Any

from lifelab.app.desk import Desk
from lifelab.app.poster import poster_of
from lifelab.app.scene import Reply, arrival_of
from lifelab.app.session import Session
from lifelab.core.pattern import Pattern
from lifelab.engine.create import create_world
from lifelab.lab.replay import Replay
from lifelab.lab.run import Run
from lifelab.lab.run_file import RunFile, read_run_file, write_run_file
from lifelab.rules.grid import OPEN
from lifelab.work import Work

_LARGEST_SNAPSHOT_BYTES = 2**22


def open_file(
    desk: Desk, text: str, generation: str | None = None, replay: bool = True
) -> Work[Reply]:
    """Put a run file on the board, at the generation it had reached or at another.

    Without `replay` it goes only as far as its snapshot, and leaves the way to `goal` to the page.
    """
    saved = yield from read_run_file(text)
    goal = saved.generation if generation is None else int(generation)
    known = saved.snapshot.generation if saved.snapshot else saved.run.first_generation
    near = known if saved.run.first_generation <= known <= goal else saved.run.first_generation
    if saved.snapshot:
        _keep_snapshot(desk.session, saved.run, saved.snapshot)
    yield from desk.session.open(saved.run, goal if replay else near)
    notices = [fault.phrase for fault in islice(saved.run.faults(), 1)]
    return {**arrival_of(desk.session, goal), "settings": saved.settings, "notices": notices}


def keep(desk: Desk, settings: dict[str, Any] | None = None) -> Work[Reply]:
    """The run file with a snapshot, and what a list of saves says about it."""
    session, world = desk.session, desk.session.world
    summary = {
        "generation": str(world.generation),
        "population": str(world.population),
        "rule": world.rule.spelling,
        "poster": poster_of(session) if world.nbytes <= _LARGEST_SNAPSHOT_BYTES else None,
    }
    entry = {"revision": session.revision, "summary": summary}
    return {**entry, "text": (yield from save(desk, settings, snapshot=True))}


def save(desk: Desk, settings: dict[str, Any] | None = None, snapshot: bool = False) -> Work[str]:
    session = desk.session
    now, cells = session.timeline.now, None
    waiting = any(event.generation <= now.generation for event in now.run.events[now.struck :])
    worthwhile = now.generation > now.run.first_generation and not waiting
    if snapshot and worthwhile and now.world.nbytes <= _LARGEST_SNAPSHOT_BYTES:
        cells = Pattern(now.world.shape(), now.world.rule.on(OPEN), generation=now.generation)
    return write_run_file(RunFile(now.run, now.generation, settings or {}, cells))


def _keep_snapshot(session: Session, run: Run, cells: Pattern) -> None:
    world = create_world(run.rule_at(cells.generation), cells.shape, cells.generation)
    replay = Replay(run, world, sum(event.generation <= cells.generation for event in run.events))
    session.timeline.checkpoints.add(replay, replay)
