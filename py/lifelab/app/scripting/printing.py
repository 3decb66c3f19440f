"""What a script prints, sent on as it comes, but never faster than the page can take it."""

import io
import sys
from collections.abc import Callable
from time import perf_counter

MOST_KEPT = 100_000
"""Characters. The page shows no more of a long output than its end."""
_BURST, _SECONDS_APART = 200, 0.05
"""So many lines go one by one. From then on they go together, this often."""


class Printer(io.TextIOBase):
    """Standard output. Nothing can interrupt a script, so text that must wait sets an alarm."""

    encoding = "utf-8"

    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self._waiting: list[str] = []
        self._length = 0
        self._booked = 0.0
        """The time up to which the messages so far have used the allowance."""

    def writable(self) -> bool:
        return True

    def reconfigure(self, **_: object) -> None:
        """Scripts from Windows ask for UTF-8, which this is."""

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        first = not self._waiting
        self._waiting.append(text)
        self._length += len(text)
        if self._length > 2 * MOST_KEPT:
            self._waiting, self._length = ["".join(self._waiting)[-MOST_KEPT:]], MOST_KEPT
        if "\n" in text:
            self.flush()
        if first and self._waiting:
            _at_each_loop(self._flush_late)
        return len(text)

    def flush(self) -> None:
        if self._booked <= perf_counter():
            self.send_now()

    def send_now(self) -> None:
        if not self._waiting:
            return
        _at_each_loop(None)
        text, self._waiting, self._length = "".join(self._waiting), [], 0
        self._booked = max(self._booked, perf_counter() - _BURST * _SECONDS_APART) + _SECONDS_APART
        self._send(text[-MOST_KEPT:])

    def _flush_late(self, *_: object) -> None:
        self.flush()


def _at_each_loop(act: Callable[..., None] | None) -> None:
    """Call this whenever any loop turns, until it is replaced. The page's Python is new enough."""
    if sys.version_info >= (3, 12):
        monitoring, tool = sys.monitoring, 4  # 3 and 4 are the numbers that are not spoken for.
        if not monitoring.get_tool(tool):
            monitoring.use_tool_id(tool, "lifelab")
        monitoring.register_callback(tool, monitoring.events.JUMP, act)
        monitoring.set_events(tool, monitoring.events.JUMP if act else 0)
