"""Moving the board between Pythons, as plain data. js/session/pythons.js says when.

The home Python runs no user's code, and keeps the history. It lends the board to a guest, which
runs one source and is given only tickets for the runs of any other. What a guest gives back of its
own runs stays sealed at home, so only a later guest of that source ever reads it.
"""

import importlib
from collections.abc import Callable
from itertools import count
from typing import TypedDict

from lifelab.app.rpc.context import Context
from lifelab.app.session import stand_in
from lifelab.app.session.sealing import sealed_moment, text_of
from lifelab.app.session.session import Session
from lifelab.app.session.undo import Moment, Sealed, remember
from lifelab.engine.memory import UNDO_BYTES
from lifelab.fields import whole
from lifelab.rules.table import known
from lifelab.runs.replay import Replay
from lifelab.work import Work

_LENT_NUMBERS = 2**24
"""A guest numbers its runs and revisions within so many, so none is ever used twice."""
_MOST_GIVEN_BACK = UNDO_BYTES // 16
_FIRST_NEEDED = ("board", "events", "models", "rules", "saves", "student", "timeline")


class Step(TypedDict):
    """Of the history."""

    ticket: int
    """0 for a run that the guest has made or opened."""
    text: str
    """Empty unless the run is of the guest's source."""
    generation: str
    number: int
    edits: int
    task: str
    spared: int


class Handed(TypedDict):
    past: list[Step]
    present: Step
    future: list[Step]
    board: stand_in.StandIn
    seen: bool
    grid_chosen: bool
    layer: str | None


class Loan(Handed):
    revision: int
    last_number: int
    tables: list[dict[str, str]]


class _Lent(dict[int, Moment]):
    """By ticket."""

    tickets = count(1)


def wake(context: Context) -> None:
    """Have a Python that waits for its turn import what a model needs."""
    for area in _FIRST_NEEDED:
        importlib.import_module(f"lifelab.app.commands.{area}")
    for module in ("engine.model.world", "runs.snapshot_data", "app.views.model_frames"):
        importlib.import_module(f"lifelab.{module}")


def lend(context: Context, source: str) -> Work[Loan]:
    """At home: the session for a new guest. The board stays as it is, in case the guest fails."""
    session, lent = context.session, context.instance(_Lent)
    board = yield from stand_in.describe(session.timeline.now)
    if not session.notes.sealed:  # No guest holds a ticket.
        lent.clear()

    def step(moment: Moment) -> Step:
        lent[ticket := next(lent.tickets)] = moment
        sealed = moment.notes.sealed
        return _step(
            session, moment, sealed.text if sealed and sealed.source == source else "", ticket
        )

    past, future = ([*map(step, history)] for history in (session.past, session.future))
    loan = Loan(
        **_handed(session, past, step(session.moment), future, board),
        revision=session.revision,
        last_number=session.last_number,
        tables=known.all_texts(),
    )
    session.revision += _LENT_NUMBERS
    session.last_number += _LENT_NUMBERS
    return loan


def borrow(context: Context, source: str, loan: Loan) -> Work[None]:
    """In a new guest."""
    session = context.session
    known.adopt(loan["tables"])
    yield from _take(session, loan, lambda step: _sealed(session, step, source))
    session.revision, session.last_number = loan["revision"], loan["last_number"]


def give_back(context: Context) -> Work[Handed]:
    """In a guest. It keeps the board until the page has found another Python for it."""
    session, room = context.session, _MOST_GIVEN_BACK
    board = yield from stand_in.describe(session.timeline.now)
    present = _step(
        session, session.moment, (yield from text_of(session.moment, session.timeline.now))
    )
    past, future = list[Step](), list[Step]()
    for history, steps in ((session.past, past), (session.future, future)):
        for moment in reversed(history):
            if sealed := moment.notes.sealed:
                steps.insert(0, _step(session, moment, "", sealed.ticket))
            elif room > 0:
                steps.insert(0, _step(session, moment, (yield from text_of(moment))))
                room -= len(steps[0]["text"])
    return _handed(session, past, present, future, board)


def take_back(context: Context, source: str, handed: Handed) -> Work[None]:
    """At home. Its code could have sent anything, so the board changes only if all is read."""
    session, lent = context.session, context.instance(_Lent)
    tickets = {step["ticket"] for step in (*handed["past"], *handed["future"])}

    def moment(step: Step) -> Moment:
        return lent[step["ticket"]] if step["ticket"] else _sealed(session, step, source)

    yield from _take(session, {**handed, "present": {**handed["present"], "ticket": 0}}, moment)
    for ticket in lent.keys() - tickets:
        del lent[ticket]


def holds(context: Context) -> bool:
    """Whether the run on the board is this Python's, and not a stand-in."""
    return not context.session.notes.sealed


def _step(session: Session, moment: Moment, text: str, ticket: int = 0) -> Step:
    generation, number, task = str(moment.generation), moment.notes.number, moment.notes.task
    edits = session.edits[number]
    return Step(
        ticket=ticket,
        text=text,
        generation=generation,
        number=number,
        edits=edits,
        task=task,
        spared=moment.notes.spared,
    )


def _sealed(session: Session, step: Step, source: str) -> Moment:
    number = whole(step["number"], "number", 0)
    session.edits[number] = whole(step["edits"], "edits", 0)
    sealed = Sealed(source, str(step["text"]), step["ticket"])
    generation = whole(step["generation"], "generation", 0)
    moment = sealed_moment(sealed, generation, number, str(step["task"]))
    return moment._replace(notes=moment.notes._replace(spared=whole(step["spared"], "spared", 0)))


def _handed(
    session: Session, past: list[Step], present: Step, future: list[Step], board: stand_in.StandIn
) -> Handed:
    return Handed(
        past=past,
        present=present,
        future=future,
        board=board,
        seen=session.seen,
        grid_chosen=session.grid_chosen,
        layer=session.showing.chosen,
    )


def _take(session: Session, handed: Handed, moment_of: Callable[[Step], Moment]) -> Work[None]:
    now: Replay = yield from stand_in.replay_of(handed["board"])
    past, future = list[Moment](), list[Moment]()
    for history, steps in ((past, handed["past"]), (future, handed["future"])):
        history += map(moment_of, steps)
        if history:
            remember(history.pop(), history)
    notes, seen = moment_of(handed["present"]).notes, bool(handed["seen"])
    grid_chosen, layer = bool(handed["grid_chosen"]), handed["layer"]
    session.stand_in(now, notes)
    session.past, session.future = past, future
    session.seen, session.grid_chosen = seen, grid_chosen
    session.showing.chosen = layer if isinstance(layer, str) else None
