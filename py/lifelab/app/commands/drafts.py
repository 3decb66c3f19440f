"""The page's lesson editor."""

from typing import Any, TypedDict

from lifelab.app.rpc.context import Context
from lifelab.core.pattern import CorePattern
from lifelab.course import drafts
from lifelab.course.lesson import IN_TASK, MOST_DATA_BYTES, TOO_BIG, fields_of, read_lesson
from lifelab.course.measures import number_for
from lifelab.data.contents import with_contents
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


class DraftForm(TypedDict):
    heading: list[drafts.DraftField]
    kinds: dict[str, drafts.DraftKind]


def form(context: Context) -> DraftForm:
    return {"heading": drafts.HEADING, "kinds": drafts.kinds()}


def of_lesson(context: Context, source: str) -> dict[str, Any]:
    return drafts.draft_of(fields_of(read_lesson(source)))


def resume(context: Context, stored: Any = None) -> dict[str, Any]:
    """A stored draft, of any version, as the editor holds it; or else a blank one."""
    return drafts.draft_of(stored)


def board(context: Context, kind: str) -> Work[str]:
    """The board as a task's `run`: whole if students are to watch it, and else just its cells."""
    run, world = context.session.run, context.session.world
    if kind not in ("measure", "choice", "write") and not world.rule.keeps_state:
        run = Run(CorePattern(world.shape(), world.rule), world.rule, run.seed, files=run.files)
    text = yield from write_run_file(RunFile(run, run.first_generation))
    if not (whole := (yield from with_contents(text, MOST_DATA_BYTES))):
        raise TOO_BIG()
    return whole


def describe(context: Context, run: str) -> Work[Phrase]:
    """It names the data files, since every student gets them."""
    board = (yield from read_run_file(run)).run
    caption, names = caption_of(settings_of(board)), list(board.files)
    if not names:
        return caption
    return {
        "en": f"{caption['en']} · data files: {', '.join(names)}",
        "zh": f"{caption['zh']} · 数据文件：{'、'.join(names)}",
    }


def write(context: Context, draft: dict[str, Any]) -> Work[Written]:
    """Refuses a draft that is no lesson, or that asks for a number which cannot be had."""
    draft = drafts.draft_of(draft)
    try:
        return (yield from _checked(drafts.source_of(draft)))
    except LifeError as error:
        raise drafts.in_form_words(error, draft) from None


def _checked(source: str) -> Work[Written]:
    lesson, numbers = read_lesson(source), []
    for number, task in enumerate(lesson.tasks, start=1):
        try:
            numbers.append((yield from number_for(task)) if task.kind == "measure" else None)
        except LifeError as cause:
            raise (
                cause if cause.problem is NOT_ALLOWED else IN_TASK(number=number, cause=cause)
            ) from None
    return {"source": lesson.source, "numbers": numbers}
