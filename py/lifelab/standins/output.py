"""Where plots and notes go. Outside `plotting`, as in a model, they go nowhere and none is kept."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from lifelab.errors import Phrase, Problem

MOST_PLOTS = 60
_SECONDS_BETWEEN_FRAMES = 1.0

PASSED_OVER = Problem(
    "standin_style",
    "The page's stand-in for matplotlib passed over this style, which changes no number: {names}.",
    "网页里的 matplotlib 简易替身略过了这些样式，数据不受影响：{names}。",
)
TOO_MANY = Problem(
    "standin_plots",
    "The page's stand-in for matplotlib shows {most} plots of a run, and left out the other "
    "{rest:,}.",
    "网页里的 matplotlib 简易替身每次运行最多显示 {most} 幅图，其余 {rest:,} 幅已略去。",
)

Json = dict[str, Any]


@dataclass
class _Audience:
    on_plot: Callable[[Json], object]
    on_note: Callable[[Phrase], object]
    on_frame: Callable[[Json], object]
    last_frame: float
    plots: int = 0
    is_cleared: bool = False
    held: Json | None = None
    """A plot that the next may replace."""
    passed_over: dict[str, None] = field(default_factory=dict)


_audiences: list[_Audience] = []
open_figures: dict[object, Any] = {}
"""By pyplot's number for each. The last is the current one."""
settings: dict[str, Any] = {}
"""Those of `rcParams` that the user's code has changed."""


@contextmanager
def plotting(
    on_plot: Callable[[Json], object],
    on_note: Callable[[Phrase], object],
    keep: bool = False,
    on_frame: Callable[[Json], object] = lambda plot: None,
) -> Iterator[None]:
    """Run a user's code within this. Figures that it leaves open are shown at the end.

    With `keep` it goes on with the figures and settings of the code before, as a console does.
    A frame is a glimpse of a plot that is still being drawn on.
    """
    if not keep:
        open_figures.clear()
        settings.clear()
    _audiences.append(audience := _Audience(on_plot, on_note, on_frame, perf_counter()))
    try:
        yield
    except BaseException:
        with suppress(Exception):  # The code's own error is the one to tell.
            _send_open_figures()
        raise
    else:
        _send_open_figures()
    finally:
        _audiences.pop()
        if audience.plots > MOST_PLOTS:
            on_note(TOO_MANY(most=MOST_PLOTS, rest=audience.plots - MOST_PLOTS).phrase)
        if names := list(audience.passed_over):
            on_note(PASSED_OVER(names={"en": ", ".join(names), "zh": "、".join(names)}).phrase)


def open_numbers() -> list[object]:
    """In the order in which their figures are shown."""
    return sorted(open_figures, key=lambda number: number if isinstance(number, int) else 0)


def _send_open_figures() -> None:
    """One that fails does not keep the others back."""
    with ExitStack() as each:
        each.callback(_release, _audiences[-1])
        for number in reversed(open_numbers()):
            each.callback(open_figures[number].send)


def is_watched() -> bool:
    return bool(_audiences)


def send(value: Json) -> None:
    for audience in _audiences[-1:]:
        replaces, audience.is_cleared = audience.is_cleared and not value["file"], False
        if not replaces:
            _release(audience)
        audience.held = value
        if replaces:
            offer_frame(lambda: value["plot"])
        else:
            _release(audience)


def _release(audience: _Audience) -> None:
    value, audience.held = audience.held, None
    if value:
        audience.plots += 1
        if audience.plots <= MOST_PLOTS:
            audience.on_plot(value)


def replace_next() -> None:
    """The next plot takes the place of the last, unless the page has that already."""
    for audience in _audiences[-1:]:
        audience.is_cleared = True


def offer_frame(plot: Callable[[], Json]) -> None:
    """A loop may never end, so now and then its plot is shown as it stands."""
    for audience in _audiences[-1:]:
        if perf_counter() - audience.last_frame >= _SECONDS_BETWEEN_FRAMES:
            audience.on_frame(plot())
            audience.last_frame = perf_counter()


def note(phrase: Phrase) -> None:
    for audience in _audiences[-1:]:
        audience.on_note(phrase)


def pass_over(*names: str) -> None:
    for audience in _audiences[-1:]:
        audience.passed_over |= dict.fromkeys(names)


def only_style(name: str) -> Callable[..., None]:
    """A function that does nothing but have its name noted."""
    return lambda *arguments, **options: pass_over(name)
