"""The rule that a .rule file defines."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeGuard

from lifelab.rules.edges import States
from lifelab.rules.explanation import CellExplanation, Explanation
from lifelab.rules.rule import LocalRule, Rule, RuleData, State
from lifelab.rules.table import explaining, known, wireworld
from lifelab.rules.table.rule_file import RuleFile, read_rule_file


@dataclass(frozen=True, repr=False)
class RuleTable(LocalRule):
    """Its spelling is its name, which two different tables may share."""

    text: str

    has_transitions = True

    @classmethod
    def of(cls, text: str) -> "RuleTable":
        file = read_rule_file(text)
        return cls(file.name, file.text)

    @cached_property
    def file(self) -> RuleFile:
        return read_rule_file(self.text)

    @classmethod
    def load(cls, text: str) -> "RuleTable":
        """Read it, and from now on know it by its name."""
        rule = cls.of(text)
        known.load(rule.spelling, rule.text)
        return rule

    @cached_property
    def key(self) -> str:
        return f"{self.spelling} {zlib.crc32(self.text.encode()):x}"

    @property
    def data(self) -> RuleData:
        return {"grid": self.grid.suffix[1:], "table": self.text}

    @cached_property
    def b0(self) -> bool:
        return super().b0

    @property
    def palette(self) -> Sequence[State]:
        return wireworld.PALETTE if self.text == wireworld.TEXT else self.file.palette

    @property
    def hexagonal(self) -> bool:
        return self.file.transitions.neighbourhood == "hexagonal"

    @property
    def tinted(self) -> bool:
        return False

    @property
    def pencil_state(self) -> int:
        return wireworld.WIRE if self.text == wireworld.TEXT else 1

    def step_inside(self, cells: States) -> States:
        lookup, (height, width) = self.file.lookup, cells.shape
        views = [cells[1 + y : height - 1 + y, 1 + x : width - 1 + x] for x, y in lookup.inputs]
        return lookup.next_states(views)

    def explain(self) -> Explanation:
        if self.text == wireworld.TEXT:
            return wireworld.EXPLANATION
        return explaining.explain(self.file)

    def explain_cell(self, around: States, after: int) -> CellExplanation:
        if self.text == wireworld.TEXT:
            return wireworld.explain_cell(around, after)
        return explaining.explain_cell(self.file, around, after)


def has_transitions(rule: Rule) -> TypeGuard[RuleTable]:
    return rule.has_transitions
