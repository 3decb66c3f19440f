"""Wolfram's 256 elementary rules: a cell's next state follows from it and its two neighbours.

On a board of one row that is all. On any other, as in Golly, each row draws its next generation in
the row below and live cells stay, which only a rule that leaves empty space empty can do.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from lifelab.errors import Phrase, Problem
from lifelab.rules.edges import States
from lifelab.rules.explanation import Card, CellExplanation, Explanation
from lifelab.rules.grid import Grid
from lifelab.rules.lifelike.neighbourhood import CENTRE, NE, NW, E, N, W
from lifelab.rules.lifelike.rule import LifeLike

ONLY_ON_A_LINE = Problem(
    "only_on_a_line",
    "The rule {rule} brings empty space to life, so it runs only on a line, such as {rule}:T200,1.",
    "规则 {rule} 会让空白处诞生细胞，因此只能在一行上运行，例如 {rule}:T200,1。",
)


@dataclass(frozen=True, repr=False)
class Elementary(LifeLike):
    @classmethod
    def numbered(cls, number: int) -> Self:
        return cls(f"W{number}", _table(number, line=False))

    @property
    def number(self) -> int:
        return int(self.spelling[1:])

    @property
    def line(self) -> bool:
        return self.grid.height == 1

    def on(self, grid: Grid) -> Self:
        return replace(self, grid=grid, table=_table(self.number, grid.height == 1))

    def check_grid(self) -> None:
        if self.number % 2 and not (self.line and self.grid.bounded):
            raise ONLY_ON_A_LINE(rule=self.spelling)

    @property
    def flashes(self) -> bool:
        """A diagram shows each generation in a row of its own, so nothing does."""
        return False

    @property
    def tinted(self) -> bool:
        return not self.line

    @property
    def version(self) -> int:
        return 2

    def with_other_case(self, case: int) -> str:
        return f"W{self.number ^ 1 << case}"

    def explain(self) -> Explanation:
        return {
            "rule": self.spelling,
            "name": {"en": f"Rule {self.number}", "zh": f"规则 {self.number}"},
            "cards": [self._card(case) for case in reversed(range(8))],
            "notes": [
                {
                    "en": "A cell and its two neighbours decide the cell below. Press a case to "
                    f"change it. Read as binary, the eight results make {self.number}.",
                    "zh": "一个细胞和它的左右邻居决定它下方的细胞。点击某种情形即可改变它。"
                    f"把八个结果当作二进制数来读，就是 {self.number}。",
                }
            ],
            "counts": None,
        }

    def _card(self, case: int) -> Card:
        digits, result = f"{case:03b}", self.number >> case & 1
        return {
            "id": str(case),
            "title": {"en": f"{digits} gives {result}", "zh": f"{digits} 得到 {result}"},
            "text": {"en": "", "zh": ""},
            "before": [*map(int, digits)],
            "after": [result],
        }

    def explain_cell(self, around: States, after: int) -> CellExplanation:
        if not self.line and around[1, 1]:
            stays: Phrase = {
                "en": "is part of the history, and stays.",
                "zh": "是历史的一部分，保持不变。",
            }
            return {"case": None, "count": None, "neighbours": [], "summary": stays}
        y = 0 if self.line else -1
        seen = [(x, y, bool(around[1 + y, 1 + x])) for x in (-1, 0, 1)]
        digits = "".join(str(int(alive)) for *_, alive in seen)
        return {
            "case": str(int(digits, 2)),
            "count": None,
            "neighbours": [cell for cell in seen if cell[:2] != (0, 0)],
            "summary": {
                "en": f"sees {digits}, which gives {after}.",
                "zh": f"看到 {digits}，得到 {after}。",
            },
        }


@cache
def _table(number: int, line: bool) -> int:
    left, middle, right = (W, CENTRE, E) if line else (NW, N, NE)
    table = 0
    for square in range(512):
        case = 4 * bool(square & left) + 2 * bool(square & middle) + bool(square & right)
        table |= (number >> case & 1 or bool(not line and square & CENTRE)) << square
    return table
