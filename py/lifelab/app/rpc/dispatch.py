"""From a command's name to its result.

"area.name" is the function `name(context, **args)` of `lifelab.app.commands.area`. Arguments and
results travel as JSON, with any bytes beside it. A command that returns `Work` is a job: jobs take
turns in short slices, between which other commands are answered.
"""

import importlib
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FunctionType, GeneratorType, ModuleType
from typing import Any, Literal

import numpy as np

from lifelab.app.rpc.context import Context
from lifelab.errors import LifeError, Problem
from lifelab.work import Work, finish

_SLICE_SECONDS = 0.015
_REPORT_SECONDS = 0.05
# Stands in JSON for an attachment; js/runtime/wire.js is the other end.
_ATTACHMENT = "\0bytes"

OUT_OF_MEMORY = Problem(
    "out-of-memory",
    "There is not enough memory for that. Try a smaller board or pattern.",
    "内存不足，无法完成。请试试更小的棋盘或图案。",
)
# A first screen runs on part of the runtime. js/runtime/python.js waits for the rest, and retries.
NOT_HERE_YET = Problem(
    "not_here_yet", "Part of Life Lab is missing: {cause}", "生命实验室缺少一部分：{cause}"
)
UNEXPECTED = Problem("unexpected", "Something went wrong: {cause}", "出现了意外错误：{cause}")

Send = Callable[[int, Literal["result", "progress", "news", "error"], str, list[bytes]], object]


def encode(value: object) -> tuple[str, list[bytes]]:
    attachments: list[bytes] = []

    def plain(item: object) -> object:
        if isinstance(item, np.generic):
            return item.item()
        if not isinstance(item, bytes | bytearray | memoryview | np.ndarray):
            raise TypeError(f"a {type(item).__name__} cannot be sent to the page")
        attachments.append(item.tobytes() if isinstance(item, np.ndarray) else bytes(item))
        return {_ATTACHMENT: len(attachments) - 1}

    return json.dumps(value, default=plain, allow_nan=False), attachments


def decode(text: str, attachments: Sequence[bytes]) -> Any:
    def restore(item: dict[str, Any]) -> object:
        return attachments[item[_ATTACHMENT]] if _ATTACHMENT in item else item

    return json.loads(text, object_hook=restore if attachments else None)


def commands_of(area: ModuleType) -> dict[str, FunctionType]:
    """The public functions that a module defines itself."""
    return {
        name: value
        for name, value in vars(area).items()
        if isinstance(value, FunctionType) and value.__module__ == area.__name__ and name[0] != "_"
    }


def _command(name: str) -> FunctionType:
    area, _, function = name.partition(".")
    commands = commands_of(importlib.import_module(f"lifelab.app.commands.{area}"))
    if function not in commands:
        raise LookupError(f"there is no command {name}")
    return commands[function]


def _describe(error: Exception) -> dict[str, object]:
    trace = None
    if isinstance(error, MemoryError):
        error = OUT_OF_MEMORY()
    if isinstance(error, ImportError | FileNotFoundError):
        error = NOT_HERE_YET(cause=str(error))
    if not isinstance(error, LifeError):
        import traceback

        trace = "".join(traceback.format_exception(error))
        error = UNEXPECTED(cause=f"{type(error).__name__}: {error}")
    field = error.arguments.get("field")
    field = field if isinstance(field, str) else None
    phrases = {"phrase": error.phrase, "brief": error.at_its_field.phrase}
    details = error.arguments.get("details")
    return {"code": error.code, **phrases, "field": field, "details": details, "trace": trace}


class Dispatcher:
    """Runs commands on one context."""

    def __init__(self) -> None:
        self.context = Context()

    def begin(self, name: str, args: dict[str, Any]) -> Any:
        """A command's result, or the `Work` that leads to it."""
        return _command(name)(self.context, **args)

    def call(self, name: str, args: dict[str, Any] | None = None) -> Any:
        """A command's result just as the page would get it, jobs run to their end."""
        result = self.begin(name, decode(*encode(args or {})))
        return decode(*encode(finish(result) if isinstance(result, GeneratorType) else result))


@dataclass
class _Job:
    work: Work[object]
    reported: float = 0.0


class Scheduler:
    """Answers numbered requests through `send`. Call `take_turn` for as long as it is `busy`."""

    def __init__(self, dispatcher: Dispatcher, send: Send) -> None:
        self._dispatcher = dispatcher
        self._send = send
        self._jobs: dict[int, _Job] = {}

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def request(self, number: int, name: str, text: str, attachments: Sequence[bytes]) -> None:
        self._dispatcher.context.tell = lambda news: self._send(number, "news", *encode(news))
        try:
            result = self._dispatcher.begin(name, decode(text, attachments))
            if isinstance(result, GeneratorType):
                self._run_slice(number, _Job(result))
            else:
                self._send(number, "result", *encode(result))
        except Exception as error:
            self._fail(number, error)

    def cancel(self, number: int) -> None:
        try:
            if job := self._jobs.pop(number, None):
                job.work.close()
        except Exception as error:
            self._fail(number, error)

    def take_turn(self) -> None:
        """Give a slice to the job that has waited longest."""
        if (number := next(iter(self._jobs), None)) is None:
            return
        try:
            self._run_slice(number, self._jobs.pop(number))
        except Exception as error:
            self._fail(number, error)

    def _run_slice(self, number: int, job: _Job) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            progress = next(job.work)
            while (now := time.perf_counter()) < deadline:
                progress = next(job.work)
        except StopIteration as end:
            self._send(number, "result", *encode(end.value))
            return
        if now - job.reported >= _REPORT_SECONDS:
            job.reported = now
            self._send(number, "progress", *encode(progress))
        self._jobs[number] = job

    def _fail(self, number: int, error: Exception) -> None:
        self._send(number, "error", *encode(_describe(error)))
