"""A model's state at one stage of its run, which is seldom copied and can always be made again.

A stage says how it follows from an earlier one: by some steps, or by an edit. Now and then one
keeps a copy of the state, and lets go of its past. So a copy of a world costs nothing until it is
stepped, and a state that cannot be copied at all is replayed from its start.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import NamedTuple

from lifelab.rules.model.state import ModelState, Settings
from lifelab.work import Work

_WORK_FOR_A_COPY = 32
"""A copy is kept once the steps since the last have taken this many times as long as that did."""
_MOST_EDITED_BYTES = 2**20
_STAGE_BYTES = 300


class Steps(NamedTuple):
    first: int
    age: int
    """At `first`, as the code counts."""
    seed: int
    settings: Settings
    length: int = 1

    def leads_to(self, later: "Steps") -> bool:
        alike = self.settings is later.settings and self.seed == later.seed
        return alike and self.first + self.length == later.first

    def make(self, state: ModelState, number: int = 0) -> None:
        state.seed = self.seed
        if state.finished is None:  # Only now is its start complete, with any soup or drawing.
            state.ask_finished(self.first + number, self.age + number, self.settings)
        state.step(self.first + number, self.age + number, self.settings)


class Alteration(NamedTuple):
    make: Callable[[ModelState], object]
    nbytes: int


@dataclass
class Origin:
    """What all the stages of one run share."""

    begin: Callable[[], ModelState] | None = None
    find: Callable[[], Work[None]] | None = None
    """Instead, for a save: gives the first stage its past. It is None once that is done."""
    copy_seconds: float = 0.0


class Stage:
    def __init__(
        self,
        origin: Origin,
        before: "Stage | None" = None,
        change: Steps | Alteration | None = None,
    ) -> None:
        self.origin, self.before, self.change = origin, before, change
        self.kept: ModelState | None = None
        """A copy that is never stepped."""
        self.live: ModelState | None = None
        """The state itself, while the world that owns it stays here."""
        self.seconds = 0.0
        """Spent on steps since the last copy."""
        self.edited: int = _STAGE_BYTES + (change.nbytes if isinstance(change, Alteration) else 0)
        """The bytes of the changes since then."""
        self._base: int = before.base_bytes if before else 0
        if before and not before.kept:
            self.edited += before.edited

    @property
    def base_bytes(self) -> int:
        return self.kept.nbytes if self.kept else self._base

    @property
    def nbytes(self) -> int:
        return self.base_bytes + (0 if self.kept else self.edited)

    def after(self, change: Steps | Alteration, seconds: float = 0.0) -> "Stage":
        """A step that goes on from others joins them, so a long run is no long chain."""
        last = self.change
        if isinstance(change, Steps) and isinstance(last, Steps) and last.leads_to(change):
            later = Stage(self.origin, self.before, Steps(*last[:-1], last.length + 1))
        else:
            later = Stage(self.origin, self, change)
        later.seconds = seconds + (0.0 if self.kept else self.seconds)
        return later

    @property
    def worth_keeping(self) -> bool:
        dear = self.seconds >= _WORK_FOR_A_COPY * self.origin.copy_seconds
        return not self.kept and (dear or self.edited > _MOST_EDITED_BYTES)

    def keep(self, state: ModelState) -> None:
        """Keep a copy of this stage's state, if that can be."""
        began = perf_counter()
        self.kept, self.seconds = state.copy(), 0.0
        # Browsers blur their clocks, and a copy that took no time would be made at every step.
        self.origin.copy_seconds = max(perf_counter() - began, 1e-4)
        if self.kept:
            self.before = self.change = None

    def revive(self) -> Work[ModelState]:
        """A state of its own."""
        if self.origin.find:
            yield from self.origin.find()
        if self.live and not self.kept:
            self.keep(self.live)
        first, changes = self, []
        while first.before:
            changes.append(first.change)
            first = first.before
        state = first.kept.copy() if first.kept else None
        if not state:
            assert first.origin.begin
            state = first.origin.begin()
        state.quiet = True  # It has all been printed before.
        for change in reversed(changes):
            yield from _made(change, state)
        state.quiet = False
        if not self.kept:
            self.keep(state)
        return state

    @cached_property
    def description(self) -> tuple[object, ...] | None:
        """Ask only once the state has been kept, if it can be."""
        return self.kept.description() if self.kept else None


def _made(change: Steps | Alteration | None, state: ModelState) -> Iterator[float]:
    if isinstance(change, Steps):
        for number in range(change.length):
            change.make(state, number)
            yield number / change.length
    elif change:
        change.make(state)
