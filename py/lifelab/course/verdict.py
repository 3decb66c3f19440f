"""What a check tells the student."""

from typing import NotRequired, TypedDict

from lifelab.core.shape import States
from lifelab.errors import Phrase
from lifelab.rules.edges import framed
from lifelab.rules.rule import Rule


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
    compared: NotRequired[bool]
    """With Life, which the code need not be."""


def passed(en: str, zh: str) -> Verdict:
    return {"passed": True, "code": "right", "message": {"en": en, "zh": zh}}


def failed(code: str, en: str, zh: str) -> Verdict:
    return {"passed": False, "code": code, "message": {"en": en, "zh": zh}}


def wrong_cell(
    why: Verdict, world: States, place: tuple[int, int], result: States, rule: Rule
) -> Verdict:
    """A failure that shows the cell at this (y, x) among its neighbours."""
    y, x = place
    padded = framed(world, rule.grid, 1)
    square = padded[y : y + 3, x : x + 3].ravel().tolist()
    right, given = int(rule.step(world)[place]), int(result[place])
    count = rule.explain_cell(padded[y : y + 3, x : x + 3], right)["count"]
    now, due, yours = map(_state, (square[4], right, given))
    detail: Phrase = {
        "en": f"The cell in row {y + 1}, column {x + 1} is {now[0]}. Live neighbours: {count}. "
        f"Next it should be {due[0]}, but you have it {yours[0]}.",
        "zh": f"第 {y + 1} 行第 {x + 1} 列的细胞是{now[1]}，有 {count} 个活邻居。"
        f"下一代它应当是{due[1]}，你的结果却是{yours[1]}。",
    }
    cell = WrongCell(x=x, y=y, square=square, right=right, given=given)
    return {**why, "detail": detail, "cell": cell}


def _state(state: int) -> tuple[str, str]:
    return {0: ("dead", "死的"), 1: ("alive", "活的")}.get(state, (f"as {state}", f" {state}"))
