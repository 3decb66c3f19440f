"""`IPython.display`: a notebook's way to show one generation in place of the last."""

from lifelab.standins import output
from lifelab.standins.matplotlib.figure import Figure

__all__ = ["clear_output", "display"]


def display(*things: object) -> None:
    for thing in things:
        if isinstance(thing, Figure):
            thing.show()
        else:
            print(repr(thing))


def clear_output(wait: bool = False) -> None:
    """What was printed stays."""
    output.replace_next()
