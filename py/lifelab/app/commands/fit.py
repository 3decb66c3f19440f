"""The Fit panel: how a table lies over the run on the board, and the run's error."""

from typing import TypedDict

from lifelab.app.rpc.context import Context
from lifelab.app.session.observing import Observing, still_possible, table_in
from lifelab.app.views.experiment_form import Typed, typed_like
from lifelab.errors import LifeError, Phrase
from lifelab.experiments.observations import NO_TIME, Choice, curve_title
from lifelab.experiments.words import ABOUT_ERROR
from lifelab.figures.drawing import Words, phrase
from lifelab.figures.tables import rounded
from lifelab.work import Work


class Laid(TypedDict):
    choice: Choice
    """With all that was guessed."""
    menus: dict[str, list[tuple[str, Words]]]
    """What the `column`, the `curve` and the `time` may be."""
    unit: Phrase
    guesses: list[Phrase]
    problem: Phrase | None
    """Why this choice gives no observations. The user can make another."""
    last: int | None


class Fitness(TypedDict):
    error: float
    rounded: str
    about: Phrase


def laid(context: Context, observed: Choice) -> Work[Laid | None]:
    """None if the run has no such file. One that is no table of numbers is refused."""
    session, observing = context.session, context.instance(Observing)
    if not (table := table_in(session, observed)):
        return None
    curves, start = (yield from observing.curves(session)), session.run.first_generation
    given = still_possible(observed, table, curves)
    choice = table.completed(given, curves, start)
    menus: dict[str, list[tuple[str, Words]]] = {
        "column": [(name, name) for name in table.columns(choice["time"])],
        "curve": [(name, curve_title(name)) for name in curves],
        "time": [(name, name) for name in table.times if table.columns(name)],
    }
    menus["time"].append((NO_TIME, phrase("None", "没有")))
    found = Laid(
        choice=choice, menus=menus, unit=table.unit(choice), guesses=[], problem=None, last=None
    )
    try:
        observations = yield from observing.laid(session, observed)
        found["last"] = observations.last if observations else None
        found["guesses"] = [one.phrase for one in table.guesses(given, choice)]
    except LifeError as problem:  # The files are here, since the table and the curves were read.
        found["problem"] = problem.phrase
    return found


def error(context: Context, observed: Choice) -> Work[Fitness | None]:
    """Of the whole run, however far the board has played it."""
    session, observing = context.session, context.instance(Observing)
    if not (observations := (yield from observing.laid(session, observed))):
        return None
    found = yield from observing.error(session.run, observations)
    return {"error": found, "rounded": rounded(found), "about": ABOUT_ERROR}


def trials_like(context: Context) -> Typed:
    """What the experiments' form should hold, for its trials to start as this run did."""
    return typed_like(context.session.run)
