"""The fates that are known of a run and its twin, as a save holds them to spare the search."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any, get_args

from lifelab.analysis.fate.outcome import Fate, Outcome
from lifelab.app.session.session import Session
from lifelab.errors import LifeError
from lifelab.fields import choice, whole


def fates_data(session: Session) -> list[dict[str, Any] | None]:
    """Empty if none is known. Numbers are text, since they may outgrow JavaScript's."""
    fates = [
        {name: _as_text(value) for name, value in asdict(timeline.outcome).items()}
        | {"first_at_edge": _as_text(timeline.first_at_edge)}
        if timeline.outcome
        else None
        for timeline in session.timelines
    ]
    return fates if any(fates) else []


def adopt_fates(session: Session, fates: Any) -> None:
    """One that cannot be read is left to be found again."""
    with suppress(LifeError, LookupError, TypeError, ValueError):
        for timeline, data in zip(session.timelines, fates, strict=False):
            if data:
                timeline.outcome, timeline.first_at_edge = _read(data)


def _as_text(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(str, value)]
    return value if value is None or isinstance(value, bool) else str(value)


def _read(data: dict[str, Any]) -> tuple[Outcome, int | None]:
    def count(name: str) -> int:
        return whole(data[name], name, 0)

    def maybe(name: str) -> int | None:
        return None if data[name] is None else count(name)

    fate: Any = choice(data["fate"], "fate", get_args(Fate))
    dx, dy = (whole(step, "displacement") for step in data["displacement"])
    outcome = Outcome(
        fate,
        maybe("lifespan"),
        maybe("period"),
        count("population"),
        count("generation"),
        (dx, dy),
        count("leaving"),
        bool(data["only_gliders"]),
    )
    if fate == "moves" and not (outcome.period and (dx or dy)):
        raise ValueError(fate)
    return outcome, maybe("first_at_edge")
