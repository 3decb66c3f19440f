"""Lessons and hand-ins. The page keeps them, and sends a lesson's text with each question."""

import re
from datetime import datetime
from typing import TypedDict

from lifelab.app.rpc.context import Context
from lifelab.app.views.replies import Changed
from lifelab.app.views.scene import extent_of
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.course import measures, revisions, uploads
from lifelab.course.answers import answer_on_board, run_with
from lifelab.course.checking import Trial
from lifelab.course.embedding import panels_for, preview_of
from lifelab.course.hand_in import MOST_DATA_BYTES, TOO_BIG, HandIn, write_hand_in
from lifelab.course.lesson import BUILT_IN, Lesson, built_in, read_lesson, recognised
from lifelab.course.marking import mark
from lifelab.course.revisions import Origin
from lifelab.course.tasks import Measure, Task
from lifelab.course.uploads import KnownFile
from lifelab.course.verdict import Verdict
from lifelab.data.contents import files_from, packed_length, packing
from lifelab.errors import LifeError, Phrase
from lifelab.fields import choice
from lifelab.runs import share_link
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.runs.run_file import read_run_file
from lifelab.work import Work, finish

_MOST_DATA_AS_TEXT = 100_000


class ShownTask(TypedDict):
    kind: str
    text: Phrase
    hint: Phrase | None
    explanation: Phrase | None
    asks: str
    starter: str
    solution: str
    states: int
    files: dict[str, str]
    """The references to the data files of its board."""
    options: list[Phrase]
    several: bool
    """Whether more than one option is right."""
    plain_number: bool
    """Whether `asks` is a count of the run's end."""
    drawn: bool
    checked_again: bool
    """Whether version 1 passed answers to such a task that are wrong."""
    start: list[list[int]]
    """The board of a prediction."""


class ShownLesson(TypedDict):
    name: str | None
    source: str
    key: str
    title: Phrase
    intro: Phrase | None
    markdown: bool
    tasks: list[ShownTask]
    panels: list[str]
    preview: Phrase


class Revised(TypedDict):
    earlier_key: str
    origins: list[Origin | None]
    changes: Phrase


def listing(context: Context) -> list[ShownLesson]:
    return [_described(built_in(name)) for name in BUILT_IN]


def read(context: Context, data: bytes | str) -> ShownLesson:
    return _described(_lesson(data))


def compare(context: Context, source: str, earlier: str) -> Revised:
    new, old = _lesson(source), _lesson(earlier)
    return {
        "earlier_key": old.key,
        "origins": revisions.origins(new, old),
        "changes": revisions.changes(new, old),
    }


def from_link(context: Context, value: str) -> ShownLesson | None:
    """The lesson that `lesson=` names or holds; None if it is an address to fetch."""
    if "/" in value:
        return None
    if re.match(r"\s*[0-9]+\.", value):
        return read(context, share_link.unpack(value))
    return _described(built_in(choice(value, "lesson", BUILT_IN)))


def to_link(context: Context, source: str) -> Work[str | None]:
    """The value for `lesson=`, or None if the lesson is too long for a link."""
    return _lesson(source).name or (yield from share_link.pack(source))


def set_up(
    context: Context,
    source: str,
    index: int,
    answer: str | None = None,
    steps: int = 0,
    own: bool = True,
) -> Work[Changed]:
    """Put a task's run on the board, perhaps with an answer in it or some steps in.

    An answer that is not the visitor's `own` must not become their draft.
    """
    lesson = _lesson(source)
    task = lesson.tasks[index]
    run = task.run if answer is None else (yield from run_with(task, answer))
    yield from context.session.begin(run, task=f"{lesson.key}/{index}" if own else "")
    context.session.grid_chosen = True
    yield from context.session.seek(context.session.generation + steps)
    return {"fit": extent_of(context.session)}


def board_answer(context: Context, source: str, index: int) -> Work[str]:
    return answer_on_board(read_lesson(source).tasks[index], context.session.run)


def board_draft(
    context: Context, source: str, index: int, checked: bool = False
) -> Work[str | None]:
    """The answer on the board; "" if it is untouched, and None if it is no try at the task."""
    return _draft(read_lesson(source).tasks[index], context.session.run, checked)


def holds_draft(context: Context, source: str, text: str) -> Work[bool]:
    """Whether a run file shows an answer to this lesson: a drawing, a density or code."""
    lesson, saved = _lesson(source), (yield from read_run_file(text))
    for index, task in enumerate(lesson.tasks):
        if saved.settings.get("task") == f"{lesson.key}/{index}":
            run, given = saved.run, task.run
            coded = task.kind == "code" and run.rule_at(saved.generation) != given.rule
            tried = task.kind == "soup" and run.start != given.start
            return coded or tried or bool((yield from _draft(task, run)))
    return False


def forget_boards(context: Context, source: str) -> None:
    """Let neither Undo nor Redo lead to a board of this lesson."""
    session, key = context.session, _lesson(source).key
    for history in (session.past, session.future):
        history[:] = [moment for moment in history if not moment.notes.task.startswith(key)]


def check(
    context: Context, source: str, index: int, answer: str, trial: Trial | None = None
) -> Work[Verdict]:
    return mark(read_lesson(source).tasks[index], answer, trial)


def find_number(context: Context, question: str) -> Work[float | None]:
    """What a task's model gives, for a Python that marks and so runs nobody's code."""
    return measures.number_asked(question)


def tell_number(
    context: Context, question: str, found: float | None = None, failure: Phrase | None = None
) -> None:
    measures.tell(question, failure or (found if isinstance(found, int | float) else None))


def hand_in(
    context: Context,
    source: str,
    name: str,
    number: str,
    answers: list[str | None],
    packed: bool = False,
    references: dict[str, str] | None = None,
) -> Work[str | None]:
    """With those data files. None if it is to be `packed`, and they are too large for a chat."""
    now, lesson, files = datetime.now().astimezone(), _lesson(source), files_from(references or {})
    room = (_MOST_DATA_AS_TEXT if packed else MOST_DATA_BYTES) - packed_length(lesson.source)
    contents = yield from packing({one: name for name, one in files.references.items()}, room)
    if contents is not None and room >= 0:
        return write_hand_in(HandIn(name, number, lesson, answers, now, files, contents), packed)
    if not packed:
        raise TOO_BIG()
    return None


def identify(
    context: Context, name: str, data: bytes, marking: bool = False
) -> Work[list[KnownFile]]:
    return uploads.identifying(name, data, marking)


def _lesson(source: bytes | str) -> Lesson:
    return recognised(read_lesson(source))


def _draft(task: Task, run: Run, checked: bool = False) -> Work[str | None]:
    """Reset, a random fill, a pattern and a student's function must not displace a drawing."""
    start = run.start
    drawn = isinstance(start, CorePattern) and not (start.name or start.generation or run.blank)
    if not task.drawn or run.rule.keeps_state or not (drawn or checked or start == task.run.start):
        return None
    try:
        answer = yield from answer_on_board(task, run)
        yield from run_with(task, answer)
    except LifeError:
        return None
    return "" if answer == (yield from answer_on_board(task, task.run)) else answer


def _described(lesson: Lesson) -> ShownLesson:
    return {
        "name": lesson.name or None,
        "source": lesson.source,
        "key": lesson.key,
        "title": lesson.title,
        "intro": lesson.intro,
        "markdown": lesson.markdown,
        "tasks": [_described_task(task) for task in lesson.tasks],
        "panels": panels_for(lesson),
        "preview": preview_of(lesson),
    }


def _described_task(task: Task) -> ShownTask:
    start = []
    if task.kind == "predict":
        start = finish(Replay.start(task.run)).world.window(Rect.of(task.run.rule.grid)).tolist()
    return {
        "kind": task.kind,
        "text": task.text,
        "hint": task.hint,
        "explanation": task.explanation,
        "asks": task.asks,
        "starter": task.starter,
        "solution": task.solution,
        "states": task.states,
        "files": task.run.files.references,
        "options": list(task.options),
        "several": len(task.right_options) > 1,
        "plain_number": task.measure == Measure(),
        "drawn": task.drawn,
        "checked_again": task.drawn or bool(task.measure and task.measure.answer is not None),
        "start": start,
    }
