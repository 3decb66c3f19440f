"""`matplotlib.font_manager`. The page's own fonts have Chinese, so none need be chosen."""

from lifelab.standins.matplotlib._style import Ornament

__all__ = ["FontProperties", "fontManager"]

FontProperties, fontManager = map(Ornament, __all__)
