"""`matplotlib.ticker`. The page places the ticks, so a locator is passed over."""

from lifelab.standins.output import only_style

__all__ = ["AutoMinorLocator", "LogLocator", "MaxNLocator", "MultipleLocator", "NullLocator"]

AutoMinorLocator, LogLocator, MaxNLocator, MultipleLocator, NullLocator = map(only_style, __all__)
