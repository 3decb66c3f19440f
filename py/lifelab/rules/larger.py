"""Larger than Life: births and survivals by the count of live cells within a range of up to 500."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import isqrt
from typing import TypeGuard

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Phrase, Problem
from lifelab.rules.edges import States
from lifelab.rules.explanation import CellExplanation, Explanation
from lifelab.rules.grid import Grid
from lifelab.rules.lifelike.rule import aged, fading_palette
from lifelab.rules.presets import PRESETS
from lifelab.rules.rule import LocalRule, Rule, State

LONGEST_RANGE = 500
_MOST_MARKED = 500
_SHAPES: dict[str, Phrase] = {
    "M": {"en": "square", "zh": "正方形"},
    "N": {"en": "diamond", "zh": "菱形"},
    "C": {"en": "disc", "zh": "圆形"},
}
_N = "([0-9]{1,8})"
_SPELLING = re.compile(rf"R{_N},C{_N},M([01]),S{_N}\.\.{_N},B{_N}\.\.{_N},N([MNC])")
_EVANS = re.compile(",".join([_N] * 5))

BAD_SPELLING = Problem(
    "bad_larger_rule",
    "“{rule}” is not a Larger than Life rule. Those look like R5,C0,M1,S34..58,B34..45,NM.",
    "“{rule}”不是有效的大范围生命规则。它应写成 R5,C0,M1,S34..58,B34..45,NM 的形式。",
)
OUT_OF_RANGE = Problem(
    "larger_out_of_range",
    "In the rule “{rule}”, {letter} must be from {least:,} to {most:,}, smaller end first.",
    "规则“{rule}”中的 {letter} 必须在 {least:,} 到 {most:,} 之间，且较小的一端写在前面。",
)
OTHER_EDGES = Problem(
    "larger_edges",
    "The rule “{rule}” runs on the open plane, between walls, or on a plain torus.",
    "规则“{rule}”只能在无限平面、围墙或普通环面上运行。",
)


@dataclass(frozen=True, repr=False)
class LargerThanLife(LocalRule):
    radius: int
    dying: int
    """How many states a cell fades through."""
    counts_itself: bool
    survival: range
    birth: range
    shape: str
    """Golly's letter for the neighbourhood."""

    sums_a_range = True

    @property
    def palette(self) -> Sequence[State]:
        return fading_palette(2 + self.dying)

    @property
    def reach(self) -> int:
        return self.radius

    @property
    def b0(self) -> bool:
        return 0 in self.birth

    @property
    def tinted(self) -> bool:
        return True

    def check_grid(self) -> None:
        super().check_grid()
        if self.grid.edges not in ("open", "walls") and not self.grid.plain_torus:
            raise OTHER_EDGES(rule=self.spelling)

    def as_golly_has(self, grid: Grid) -> "LargerThanLife":
        """On a grid that was written with it, whose sides Golly makes at least twice the range."""
        least = 2 * self.radius * (grid.edges != "open")
        return self.on(replace(grid, width=max(grid.width, least), height=max(grid.height, least)))

    @cached_property
    def half_widths(self) -> list[int]:
        """How far the neighbourhood reaches to each side, in each of its rows."""
        r, rows = self.radius, range(-self.radius, self.radius + 1)
        if self.shape == "C":
            return [isqrt(r * r + r - y * y) for y in rows]
        return [r - abs(y) if self.shape == "N" else r for y in rows]

    @property
    def survival_with_itself(self) -> range:
        more = int(not self.counts_itself)
        return range(self.survival.start + more, self.survival.stop + more)

    def step_inside(self, cells: States) -> States:
        middle, sums = (
            cells[self.radius : -self.radius, self.radius : -self.radius],
            self._sums(cells),
        )
        survives, born = (
            (sums >= r.start) & (sums < r.stop) for r in (self.survival_with_itself, self.birth)
        )
        return aged(middle, np.where(middle == 1, survives, born).view(np.uint8), self.states)

    def _sums(self, cells: States) -> NDArray[np.int32]:
        """Of live cells, the middle one included. A row's share is a difference of running sums."""
        r, (height, width) = self.radius, np.subtract(cells.shape, 2 * self.radius)
        running = np.zeros((cells.shape[0] + 1, cells.shape[1] + 1), np.int32)
        np.cumsum(cells == 1, axis=1, out=running[1:, 1:])
        if self.shape == "M":  # And so is a square's, whatever its size.
            rows = (running[:, 2 * r + 1 :] - running[:, :width]).cumsum(axis=0, dtype=np.int32)
            squares: NDArray[np.int32] = rows[2 * r + 1 :] - rows[:height]
            return squares
        sums = np.zeros((height, width), np.int32)
        for y, half in enumerate(self.half_widths, start=1):
            sums += running[y : y + height, r + half + 1 :][:, :width]
            sums -= running[y : y + height, r - half :][:, :width]
        return sums

    def explain(self) -> Explanation:
        shape, size = _SHAPES[self.shape], sum(2 * half + 1 for half in self.half_widths)
        itself = ("with", "含") if self.counts_itself else ("without", "不含")
        born, stays = (f"{r.start:,}–{r.stop - 1:,}" for r in (self.birth, self.survival))
        dies = "dies", "死亡"
        if self.dying:
            dies = f"fades through {self.dying} states", f"经过 {self.dying} 个状态逐渐衰亡"
        known = (p for p in PRESETS if p.spelling == self.spelling)
        name = next(
            ({"en": p.en, "zh": p.zh} for p in known),
            {"en": "Larger than Life", "zh": "大范围生命"},
        )
        notes: list[Phrase] = [
            {
                "en": f"Each cell counts the live cells in a {shape['en']} of range {self.radius} "
                f"({size:,} cells), {itself[0]} itself.",
                "zh": f"每个细胞统计半径为 {self.radius} 的{shape['zh']}（{size:,} 格）"
                f"内的活细胞，{itself[1]}它自己。",
            },
            {
                "en": f"A dead cell that counts {born} is born. A live one that counts {stays} "
                f"survives, and any other {dies[0]}.",
                "zh": f"死细胞数到 {born} 个就会诞生。"
                f"活细胞数到 {stays} 个就能存活，否则{dies[1]}。",
            },
        ]
        title = Phrase(en=name["en"], zh=name["zh"])
        return {"rule": self.spelling, "name": title, "cards": [], "notes": notes, "counts": None}

    def explain_cell(self, around: States, after: int) -> CellExplanation:
        r, told = self.radius, super().explain_cell(around, after)
        count = self._sums(around).item() - int(around[r, r] == 1 and not self.counts_itself)
        en, zh = told["summary"]["en"], told["summary"]["zh"]
        summary: Phrase = {"en": f"counts {count:,}: it {en}", "zh": f"数到 {count:,} 个：它{zh}"}
        rows = enumerate(self.half_widths if around.size <= _MOST_MARKED else (), start=-r)
        marks = [
            (x, y, bool(around[r + y, r + x] == 1))
            for y, half in rows
            for x in range(-half, half + 1)
            if x or y
        ]
        return {**told, "count": count, "neighbours": marks, "summary": summary}


def sums_a_range(rule: Rule) -> TypeGuard[LargerThanLife]:
    return rule.sums_a_range


def parse_larger(name: str, text: str) -> LargerThanLife:
    """Golly's notation, or Kellie Evans's: range, then the ends of birth and of survival."""
    if evans := _EVANS.fullmatch(name):
        name = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*evans.groups())
    if not (match := _SPELLING.fullmatch(name.upper())):
        raise BAD_SPELLING(rule=text)
    r, c, m, s_least, s_most, b_least, b_most = map(int, match.groups()[:-1])
    _check(text, "R", 1, r, r, LONGEST_RANGE)
    _check(text, "C", 0, c, c, 256)
    spelling = (
        f"R{r},C{c if c > 2 else 0},M{m},S{s_least}..{s_most},B{b_least}..{b_most},N{match[8]}"
    )
    survival, birth = range(s_least, s_most + 1), range(b_least, b_most + 1)
    rule = LargerThanLife(spelling, r, max(c - 2, 0), bool(m), survival, birth, match[8])
    size = sum(2 * half + 1 for half in rule.half_widths)
    _check(text, "S", 0, s_least, s_most, size)
    _check(text, "B", 0, b_least, b_most, size)
    return rule


def _check(text: str, letter: str, least: int, low: int, high: int, most: int) -> None:
    if not least <= low <= high <= most:
        raise OUT_OF_RANGE(rule=text, letter=letter, least=least, most=most)
