"""Life Lab: Conway's Game of Life as a laboratory."""

from lifelab.core.pattern import Pattern
from lifelab.errors import LifeError

__all__ = ["LifeError", "Pattern", "read_pattern"]


def read_pattern(data: bytes | str) -> Pattern:
    """The pattern in a file's contents, whatever its format. Bad input raises `LifeError`."""
    from lifelab.formats import read  # Not every program reads files, and start-up time counts.

    return read.read_pattern(data)
