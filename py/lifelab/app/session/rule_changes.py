"""Changing the rule, the size or the edges by hand, keeping the cells and the run's past."""

from dataclasses import replace
from typing import NamedTuple

from lifelab.app.session.opening import DEFAULT_LINE, ONE_CELL, wants_a_line
from lifelab.app.session.selection import select
from lifelab.app.session.session import DEFAULT_GRID, Session
from lifelab.core.blocks import EMPTY
from lifelab.core.pattern import CorePattern
from lifelab.core.shape import Shape
from lifelab.engine.create import check_can_run
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.rules.grid import OPEN, Grid
from lifelab.rules.rule import Rule
from lifelab.runs.events import GridChange, Placed, RuleChange, RuleChoice
from lifelab.runs.placing import cut_to, fits, under, upright, way_to_middle
from lifelab.runs.run import OwnStart, Run
from lifelab.work import Work

STATES_DROPPED = Problem(
    "states_dropped",
    "The new rule has fewer states. Cells dropped: {count:,}. Undo brings them back.",
    "新规则的状态较少，已舍去 {count:,} 个细胞。可以用“撤销”找回。",
)
NEW_RUN = Problem(
    "new_run",
    "Your run cannot go on in this way, so a new one has begun. Undo brings yours back.",
    "原来的运行无法这样继续，因此开始了新的运行。可以用“撤销”找回。",
)


class Change(NamedTuple):
    refit: bool = False
    """Whether the board has another outline now."""
    loses: int = 0
    """Nothing was changed, since so many cells would be lost."""
    notices: tuple[Phrase, ...] = ()


def choose_rule(session: Session, rule: Rule, confirmed: bool = False) -> Work[Change]:
    """Change to a typed rule, on the present grid if it names none.

    Leaving a model, and entering or leaving a line, begin a new run.
    """
    world, run = session.world, session.run
    before, line = world.rule, wants_a_line(rule) and rule.grid == OPEN
    leaving = before.keeps_state or session.notes.sealed
    if not leaving and (line or rule.line if before.line else not line):
        rule = rule.on(before.grid) if rule.grid == OPEN else rule
        return (yield from change_rule(session, rule, confirmed))
    if line or before.line:
        grid = (before.grid if before.line else DEFAULT_LINE) if line else DEFAULT_GRID
        rule = rule.on(grid) if rule.grid == OPEN else rule
        start = CorePattern(ONE_CELL if rule.line else EMPTY)
        return (yield from _begin_anew(session, Run(start, rule, run.seed)))
    rule = rule.on(before.grid) if rule.grid == OPEN else rule
    kept = under(rule, CorePattern(world.shape(), before))
    yield from session.begin(Run(kept, rule, run.seed))
    return Change(refit=True, notices=kept.notices + states_dropped(session, kept.population))


def change_rule(session: Session, rule: Rule, confirmed: bool = False) -> Work[Change]:
    """Go on under this rule and its grid, in one step of Undo.

    If cells would be off the grid and that is not `confirmed`, only say how many, as `loses`.
    """
    before, run = session.world.rule, session.run
    check_can_run(rule)
    if rule == before:
        return Change()
    if rule.starts_itself:  # The start fills any board.
        return (yield from _begin_anew(session, Run(OwnStart(), rule, run.seed)))
    if rule.grid == before.grid and _is_one_diagram(run, session.generation):
        yield from _redraw(session, replace(run, rule=rule.on(run.rule.grid)))
        return Change()
    generation = yield from session.generation_by_hand()
    regridded, population = rule.grid != before.grid, session.world.population
    cells = session.world.shape() if regridded else EMPTY
    yield 0
    run, loses = going_on_under(rule, run, generation, cells, session.next_id)
    if loses and not confirmed:
        return Change(loses=loses)
    yield from session.change(run, generation)
    if regridded:
        session.grid_chosen = True
        select(session, None)
    notices = states_dropped(session, population - loses) if rule.states < before.states else ()
    return Change(refit=regridded or before.hexagonal != rule.hexagonal, notices=notices)


def going_on_under(
    rule: Rule, run: Run, generation: int, cells: Shape, event_id: int
) -> tuple[Run, int]:
    """The run that takes up this rule and its grid at a generation, where it has these cells.

    Also gives how many of them are off that grid. Its new events are numbered from `event_id`.
    """
    grid = run.rule_at(generation).grid
    if rule.grid == grid:
        return _with_rule(run, generation, rule, event_id), 0
    if _can_run(rule.on(grid)):
        run = _with_rule(run, generation, rule, event_id)
        return _with_grid(run, generation, rule.grid, cells, max(event_id, run.next_id))
    run, loses = _with_grid(run, generation, rule.grid, cells, event_id)
    return _with_rule(run, generation, rule, max(event_id, run.next_id)), loses


def states_dropped(session: Session, population: int) -> tuple[Phrase, ...]:
    """What to say after a change of rule that was handed so many cells."""
    count = population - session.world.population
    return (STATES_DROPPED(count=count).phrase,) if count > 0 else ()


def _begin_anew(session: Session, run: Run) -> Work[Change]:
    own_work = session.edits[session.notes.number] and not session.run.blank
    yield from session.begin(run)
    return Change(refit=True, notices=(NEW_RUN().phrase,) if own_work else ())


def _is_one_diagram(run: Run, generation: int) -> bool:
    """Whether it has been a line under one rule so far, if perhaps of several lengths."""
    struck = [event for event in run.events if event.generation <= generation]
    return run.rule.line and all(
        event.rule_after(run.rule).line and not isinstance(event, RuleChange) for event in struck
    )


def _redraw(session: Session, run: Run) -> Work[None]:
    """The whole diagram is drawn again, which is what shows the difference.

    The one that it replaces stays among the autosaves, unless it was only such a try itself.
    """
    trying = session.past and replace(session.past[-1].run, rule=run.rule) == run
    return session.revise(run, apart=session.generation > run.first_generation and not trying)


def _with_rule(run: Run, generation: int, rule: Rule, event_id: int) -> Run:
    """A choice takes the place of the one just before it, which so leaves no trace on the cells."""
    if run.rule_at(generation).key == rule.key:
        return run
    if isinstance(last := run.last_event(generation), RuleChoice):
        run = run.without_event(last.id)
    if run.rule_at(generation).key == rule.key:
        return run
    struck = [event for event in run.events if event.generation <= generation]
    at_start = generation == run.first_generation and _can_run(rule.on(run.rule.grid))
    if at_start and not any(isinstance(event, RuleChange) for event in struck):
        return replace(run, rule=rule.on(run.rule.grid))
    return run.with_event(RuleChoice(generation=generation, id=event_id, rule=rule.on(OPEN)))


def _with_grid(
    run: Run, generation: int, grid: Grid, cells: Shape, event_id: int
) -> tuple[Run, int]:
    way, stay = (0, 0), fits(cells, grid)
    if not stay and fits(cells.moved(*(middle := way_to_middle(cells, grid))), grid):
        way = middle  # They have wandered off, but all fit in the middle.
    dx, dy = upright(way, run.rule_at(generation), grid) if cells.bounds else way
    if dx or dy:
        cells = cells.moved(dx, dy)
    elif stay and generation == run.first_generation and _suits_any_grid(run):
        return replace(run, rule=run.rule.on(grid)), 0
    change = GridChange(generation=generation, id=event_id, grid=grid, dx=dx, dy=dy)
    return run.with_event(change), cells.population - cut_to(cells, grid).population


def _can_run(rule: Rule) -> bool:
    try:
        check_can_run(rule)
    except LifeError:
        return False
    return True


def _suits_any_grid(run: Run) -> bool:
    """Whether the first generation would be the same had the run begun on another grid."""
    struck = [event for event in run.events if event.generation == run.first_generation]
    return not any(isinstance(event, GridChange | Placed) for event in struck) and (
        not isinstance(run.start, CorePattern) or fits(run.start.shape, run.rule.grid)
    )
