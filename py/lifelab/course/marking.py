"""Marking an answer by running it. The student's Check and the teacher's table both come here."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.course.answers import predicted, run_with
from lifelab.course.checking import NO_RESULTS, Trial, judge
from lifelab.course.field_reader import Range
from lifelab.course.measures import number_for, of_the_end
from lifelab.course.solutions import compare
from lifelab.course.tasks import Measure, Task
from lifelab.course.verdict import Verdict, failed, passed, wrong_cell
from lifelab.errors import LifeError
from lifelab.fields import real, whole
from lifelab.rules.model.model import NOT_ALLOWED
from lifelab.runs.ending import ending_of_run
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup
from lifelab.work import Work

ONLY_WAITED = "only_waited"
"""The code of a failure that version 1 passed."""

_RIGHT = passed("That is right.", "回答正确。")
_OTHER = failed("wrong_option", "Not that. Try it on the board.", "不对。请在棋盘上试一试。")
_KEPT = passed("It is kept, for your teacher to read and score.", "已保存，将由老师阅读并评分。")
_BLANK = failed("blank", "Write your answer first.", "请先写下你的回答。")
_FATES = {
    "dies": ("dies out", "最终灭绝"),
    "still": ("ends up still", "最终静止"),
    "oscillates": ("ends up repeating", "最终循环往复"),
    "moves": ("travels", "不断移动"),
    "escapes": ("settles and sends out spaceships", "最终稳定并有飞船飞离"),
    "grows": ("grows for ever", "永远增长"),
    "finished": ("finishes", "最终结束"),
    "unsettled": ("does not settle in time", "在限定代数内没有稳定"),
}
_MEASURES = {
    "cells": ("The number of cells at the start", "开局的细胞数"),
    "density": ("The density", "密度"),
    "events": ("The number of changes", "改动的次数"),
    "radius": ("The radius", "半径"),
    "lifespan": ("The generation at which it settles (lifespan)", "稳定时的代数（寿命）"),
    "recovery": (
        "The number of generations that it stays busy after the change",
        "改动之后保持活跃的代数",
    ),
    "period": ("The period", "周期"),
    "population": ("The population at the end", "最终的细胞数"),
}


def mark(task: Task, answer: str, trial: Trial | None = None) -> Work[Verdict]:
    """For a `code` task, `trial` is what the answer did when it was tried out elsewhere."""
    if task.kind == "code":
        return mark_code(task, trial or {"results": []})
    if task.kind == "write":
        return _KEPT if answer.strip() else _BLANK
    try:
        if task.kind == "choice":
            return _RIGHT if set(answer.split(",")) == set(map(str, task.right_options)) else _OTHER
        if task.kind == "predict":
            return (yield from _mark_prediction(task, answer))
        if task.kind == "measure":
            number = answer.strip().strip("第代个")  # as in 第 130 代
            return (yield from _mark_number(task, _read_number(number, task)))
        return (yield from _mark_run(task, (yield from run_with(task, answer))))
    except LifeError as error:
        if error.problem is NOT_ALLOWED:  # The lesson's model waits for a click.
            raise
        return failed(error.code, **error.phrase)


def mark_code(task: Task, trial: Trial) -> Verdict:
    try:
        return compare(*trial["compared"]) if task.solution else judge(trial, task.run.rule)
    except (TypeError, LookupError, ValueError):  # The code could have sent anything.
        return NO_RESULTS


def _read_number(text: str, task: Task) -> float:
    """A count is whole. Anything else may also be written as 0.59 or 59%."""
    try:
        return whole(text, "answer", 0)
    except LifeError:
        if task.measure == Measure():
            raise
        return real(text, "answer", -(10**15), 10**15)


def _mark_prediction(task: Task, answer: str) -> Work[Verdict]:
    rule, given = task.run.rule, predicted(task, answer)
    start = (yield from Replay.start(task.run)).world.window(Rect.of(rule.grid))
    wrong = np.argwhere(given != rule.step(start)).tolist()
    if not wrong:
        return _RIGHT
    (y, x), count = wrong[0], len(wrong)
    why = failed(
        "wrong_cells", f"Not yet. Wrong cells: {count}.", f"还不对，有 {count} 个细胞不符。"
    )
    return wrong_cell(why, start, (y, x), given, rule)


def _mark_number(task: Task, given: float) -> Work[Verdict]:
    right, tolerance = (yield from number_for(task)), (task.measure or Measure()).tolerance
    if right is None:
        en = f"This task has no answer: its board shows no “{task.asks}” by generation"
        zh = f"本题没有答案：到第 {task.limit:,} 代，棋盘仍得不出“{task.asks}”。"
        return failed("no_such_number", f"{en} {task.limit:,}.", zh)
    en = f"Not {_number(given)}. Run it and look again."
    zh = f"不是 {_number(given)}。请运行一遍，再观察一次。"
    return _RIGHT if abs(given - right) <= tolerance + 1e-9 else failed("wrong_number", en, zh)


def _mark_run(task: Task, run: Run) -> Work[Verdict]:
    of_the_start: dict[str, float | None] = {
        "density": run.start.density if isinstance(run.start, Soup) else None,
        "cells": run.start.population if isinstance(run.start, CorePattern) else None,
        "events": len(run.events),
        "radius": max((getattr(event, "radius", 0) for event in run.events), default=0),
    }
    if missed := _missed_goal(task, of_the_start):
        return missed
    outcome = (yield from ending_of_run(run, task.limit)).outcome
    en, zh = _FATES[outcome.fate]
    if task.fates and outcome.fate not in task.fates:
        ens, zhs = zip(*(_FATES[fate] for fate in task.fates), strict=True)
        en = f"Not yet. It {en}; the task wants one that {' or '.join(ens)}."
        return failed("wrong_fate", en, f"还不对。它{zh}，而题目要求它{'或'.join(zhs)}。")
    if outcome.lifespan and task.kind == "build" and task.goals.get("lifespan") == (0, 0):
        en = f"Not yet. It takes its final shape only at generation {outcome.lifespan:,}."
        zh = f"还不对。它到第 {outcome.lifespan:,} 代才定形。题目要求它一开始就是这个形状。"
        return failed("goal_missed", f"{en} It must have that shape from the start.", zh)
    figures = {**of_the_end(outcome), "recovery": outcome.recovery(run.calm_from)}
    missed = _missed_goal(task, figures) or (yield from _waited(task, run, outcome.lifespan or 0))
    return missed or passed(f"Done. It {en}.", f"完成。它{zh}。")


def _waited(task: Task, run: Run, lifespan: int) -> Work[Verdict | None]:
    """Any late event makes a lifespan long, so time spent lying settled is left out."""
    if not (least := task.goals.get("lifespan", Range(None, None)).least):
        return None
    moments = sorted({run.first_generation, *(event.generation for event in run.events)})
    busy = max(lifespan - moments[-1], 0)
    for since, until in pairwise(moments):
        so_far = replace(run, events=tuple(one for one in run.events if one.generation < until))
        settled = (yield from ending_of_run(so_far, task.limit)).outcome.lifespan
        busy += (until if settled is None else min(max(settled, since), until)) - since
    if busy >= least:
        return None
    return failed(
        ONLY_WAITED,
        f"Not yet. Waiting on a settled board does not count. Without that its lifespan is "
        f"{busy:,}, and must be at least {_number(least)}.",
        f"还不对。棋盘稳定之后等待的代数不算在内。除去这些，它的寿命是 {busy:,}，"
        f"而题目要求至少为 {_number(least)}。",
    )


def _missed_goal(task: Task, values: dict[str, float | None]) -> Verdict | None:
    for name, value in values.items():
        if (goal := task.goals.get(name)) and (value is None or not goal.holds(value)):
            unknown = "unknown, as it does not settle", "未知（它没有稳定下来）"
            found = unknown if value is None else (_number(value),) * 2
            en, zh = zip(_MEASURES[name], found, _wanted(goal), strict=True)
            said = "Not yet. {} is {}, and must be {}.".format(*en)
            return failed("goal_missed", said, "还不对。{}是 {}，而题目要求{}。".format(*zh))
    return None


def _wanted(goal: Range) -> tuple[str, str]:
    least, most = (_number(end or 0) for end in goal)
    if goal.most is None:
        return f"at least {least}", f"至少为 {least}"
    if goal.least is None:
        return f"at most {most}", f"至多为 {most}"
    if least == most:
        return least, f"为 {least}"
    return f"from {least} to {most}", f"在 {least} 到 {most} 之间"


def _number(value: float) -> str:
    return f"{value:,.10g}"
