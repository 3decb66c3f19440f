"""Marking an answer by running it. The student's Check and the teacher's table both come here."""

import numpy as np

from lifelab.core.rect import Rect
from lifelab.course.answers import predicted, run_with
from lifelab.course.checking import Trial, judge
from lifelab.course.table import Range
from lifelab.course.tasks import Task
from lifelab.course.verdict import Verdict, failed, passed, wrong_cell
from lifelab.engine.formula import formula_step
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.fields import whole
from lifelab.lab.fate import Outcome
from lifelab.lab.fate.runs import ending_of_run
from lifelab.lab.replay import Replay
from lifelab.lab.run import Run, Soup
from lifelab.work import Work

RIGHT = Problem("right", "That is right.", "回答正确。")
DONE = Problem("right", "Done. It {fate}.", "完成。它{fate}。")
WRONG_CELLS = Problem(
    "wrong_cells", "Not yet. Wrong cells: {count}.", "还不对，有 {count} 个细胞不符。"
)
WRONG_NUMBER = Problem(
    "wrong_number",
    "Not {given:,}. Run the board and look again.",
    "不是 {given:,}。请运行棋盘，再观察一次。",
)
NO_SUCH_NUMBER = Problem(
    "no_such_number",
    "This task has no answer: its board shows no “{asks}” by generation {limit:,}.",
    "本题没有答案：到第 {limit:,} 代，棋盘仍得不出“{asks}”。",
)
WRONG_FATE = Problem(
    "wrong_fate",
    "Not yet. It {fate}; the task wants one that {wanted}.",
    "还不对。它{fate}，而题目要求它{wanted}。",
)
GOAL_MISSED = Problem(
    "goal_missed",
    "Not yet. {measure} is {value}, and must be {wanted}.",
    "还不对。{measure}是 {value}，而题目要求{wanted}。",
)

_FATES = {
    "dies": ("dies out", "最终灭绝"),
    "still": ("ends up still", "最终静止"),
    "oscillates": ("ends up repeating", "最终循环往复"),
    "moves": ("travels", "不断移动"),
    "escapes": ("settles and sends out spaceships", "最终稳定并有飞船飞离"),
    "grows": ("grows for ever", "永远增长"),
    "unsettled": ("does not settle in time", "在限定代数内没有稳定"),
}
_MEASURES = {
    "cells": ("The number of cells at the start", "开局的细胞数"),
    "density": ("The density", "密度"),
    "events": ("The number of changes", "改动的次数"),
    "radius": ("The radius", "半径"),
    "lifespan": ("The generation at which it settles (lifespan)", "稳定时的代数（寿命）"),
    "period": ("The period", "周期"),
    "population": ("The population at the end", "最终的细胞数"),
}


def mark(task: Task, answer: str, trial: Trial | None = None) -> Work[Verdict]:
    """For a `code` task, `trial` is what the answer did when it was tried out elsewhere."""
    if task.kind == "code":
        return judge(trial or {"results": []}, task.run.rule)
    try:
        if task.kind == "predict":
            return (yield from _mark_prediction(task, answer))
        if task.kind == "measure":
            number = answer.strip().strip("第代个")  # as in 第 130 代
            return (yield from _mark_number(task, whole(number, "answer", 0)))
        return (yield from _mark_run(task, (yield from run_with(task, answer))))
    except LifeError as error:
        return failed(error)


def _mark_prediction(task: Task, answer: str) -> Work[Verdict]:
    rule, given = task.run.rule, predicted(task, answer)
    start = (yield from Replay.start(task.run)).world.window(Rect.of(rule.grid))
    wrong = np.argwhere(given != formula_step(start, rule)).tolist()
    if not wrong:
        return passed(RIGHT())
    y, x = wrong[0]
    return wrong_cell(WRONG_CELLS(count=len(wrong)), start, (y, x), given, rule)


def _mark_number(task: Task, given: int) -> Work[Verdict]:
    right = _of_the_end((yield from ending_of_run(task.run, task.limit)).outcome)[task.asks]
    if right is None:
        return failed(NO_SUCH_NUMBER(asks=task.asks, limit=task.limit))
    return passed(RIGHT()) if given == right else failed(WRONG_NUMBER(given=given))


def _mark_run(task: Task, run: Run) -> Work[Verdict]:
    of_the_start: dict[str, float | None] = {
        "density": run.start.density if isinstance(run.start, Soup) else None,
        "cells": None if isinstance(run.start, Soup) else run.start.population,
        "events": len(run.events),
        "radius": max((getattr(event, "radius", 0) for event in run.events), default=0),
    }
    _check_goals(task, of_the_start)
    outcome = (yield from ending_of_run(run, task.limit)).outcome
    fate = _either((outcome.fate,))
    if task.fates and outcome.fate not in task.fates:
        return failed(WRONG_FATE(fate=fate, wanted=_either(task.fates)))
    _check_goals(task, _of_the_end(outcome))
    return passed(DONE(fate=fate))


def _of_the_end(outcome: Outcome) -> dict[str, float | None]:
    population = None if outcome.lifespan is None else outcome.population
    return {"lifespan": outcome.lifespan, "period": outcome.period, "population": population}


def _check_goals(task: Task, values: dict[str, float | None]) -> None:
    for name, value in values.items():
        if (goal := task.goals.get(name)) and (value is None or not goal.holds(value)):
            en, zh = _MEASURES[name]
            unknown = {"en": "unknown, as it does not settle", "zh": "未知（它没有稳定下来）"}
            said = unknown if value is None else _number(value)
            raise GOAL_MISSED(measure={"en": en, "zh": zh}, value=said, wanted=_wanted(goal))


def _either(fates: tuple[str, ...]) -> Phrase:
    en, zh = zip(*(_FATES[fate] for fate in fates), strict=True)
    return {"en": " or ".join(en), "zh": "或".join(zh)}


def _wanted(goal: Range) -> Phrase:
    least, most = (_number(end or 0) for end in goal)
    if goal.most is None:
        return {"en": f"at least {least}", "zh": f"至少为 {least}"}
    if goal.least is None:
        return {"en": f"at most {most}", "zh": f"至多为 {most}"}
    if least == most:
        return {"en": least, "zh": f"为 {least}"}
    return {"en": f"from {least} to {most}", "zh": f"在 {least} 到 {most} 之间"}


def _number(value: float) -> str:
    return f"{value:,.10g}"
