"""Whole runs: from the address, to and from run files, and back after a worker's death."""

from typing import Any

from lifelab.app.desk import Desk
from lifelab.app.opening import Address
from lifelab.app.poster import poster_of
from lifelab.app.scene import Reply, extent_of
from lifelab.app.session import Session
from lifelab.core.pattern import Pattern
from lifelab.engine.create import create_world
from lifelab.errors import Problem
from lifelab.lab.replay import Replay
from lifelab.lab.run_file import RunFile, read_run_file, write_run_file
from lifelab.rules.grid import OPEN
from lifelab.work import Work

_LARGEST_SNAPSHOT_BYTES = 2**22
_NOT_OPENED = Problem("bad_setting", "Nothing was opened. {cause}", "未打开任何内容。{cause}")


def open_address(desk: Desk, settings: dict[str, str], strict: bool = False) -> Work[Reply]:
    """Put an address's run on the board. If `strict`, a bad setting leaves the board alone."""
    session, address = desk.session, Address(settings)
    if strict and address.problems:
        raise _NOT_OPENED(cause=address.problems[0])
    yield from _open(session, RunFile(run := address.run(), run.first_generation))
    session.grid_chosen = address.chooses_grid
    return {
        **_opened(session, session.generation),
        "speed": address.speed,
        "autoplay": address.autoplay,
        "problems": address.problems,
        "notices": address.notices,
    }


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
    yield from _open(desk.session, saved, goal if replay else near)
    return {**_opened(desk.session, goal), "settings": saved.settings}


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


def _opened(session: Session, goal: int) -> Reply:
    return {"fit": extent_of(session), "revision": session.revision, "goal": str(goal)}


def _open(session: Session, saved: RunFile, generation: int | None = None) -> Work[None]:
    run, first = saved.run, not session.seen
    if cells := saved.snapshot:
        world = create_world(run.rule_at(cells.generation), cells.shape, cells.generation)
        struck = sum(event.generation <= cells.generation for event in run.events)
        replay = Replay(run, world, struck)
        session.timeline.checkpoints.add(replay, replay)
    try:
        yield from session.begin(run, saved.generation if generation is None else generation)
    finally:
        if first:  # Undo never leads to a run that nobody saw.
            session.past.clear()
