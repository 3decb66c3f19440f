"""Long work, cut into slices so that Pause and Cancel always answer.

A piece of work is a generator. Every few milliseconds it yields how far it has come, from 0 to 1,
and at the end it returns its result. To cancel it, close it.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]

_watchers: list[Callable[[float], object]] = []


@contextmanager
def watching(on_progress: Callable[[float], object]) -> Iterator[None]:
    """Hear of each outermost work that is finished meanwhile: 0, its progress, and then 1."""
    _watchers.append(on_progress)
    try:
        yield
    finally:
        _watchers.remove(on_progress)


def finish(work: Work[T], on_progress: Callable[[float], object] | None = None) -> T:
    """The result of doing all of the work now."""
    if _watchers and not on_progress:
        watcher = _watchers.pop()
        try:
            watcher(0)
            return finish(work, watcher)
        finally:
            _watchers.append(watcher)
            watcher(1)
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
