"""A pattern: cells, the rule they live by, and what their file said about them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypedDict

from lifelab.core.blocks import EMPTY
from lifelab.core.rect import Rect
from lifelab.core.shape import Points, Shape
from lifelab.errors import Phrase
from lifelab.rules.parse import LIFE
from lifelab.rules.rule import Rule


class Guess(TypedDict):
    """What a file left open, and could be read otherwise."""

    notice: Phrase
    opposite: Phrase | None
    """A name for reading it the other way, if there are just two."""


class Meaning(TypedDict):
    """One line of a map's key."""

    symbol: str
    """A character, word or number, a colour as "#rrggbb", "transparent", or " " for blanks."""
    count: int
    state: int


@dataclass(frozen=True, repr=False)
class CorePattern:
    """`lifelab.Pattern` extends this. `cells`, `population`, `name` and `rule` are public."""

    shape: Shape = EMPTY
    rule: Rule = LIFE
    name: str = ""
    comments: tuple[str, ...] = ()
    generation: int = 0
    notices: tuple[Phrase, ...] = ()
    """What reading changed, such as cells dropped off the grid, for the user to know."""
    names_rule: bool = False
    """Whether its file gave the rule, rather than leaving it to be Life."""
    guess: Guess | None = None
    """Its notice is among the others."""
    key: tuple[Meaning, ...] = field(default=(), compare=False)
    """How a map's symbols were read."""
    frame: Rect | None = field(default=None, compare=False)
    """All of a map, with its empty margins."""

    @cached_property
    def cells(self) -> Points:
        """An n×2 array of the x, y of each cell that is not dead; y grows downwards."""
        return self.shape.blocks().cells()

    @property
    def population(self) -> int:
        """How many cells are not dead, dying ones included."""
        return self.shape.population

    def __repr__(self) -> str:
        return f"Pattern(name={self.name!r}, rule={str(self.rule)!r}, population={self.population})"
