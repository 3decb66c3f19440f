"""The shape of a world: the open plane, or one of Golly's bounded grids."""

import re
from dataclasses import dataclass
from typing import Literal

from lifelab.errors import Problem

Edges = Literal["open", "torus", "walls", "klein", "cross", "sphere"]

LARGEST_GRID_SIDE = 2_000_000_000
_EDGES: dict[str, Edges] = {"T": "torus", "P": "walls", "K": "klein", "C": "cross", "S": "sphere"}
LETTERS: dict[str, str] = {edges: letter for letter, edges in _EDGES.items()}
_SIDE = r"([0-9]{1,10})(\*?)([+-][0-9]{1,10})?"
_SUFFIX = re.compile(rf"([TPKCS]){_SIDE}(?:,{_SIDE})?")

BAD_GRID = Problem(
    "bad_grid",
    "“:{suffix}” is not a grid. Write it like :T64,64 (a torus) or :P64,64 (walls).",
    "“:{suffix}”不是有效的网格。请写成 :T64,64（环面）或 :P64,64（围墙）的形式。",
)


@dataclass(frozen=True)
class Grid:
    """Edges and size. A side of 0 is endless, so a torus with one is a tube."""

    edges: Edges = "open"
    width: int = 0
    height: int = 0
    shift_x: int = 0
    """How far the top and bottom slide along each other where they join."""
    shift_y: int = 0
    mirror_x: bool = False
    """On a Klein bottle: the top and bottom join mirrored, rather than the sides."""

    @property
    def bounded(self) -> bool:
        return self.width > 0 and self.height > 0

    @property
    def plain_torus(self) -> bool:
        return self.edges == "torus" and not self.shift_x and not self.shift_y

    @property
    def left(self) -> int:
        """The x of the first column: as in Golly, the origin is in the middle."""
        return -(self.width // 2)

    @property
    def top(self) -> int:
        return -(self.height // 2)

    @property
    def suffix(self) -> str:
        """Golly's spelling, colon included; empty for the open plane."""
        if self.edges == "open":
            return ""
        if self.edges == "sphere":
            return f":S{self.width}"
        klein = self.edges == "klein"
        width = _spell_side(self.width, klein and self.mirror_x, self.shift_x)
        height = _spell_side(self.height, klein and not self.mirror_x, self.shift_y)
        return f":{LETTERS[self.edges]}{width},{height}"


OPEN = Grid()


def parse_grid(suffix: str) -> Grid:
    """The grid that the part of a rule after its colon names."""
    match = _SUFFIX.fullmatch(suffix.upper())
    if not match:
        raise BAD_GRID(suffix=suffix)
    letter, width, star_x, shift_x, height, star_y, shift_y = match.groups()
    edges, width, height = _EDGES[letter], int(width), int(height or width)
    shift_x, shift_y = int(shift_x or 0), int(shift_y or 0)
    if edges == "klein":
        fits = not (star_x and star_y) and not (shift_y if star_x else shift_x)
    else:
        fits = not (star_x or star_y) and (edges == "torus" or not (shift_x or shift_y))
    endless = width == 0 or height == 0
    if (
        not fits
        or (shift_x and shift_y)
        or (endless and (shift_x or shift_y or edges not in ("torus", "walls")))
        or (edges == "sphere" and width != height)
        or max(width, height) > LARGEST_GRID_SIDE
    ):
        raise BAD_GRID(suffix=suffix)
    if width == height == 0:
        return OPEN
    shifts = _reduce_shift(shift_x, width, edges), _reduce_shift(shift_y, height, edges)
    return Grid(edges, width, height, *shifts, mirror_x=bool(star_x))


def _reduce_shift(shift: int, side: int, edges: Edges) -> int:
    if not shift or shift % side == 0:
        return 0
    if edges == "klein":  # On a mirrored join every shift acts as 1, and needs an even side.
        return 1 - side % 2
    return shift % side if shift > 0 else -(-shift % side)


def _spell_side(size: int, mirrored: bool, shift: int) -> str:
    return f"{size}{'*' if mirrored else ''}{f'{shift:+}' if shift else ''}"
