"""A @TABLE section: transitions, of which the first that matches decides.

Variables and symmetries are expanded into cases, each a set of states for every input. A mask with
a bit for each case then says which cases allow a state at an input, and the lowest bit that all of
a cell's inputs share is the case that decides.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import Problem
from lifelab.rules.edges import States
from lifelab.rules.table.lines import ENTRIES, NO_SETTING, Line, statements
from lifelab.rules.table.neighbourhoods import CENTRE, NEIGHBOURHOODS, count_orders, orders

MOST_CASES = 200_000
CASES_A_VECTOR = 128

TOO_MANY_CASES = Problem(
    "table_too_big",
    "Line {line}: by here the table's variables and symmetries expand to {count:,} transitions; "
    f"the limit is {MOST_CASES:,}.",
    "第 {line} 行：到这一行为止，规则表的变量和对称性已展开成 {count:,} 条转换，"
    f"上限是 {MOST_CASES:,} 条。",
)
UNKNOWN_ENTRY = Problem(
    "table_entry",
    "Line {line}: “{text}” is neither a state from 0 to {last} nor a variable defined above.",
    "第 {line} 行：“{text}”既不是 0 到 {last} 的状态，也不是前面定义过的变量。",
)
BAD_VARIABLE = Problem(
    "table_variable",
    "Line {line}: “{text}” is not a variable. Write one like var a={{0,1,2}}.",
    "第 {line} 行：“{text}”不是有效的变量。请写成 var a={{0,1,2}} 的形式。",
)
OPEN_RESULT = Problem(
    "table_result",
    "Line {line}: the new state “{text}” has no one value, since it is not among the inputs.",
    "第 {line} 行：新状态“{text}”没有出现在输入中，因此取值不确定。",
)
LATE_SETTING = Problem(
    "table_late_setting",
    "Line {line}: “{setting}” cannot change once transitions have begun.",
    "第 {line} 行：转换开始之后，不能再更改“{setting}”。",
)
EARLY_DRAFT = Problem(
    "table_draft",
    "Line {line}: “{text}” is from an early draft of the format, whose variables had another "
    "meaning. Golly no longer reads it either. Use this rule's .rule file.",
    "第 {line} 行：“{text}”出自这种格式的早期草案，其中变量的含义与现在不同，Golly 也已不再读取。"
    "请改用这条规则的 .rule 文件。",
)

_SETTINGS = ("n_states", "neighborhood", "symmetries")
_SETTING = re.compile(r"(?i)(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(.*)")
_DRAFT_SETTING = re.compile(r"(?i)neighbou?rhood_size\s*:")
_IS_VARIABLE = re.compile(r"(?i)var\s")
_VARIABLE = re.compile(r"(?i)var\s+([^\s={},]+)\s*=?([^=]*)")
_ENTRY = re.compile(r"[^\s,{}]+")
# Golly reads the number and no further. It takes “0-3” for 0, which no writer can have meant.
_STATE = re.compile(r"\+?([0-9]{1,9}+)(?![0-9]|(?:-|\.\.)[0-9])")
_BYTES_AT_ONCE = 2**21

Values = tuple[int, ...]


class Transition(NamedTuple):
    line: Line
    entries: tuple[str, ...]
    """The cell, its ring, and its new state."""
    values: Mapping[str, Values]
    """The states that each entry stands for."""
    bound: tuple[str, ...]
    """The variables that occur twice or more, and then have the same state each time."""
    surplus: bool
    """Whether the line goes on after its new state. As in Golly, the rest is passed over."""

    @property
    def ring(self) -> list[object]:
        """Equal where entries can change places to no effect."""
        return [e if e in self.bound else frozenset(self.values[e]) for e in self.entries[1:-1]]

    def bindings(self) -> Iterator[list[Values]]:
        """In Golly's order, which counts: the variable that is first by name changes fastest."""
        names = sorted(self.bound, reverse=True)
        for states in product(*(self.values[name] for name in names)):
            fixed = dict(zip(names, zip(states), strict=True))
            yield [fixed.get(entry, self.values[entry]) for entry in self.entries]


class Cases(NamedTuple):
    masks: NDArray[np.uint8]
    """[input, state, byte]. The last cases leave a cell as it is, so that one always matches."""
    results: States
    sources: list[Transition | None]


@dataclass(frozen=True, eq=False)
class Transitions:
    states: int
    neighbourhood: str
    symmetry: str
    transitions: Sequence[Transition]

    @property
    def inputs(self) -> Sequence[tuple[int, int]]:
        return CENTRE, *NEIGHBOURHOODS[self.neighbourhood].ring

    @cached_property
    def cases(self) -> Cases:
        sets: dict[Values, int] = {(state,): state for state in range(self.states)}
        rows: list[Sequence[int]] = []
        sources: list[Transition | None] = []
        for transition in self.transitions:
            laid = orders(self.symmetry, transition.ring)
            for binding in transition.bindings():
                cell, *ring, result = (sets.setdefault(values, len(sets)) for values in binding)
                rows += [(cell, *(ring[place] for place in order), result) for order in laid]
            sources += [transition] * (len(rows) - len(sources))
        anything = [sets.setdefault(tuple(range(self.states)), len(sets))] * (len(self.inputs) - 1)
        rows += [(state, *anything, state) for state in range(self.states)]
        rows += rows[-1:] * (-len(rows) % CASES_A_VECTOR)
        sources += [None] * (len(rows) - len(sources))
        allows = np.zeros((self.states, len(sets)), np.bool_)
        for values, number in sets.items():
            allows[list(values), number] = True
        *inputs, results = np.array(rows, np.intp).T
        masks = [np.packbits(allows.take(column, axis=1), 1, "little") for column in inputs]
        return Cases(np.stack(masks), results.astype(np.uint8), sources)

    def next_states(self, inputs: Sequence[States]) -> States:
        """Given a picture for each input. Each different neighbourhood is looked up once."""
        size = len(inputs)
        kinds, kind_of = np.unique(np.stack(inputs, -1).view(f"V{size}"), return_inverse=True)
        rows = kinds.view(np.uint8).reshape(-1, size)
        batch = _BYTES_AT_ONCE // self.cases.masks.shape[2]
        found = [self.deciding(rows[start : start + batch]) for start in range(0, len(rows), batch)]
        results: States = self.cases.results[np.concatenate(found)][kind_of]
        return results.reshape(inputs[0].shape)

    def deciding(self, rows: States) -> NDArray[np.intp]:
        """The first case that matches each row of inputs."""
        masks = self.cases.masks.view(np.uint64)
        matches = masks[0][rows[:, 0]]
        for mask, states in zip(masks[1:], rows.T[1:], strict=True):
            matches &= mask[states]
        first = (matches != 0).argmax(axis=1)
        word = matches[np.arange(len(rows)), first]
        cases: NDArray[np.intp] = 64 * first + np.bitwise_count(~word & word - 1)
        return cases


def read_table(section: Sequence[Line]) -> Transitions:
    """Checks every line, and counts the cases without making them.

    As in Golly, a setting that is given twice has its last value throughout.
    """
    lines: list[Line] = []
    settings: dict[str, Line] = {}
    for line in statements(section[1:]):
        if match := _SETTING.fullmatch(line.text):
            name = _name_of(match)
            begun = name == "neighborhood" and not all(_IS_VARIABLE.match(x.text) for x in lines)
            if begun and name in settings and settings[name].text != match[2]:
                raise LATE_SETTING(line=line.number, setting=match[1])
            settings[name] = Line(line.number, match[2])
        elif _DRAFT_SETTING.match(line.text):
            raise EARLY_DRAFT(line=line.number, text=line.text)
        else:
            lines.append(line)
    if missing := [name for name in _SETTINGS if name not in settings]:
        raise NO_SETTING(line=(lines[0] if lines else section[-1]).number, setting=missing[0])
    count, shape, symmetries = (settings[name] for name in _SETTINGS)
    states = count.leading(2, 256)
    neighbourhood = shape.choice("neighborhood", shape.text, NEIGHBOURHOODS)
    ring, allowed, _ = NEIGHBOURHOODS[neighbourhood]
    symmetry = symmetries.choice("symmetries", symmetries.text, allowed)

    variables: dict[str, Values] = {}
    transitions, cases = [], 0
    for line in lines:
        if _IS_VARIABLE.match(line.text):
            variables |= _read_variable(line, variables, states)
        else:
            transitions.append(new := _read_transition(line, len(ring) + 2, variables, states))
            bindings = prod(len(new.values[name]) for name in new.bound)
            if (cases := cases + bindings * count_orders(symmetry, new.ring)) > MOST_CASES:
                raise TOO_MANY_CASES(line=line.number, count=cases)
    return Transitions(states, neighbourhood, symmetry, transitions)


def _name_of(setting: re.Match[str]) -> str:
    return setting[1].lower().replace("our", "or")


def _read_variable(line: Line, variables: Mapping[str, Values], states: int) -> dict[str, Values]:
    match = _VARIABLE.fullmatch(line.text)
    if not match or not (entries := _ENTRY.findall(match[2])):
        raise BAD_VARIABLE(line=line.number, text=line.text)
    listed = (state for entry in entries for state in _values(line, entry, variables, states))
    return {match[1]: tuple(dict.fromkeys(listed))}


def _read_transition(
    line: Line, length: int, variables: Mapping[str, Values], states: int
) -> Transition:
    words = line.text.replace(",", " ").split() or [line.text]
    digits = words[0][:length]
    if states <= 10 and "," not in line.text and digits.isdecimal() and len(digits) > 2:
        words = [*digits, *line.text[length:].split()] if len(digits) == length else list(digits)
    entries = tuple(words[:length])
    if len(entries) != length:
        raise ENTRIES(line=line.number, text=line.text, wanted=length, found=len(entries))
    values = {entry: _values(line, entry, variables, states) for entry in entries}
    bound = tuple(e for e, times in Counter(entries).items() if times > 1 and len(values[e]) > 1)
    if len(values[entries[-1]]) > 1 and entries[-1] not in bound:
        raise OPEN_RESULT(line=line.number, text=entries[-1])
    return Transition(line, entries, values, bound, len(words) > length)


def _values(line: Line, entry: str, variables: Mapping[str, Values], states: int) -> Values:
    if entry in variables:
        return variables[entry]
    if not (state := _STATE.match(entry)) or int(state[1]) >= states:
        raise UNKNOWN_ENTRY(line=line.number, text=entry, last=states - 1)
    return (int(state[1]),)
