"""The plots that scripts make."""

from typing import Any

from lifelab.app.rpc.context import Context
from lifelab.figures.plots.drawing import PlotDrawing, plot_drawing


def drawing(context: Context, plot: Any, script: str = "") -> PlotDrawing:
    return plot_drawing(plot, script)
