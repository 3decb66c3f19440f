"""A .rule file: its name and description, its @TABLE or @TREE, its @COLORS and its @NAMES."""

import colorsys
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lifelab.errors import Phrase, Problem
from lifelab.rules.rule import State
from lifelab.rules.table.lines import Line, statements
from lifelab.rules.table.table import Transitions, read_table
from lifelab.rules.table.tree import Tree, read_tree, tree_of

LONGEST_FILE = 4 * 2**20

TOO_LONG = Problem(
    "rule_file_too_big",
    f"The rule file is too large: the limit is {LONGEST_FILE >> 20} MB.",
    f"规则文件太大：上限为 {LONGEST_FILE >> 20} MB。",
)
NO_NAME = Problem(
    "rule_file_name",
    "Line {line}: a rule file begins with @RULE and a name, with no space, colon, comma or slash "
    "in it.",
    "第 {line} 行：规则文件应以 @RULE 和名称开头，名称中不能有空格、冒号、逗号或斜杠。",
)
NO_TRANSITIONS = Problem(
    "rule_file_empty",
    "Line {line}: {name}.rule ends here without a @TABLE or a @TREE, so it defines no rule.",
    "第 {line} 行：{name}.rule 到此结束，其中没有 @TABLE 或 @TREE，因此没有定义任何规则。",
)

_HEADING = re.compile(r"(?:\s+(?=@[A-Z]+\b))?(@\w*)")
_NAME = re.compile(r"\s*@RULE\s+([^\s:,/\\]{1,200})(?:\s.*)?")
_ADDED = " # The first two lines were added."
_LONGEST_STATE_NAME = 60
_GOLDEN_TURN = 0.381966


@dataclass(frozen=True, eq=False)
class RuleFile:
    name: str
    text: str
    """Without the sections that go unused, such as icons. The other lines keep their numbers."""
    description: str
    transitions: Transitions | Tree
    palette: Sequence[State]

    @cached_property
    def lookup(self) -> Transitions | Tree:
        """The quickest way to the next state."""
        found = self.transitions
        return (tree_of(found) or found) if isinstance(found, Transitions) else found


def with_headings(name: str, section: str, text: str) -> str:
    """A .table or .tree file as a .rule file, in which its lines keep their numbers."""
    return f"@RULE {name}{_ADDED}\n{section}\n{text}"


@lru_cache(maxsize=16)
def read_rule_file(text: str) -> RuleFile:
    if len(text) > LONGEST_FILE:
        raise TOO_LONG()
    texts = re.split("\r\n?|\n", text.rstrip())
    lines = [Line(*pair) for pair in enumerate(texts, -1 if texts[0].endswith(_ADDED) else 1)]
    sections = _sections(lines)
    heading, *description = sections.get("@RULE", lines[:1])
    if not (name := _NAME.fullmatch(heading.text)):
        raise NO_NAME(line=max(heading.number, 1))
    kind = next((kind for kind in sections if kind in ("@TABLE", "@TREE")), None)
    if not kind:
        raise NO_TRANSITIONS(line=lines[-1].number, name=name[1])
    transitions = (read_table if kind == "@TABLE" else read_tree)(sections[kind])
    colours, names = sections.get("@COLORS", []), sections.get("@NAMES", [])
    palette = map(State, _names(names, transitions.states), _colours(colours, transitions.states))
    used = {heading, *description, *sections[kind], *colours, *names}
    kept = "\n".join(line.text if line in used else "" for line in lines).rstrip() + "\n"
    about = "\n".join(line.text for line in description).strip()
    return RuleFile(name[1], kept, about, transitions, tuple(palette))


def _sections(lines: Sequence[Line]) -> dict[str, list[Line]]:
    """Each with its heading. Of two with one name, the first counts."""
    sections: dict[str, list[Line]] = {}
    section: list[Line] = []
    for line in lines:
        if heading := _HEADING.match(line.text):
            section = []
            sections.setdefault(heading[1], section)
        section.append(line)
    return sections


def _colours(section: Sequence[Line], states: int) -> list[str]:
    """As in Golly, a line that is neither a state's colour nor a gradient is passed over."""
    hues = (colorsys.hsv_to_rgb(state * _GOLDEN_TURN % 1, 0.835, 255) for state in range(255))
    colours: list[Sequence[float]] = [(0, 0, 0), *hues]
    del colours[states:]
    for line in statements(section[1:]):
        start = re.match(r"(?:[0-9]{1,9}\b[\s,]*)*", line.text)
        numbers = [min(int(text), 256) for text in re.findall("[0-9]+", start[0] if start else "")]
        if len(numbers) >= 6:
            ends = list(zip(numbers[:3], numbers[3:6], strict=True))
            shares = (step / max(states - 2, 1) for step in range(states - 1))
            colours[1:] = [[a + (b - a) * share for a, b in ends] for share in shares]
        elif len(numbers) >= 4 and numbers[0] < states:
            colours[numbers[0]] = numbers[1:4]
    return ["#" + bytes(min(round(part), 255) for part in colour).hex() for colour in colours]


def _names(section: Sequence[Line], states: int) -> list[Phrase]:
    names: list[Phrase] = [{"en": f"state {n}", "zh": f"状态 {n}"} for n in range(states)]
    names[0] = {"en": "empty", "zh": "空"}
    for line in statements(section[1:]):
        match = re.fullmatch(r"([0-9]{1,3})\s+(.+)", line.text)
        if match and int(match[1]) < states:
            name = match[2][:_LONGEST_STATE_NAME]
            names[int(match[1])] = {"en": name, "zh": name}
    return names
