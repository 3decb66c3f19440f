"""A Life-like rule, whatever its spelling: a truth table and a number of states."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import TypeGuard

import numpy as np

from lifelab.errors import Phrase
from lifelab.rules.edges import States
from lifelab.rules.explanation import CellExplanation, Explanation
from lifelab.rules.lifelike.neighbourhood import CENTRE, HEXAGONAL, MOORE, OFFSETS, with_count
from lifelab.rules.rule import NOT_SERVED, LocalRule, Rule, State

Matrix = tuple[int, int, int, int]

_ALL_SQUARES = 2**512 - 1
_BIT_AT = {offset: bit for bit, offset in OFFSETS.items()}
_DYING, _FADED = np.array([255, 154, 60]), np.array([42, 22, 80])


@dataclass(frozen=True, repr=False)
class LifeLike(LocalRule):
    table: int
    """Bit i says whether the middle of the 3×3 square number i is alive next."""
    neighbourhood: int = MOORE
    states: int = 2
    """Above 2, a cell that fails to survive takes the extra states in turn as it dies."""

    has_truth_table = True

    @property
    def version(self) -> int:
        return 1

    @property
    def palette(self) -> Sequence[State]:
        return fading_palette(self.states)

    def step_inside(self, cells: States) -> States:
        alive = cells if self.states == 2 else (cells == 1).view(np.uint8)
        rows = (alive[:, :-2] * 4 + alive[:, 1:-1] * 2 + alive[:, 2:]).astype(np.uint16)
        lives = _lookup(self.table).take(rows[:-2] * 64 + rows[1:-1] * 8 + rows[2:])
        return aged(cells[1:-1, 1:-1], lives, self.states)

    def check_grid(self) -> None:
        """Any will do: under B0 an endless world holds what differs from its background."""

    def lives(self, square: int) -> bool:
        return bool(self.table >> square & 1)

    def acts_like(self, other: Rule) -> bool:
        alike = isinstance(other, LifeLike) and self.table == other.table
        return alike and self.states == other.states

    @property
    def b0(self) -> bool:
        return self.lives(0)

    @property
    def flashes(self) -> bool:
        return self.b0 and not self.lives(511)

    @property
    def hexagonal(self) -> bool:
        return self.neighbourhood == HEXAGONAL

    @property
    def tinted(self) -> bool:
        return not (self.flashes and self.grid.bounded)

    def endless(self, generation: int) -> "LifeLike":
        if not self.b0:
            return self
        of_inverse = int(f"{self.table:0512b}"[::-1], 2)
        if not self.flashes:  # The background comes alive and stays so.
            return replace(self, table=of_inverse ^ _ALL_SQUARES)
        return replace(self, table=of_inverse if generation % 2 else self.table ^ _ALL_SQUARES)

    def explain(self) -> Explanation:
        from lifelab.rules.lifelike import explaining  # The first screen's is made by the build.

        return explaining.explain(self)

    def explain_cell(self, around: States, after: int) -> CellExplanation:
        from lifelab.rules.lifelike import explaining

        return explaining.explain_cell(self, around, after)

    @property
    def counts(self) -> tuple[frozenset[int], frozenset[int]] | None:
        """The neighbour counts for birth and for survival; None if arrangement matters too."""
        birth, survival = set[int](), set[int]()
        for count in range(self.neighbourhood.bit_count() + 1):
            for centre, counts in ((0, birth), (CENTRE, survival)):
                answers = {self.lives(a | centre) for a in with_count(count, self.neighbourhood)}
                if len(answers) > 1:
                    return None
                if True in answers:
                    counts.add(count)
        return frozenset(birth), frozenset(survival)

    @property
    def symmetries(self) -> list[Matrix]:
        """The turns and flips that the rule cannot tell apart: 8 for Life, 12 on hexagons."""
        return _symmetries(self.table, self.neighbourhood)


def has_truth_table(rule: Rule) -> TypeGuard[LifeLike]:
    """Whether the engines that step many cells in one word can serve it."""
    return rule.has_truth_table


def life_like(rule: Rule, what: Phrase) -> LifeLike:
    """The rule, for a part of the lab that serves no other kind and is called `what`."""
    if not has_truth_table(rule) or rule.line:
        raise NOT_SERVED(what=what, rule=rule.spelling)
    return rule


def aged(cells: States, lives: States, states: int) -> States:
    """The next states, given whether each cell would be alive were it not dying."""
    if states == 2:
        return lives
    older = (cells + 1) * ((cells > 0) & (cells < states - 1))
    return np.where((cells <= 1) & (lives > 0), np.uint8(1), older)


@lru_cache(maxsize=8)
def fading_palette(states: int) -> Sequence[State]:
    """Dead, alive, and then the dying states from orange to a dark violet."""
    palette = [
        State({"en": "dead", "zh": "死"}, "#000000"),
        State({"en": "alive", "zh": "活"}, "#ff2a2a"),
    ]
    for age in range(states - 2):
        colour = np.rint(_DYING + (_FADED - _DYING) * age / (states - 2)).astype(np.uint8)
        name: Phrase = {"en": f"fading {age + 1}", "zh": f"衰亡 {age + 1}"}
        palette.append(State(name, "#" + colour.tobytes().hex()))
    return palette


@lru_cache(maxsize=8)
def _lookup(table: int) -> States:
    return np.unpackbits(np.frombuffer(table.to_bytes(64, "little"), np.uint8), bitorder="little")


@lru_cache(maxsize=16)
def _symmetries(table: int, neighbourhood: int) -> list[Matrix]:
    bits = [bit for bit in OFFSETS if bit & (neighbourhood | CENTRE)]
    found = []
    for a, b, c, d in product((-1, 0, 1), repeat=4):
        offsets = [OFFSETS[bit] for bit in bits]
        images = [_BIT_AT.get((a * x + b * y, c * x + d * y), 0) for x, y in offsets]
        if sorted(images) != sorted(bits):
            continue
        squares = [(0, 0)]
        for bit, image in zip(bits, images, strict=True):
            squares += [(square | bit, turned | image) for square, turned in squares]
        if all(table >> square & 1 == table >> turned & 1 for square, turned in squares):
            found.append((a, b, c, d))
    return found
