"""Models: the gallery, a student's own code, and their sliders."""

from lifelab.app.rpc.context import Context
from lifelab.app.session import models
from lifelab.app.views.replies import Changed
from lifelab.app.views.scene import extent_of
from lifelab.formats.text import decode_source
from lifelab.library import gallery as library
from lifelab.rules.model import model
from lifelab.runs.run import OwnStart, Run
from lifelab.work import Work


def gallery(context: Context) -> list[library.GalleryEntry]:
    return list(library.entries())


def open_entry(context: Context, name: str) -> Work[Changed]:
    session = context.session
    run = models.run_under(library.load(name), session)
    yield from session.begin(Run(run.start, run.rule))
    return {"fit": extent_of(session)}


def source_in(context: Context, data: bytes) -> str | None:
    """The text of a .py file, unless it only holds a board as a literal."""
    source = decode_source(data)
    if "def " not in source:
        return None
    if len(source) > model.LONGEST_SOURCE:
        raise model.TOO_LONG()
    return source


def allow(context: Context, source: str) -> None:
    """The user has said that this code may run."""
    model.allow(source)


def run(context: Context, source: str) -> Work[Changed]:
    """Put the editor's code on the board. If it is there already, go back to its own start."""
    session, grid = context.session, context.session.world.rule.grid
    model.allow(source)
    if getattr(session.world.rule, "code", None) != source:
        yield from session.begin(models.run_under(library.model_of(source), session))
    elif isinstance(session.run.start, OwnStart):
        yield from session.seek(session.run.first_generation)
    return {} if session.world.rule.grid == grid else {"fit": extent_of(session)}


def set_parameter(context: Context, name: str, value: str) -> Work[None]:
    return models.set_parameter(context.session, name, value)


def printed(context: Context) -> str:
    """What the code on the board has printed since this was last asked."""
    rule = context.session.world.rule
    return rule.program.printed.take() if isinstance(rule, model.Model) else ""
