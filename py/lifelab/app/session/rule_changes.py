"""Changing the rule, the size or the edges by hand, keeping the cells and the run's past."""

from dataclasses import replace
from typing import NamedTuple

from lifelab.app.session.opening import DEFAULT_LINE, ONE_CELL, wants_a_line
from lifelab.app.session.selection import select
from lifelab.app.session.session import DEFAULT_GRID, Session
from lifelab.core.blocks import EMPTY
from lifelab.core.pattern import CorePattern
from lifelab.rules.grid import OPEN
from lifelab.rules.rule import Rule
from lifelab.runs.events import GridChange, Placed, RuleChange, RuleChoice
from lifelab.runs.placing import cut_to, fits, under, way_to_middle
from lifelab.runs.run import OwnStart, Run
from lifelab.work import Work


class Change(NamedTuple):
    refit: bool = False
    """Whether the board has another outline now."""
    loses: int = 0
    """Nothing was changed, since so many cells would be lost."""


def choose_rule(session: Session, rule: Rule, confirmed: bool = False) -> Work[Change]:
    """Change to a typed rule, on the present grid if it names none.

    Leaving a model, and entering or leaving a line, begin a new run.
    """
    world, run, line = session.world, session.run, wants_a_line(rule) and rule.grid == OPEN
    before = world.rule
    leaving = before.keeps_state or session.notes.sealed
    if line and before.line and not leaving and run.rule.grid == before.grid:
        # The whole diagram is drawn again, which is what shows the difference.
        yield from session.revise(replace(run, rule=rule.on(before.grid)))
        return Change()
    if line:
        new = Run(CorePattern(ONE_CELL), rule.on(DEFAULT_LINE), run.seed)
    elif before.line or leaving:
        rule = rule.on(DEFAULT_GRID if before.line else before.grid) if rule.grid == OPEN else rule
        kept = CorePattern(EMPTY if before.line else world.shape(), before)
        new = Run(under(rule, kept), rule, run.seed)
    else:
        rule = rule.on(before.grid) if rule.grid == OPEN else rule
        return (yield from change_rule(session, rule, confirmed))
    yield from session.begin(new)
    return Change(refit=True)


def change_rule(session: Session, rule: Rule, confirmed: bool = False) -> Work[Change]:
    """Go on under this rule and its grid, in one step of Undo.

    If cells would be lost and that is not `confirmed`, only say how many, as `loses`.
    """
    before, run, grid = session.world.rule, session.run, rule.grid
    rule.check_grid()
    if rule.starts_itself:  # The start fills any board.
        yield from session.begin(Run(OwnStart(), rule, run.seed))
        return Change(refit=True)
    generation = yield from session.generation_by_hand()
    if rule.key != before.key:
        run = _with_rule(session, generation, rule.on(OPEN))
    if grid != before.grid:
        shape, dx, dy = session.world.shape(), 0, 0
        yield 0
        if not fits(shape, grid) and fits(shape.moved(*(way := way_to_middle(shape, grid))), grid):
            dx, dy = way  # Cells that have wandered off all fit once they are back in the middle.
        elif (loses := shape.population - cut_to(shape, grid).population) and not confirmed:
            return Change(loses=loses)
        if generation == run.first_generation and _suits_any_grid(run) and fits(shape, grid):
            run = replace(run, rule=run.rule.on(grid))
        else:
            number = max(session.next_id, run.next_id)
            run = run.with_event(
                GridChange(generation=generation, id=number, grid=grid, dx=dx, dy=dy)
            )
        session.grid_chosen = True
    if run is session.run:
        return Change()
    yield from session.change(run, generation)
    if grid != before.grid:
        select(session, None)
    hexagons_change = before.hexagonal != rule.hexagonal
    return Change(refit=grid != before.grid or hexagons_change)


def _with_rule(session: Session, generation: int, rule: Rule) -> Run:
    """A choice takes the place of the one just before it, which so leaves no trace on the cells."""
    run, last = session.run, session.last_event(generation)
    if isinstance(last, RuleChoice):
        run = run.without_event(last.id)
    if run.rule_at(generation).key == rule.key:
        return run
    struck = [event for event in run.events if event.generation <= generation]
    if generation == run.first_generation and not any(isinstance(e, RuleChange) for e in struck):
        return replace(run, rule=rule.on(run.rule.grid))
    return run.with_event(RuleChoice(generation=generation, id=session.next_id, rule=rule))


def _suits_any_grid(run: Run) -> bool:
    """Whether the first generation would be the same had the run begun on another grid."""
    struck = [event for event in run.events if event.generation == run.first_generation]
    return not any(isinstance(event, GridChange | Placed) for event in struck) and (
        not isinstance(run.start, CorePattern) or fits(run.start.shape, run.rule.grid)
    )
