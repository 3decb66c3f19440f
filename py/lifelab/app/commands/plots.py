"""The plots that scripts make."""

from typing import Any

from lifelab.app.rpc.context import Context
from lifelab.figures.plots.drawing import PlotDrawing, plot_drawing
from lifelab.work import Work


def drawing(context: Context, plot: Any, script: str = "", rows: bool = True) -> Work[PlotDrawing]:
    return plot_drawing(plot, script, rows)
