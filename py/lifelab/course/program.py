"""Running a student's `next_generation`. Call this only in a process that can be thrown away.

A `while` loop is stopped from within, which keeps its line and what it printed. Whatever else
never ends is left to the page, which ends the whole worker.
"""

import ast
import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.core.shape import States
from lifelab.course.faults import FILENAME, CodeError, Overtime
from lifelab.errors import Problem

LOOP_SECONDS = 3
MOST_PRINTED = 4000
_TURNS_BETWEEN_LOOKS = 32
_WATCHDOG = "__watchdog__"

NO_FUNCTION = Problem(
    "no_function",
    "The code must define a function: def next_generation(world):",
    "代码里必须定义一个函数：def next_generation(world):",
)
NO_RETURN = Problem(
    "no_return",
    "next_generation returned None. End it with “return” and the new world.",
    "next_generation 返回了 None。请在最后用 return 返回新的世界。",
)
NOT_CELLS = Problem(
    "not_cells",
    "next_generation must return an array of numbers like world, not this {kind}.",
    "next_generation 必须返回像 world 那样的数字数组，而不是这个 {kind}。",
)
WRONG_SHAPE = Problem(
    "wrong_shape",
    "next_generation was given an array of shape {given}, but returned one of shape {returned}.",
    "next_generation 收到的数组形状是 {given}，返回的却是 {returned}。",
)
BAD_STATE = Problem(
    "bad_state",
    "next_generation returned a cell that is {value}. A cell is a whole number from 0 to 255.",
    "next_generation 返回的细胞中有 {value}。细胞的状态必须是 0 到 255 的整数。",
)


class Printed(io.TextIOBase):
    """Takes any amount of text, and keeps the beginning."""

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> int:
        if len(self._text) <= MOST_PRINTED:
            self._text += text[: MOST_PRINTED + 1]
        return len(text)

    def take(self) -> str:
        text, self._text = self._text, ""
        return text if len(text) <= MOST_PRINTED else text[:MOST_PRINTED] + "\n…\n"


class Program:
    """The code is run when first needed. Whatever goes wrong in it is raised as a `CodeError`."""

    def __init__(self, code: str) -> None:
        self.printed = Printed()
        self._code = code
        self._function: Callable[[NDArray[Any]], object] | None = None
        self._deadline = 0.0
        self._turns = 0

    def step(self, states: States) -> States:
        return self.apply(states.astype(np.int32))

    def apply(self, world: NDArray[Any]) -> States:
        """What the function makes of this very array, which it may alter."""
        shape = world.shape
        with self.running() as function:
            return _states_in(function(world), shape)

    @contextmanager
    def running(self) -> Iterator[Callable[[NDArray[Any]], object]]:
        """The bare function, to be called within this block."""
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self.printed, self.printed
        self._deadline = time.perf_counter() + LOOP_SECONDS
        try:
            self._function = self._function or self._define()
            yield self._function
        except BaseException as error:
            raise CodeError(error) from None
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams

    def _define(self) -> Callable[[NDArray[Any]], object]:
        tree = ast.parse(self._code, FILENAME)
        for loop in ast.walk(tree):
            if isinstance(loop, ast.While):
                call = ast.Expr(ast.Call(ast.Name(_WATCHDOG, ast.Load()), [], []))
                loop.body.insert(0, ast.copy_location(call, loop.test))
        names: dict[str, Any] = {"__name__": "__main__", _WATCHDOG: self._watch}
        exec(compile(ast.fix_missing_locations(tree), FILENAME, "exec"), names)
        function: Callable[[NDArray[Any]], object] | None = names.get("next_generation")
        if not callable(function):
            raise NO_FUNCTION()
        return function

    def _watch(self) -> None:
        self._turns += 1
        if not self._turns % _TURNS_BETWEEN_LOOKS and time.perf_counter() > self._deadline:
            raise Overtime(LOOP_SECONDS)


def _states_in(returned: object, shape: tuple[int, ...]) -> States:
    if returned is None:
        raise NO_RETURN()
    try:
        cells = np.asarray(returned)
    except ValueError:  # rows of different lengths
        raise NOT_CELLS(kind=type(returned).__name__) from None
    if cells.dtype.kind not in "biuf" or not cells.ndim:
        raise NOT_CELLS(kind=type(returned).__name__)
    if cells.shape != shape:
        raise WRONG_SHAPE(given=shape, returned=cells.shape)
    with np.errstate(invalid="ignore"):
        states = cells.astype(np.uint8)
    if (unfit := states != cells).any():
        raise BAD_STATE(value=cells[unfit][0].item())
    return states
