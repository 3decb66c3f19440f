"""A rule table in plain words and before/after pictures, for the Rules panel and for Why?."""

import textwrap

import numpy as np

from lifelab.errors import Phrase
from lifelab.rules.edges import States
from lifelab.rules.explanation import Card, CellExplanation, Explanation
from lifelab.rules.table.neighbourhoods import CENTRE, NEIGHBOURHOODS
from lifelab.rules.table.rule_file import RuleFile
from lifelab.rules.table.table import Transition, Transitions

_MOST_CARDS = 6
_LONGEST_DESCRIPTION = 400
_LONGEST_QUOTE = 60


def explain(file: RuleFile) -> Explanation:
    table, cards = file.transitions, []
    sees = NEIGHBOURHOODS[table.neighbourhood].about
    notes: list[Phrase] = [
        {
            "en": f"A cell has one of {table.states} states. Its own and those of {sees['en']} "
            "decide its next.",
            "zh": f"细胞有 {table.states} 种状态，下一代的状态由它自己和{sees['zh']}决定。",
        }
    ]
    if isinstance(table, Transitions):
        cards = [_card(file, table, each) for each in table.transitions[:_MOST_CARDS]]
        notes.append(_order_note(table))
        if longer := [each.line.number for each in table.transitions if each.surplus]:
            notes.append(
                {
                    "en": "As in Golly, whatever follows a transition's new state is passed over, "
                    f"first in line {longer[0]}.",
                    "zh": "与 Golly 一样，转换中新状态之后的内容会被忽略，"
                    f"首次出现在第 {longer[0]} 行。",
                }
            )
    if about := textwrap.shorten(file.description[:4000], _LONGEST_DESCRIPTION, placeholder="…"):
        notes.append({"en": f"Its file says: {about}", "zh": f"文件中的说明：{about}"})
    name: Phrase = {"en": "Rule table", "zh": "规则表"}
    return {"rule": file.name, "name": name, "cards": cards, "notes": notes, "counts": None}


def explain_cell(file: RuleFile, around: States, after: int) -> CellExplanation:
    table, case = file.transitions, None
    states = {(x, y): int(around[1 + y, 1 + x]) for x, y in table.inputs}
    why = "the file's decision tree says so", "由文件中的决策树决定"
    if isinstance(table, Transitions):
        why = "no transition matches", "没有匹配的转换"
        (deciding,) = table.deciding(np.array([list(states.values())], np.uint8))
        if transition := table.cases.sources[deciding]:
            case, text = str(transition.line.number), _quoted(transition)
            why = f"line {case} decides ({text})", f"由第 {case} 行决定（{text}）"
    now, then = file.palette[states[CENTRE]].name, file.palette[after].name
    change = f"becomes “{then['en']}”", f"将变为“{then['zh']}”"
    if after == states[CENTRE]:
        change = "stays so", "保持不变"
    summary: Phrase = {
        "en": f"is “{now['en']}” and {change[0]}: {why[0]}.",
        "zh": f"现在是“{now['zh']}”，{change[1]}：{why[1]}。",
    }
    ring = [(x, y, state > 0) for (x, y), state in states.items() if (x, y) != CENTRE]
    return {"case": case, "count": None, "neighbours": ring, "summary": summary}


def _order_note(table: Transitions) -> Phrase:
    count = len(table.transitions)
    shown = f", of which the first {_MOST_CARDS} are shown", f"，这里显示前 {_MOST_CARDS} 条"
    if count <= _MOST_CARDS:
        shown = "", ""
    also = (
        f" Each also holds under the symmetry {table.symmetry}.",
        f"每条还按 {table.symmetry} 对称适用。",
    )
    if table.symmetry == "none":
        also = "", ""
    return {
        "en": f"The table has {count:,} transition{'s' * (count != 1)}{shown[0]}.{also[0]} "
        "The first that matches decides; if none does, the cell stays as it is.",
        "zh": f"表中共有 {count:,} 条转换{shown[1]}。{also[1]}"
        "第一条匹配的转换说了算；都不匹配时，细胞保持不变。",
    }


def _card(file: RuleFile, table: Transitions, transition: Transition) -> Card:
    """Its pictures give each variable its first state."""
    *inputs, result = (transition.values[entry][0] for entry in transition.entries)
    states = dict(zip(table.inputs, inputs, strict=True))
    before = [states.get((x, y)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    now, then = file.palette[inputs[0]].name, file.palette[result].name
    number, text = transition.line.number, _quoted(transition)
    return {
        "id": str(number),
        "title": {"en": f"Line {number}: {text}", "zh": f"第 {number} 行：{text}"},
        "text": {
            "en": f"Here “{now['en']}” {'stays' if now == then else 'becomes'} “{then['en']}”.",
            "zh": f"图中的“{now['zh']}”{'仍是' if now == then else '变为'}“{then['zh']}”。",
        },
        "before": before,
        "after": [*before[:4], result, *before[5:]],
    }


def _quoted(transition: Transition) -> str:
    *inputs, result = transition.entries
    text = ",".join(inputs)
    return f"{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)} → {result}"
