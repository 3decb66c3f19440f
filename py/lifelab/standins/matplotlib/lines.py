"""`matplotlib.lines`, for a legend's own keys."""

from lifelab.standins.matplotlib._artists import Line2D

__all__ = ["Line2D"]
