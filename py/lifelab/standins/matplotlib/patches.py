"""`matplotlib.patches`, for a legend's own keys."""

from typing import Any

from lifelab.standins.matplotlib._artists import Filled
from lifelab.standins.matplotlib._style import heeded

__all__ = ["Patch"]


class Patch(Filled):
    def __init__(self, **style: Any) -> None:
        super().__init__([], [], heeded("Patch", style))
