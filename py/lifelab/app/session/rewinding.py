"""Back to start, which keeps the rule, the board and the parameters that the user has chosen."""

from collections.abc import Iterator
from dataclasses import replace

from lifelab.app.session.rule_changes import Change, going_on_under, states_dropped
from lifelab.app.session.session import Session
from lifelab.core.blocks import EMPTY
from lifelab.errors import Phrase, Problem
from lifelab.runs.events import Edit, Fill, GridChange, ParameterChange, RuleChoice
from lifelab.runs.run import Run
from lifelab.work import Work

START_CUT = Problem(
    "start_outgrows",
    "The start is larger than this board. Cells dropped: {count:,}.",
    "开局比现在的棋盘大，已舍去 {count:,} 个细胞。",
)
CHANGE_TO_COME = Problem(
    "change_to_come",
    "Until generation {generation:,} changes it, the {setting} is {value}.",
    "现在的{setting}是 {value}，直到第 {generation:,} 代才会改变。",
)
DRAWINGS_LEFT = Problem(
    "drawings_left",
    "What you drew after the start is left out (changes: {count:,}). Undo brings it back.",
    "你在起点之后画的 {count:,} 处改动已被略去，撤销即可找回。",
)


def back_to_start(session: Session) -> Work[Change]:
    """Sudden events are part of the experiment, so they stay, and strike again."""
    before, first = session.world.rule, session.run.first_generation
    notices: list[Phrase] = []
    run, loses = yield from start_in_force(session)
    to_come = list(_still_to_come(run, session.generation))
    if run is session.run:
        yield from session.seek(first)
    else:
        fewer = run.rule_at(first).states < session.run.rule_at(first).states
        old = (yield from session.timeline.recall(session.run, first)) if fewer else None
        drawn = sum(isinstance(e, Edit | Fill) and e.generation > first for e in session.run.events)
        yield from session.rewind(run)
        notices += [START_CUT(count=loses).phrase] if loses else []
        notices += states_dropped(session, old.world.population - loses) if old else []
        notices += [DRAWINGS_LEFT(count=drawn).phrase] if drawn else []
    notices += to_come
    return Change(refit=session.world.rule.grid != before.grid, notices=tuple(notices))


def _still_to_come(run: Run, reached: int) -> Iterator[Phrase]:
    """What was in force at that generation and is not at the start, since an event sets it."""
    from lifelab.figures.captions import rule_settings  # which the first screen does not need

    first = run.first_generation
    moments = sorted({e.generation for e in run.events if first < e.generation <= reached})
    at_first, before = (rule_settings(run.rule_at(when)) for when in (first, reached))
    for name, setting in at_first.items():
        if before.get(name, setting) != setting:
            when = next(g for g in moments if rule_settings(run.rule_at(g)).get(name) != setting)
            value = {"en": str(setting.value), "zh": setting.chinese or str(setting.value)}
            yield CHANGE_TO_COME(setting=setting.label, value=value, generation=when).phrase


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
