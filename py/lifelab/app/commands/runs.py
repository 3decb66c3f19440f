"""Whole runs: from the address, to and from run files, and back after a worker's death."""

from typing import Any

from lifelab.app.desk import Desk
from lifelab.app.opening import Address
from lifelab.app.scene import Reply, extent_of
from lifelab.app.session import Session
from lifelab.core.pattern import Pattern
from lifelab.engine.create import create_world
from lifelab.lab.replay import Replay
from lifelab.lab.run_file import RunFile, read_run_file, write_run_file
from lifelab.rules.grid import OPEN
from lifelab.work import Work

_LARGEST_SNAPSHOT_BYTES = 2**22


def open_address(desk: Desk, settings: dict[str, str]) -> Work[Reply]:
    session, address = desk.session, Address(settings)
    yield from _open(session, RunFile(run := address.run(), run.first_generation))
    session.grid_chosen = address.chooses_grid
    return {
        "fit": extent_of(session),
        "speed": address.speed,
        "autoplay": address.autoplay,
        "problems": address.problems,
        "notices": address.notices,
    }


def open_file(desk: Desk, text: str, generation: str | None = None) -> Work[Reply]:
    """Put a run file on the board, at the generation it had reached or at another."""
    saved = yield from read_run_file(text)
    yield from _open(desk.session, saved, None if generation is None else int(generation))
    return {"fit": extent_of(desk.session), "settings": saved.settings}


def save(desk: Desk, settings: dict[str, Any] | None = None, snapshot: bool = False) -> Work[str]:
    session = desk.session
    now, cells = session.timeline.now, None
    waiting = any(event.generation <= now.generation for event in now.run.events[now.struck :])
    worthwhile = now.generation > now.run.first_generation and not waiting
    if snapshot and worthwhile and now.world.nbytes <= _LARGEST_SNAPSHOT_BYTES:
        cells = Pattern(now.world.shape(), now.world.rule.on(OPEN), generation=now.generation)
    return write_run_file(RunFile(now.run, now.generation, settings or {}, cells))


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
