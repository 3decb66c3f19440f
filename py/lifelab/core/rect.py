"""Rectangles of cells. x grows rightwards, y downwards, both without limit."""

from typing import NamedTuple

from lifelab.rules.grid import Grid


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> "Rect":
        return cls(left, top, max(0, right - left), max(0, bottom - top))

    @classmethod
    def of(cls, grid: Grid) -> "Rect":
        """All of a bounded grid."""
        return cls(grid.left, grid.top, grid.width, grid.height)

    @property
    def right(self) -> int:
        """The first column past the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def overlap(self, other: "Rect") -> "Rect":
        """The cells in both; its area is 0 if there are none."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        return Rect.between(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def hull(self, other: "Rect") -> "Rect":
        """The smallest rectangle around both."""
        left, top = min(self.x, other.x), min(self.y, other.y)
        return Rect.between(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def grown(self, margin: int) -> "Rect":
        return Rect.between(
            self.x - margin, self.y - margin, self.right + margin, self.bottom + margin
        )

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def slices(self, inside: "Rect") -> tuple[slice, slice]:
        """Where this rectangle lies in an array, indexed [y, x], that covers `inside`."""
        x, y = self.x - inside.x, self.y - inside.y
        return slice(y, y + self.height), slice(x, x + self.width)


def clip(rect: Rect, grid: Grid) -> Rect:
    """The part of a rectangle that is on the grid."""
    left, width = (grid.left, grid.width) if grid.width else (rect.x, rect.width)
    top, height = (grid.top, grid.height) if grid.height else (rect.y, rect.height)
    return rect.overlap(Rect(left, top, width, height))
