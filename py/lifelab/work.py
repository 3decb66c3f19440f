"""Long work, cut into slices so that Pause and Cancel always answer.

A piece of work is a generator. Every few milliseconds it yields how far it has come, from 0 to 1,
and at the end it returns its result. To cancel it, close it.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]


def finish(work: Work[T], on_progress: Callable[[float], object] | None = None) -> T:
    """The result of doing all of the work now."""
    while True:
        try:
            progress = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        if on_progress:
            on_progress(progress)


def part(work: Work[T], start: float, stop: float) -> Work[T]:
    """The same work, reporting its progress as the stretch from `start` to `stop` of a whole."""
    try:
        while True:
            yield start + (stop - start) * next(work)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        work.close()
