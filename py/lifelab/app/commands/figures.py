"""What a figure needs to leave the page: its caption, its table, and a link that makes it again."""

from typing import Any, TypedDict

from lifelab.app.commands.sharing import pack
from lifelab.app.rpc.context import Context
from lifelab.app.session.session import DEFAULT_GRID
from lifelab.core.pattern import CorePattern
from lifelab.errors import Phrase
from lifelab.experiments.recipes import Recipe, study_of
from lifelab.fields import whole
from lifelab.figures.captions import caption_of, settings_of, study_settings, varied_in
from lifelab.figures.drawing import Drawing, Figure, Language, Words
from lifelab.figures.links import code_of
from lifelab.figures.tables import csv_of, table_of
from lifelab.formats.spreadsheet import csv_for_excel
from lifelab.rules.parse import LIFE
from lifelab.runs import share_link
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, write_run_file
from lifelab.runs.series import MOST_ROWS, series
from lifelab.work import Work


class Source(TypedDict):
    caption: Phrase
    code: str | None
    """The value of `run=` in a link to it, unless that would be too long."""


def csv(context: Context, drawing: Drawing, language: Language) -> bytes:
    return csv_of(drawing, language)


def numbers(context: Context, drawing: Drawing, every_row: bool = False) -> list[list[Words]]:
    """Its table, header first."""
    return table_of(drawing, None) if every_row else table_of(drawing)


def link(context: Context, figure: Figure) -> Work[str | None]:
    return code_of(figure)


def of_run(context: Context, panel: str) -> Work[Source]:
    session = context.session
    caption, now = caption_of(settings_of(session.run)), f"{session.generation:,}"
    caption = {
        "en": f"{caption['en']} Seen at generation {now}.",
        "zh": f"{caption['zh']}截至第 {now} 代。",
    }
    return {"caption": caption, "code": (yield from pack(context, {"show": {"panel": panel}}))}


def of_study(context: Context, panel: str, recipe: Recipe) -> Work[Source]:
    study, show = study_of(recipe), {"show": {"panel": panel, "recipe": recipe}}
    text = yield from write_run_file(RunFile(Run(CorePattern(), LIFE.on(DEFAULT_GRID)), 0, show))
    caption = caption_of(study_settings(study) | varied_in(study))
    return {"caption": caption, "code": (yield from share_link.pack(text))}


def run_table(context: Context, first: str, last: str) -> Work[bytes]:
    """A row for every generation of a range."""
    session = context.session
    start = whole(first, "first", session.run.first_generation)
    stop = whole(last, "last", start, start + MOST_ROWS)
    replays = []
    for timeline in session.timelines:
        earlier = max(start - 1, session.run.first_generation)  # for the births and deaths
        replays.append((yield from timeline.recall(timeline.run, earlier)))
    twin = replays[1] if session.twin else None
    columns = yield from series(replays[0], twin, list(range(start, stop + 1)))
    return table(context, list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def table(context: Context, header: list[str], rows: list[list[Any]]) -> bytes:
    """A table about the run on the board, with that run's settings as its last columns."""
    settings = settings_of(context.session.run)
    values = [setting.value for setting in settings.values()]
    return csv_for_excel([*header, *settings], ([*row, *values] for row in rows))
