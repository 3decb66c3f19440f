"""Checking and timing a student's function.

All but `judge` run code, so the page sends them to a worker of its own.
"""

from typing import NotRequired, TypedDict

from lifelab.app.rpc.context import Context
from lifelab.course import checking, solutions, timing
from lifelab.course.verdict import Verdict
from lifelab.rules.model.faults import CodeError, Fault
from lifelab.rules.model.program import Program
from lifelab.rules.parse import LIFE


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


def try_out(context: Context, code: str) -> Tried:
    program = Program(code)
    return {"trial": checking.try_out(program), "printed": program.printed.take()}


def reference(context: Context, code: str, states: int) -> solutions.Results:
    """Test worlds, and what the teacher's own function makes of them."""
    return solutions.reference(Program(code), states)


def try_on(context: Context, code: str, worlds: list[solutions.Test]) -> TriedOn:
    program = Program(code)
    return {"results": solutions.results_on(program, worlds), "printed": program.printed.take()}


def race(context: Context, code: str) -> Race:
    program = Program(code)
    try:
        return Race(side=timing.SIDE, rates=timing.race(program), printed=program.printed.take())
    except CodeError as error:
        return Race(side=timing.SIDE, rates={}, printed=program.printed.take(), fault=error.fault)


def judge(context: Context, trial: checking.Trial) -> Verdict:
    return checking.judge(trial, LIFE)
