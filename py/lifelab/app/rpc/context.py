"""What one worker keeps between commands."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from lifelab.app.session.session import Session

T = TypeVar("T")


class Context:
    """The state that every command is handed."""

    def __init__(self) -> None:
        self._kept: dict[object, Any] = {}
        self.tell: Callable[[object], object] = lambda news: None
        """Sends the caller news at once, from a command that cannot be cut into slices."""

    @cached_property
    def session(self) -> "Session":
        """The board. Workers that only run trials never make one."""
        from lifelab.app.session.session import Session

        return Session()

    def instance(self, kind: Callable[[], T]) -> T:
        """A feature's own state: this worker's one instance of a class, made on first use."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        kept: T = self._kept[kind]
        return kept
