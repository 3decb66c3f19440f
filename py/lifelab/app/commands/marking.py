"""The teacher's table of hand-ins. It is kept here, and the page paints it."""

from typing import Any

from lifelab.app.rpc.context import Context
from lifelab.course.checking import Trial
from lifelab.course.classwork import Classwork, Language, MarkTable
from lifelab.course.uploads import KnownFile
from lifelab.fields import real
from lifelab.formats.spreadsheet import Cell, csv_for_excel
from lifelab.work import Work


def take(context: Context, files: list[KnownFile], opened: list[list[str]]) -> None:
    """Add files from `lessons.identify`. `opened` has each listed lesson's revisions."""
    context.instance(Classwork).take(files, opened)


def mark(context: Context) -> Work[None]:
    return context.instance(Classwork).marking()


def choose(context: Context, lesson: str, by: str) -> None:
    """Have the hand-ins that hold one lesson marked by another."""
    context.instance(Classwork).chosen[lesson] = by


def withdraw(context: Context, lesson: str) -> None:
    """Take one of the teacher's lesson files off the table."""
    context.instance(Classwork).given.pop(lesson, None)


def unpack(context: Context, row: str) -> Work[None]:
    return context.instance(Classwork).unpack(row)


def judge(context: Context, row: str, index: int, trial: Trial) -> None:
    context.instance(Classwork).judge(row, index, trial)


def score(context: Context, row: str, index: int, points: str | None) -> dict[str, float | None]:
    """Score a written answer, or with None take its score back. Gives the entry to keep."""
    given = None if points is None else real(points, "points")
    return context.instance(Classwork).score(row, index, given)


def use_scores(context: Context, scores: dict[str, Any]) -> None:
    """Take the scores that the page keeps. A backup may hold anything."""
    context.instance(Classwork).scores = {
        name: points
        for name, points in scores.items()
        if points is None or (isinstance(points, int | float) and 0 <= points <= 1)
    }


def to_keep(context: Context, lesson: str, kept: list[str]) -> dict[str, Any]:
    """The parts to add to the document of a lesson's marks, which has those that are `kept`."""
    return context.instance(Classwork).to_keep(lesson, set(kept))


def table(context: Context) -> MarkTable:
    return context.instance(Classwork).table()


def sheet(context: Context, language: Language) -> list[list[Cell]]:
    return context.instance(Classwork).sheet(language)


def csv(context: Context, language: Language) -> bytes:
    header, *rows = sheet(context, language)
    return csv_for_excel(list(map(str, header)), rows)


def clear(context: Context) -> None:
    context.instance(Classwork).clear()
