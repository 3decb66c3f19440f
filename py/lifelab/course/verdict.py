"""What a check tells the student."""

from typing import NotRequired, TypedDict

import numpy as np

from lifelab.core.shape import States
from lifelab.engine.formula import formula_step
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.rules.neighbourhood import OFFSETS
from lifelab.rules.rule import Rule

WRONG_CELL = Problem(
    "wrong_cell",
    "The cell in row {y}, column {x} is {now}. Live neighbours: {count}. "
    "Next it should be {right}, but you have it {given}.",
    "第 {y} 行第 {x} 列的细胞是{now}，有 {count} 个活邻居。"
    "下一代它应当是{right}，你的结果却是{given}。",
)


class WrongCell(TypedDict):
    x: int
    y: int
    square: list[int]
    """It and its neighbours, row by row."""
    right: int
    given: int


class Verdict(TypedDict):
    passed: bool
    code: str
    message: Phrase
    detail: NotRequired[Phrase]
    cell: NotRequired[WrongCell]
    line: NotRequired[int | None]


def passed(why: LifeError) -> Verdict:
    return {"passed": True, "code": why.code, "message": why.phrase}


def failed(why: LifeError) -> Verdict:
    return {"passed": False, "code": why.code, "message": why.phrase}


def wrong_cell(
    why: LifeError, world: States, place: tuple[int, int], result: States, rule: Rule
) -> Verdict:
    """A failure that shows the cell at this (y, x) among its neighbours."""
    y, x = place
    padded = np.pad(world, 1, "wrap" if rule.grid.edges == "torus" else "constant")
    square = padded[y : y + 3, x : x + 3].ravel().tolist()
    right, given = int(formula_step(world, rule)[place]), int(result[place])
    count = sum(cell for bit, cell in zip(OFFSETS, square, strict=True) if bit & rule.neighbourhood)
    states = {"now": _state(square[4]), "right": _state(right), "given": _state(given)}
    return {
        **failed(why),
        "detail": WRONG_CELL(x=x + 1, y=y + 1, count=count, **states).phrase,
        "cell": {"x": x, "y": y, "square": square, "right": right, "given": given},
    }


def _state(state: int) -> Phrase:
    en, zh = {0: ("dead", "死的"), 1: ("alive", "活的")}.get(state, (f"as {state}", f" {state}"))
    return {"en": en, "zh": zh}
