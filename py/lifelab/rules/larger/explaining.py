"""A Larger than Life rule in plain words, for the Rules panel and for Why?."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Phrase
from lifelab.rules.explanation import CellExplanation
from lifelab.rules.larger.neighbourhoods import KINDS, Neighbourhood
from lifelab.rules.larger.sums import Numbers
from lifelab.rules.lifelike.explaining import B0_NOTE
from lifelab.rules.presets import PRESETS

_MOST_MARKED = 500
_TRIANGLES: Phrase = {
    "en": "The cells are triangles that point up and down by turns, and are drawn as squares. A "
    "pattern that is moved by one cell is another pattern.",
    "zh": "细胞是尖端上下交替的三角形，这里画成方格。把图案平移一格，它就成了另一个图案。",
}


def name(spelling: str) -> Phrase:
    known = (Phrase(en=p.en, zh=p.zh) for p in PRESETS if p.spelling == spelling)
    return next(known, Phrase(en="Larger than Life", zh="大范围生命"))


def notes(
    around: Neighbourhood, birth: Sequence[range], survival: Sequence[range], dying: int, b0: bool
) -> list[Phrase]:
    return [*_counting(around), _outcome(birth, survival, dying), *[B0_NOTE] * (b0 and not dying)]


def _counting(around: Neighbourhood) -> Iterator[Phrase]:
    shape, weights, r = KINDS[around.letter].name, around.weights, around.radius
    size = np.count_nonzero(weights)
    itself = ("with", "含") if weights[around.reach, around.reach] else ("without", "不含")
    yield {
        "en": f"Each cell counts the live cells in a {shape['en']} of range {r}: {size:,} cells, "
        f"{itself[0]} itself.",
        "zh": f"每个细胞统计半径为 {r} 的{shape['zh']}内的活细胞："
        f"共 {size:,} 格，{itself[1]}它自己。",
    }
    if around.letter in "GW":
        least, most = weights.min(), weights.max()
        yield {
            "en": f"Each counts as much as the weight of its place, from {least} to {most:,}.",
            "zh": f"每个细胞按所在位置的权重计数，权重从 {least} 到 {most:,}。",
        }
    if around.state_digits:
        listed = ", ".join(map(str, around.state_weights))
        yield {
            "en": f"That is multiplied by the weight of its state, from state 0 up: {listed}.",
            "zh": f"再乘以它的状态的权重，从状态 0 起依次为：{listed}。",
        }
    if around.triangular:
        yield _TRIANGLES


def _outcome(birth: Sequence[range], survival: Sequence[range], dying: int) -> Phrase:
    dies = "dies", "死亡"
    if dying:
        dies = f"fades through {dying} state{'s' * (dying > 1)}", f"经过 {dying} 个状态逐渐衰亡"
    born = "No cell is born.", "不会有细胞诞生。"
    if birth:
        en, zh = _listed(birth)
        born = f"A dead cell that counts {en} is born.", f"死细胞数到 {zh} 个就会诞生。"
    stays = f"Every live one {dies[0]}.", f"活细胞都会{dies[1]}。"
    if survival:
        en, zh = _listed(survival)
        stays = (
            f"A live one that counts {en} survives, and any other {dies[0]}.",
            f"活细胞数到 {zh} 个就能存活，否则{dies[1]}。",
        )
    return {"en": f"{born[0]} {stays[0]}", "zh": born[1] + stays[1]}


def _listed(spans: Sequence[range]) -> tuple[str, str]:
    *most, last = (f"{s[0]:,}–{s[-1]:,}" if len(s) > 1 else f"{s[0]:,}" for s in spans)
    return (
        (f"{', '.join(most)} or {last}", f"{'、'.join(most)} 或 {last}") if most else (last, last)
    )


def with_count(
    told: CellExplanation, count: int, weights: Numbers, counted: NDArray[np.bool_]
) -> CellExplanation:
    en, zh, r = told["summary"]["en"], told["summary"]["zh"], len(weights) // 2
    summary: Phrase = {"en": f"counts {count:,}: it {en}", "zh": f"数到 {count:,} 个：它{zh}"}
    places = np.argwhere(weights).tolist() if np.count_nonzero(weights) <= _MOST_MARKED else []
    marks = [(x - r, y - r, bool(counted[y, x])) for y, x in places if (x, y) != (r, r)]
    return {**told, "count": count, "neighbours": marks, "summary": summary}
