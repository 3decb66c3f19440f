"""An answer is text that holds the student's choice and nothing else: never a rule or a result.

So the run that is marked is always the task's own, with that choice put in.
"""

import json
from dataclasses import replace

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect, clip
from lifelab.core.shape import States
from lifelab.course.tasks import MOST_EVENTS, Task
from lifelab.errors import Problem
from lifelab.fields import real
from lifelab.formats.read import reading
from lifelab.runs.event_data import data_of, event_from, spell
from lifelab.runs.events import Edit, Event, Flip
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup
from lifelab.work import Work

_WIDEST_START = 512

OTHER_BOARD = Problem(
    "other_board",
    "The board is not this task's any more: it must run {rule}. Press “Set up the board”.",
    "棋盘已不是本题的棋盘：它必须使用 {rule}。请点击“布置棋盘”。",
)
OTHER_START = Problem(
    "other_start",
    "This task has a start of its own. Press “Set up the board”.",
    "本题有指定的开局。请点击“布置棋盘”。",
)
TOO_WIDE = Problem(
    "start_too_wide",
    f"The start must be on the board, and at most {_WIDEST_START} cells across.",
    f"开局必须在棋盘之内，且长宽都不超过 {_WIDEST_START} 格。",
)
TOO_MANY_EVENTS = Problem(
    "too_many_events",
    "That is too many changes. Press “Set up the board” and try again.",
    "改动太多了。请点击“布置棋盘”后重试。",
)
TOO_LATE = Problem(
    "too_late",
    "In this task nothing may happen after generation {limit:,}.",
    "本题中，第 {limit:,} 代之后不能再有改动。",
)
NOT_ALLOWED = Problem(
    "event_not_allowed",
    "This task allows only these events: {allowed}.",
    "本题只允许这些事件：{allowed}。",
)
UNREADABLE = Problem("unreadable_answer", "The answer cannot be read.", "无法读取这个答案。")


def answer_on_board(task: Task, run: Run) -> Work[str]:
    """What a student has made of a `build` or `event` task, from the run on their board."""
    last = max((event.generation for event in run.events), default=run.first_generation)
    if run.rule_at(last) != task.run.rule:
        raise OTHER_BOARD(rule=str(task.run.rule))
    if last - run.first_generation > task.limit:
        raise TOO_LATE(limit=task.limit)
    if task.kind == "event":
        entries = []
        for event in (yield from _sudden_events(task, run)):
            entries.append((yield from data_of(event)))
        return json.dumps(entries)
    # The start is the board as it was last touched, whenever that was.
    cells = (yield from _replayed(run, last)).world.shape()
    _check_reach(cells.bounds, task)
    return (yield from spell(CorePattern(cells, task.run.rule)))


def run_with(task: Task, answer: str) -> Work[Run]:
    """The task's run with the answer in it, where the answer is part of the run."""
    run = task.run
    if task.kind == "soup":
        return replace(run, start=Soup(real(answer, "answer"), Rect.of(run.rule.grid)))
    if task.kind == "build":
        shape = (yield from reading(answer)).shape
        _check_reach(shape.bounds, task)
        return replace(run, start=CorePattern(shape, run.rule))
    for event in _events_in(answer) if task.kind == "event" else ():
        if event.kind not in task.allowed:
            raise NOT_ALLOWED(allowed=", ".join(task.allowed))
        if event.generation > task.limit:
            raise TOO_LATE(limit=task.limit)
        run = run.with_event(event)
    return run


def _check_reach(box: Rect | None, task: Task) -> None:
    if box and (clip(box, task.run.rule.grid) != box or max(box[2:]) > _WIDEST_START):
        raise TOO_WIDE()


def _events_in(answer: str) -> list[Event]:
    try:
        entries = json.loads(answer)
    except (ValueError, RecursionError):
        raise UNREADABLE() from None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UNREADABLE()
    if len(entries) > MOST_EVENTS:
        raise TOO_MANY_EVENTS()
    return [event_from(entry) for entry in entries]


def _replayed(run: Run, generation: int) -> Work[Replay]:
    replay = yield from Replay.start(run)
    yield from replay.advance(generation - replay.generation)
    return replay


def _sudden_events(task: Task, run: Run) -> Work[list[Event]]:
    """The run's events, with each cell that was changed by hand as a flip."""
    given, taken = (yield from Replay.start(task.run)), replace(run, events=())
    same = (yield from Replay.start(taken)).world.same_cells(given.world)
    if not same or (run.seed, run.first_generation) != (task.run.seed, 0):
        raise OTHER_START()
    events: list[Event] = []
    for event in run.events:
        if isinstance(event, Edit):
            world = (
                yield from _replayed(replace(run, events=tuple(events)), event.generation)
            ).world
            before = set(map(tuple, world.shape().blocks().cells().tolist()))
            event.alter(world, 0)
            changed = before ^ set(map(tuple, world.shape().blocks().cells().tolist()))
            numbered = enumerate(sorted(changed), start=run.next_id + len(events))
            events += [Flip(generation=event.generation, id=i, x=x, y=y) for i, (x, y) in numbered]
        else:
            events.append(event)
        if len(events) > MOST_EVENTS:
            raise TOO_MANY_EVENTS()
    return events


def predicted(task: Task, answer: str) -> States:
    """The picture in a `predict` answer: a 0 or a 1 for each cell, row by row."""
    grid = task.run.rule.grid
    if len(answer) != grid.width * grid.height or answer.strip("01"):
        raise UNREADABLE()
    return np.array([mark == "1" for mark in answer], np.uint8).reshape(grid.height, grid.width)
