"""A figure in a link: a run file whose setting `show` holds the rest of the figure's value."""

import json

from lifelab.core.pattern import CorePattern
from lifelab.data.contents import REFERENCE
from lifelab.figures.drawing import Figure
from lifelab.rules.grid import Grid
from lifelab.rules.parse import LIFE
from lifelab.runs import share_link
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, write_run_file
from lifelab.work import Work

_BLANK = RunFile(Run(CorePattern(), LIFE.on(Grid("torus", 64, 64))), 0)


def code_of(figure: Figure) -> Work[str | None]:
    """The value of `run=`, or None if the figure is too long for a link. No model is run."""
    sources = dict(figure["sources"])
    if isinstance(link := sources.get("link"), str):  # It came from a report, with data files.
        return link
    file = json.loads(sources.pop("run", None) or (yield from write_run_file(_BLANK)))
    show = {"figure": {**figure, "sources": sources}}
    file["settings"] = {**file.get("settings", {}), "show": show}
    if REFERENCE.search(json.dumps(show)):
        file["version"] = max(file["version"], 4)
    text = json.dumps(file, separators=(",", ":"), ensure_ascii=False)
    return (yield from share_link.pack_run(text))
