"""Changing the size or the edges under a run, keeping its cells."""

from dataclasses import replace

from lifelab.app.scene import Reply, extent_of
from lifelab.app.session import Session
from lifelab.core.pattern import Pattern
from lifelab.lab.events import GridChange, Placed
from lifelab.lab.placing import centred, cut_to, fits
from lifelab.lab.run import Run
from lifelab.rules.grid import Grid
from lifelab.work import Work


def regrid(session: Session, grid: Grid, confirmed: bool) -> Work[Reply]:
    """If cells would be lost and that is not `confirmed`, only say how many, as `loses`."""
    world, run = session.world, session.run
    if grid == world.rule.grid:
        return {}
    shape = world.shape()
    yield 0
    if not fits(shape, grid) and fits(moved := centred(shape, grid), grid):
        # Cells that have wandered off all fit once they are brought back to the middle.
        start = Pattern(moved, world.rule, generation=world.generation)
        yield from session.begin(Run(start, world.rule.on(grid), run.seed))
    elif (loses := shape.population - cut_to(shape, grid).population) and not confirmed:
        return {"loses": str(loses)}
    elif _unchanged_by_edges(session) and not loses:
        yield from session.revise(replace(run, rule=run.rule.on(grid)))
    else:
        yield from session.strike(GridChange(generation=0, grid=grid))
    session.grid_chosen = True
    return {"fit": extent_of(session)}


def _unchanged_by_edges(session: Session) -> bool:
    """Whether the run could as well have started on another grid."""
    run, struck = session.run, session.run.events[: session.timeline.now.struck]
    return (
        session.generation == run.first_generation
        and not any(isinstance(event, GridChange | Placed) for event in struck)
        and (not isinstance(run.start, Pattern) or fits(run.start.shape, run.rule.grid))
    )
