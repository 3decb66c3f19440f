"""Putting a model on the board, and moving its sliders."""

from dataclasses import replace

from lifelab.app.session.opening import ONE_CELL, room_for
from lifelab.app.session.rewinding import start_in_force
from lifelab.app.session.session import Session
from lifelab.core.pattern import CorePattern
from lifelab.rules.grid import Grid
from lifelab.rules.model.model import Model
from lifelab.runs.events import Name, Number, ParameterChange
from lifelab.runs.placing import under
from lifelab.runs.replay import start_alike
from lifelab.runs.run import OwnStart, Run
from lifelab.work import Work

_LARGEST_INHERITED_SIDE = 1024
"""Of a board that a model takes over without having asked for it."""


def run_under(model: Model, session: Session) -> Run:
    """From the model's own start, or else from the cells at hand, with the events still to come."""
    before, world = session.run, session.world
    cells = CorePattern(world.shape(), world.rule, generation=world.generation)
    rule = model.on(model.own_grid or _board_for(cells))
    if model.starts_itself:
        return Run(OwnStart(), rule, before.seed)
    if model.line != world.rule.line:
        cells = CorePattern(ONE_CELL)
    coming = (e for e in before.events if e.generation > world.generation and not e.by_hand)
    same_board = rule.grid == world.rule.grid and not world.rule.keeps_state
    return Run(under(rule, cells), rule, before.seed, tuple(coming) if same_board else ())


def set_parameter(session: Session, name: str, value: str) -> Work[None]:
    """An event in mid-run. At the first generation, or if only `start` takes it, a new start."""
    run, now, first = session.run, session.generation, session.run.first_generation
    changed = run.rule.with_parameters({name: value})
    if changed.takers(name) == ("start",) or now == first:
        return _start_with(session, name, value)
    last = run.last_event(now)
    again = isinstance(last, ParameterChange) and last.parameter == name
    number, given = last.id if last and again else session.next_id, changed.parameters[name]
    event = ParameterChange(
        generation=now,
        id=number,
        parameter=Name(name),
        value=Name(given) if isinstance(given, str) else Number(float(given)),
    )
    return session.change(run.with_event(event), now)


def _start_with(session: Session, name: str, value: str) -> Work[None]:
    """The other parameters stay as they are now."""
    run, _ = yield from start_in_force(session)
    changed = run.rule.with_parameters({name: value})
    if changed.takers(name) == ("start",) and not _start_heeds(run, name, changed.parameters[name]):
        yield from session.begin(Run(OwnStart(), changed, run.seed))
    elif run is session.run:
        yield from session.change(replace(run, rule=changed), run.first_generation)
    else:
        yield from session.rewind(replace(run, rule=changed))


def _start_heeds(run: Run, name: str, value: object) -> bool:
    """A map stays, unless it covers all that the parameter decides."""
    if isinstance(run.start, CorePattern):
        was = run.rule.parameters[name]
        return was == value or not start_alike(run, name, (was, value))
    return isinstance(run.start, OwnStart)


def _board_for(cells: CorePattern) -> Grid:
    grid = cells.rule.grid
    if grid.bounded and grid.height > 1 and max(grid.width, grid.height) <= _LARGEST_INHERITED_SIDE:
        return grid
    width, height = (min(side, _LARGEST_INHERITED_SIDE) for side in room_for(cells))
    return Grid("torus", width, height)
