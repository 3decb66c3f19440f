"""Back to start, which keeps the rule, the board and the parameters that the user has chosen."""

from dataclasses import replace

from lifelab.app.session.rule_changes import Change, going_on_under, states_dropped
from lifelab.app.session.session import Session
from lifelab.core.blocks import EMPTY
from lifelab.errors import Phrase, Problem
from lifelab.runs.events import GridChange, ParameterChange, RuleChange, RuleChoice
from lifelab.runs.run import Run
from lifelab.work import Work

START_CUT = Problem(
    "start_outgrows",
    "The start is larger than this board. Cells dropped: {count:,}.",
    "开局比现在的棋盘大，已舍去 {count:,} 个细胞。",
)
RULE_TO_COME = Problem(
    "rule_to_come",
    "The rule is {rule} until the event at generation {generation:,} changes it.",
    "现在的规则是 {rule}，直到第 {generation:,} 代的事件改变它。",
)


def back_to_start(session: Session) -> Work[Change]:
    """Sudden events are part of the experiment, so they stay, and strike again."""
    before, first = session.world.rule, session.run.first_generation
    notices: list[Phrase] = []
    run, loses = yield from start_in_force(session)
    if run is session.run:
        yield from session.seek(first)
    else:
        fewer = run.rule_at(first).states < session.run.rule_at(first).states
        old = (yield from session.timeline.recall(session.run, first)) if fewer else None
        yield from session.rewind(run)
        notices += [START_CUT(count=loses).phrase] if loses else []
        notices += states_dropped(session, old.world.population - loses) if old else []
    rule = session.world.rule
    coming = [
        e.generation for e in run.events if isinstance(e, RuleChange) and e.generation > first
    ]
    if coming and rule.spelling != before.spelling:
        notices.append(RULE_TO_COME(rule=rule.spelling, generation=coming[0]).phrase)
    return Change(refit=rule.grid != before.grid, notices=tuple(notices))


def start_in_force(session: Session) -> Work[tuple[Run, int]]:
    """The run, had it begun under what was chosen on the way here, and how many cells that cuts.

    That changes the past, so it is without the later hand changes.
    """
    run, first = session.run, session.run.first_generation
    chosen = [
        event
        for event in run.events
        if isinstance(event, RuleChoice | GridChange | ParameterChange)
        and first < event.generation <= session.generation
    ]
    # A change that has a twin is the experiment itself.
    if not chosen or any(event.id == session.spared for event in chosen):
        return run, 0
    run = replace(
        run, events=tuple(e for e in run.events if e.generation == first or not e.by_hand)
    )
    rule = run.rule_at(first)
    for event in chosen:
        rule = event.rule_after(rule)
        if isinstance(event, ParameterChange):
            run = replace(run, rule=event.rule_after(run.rule))
    regridded = rule.grid != run.rule_at(first).grid
    cells = (yield from session.timeline.recall(run, first)).world.shape() if regridded else EMPTY
    return going_on_under(rule, run, first, cells, session.next_id)
