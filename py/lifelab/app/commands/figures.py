"""What a figure of any kind needs to leave the page and come back: table, link and report."""

from lifelab.app.rpc.context import Context
from lifelab.figures.drawing import Drawing, Figure, Language, Words
from lifelab.figures.links import code_of
from lifelab.figures.plots.tables import csv_with_pictures, has_pictures, table_of_pictures
from lifelab.figures.report import ReadReport, read_report
from lifelab.figures.tables import csv_of, table_of
from lifelab.work import Work


def csv(context: Context, drawing: Drawing, language: Language) -> Work[bytes]:
    if has_pictures(drawing):
        return (yield from csv_with_pictures(drawing, language))
    return csv_of(drawing, language)


def numbers(context: Context, drawing: Drawing, every_row: bool = False) -> list[list[Words]]:
    """Its table, header first."""
    if has_pictures(drawing) and not drawing["series"]:
        return table_of_pictures(drawing)
    return table_of(drawing, None) if every_row else table_of(drawing)


def link(context: Context, figure: Figure) -> Work[str | None]:
    return code_of(figure)


def report_in(context: Context, data: bytes) -> Work[ReadReport | None]:
    """What a saved report holds; nothing for any other file."""
    return read_report(data)
