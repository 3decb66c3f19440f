"""The run's data files. The page keeps their bytes, and Python mostly their references."""

from dataclasses import replace

from lifelab.app.rpc.context import Context
from lifelab.app.session.carrying import carried
from lifelab.app.session.models import run_under
from lifelab.app.session.session import Session
from lifelab.app.views.replies import Changed
from lifelab.app.views.scene import extent_of
from lifelab.core.pattern import CorePattern
from lifelab.data import contents, limits, pool
from lifelab.data.files import Files
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.rules.model.model import keeps_state
from lifelab.rules.model.outline import outline_of
from lifelab.rules.parse import LIFE
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work

MODEL_FAILS = Problem(
    "model_needs_files",
    "The data files are unchanged so far, since the model on the board would fail. {cause}",
    "数据文件暂未更改，否则棋盘上的模型会出错。{cause}",
)


def check(context: Context, sizes: dict[str, int], present: dict[str, str]) -> None:
    """Refuse files before they are read. `present` are the references of the run's own."""
    new = {limits.as_typed(name): size for name, size in sizes.items()}
    replaced = {name.lower() for name in new}
    kept = {n: pool.size_of(one) for n, one in present.items() if n.lower() not in replaced}
    limits.check(kept | new)


def receive(context: Context, data: bytes) -> str:
    """Gives the reference to these bytes."""
    return pool.receive(data)


def content(context: Context, reference: str) -> bytes | None:
    """For the page to keep what came inside a run file, a link or a lesson."""
    return pool.known(reference)


def named_in(context: Context, text: str) -> dict[str, str]:
    """The files that some JSON refers to: each name with its reference."""
    return {name: reference for reference, name in contents.names_in(text).items()}


def attach(context: Context, references: dict[str, str], removed: str = "") -> Work[Changed]:
    """Add or replace files, or remove one. A model that may have read the old ones starts again."""
    session, before = context.session, context.session.run
    files, grid = _changed(before.files, references, removed), session.world.rule.grid
    if files == before.files:
        return {}
    run, spared, notices = before.with_files(files), session.spared, list[Phrase]()
    if run.rule == before.rule:
        yield from session.revise(run)
        return {}
    added = before.files.references.items() <= files.references.items()
    try:
        if not added:
            run, notices = _begun_again(session, run)
        yield from Replay.start(run)
    except LifeError as cause:
        raise (cause if cause.problem is pool.NOT_HERE else MODEL_FAILS(cause=cause)) from None
    yield from session.revise(run) if added else session.begin(run, own_files=True)
    yield from session.compare(spared)
    changed: Changed = {"notices": notices}
    return changed if session.world.rule.grid == grid else {**changed, "fit": extent_of(session)}


def attach_without_model(
    context: Context, references: dict[str, str], removed: str = ""
) -> Work[Changed]:
    """For files that only the next version of the code can do with. The board is cleared."""
    session = context.session
    files = _changed(session.run.files, references, removed)
    run = Run(CorePattern(), LIFE.on(session.world.rule.grid), session.run.seed, files=files)
    yield from session.begin(run, own_files=True)
    return {"fit": extent_of(session)}


def _changed(files: Files, references: dict[str, str], removed: str) -> Files:
    new = contents.files_from({limits.as_typed(name): one for name, one in references.items()})
    files = files.without(removed) | new
    contents.files_from(files.references)
    return files


def _begun_again(session: Session, run: Run) -> tuple[Run, list[Phrase]]:
    """A file may decide its board and its layers. Then it is as after an edit of its code."""
    assert keeps_state(run.rule)
    model, outline = replace(run.rule, settings=()), outline_of(session.run.rule)
    assert outline
    model.check()
    if (now := outline_of(run.rule)) and now.data == outline.data:
        return run, []
    fresh = run_under(model, session)
    return carried(session.run, outline, fresh, model.on(fresh.rule.grid))
