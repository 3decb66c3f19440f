"""What a selection is. selection.py has what can be done with one."""

from typing import NamedTuple

from lifelab.app.session.transforms import Piece
from lifelab.core.rect import Rect


class Held(NamedTuple):
    piece: Piece | None
    frame: Rect
    """Around the piece. A turn may take both off the board; only what is shown is nudged back."""
    source: Rect | None
    """Where the cells were lifted from; None for those that were pasted."""
    edit_id: int
    generation: int


class Selection(NamedTuple):
    area: Rect
    held: Held | None = None
