"""The stand-in for SciPy: sums round each cell, and the labelling of clusters."""

__all__ = ["__version__"]
__version__ = "0+standin"
