"""`matplotlib.dates`. Dates are always written as 2020-01-31, so these are passed over."""

from lifelab.standins.matplotlib._style import Ornament

__all__ = ["DateFormatter", "DayLocator", "MonthLocator", "WeekdayLocator", "YearLocator"]

DateFormatter, DayLocator, MonthLocator, WeekdayLocator, YearLocator = map(Ornament, __all__)
