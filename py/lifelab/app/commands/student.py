"""Checking and timing a student's function.

All but `compare` run code, so the page sends them to a worker of its own.
"""

from typing import NotRequired, TypedDict

from lifelab.app.rpc.context import Context
from lifelab.course import checking, comparing, solutions, timing
from lifelab.course.verdict import Verdict
from lifelab.data.contents import files_from
from lifelab.rules.model.faults import CodeError, Fault
from lifelab.rules.model.program import Program

References = dict[str, str] | None
"""To the data files that the code may read, by name."""


class Tried(TypedDict):
    trial: checking.Trial
    printed: str


class TriedOn(TypedDict):
    results: solutions.Results
    printed: str


class Race(TypedDict):
    side: int
    rates: dict[str, float]
    """Each one's generations a second."""
    printed: str
    fault: NotRequired[Fault]


def wake(context: Context) -> None:
    """Have all this imported before a time limit starts to count."""


def try_out(context: Context, code: str, files: References = None) -> Tried:
    program = _program(code, files)
    return {"trial": checking.try_out(program), "printed": program.printed.take()}


def reference(
    context: Context, code: str, states: int, files: References = None
) -> solutions.Results:
    """Test worlds, and what the teacher's own function makes of them."""
    return solutions.reference(_program(code, files), states)


def try_on(
    context: Context, code: str, worlds: list[solutions.Test], files: References = None
) -> TriedOn:
    program = _program(code, files)
    return {"results": solutions.results_on(program, worlds), "printed": program.printed.take()}


def race(context: Context, code: str, files: References = None) -> Race:
    program = _program(code, files)
    try:
        return Race(side=timing.SIDE, rates=timing.race(program), printed=program.printed.take())
    except CodeError as error:
        return Race(side=timing.SIDE, rates={}, printed=program.printed.take(), fault=error.fault)


def compare(context: Context, trial: checking.Trial) -> Verdict:
    return comparing.with_life(trial)


def _program(code: str, files: References) -> Program:
    return Program(code, files=files_from(files or {}))
