"""A Life-like rule in plain words and before/after pictures, for the rules panel."""

import re
from collections.abc import Hashable
from functools import lru_cache
from typing import Protocol

from lifelab.errors import Phrase
from lifelab.rules.edges import States
from lifelab.rules.explanation import Card, CellExplanation, Counts, Explanation
from lifelab.rules.lifelike.neighbourhood import CENTRE, HEXAGONAL, OFFSETS, VON_NEUMANN, with_count
from lifelab.rules.presets import PRESETS

TITLES: dict[str, Phrase] = {
    "underpopulation": {"en": "Underpopulation", "zh": "人口过少"},
    "stability": {"en": "Stability", "zh": "稳定"},
    "overpopulation": {"en": "Overpopulation", "zh": "人口过剩"},
    "death": {"en": "Death", "zh": "死亡"},
    "reproduction": {"en": "Reproduction", "zh": "繁殖"},
    "fading": {"en": "Fading", "zh": "衰亡"},
}
_NOTES: dict[int, Phrase] = {
    HEXAGONAL: {
        "en": "Cells are hexagons with six neighbours.",
        "zh": "细胞是六边形，各有六个邻居。",
    },
    VON_NEUMANN: {
        "en": "Only the four cells that share a side are neighbours.",
        "zh": "只有上下左右四个细胞算作邻居。",
    },
}
B0_NOTE: Phrase = {
    "en": "Empty space comes alive under this rule. Where it would flash, and on the open plane, "
    "the board shows the cells that differ from it.",
    "zh": "此规则下空白处也会诞生细胞。会闪烁时以及在无限平面上，只显示与背景不同的细胞。",
}


class TruthTable(Hashable, Protocol):
    """What there is to explain of a Life-like rule."""

    @property
    def spelling(self) -> str: ...
    @property
    def neighbourhood(self) -> int: ...
    @property
    def states(self) -> int: ...
    def lives(self, square: int) -> bool: ...


def explain(rule: TruthTable) -> Explanation:
    """The rule's name, its cases as cards, and what is unusual about it."""
    cases: dict[str, list[int]] = {name: [] for name in TITLES}
    for square in range(512):
        if not square & ~(rule.neighbourhood | CENTRE) and (name := _case_of(rule, square)):
            cases[name].append(square)
    cards = [_card(rule, name, squares) for name, squares in cases.items() if squares]
    if rule.states > 2:
        cards.append(_fading_card(rule))
    preset = next((preset for preset in PRESETS if preset.spelling == rule.spelling), None)
    notes = [_NOTES.get(rule.neighbourhood), B0_NOTE if rule.lives(0) else None]
    return {
        "rule": rule.spelling,
        "name": {"en": preset.en, "zh": preset.zh} if preset else None,
        "cards": cards,
        "notes": [note for note in notes if note],
        "counts": _counts_of(rule),
    }


def explain_cell(rule: TruthTable, around: States, after: int) -> CellExplanation:
    square = sum(bit for bit, (dx, dy) in OFFSETS.items() if around[1 + dy, 1 + dx] == 1)
    state, count = int(around[1, 1]), _count(rule, square)
    case = "fading" if state > 1 else _case_of(rule, square)
    if state <= 1 and rule.lives(square) != (after == 1):  # B0 on the plane shows differences.
        case = None
    what = (("dead", "死细胞"), ("alive", "活细胞"), ("fading", "衰亡中"))[min(state, 2)]
    fate = {
        (0, 0): ("stays dead", "保持死亡"),
        (0, 1): ("comes alive", "将诞生"),
        (1, 1): ("lives on", "将继续存活"),
        (1, 0): ("dies", "将死亡"),
        (1, 2): ("starts to fade", "将开始衰亡"),
    }.get((state, after), ("fades further", "将继续衰亡"))
    summary: Phrase = {
        "en": f"is {what[0]}, with {count} live neighbour{'s' * (count != 1)}: it {fate[0]}.",
        "zh": f"{what[1]}，有 {count} 个活邻居：{fate[1]}。",
    }
    ring = [(*OFFSETS[bit], bool(square & bit)) for bit in OFFSETS if bit & rule.neighbourhood]
    return {"case": case, "count": count, "neighbours": ring, "summary": summary}


def with_tick(rule: TruthTable, part: str, count: int, ticked: bool) -> str:
    """Its spelling once "birth" or "survival" has all arrangements of so many, or none of them."""
    if not (counts := _counts_of(rule)):
        return rule.spelling
    terms = {"birth": counts["birth"], "survival": counts["survival"]}
    terms[part] = [term for term in terms[part] if term[0] != str(count)] + [str(count)] * ticked
    states = f"/{rule.states}" if rule.states > 2 else ""
    shape = {HEXAGONAL: "H", VON_NEUMANN: "V"}.get(rule.neighbourhood, "")
    return f"B{''.join(terms['birth'])}/S{''.join(terms['survival'])}{states}{shape}"


def _counts_of(rule: TruthTable) -> Counts | None:
    if rule.spelling.startswith("MAP"):
        return None
    first, second = (re.findall("[0-9][-a-z]*", half) for half in rule.spelling.split("/")[:2])
    birth, survival = (first, second) if rule.spelling.startswith("B") else (second, first)
    return {"most": rule.neighbourhood.bit_count(), "birth": birth, "survival": survival}


def _case_of(rule: TruthTable, square: int) -> str | None:
    """Which of the rule's cases decides the middle of a 3×3 square; None if it just stays dead."""
    if not square & CENTRE:
        return "reproduction" if rule.lives(square) else None
    if rule.lives(square):
        return "stability"
    # It is too few, or too many, only if no count at or beyond it lets a cell live.
    count, lasting = _count(rule, square), _lasting_counts(rule)
    if lasting and count < min(lasting):
        return "underpopulation"
    return "overpopulation" if lasting and count > max(lasting) else "death"


@lru_cache(maxsize=4)
def _lasting_counts(rule: TruthTable) -> set[int]:
    return {_count(rule, square) for square in range(512) if square & CENTRE and rule.lives(square)}


def _count(rule: TruthTable, square: int) -> int:
    return (square & rule.neighbourhood).bit_count()


def _card(rule: TruthTable, name: str, squares: list[int]) -> Card:
    counts = sorted({_count(rule, square) for square in squares})
    en, zh = _spell_counts(counts, rule.neighbourhood.bit_count())
    neighbours = "live neighbour" if counts == [1] else "live neighbours"
    subject = ("A dead cell", "死细胞") if name == "reproduction" else ("A live cell", "活细胞")
    ending = {
        "reproduction": ("comes alive", "诞生"),
        "stability": ("lives on", "继续存活"),
    }.get(name, ("dies", "死亡") if rule.states == 2 else ("starts to fade", "开始衰亡"))
    outer = {square & rule.neighbourhood for square in squares}
    every = {a & rule.neighbourhood for n in counts for a in with_count(n, rule.neighbourhood)}
    some = ("", "") if outer == every else (" in certain arrangements", "且排成特定形状")
    text: Phrase = {
        "en": f"{subject[0]} with {en} {neighbours}{some[0]} {ending[0]}.",
        "zh": f"{subject[1]}周围{zh}活邻居{some[1]}时，{ending[1]}。",
    }
    shown = counts[-1] if name == "underpopulation" else next(filter(None, counts), 0)
    examples = [square for square in squares if _count(rule, square) == shown]
    example = examples[len(examples) * 2 // 5]
    after = 1 if rule.lives(example) else 2 * (rule.states > 2)
    before = int(bool(example & CENTRE))
    return _with_pictures(rule, name, text, example, before, after)


def _fading_card(rule: TruthTable) -> Card:
    steps = rule.states - 2
    text: Phrase = {
        "en": f"A fading cell is gone after {steps} generation{'s' * (steps > 1)}. "
        "It is nobody's neighbour, and nothing is born in its place.",
        "zh": f"衰亡中的细胞经过 {steps} 代后消失，期间不算作邻居，原位也不会诞生新细胞。",
    }
    return _with_pictures(rule, "fading", text, 0, 2, 0)


def _with_pictures(
    rule: TruthTable, name: str, text: Phrase, square: int, before: int, after: int
) -> Card:
    """Pictures are nine states in reading order; None marks a cell that is no neighbour."""
    ring = [int(bool(square & bit)) if bit & rule.neighbourhood else None for bit in OFFSETS]
    return {
        "id": name,
        "title": TITLES[name],
        "text": text,
        "before": [*ring[:4], before, *ring[5:]],
        "after": [*ring[:4], after, *ring[5:]],
    }


def _spell_counts(counts: list[int], most: int) -> tuple[str, str]:
    first, last = counts[0], counts[-1]
    unbroken = len(counts) == last - first + 1
    if len(counts) == 1:
        return f"exactly {first}", f"恰有 {first} 个"
    if unbroken and first == 0 and last == most:
        return "any number of", "有任意个"
    if unbroken and first == 0:
        return f"fewer than {last + 1}", f"少于 {last + 1} 个"
    if unbroken and last == most:
        return f"more than {first - 1}", f"多于 {first - 1} 个"
    head = [str(count) for count in counts[:-1]]
    return f"{', '.join(head)} or {last}", f"有 {'、'.join(head)} 或 {last} 个"
