"""What Undo and Redo go back to."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from lifelab.core.pattern import CorePattern
from lifelab.engine.memory import UNDO_BYTES
from lifelab.runs.events import Event
from lifelab.runs.run import Run

if TYPE_CHECKING:
    from lifelab.app.session.held import Selection

_DEPTH = 200
_BYTES = UNDO_BYTES


class Sealed(NamedTuple):
    """A run that is not at hand, since only a Python of its own may run its code."""

    source: str
    text: str
    """Its run file. A guest has that only of the runs of its own source."""
    ticket: int = 0
    """By which a guest gives it back."""


class Notes(NamedTuple):
    """What goes with a run on the board, and comes back with it."""

    number: int = 0
    """Tells one piece of work from another. An edit keeps it, and a replacement takes a new one."""
    task: str = ""
    """The lesson's task that the board is set up for."""
    set_aside: tuple[Event, ...] = ()
    """The later hand changes that a change of the past took out."""
    rewound: Moment | None = None
    """The start of the run whose changes Back to start made this one begin with."""
    selection: Selection | None = None
    expected: tuple[int, int] | None = None
    """The generation and checksum of the save that it came from, until the replay gets there."""
    missed: bool = False
    """Whether the replay gave something else than the save holds."""
    spared: int = 0
    """In the history: the event that its twin was spared, if the twin closed with the run."""
    sealed: Sealed | None = None
    """With this, the run that the notes go with only stands in for that one."""


class Moment(NamedTuple):
    run: Run
    generation: int
    notes: Notes


def remember(moment: Moment, history: list[Moment]) -> None:
    """Add to the undo or redo history, forgetting its far end when it is too long or too heavy."""
    history.append(moment)
    del history[:-_DEPTH]
    weighed, weight = set(), 0
    for age, (run, _, notes) in enumerate(reversed(history)):
        weight += len(notes.sealed.text) if notes.sealed else 0
        if isinstance(run.start, CorePattern) and id(run.start) not in weighed:
            weighed.add(id(run.start))
            weight += run.start.shape.nbytes
        if age and weight > _BYTES:
            del history[:-age]
            return
