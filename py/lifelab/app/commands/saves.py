"""Whole runs to and from run files, which also bring them back after a worker's death."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NotRequired, TypedDict

from lifelab.app.rpc.context import Context
from lifelab.app.session.known_fates import adopt_fates, fates_data
from lifelab.app.session.session import Session
from lifelab.app.session.snapshots import LARGEST_BYTES, Resuming, keep_replay, snapshot_of
from lifelab.app.session.undo import Moment, Notes, Sealed
from lifelab.app.views.poster import poster_of
from lifelab.app.views.replies import Opened, Poster
from lifelab.app.views.scene import opened
from lifelab.errors import LifeError, Phrase
from lifelab.rules.model.model import is_allowed
from lifelab.runs.replay import Replay
from lifelab.runs.run_file import RunFile, read_run_file, whole_run_file, write_run_file
from lifelab.work import Work

_MOST_DATA_KEPT_ALONE = 2**19


class Summary(TypedDict):
    """What a list of saves says about a run."""

    generation: str
    population: str
    rule: str
    model: NotRequired[Phrase]
    """Its title, which then stands for the rule and the population."""
    poster: Poster | None


class Entry(TypedDict):
    number: int
    edits: int
    blank: bool
    summary: Summary
    text: str
    """The run file, with a snapshot."""


class Log(TypedDict):
    current: Entry
    replaced: list[Entry]
    """The runs that have left the board since the last log."""
    revision: int
    behind: int | None
    """The number of the run that Undo would bring back."""


def open_file(
    context: Context, text: str, generation: str | None = None, replay: bool = True
) -> Work[Opened]:
    """Put a run file on the board, at the generation it had reached or at another.

    Without `replay` it goes only as far as its snapshot, and leaves the way to `goal` to the page.
    """
    saved = yield from read_run_file(text)
    goal = saved.generation if generation is None else int(generation)
    session, settings, run = context.session, dict(saved.settings), saved.run
    task, twin = (str(settings.pop(name, "")) for name in ("task", "twin"))
    spared = next((event.id for event in run.events if str(event.id) == twin), 0)
    resuming = Resuming(session, run, spared if saved.twin_snapshot else 0)
    known = keep_replay(session, resuming.replay_from(saved.snapshot))
    beside = resuming.replay_from(saved.twin_snapshot, twin=True) if spared else None
    paired = known and beside and known.generation == beside.generation <= goal
    # A twin without a snapshot goes from the start, and so both do.
    near = known.generation if known and (paired or not spared) else run.first_generation
    near = near if near <= goal else run.first_generation
    yield from session.open(run, near if paired or not replay else goal, task)
    if saved.checksum is not None and not known:
        session.notes = session.notes._replace(expected=(saved.generation, saved.checksum))
    if "layer" in settings:
        session.showing.chosen = str(settings.pop("layer"))
    if "scale" in settings:
        least, _, most = str(settings.pop("scale")).partition(" ")
        with suppress(LifeError):  # The run opens without it.
            session.showing.fix(session.world, least, most)
    if paired and beside:
        yield from session.pair(beside, spared)
    elif spared:
        yield from session.compare(spared)
    session.grid_chosen |= bool(settings.pop("board_chosen", False))
    adopt_fates(session, settings.pop("fates", ()))
    yield from session.seek(goal if replay else near)
    notices = [fault.phrase for fault in islice(run.faults(), 1)]
    return {**opened(session, goal, notices), "settings": settings}


def put_behind(context: Context, text: str, generation: str) -> Work[int]:
    """Let Undo lead to the run that this one replaced before a reload. Gives its number."""
    session, saved = context.session, (yield from read_run_file(text))
    notes = Notes(session.new_number(), str(saved.settings.get("task", "")))
    if source := next((one for one in saved.run.sources if not is_allowed(one)), None):
        notes = notes._replace(sealed=Sealed(source, text))
    else:
        keep_replay(session, Resuming(session, saved.run).replay_from(saved.snapshot))
    session.past.insert(0, Moment(saved.run, int(generation), notes))
    return notes.number


def keep(
    context: Context, settings: dict[str, Any] | None = None, alone: bool = False
) -> Work[Log]:
    """What there is to store. A run that must stand `alone` holds its data files, if small."""
    session, entries = context.session, []
    replaced = dict(session.replaced)
    numbers = (moment.notes.number for moment in reversed(session.past))
    behind = next((number for number in numbers if number != session.notes.number), None)
    revision = session.revision
    left = [
        (now, notes) for now, notes in replaced.values() if notes.number != session.notes.number
    ]
    files = [_run_file(now, notes, settings) for now, notes in left]
    known = {"board_chosen": session.grid_chosen, "fates": fates_data(session)}
    files.append(_on_board(session, (settings or {}) | {k: v for k, v in known.items() if v}))
    runs = [*left, (session.timeline.now, session.notes)]
    # Everything is read off the worlds at once, since the board may change between slices.
    for entry, saved in zip([_entry(session, *run) for run in runs], files, strict=True):
        entry["text"] = yield from write_run_file(saved)
        if alone and saved.run.files.nbytes <= _MOST_DATA_KEPT_ALONE:
            entry["text"] = yield from whole_run_file(entry["text"])
        entries.append(entry)
    for number, gone in replaced.items():
        if session.replaced.get(number) is gone:
            del session.replaced[number]
    return {"current": entries.pop(), "replaced": entries, "revision": revision, "behind": behind}


def save(
    context: Context,
    settings: dict[str, Any] | None = None,
    exact: bool = True,
    contents: bool = True,
    without: Sequence[str] = (),
) -> Work[str]:
    """A model may not replay alike elsewhere, so an `exact` file holds its layers too.

    Within the page it needs no `contents` of its data files. It is `without` the files named.
    """
    session = context.session
    saved = _on_board(session, settings, exact and session.world.rule.keeps_state)
    if without:  # Its layers could show what those hold.
        run = saved.run.with_files(saved.run.files.without(*without))
        saved = replace(saved, run=run, snapshot=None, twin_snapshot=None)
    text = yield from write_run_file(saved)
    return (yield from whole_run_file(text)) if contents else text


def _on_board(session: Session, panels: dict[str, Any] | None, cells: bool = True) -> RunFile:
    own = {"twin": str(session.spared or ""), "layer": session.showing.shown(session.world)}
    own["scale"] = " ".join(map(str, session.showing.scale(session.world) or ()))
    settings = {**(panels or {}), **{name: value for name, value in own.items() if value}}
    saved, twin = _run_file(session.timeline.now, session.notes, settings, cells), session.twin
    if saved.snapshot and twin and twin.world.rule.keeps_state:
        return replace(saved, twin_snapshot=snapshot_of(twin.now))
    return saved


def _run_file(
    now: Replay, notes: Notes, panels: dict[str, Any] | None, cells: bool = True
) -> RunFile:
    settings = {**(panels or {}), **({"task": notes.task} if notes.task else {})}
    if cells and (snapshot := snapshot_of(now)):
        return RunFile(now.run, now.generation, settings, snapshot)
    state = now.world.snapshot() if now.generation > now.run.first_generation else None
    return RunFile(
        now.run, now.generation, settings, checksum=state.sight.checksum if state else None
    )


def _entry(session: Session, now: Replay, notes: Notes) -> Entry:
    world = now.world
    summary: Summary = {
        "generation": str(world.generation),
        "population": str(world.population),
        "rule": world.rule.spelling,
        "poster": poster_of(world) if world.nbytes <= LARGEST_BYTES else None,
    }
    if world.rule.keeps_state:
        from lifelab.library.titles import heading_of

        summary["model"] = heading_of(world.rule).title
    edits = session.edits[notes.number]
    blank = now.run.blank and not now.run.files
    return Entry(number=notes.number, edits=edits, blank=blank, summary=summary, text="")
