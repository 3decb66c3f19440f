"""The page's lesson editor."""

from typing import Any, TypedDict

from lifelab.app.rpc.context import Context
from lifelab.core.pattern import CorePattern
from lifelab.course import drafts
from lifelab.course.lesson import IN_TASK, fields_of, read_lesson
from lifelab.course.measures import number_for
from lifelab.errors import LifeError, Phrase
from lifelab.figures.captions import caption_of, settings_of
from lifelab.rules.model.model import NOT_ALLOWED
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, read_run_file, write_run_file
from lifelab.work import Work


class Written(TypedDict):
    source: str
    numbers: list[float | None]
    """For each task, the number that it asks for, if any."""


def kinds(context: Context) -> dict[str, drafts.DraftKind]:
    return drafts.kinds()


def of_lesson(context: Context, source: str) -> dict[str, Any]:
    return fields_of(read_lesson(source))


def board(context: Context, kind: str) -> Work[str]:
    """The board as a task's `run`: whole if students are to watch it, and else just its cells."""
    run, world = context.session.run, context.session.world
    if kind not in ("measure", "choice", "write") and not world.rule.keeps_state:
        run = Run(CorePattern(world.shape(), world.rule), world.rule, run.seed)
    return write_run_file(RunFile(run, run.first_generation))


def describe(context: Context, run: str) -> Work[Phrase]:
    return caption_of(settings_of((yield from read_run_file(run)).run))


def write(context: Context, draft: dict[str, Any]) -> Work[Written]:
    """Refuses a draft that is no lesson, or that asks for a number which cannot be had."""
    lesson, numbers = read_lesson(drafts.source_of(draft)), []
    for number, task in enumerate(lesson.tasks, start=1):
        try:
            numbers.append((yield from number_for(task)) if task.kind == "measure" else None)
        except LifeError as cause:
            raise (
                cause if cause.problem is NOT_ALLOWED else IN_TASK(number=number, cause=cause)
            ) from None
    return {"source": lesson.source, "numbers": numbers}
