"""Scripts use this to fit a colour bar to its picture, as it always is here."""

from lifelab.standins.matplotlib._style import Ornament

__all__ = ["make_axes_locatable"]

make_axes_locatable = Ornament("make_axes_locatable")
