"""A step of the history as text, for as long as no Python is at hand that may run its code."""

from lifelab.app.session.held import Selection
from lifelab.app.session.session import Session
from lifelab.app.session.snapshots import Resuming, keep_replay, snapshot_of
from lifelab.app.session.undo import Moment, Notes, Sealed
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.errors import Problem
from lifelab.rules.model.model import check_allowed
from lifelab.rules.parse import LIFE
from lifelab.runs.event_data import data_of, event_from
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, read_run_file, write_run_file
from lifelab.work import Work

ELSEWHERE = Problem(
    "elsewhere", "That run is kept by another Python.", "那次运行保存在另一个 Python 中。"
)

_NO_RUN = Run(CorePattern(), LIFE)


def sealed_moment(sealed: Sealed, generation: int, number: int, task: str) -> Moment:
    return Moment(_NO_RUN, generation, Notes(number, task, sealed=sealed))


def text_of(moment: Moment, now: Replay | None = None) -> Work[str]:
    """A run file, with the moment's notes. It has a snapshot if the replay is given."""
    run, generation, notes = moment
    snapshot, set_aside = snapshot_of(now) if now else None, []
    for event in notes.set_aside:
        set_aside.append((yield from data_of(event)))
    area = notes.selection and notes.selection.area
    settings = {"notes": [set_aside, area, notes.expected, notes.missed]}
    return (yield from write_run_file(RunFile(run, generation, settings, snapshot)))


def unseal(session: Session, history: list[Moment]) -> Work[None]:
    """Make the next step of a history one that the session can go to, or say why it cannot."""
    if not history or not (sealed := history[-1].notes.sealed):
        return
    if not sealed.text:
        raise ELSEWHERE()
    check_allowed(sealed.source)
    saved = yield from read_run_file(sealed.text)
    keep_replay(session, Resuming(session, saved.run).replay_from(saved.snapshot))
    set_aside, area, expected, missed = saved.settings.get("notes", ((), None, None, False))
    notes = history[-1].notes._replace(
        set_aside=tuple(map(event_from, set_aside)),
        selection=Selection(Rect(*area)) if area else None,
        expected=tuple(expected) if expected else None,
        missed=missed,
        sealed=None,
    )
    history[-1] = Moment(saved.run, history[-1].generation, notes)
