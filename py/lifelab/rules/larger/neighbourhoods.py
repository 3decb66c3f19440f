"""Golly's neighbourhoods of any range, each as a square of weights round the cell."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lifelab.errors import Phrase
from lifelab.rules.edges import States
from lifelab.rules.larger.sums import Numbers, Summer


class Kind(NamedTuple):
    name: Phrase
    weigh: Callable[[Numbers, Numbers, int], Any] | None
    """Given x, y and the range. None if the rule lists the weights itself."""
    longest_range: int = 500


def _kind(
    en: str, zh: str, weigh: Callable[[Numbers, Numbers, int], Any] | None, *most: int
) -> Kind:
    return Kind({"en": en, "zh": zh}, weigh, *most)


def _triangles(x: Numbers, y: Numbers, r: int) -> Any:
    """Round a triangle whose flat side is up."""
    return (abs(y) <= r) & (abs(x) <= 2 * r - np.maximum(y, -y - 1))


KINDS = {
    "M": _kind("square", "正方形", lambda x, y, r: True),
    "N": _kind("diamond", "菱形", lambda x, y, r: abs(x) + abs(y) <= r),
    "C": _kind("disc", "圆形", lambda x, y, r: x * x + y * y <= r * r + r),
    "2": _kind("Euclidean disc", "欧氏圆形", lambda x, y, r: x * x + y * y <= r * r),
    "B": _kind("checkerboard", "棋盘格", lambda x, y, r: (x + y) % 2),
    "D": _kind("checkerboard of its own colour", "同色棋盘格", lambda x, y, r: (x + y + 1) % 2),
    "+": _kind("cross", "十字形", lambda x, y, r: x * y == 0),
    "X": _kind("diagonal cross", "斜十字形", lambda x, y, r: abs(x) == abs(y)),
    "*": _kind("star", "米字形", lambda x, y, r: (x * y == 0) | (abs(x) == abs(y))),
    "#": _kind("hash sign", "井字形", lambda x, y, r: (abs(x) == 1) | (abs(y) == 1)),
    "H": _kind("hexagon", "六边形", lambda x, y, r: abs(x - y) <= r),
    "A": _kind("six-armed star", "六叉星形", lambda x, y, r: (x * y == 0) | (x == y)),
    "3": _kind("tripod", "三叉形", lambda x, y, r: (x * y == 0) & (x + y < 0) | (x == y) & (x > 0)),
    "L": _kind("patch of triangles", "三角形网格区域", _triangles, 250),
    "G": _kind(
        "Gaussian square", "高斯加权正方形", lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)), 50
    ),
    "@": _kind("custom shape", "自定义形状", None),
    "W": _kind("weighted square", "加权正方形", None),
}


@dataclass(frozen=True)
class Neighbourhood:
    letter: str
    radius: int
    counts_itself: bool = False
    digits: str = ""
    """In hexadecimal: a bit for each cell of a custom shape, or a weight for each."""
    state_digits: str = ""
    """What each state counts for, if more than state 1 does."""
    tiling: str = ""
    """H or L, if the digits are meant for hexagons or triangles."""

    def __str__(self) -> str:
        states = self.state_digits and f",{self.state_digits}"
        return f"N{self.letter}{self.digits}{states}{self.tiling}"

    @property
    def hexagonal(self) -> bool:
        return self.letter in "HA3" or self.tiling == "H"

    @property
    def triangular(self) -> bool:
        """Whether every other cell sees it upside down."""
        return "L" in (self.letter, self.tiling)

    @property
    def reach(self) -> int:
        return 2 * self.radius if self.letter == "L" else self.radius

    @cached_property
    def weights(self) -> Numbers:
        """[y, x]. The middle one is what a cell adds to its own count."""
        side, middle = 2 * self.reach + 1, (self.reach, self.reach)
        if self.letter == "W":
            return _signed(self.digits, len(self.digits) // side**2).reshape(side, side)
        weights = np.zeros((side, side), np.int32)
        if weigh := KINDS[self.letter].weigh:
            across = np.arange(side, dtype=np.int32) - self.reach
            weights[:] = weigh(across, across[:, None], self.radius)
        else:
            bits = np.unpackbits(np.frombuffer(bytes.fromhex(self.digits), np.uint8))
            weights.flat[:] = np.insert(bits, len(bits) // 2, 0)
        # In Golly a Gaussian's middle always counts, and M1 adds one to it.
        weights[middle] = weights[middle] * (self.letter == "G") + self.counts_itself
        return weights

    @cached_property
    def state_weights(self) -> list[int]:
        return [int(digit, 16) for digit in self.state_digits or "01"]

    def values_of(self, cells: States) -> States:
        """What each counts for, before its place is weighed."""
        if self.state_digits:
            return np.array(self.state_weights, np.uint8)[cells]
        alive: States = (cells == 1).view(np.uint8)
        return alive

    @cached_property
    def highest_count(self) -> int:
        return int(self.weights.clip(0).sum()) * max(self.state_weights)

    def count_amid(self, state: int) -> int:
        """Where every cell has this state, which is 0 or 1."""
        return self._total * self.state_weights[state]

    @cached_property
    def _total(self) -> int:
        return int(self.weights.sum())

    @cached_property
    def summer(self) -> Summer:
        return Summer(self.weights)

    @cached_property
    def upside_down_summer(self) -> Summer:
        return Summer(self.weights[::-1])


def _signed(digits: str, each: int) -> Numbers:
    """The highest bit of each number is its sign."""
    numbers = np.array([int(digits[at : at + each], 16) for at in range(0, len(digits), each)])
    sign = 16**each // 2
    return np.where(numbers < sign, numbers, sign - numbers).astype(np.int32)
