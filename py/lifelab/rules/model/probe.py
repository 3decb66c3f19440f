"""What only running a model shows: the layers of its world, and whether it is repeatable.

The probe has states of its own, so it moves no counter and prints nothing in any run.
"""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifelab.errors import Problem
from lifelab.rules.layer import Layer
from lifelab.rules.model.agents import Agents, Kinds
from lifelab.rules.model.declarations import bad_range
from lifelab.rules.model.faults import CodeError, Fault
from lifelab.rules.model.layout import ONLY_ARRAY, Layout
from lifelab.rules.model.program import Program
from lifelab.rules.model.state import ModelState, Settings

_MOST_STEPS, _SECONDS = 4, 0.1
_STILL_PLAYS = (
    "It still plays and steps back, but links, twins and experiments will not repeat it.",
    "它仍然可以播放和后退，但链接、孪生世界和实验无法重现它。",
)

CLOCK = Problem(
    "unrepeatable",
    f"The clock, or randomness that takes no seed, has a say here. {_STILL_PLAYS[0]} "
    "Use “generation” for time, and “rng” for randomness.",
    f"这里用到了时钟，或无法设定种子的随机数。{_STILL_PLAYS[1]}时间请用“generation”，随机数请用“rng”。",
)
UNREPEATABLE = Problem(
    "unrepeatable",
    f"This code does not give the same result twice. {_STILL_PLAYS[0]}",
    f"这段代码两次运行的结果不同。{_STILL_PLAYS[1]}",
)
NEVER_FINISHED = Problem(
    "no_return",
    "finished has no “return”, so the run never ends. Write “return” before its condition.",
    "finished 里没有 return，因此运行永远不会结束。请在条件前面写上 return。",
)
STATES_OF_NOTHING = Problem(
    "no_such_layer",
    "STATES has “{name}”, which is no layer. "
    "The arrays of the board's shape from start are: {known}.",
    "STATES 中的“{name}”不是一层。start 返回的、与棋盘同形状的数组有：{known}。",
)


class Sample(NamedTuple):
    """Of the model's own start, on its own board."""

    layout: Layout
    ends: dict[str, tuple[float, float]]
    """The least and the greatest number in each layer, with 0 between them."""
    agents: Agents


class Probe:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.returned: tuple[str, ...] = ()
        """The names of the numbers that its first step returns."""
        self._seen_agents = False
        self._endless: CodeError | None = None

    @cached_property
    def sample(self) -> Sample:
        state = self._begun()
        arrays, layout = state.arrays, state.layout
        numbers = {one.name: one.within(arrays) for one in layout.layers}
        finite = {name: array[np.isfinite(array)] for name, array in numbers.items()}
        ends = {
            name: (float(a.min(initial=0)), float(a.max(initial=0))) for name, a in finite.items()
        }
        return Sample(layout, ends, state.agents())

    @cached_property
    def kinds(self) -> Kinds:
        return Kinds(self.sample.agents)

    @cached_property
    def repeatable(self) -> bool:
        program, source = self.program, self.program.source
        if not source:  # Its first steps may be dear, and there is no line to name.
            return True
        if line := source.flow.clock:
            program.note(CLOCK(), line)
        if source.never_returns("finished"):
            program.note(NEVER_FINISHED(), source.line_of("finished"))
        try:
            alike = self._steps_alike()
        except CodeError as error:  # The run itself will meet that, and name its generation.
            alike, self._endless = True, error if error.arguments["late"] else None
        if not alike:
            program.note(UNREPEATABLE(), source.ordered_set)
        return alike and not line

    @property
    def has_agents(self) -> bool:
        self.repeatable  # noqa: B018 - its steps are what shows them
        return self._seen_agents

    def check_loops(self) -> None:
        """Spare the user a second wait for a loop that has had its time here."""
        if self.repeatable and self._endless:
            raise self._endless

    @cached_property
    def mistakes(self) -> list[Fault]:
        """What it declares of layers that it does not have."""
        declared, source = self.program.declared, self.program.source
        if not source:
            return []
        layers = self.sample.layout.layers
        known = {
            "",
            "picture",
            *(name or ONLY_ARRAY for one in layers for name in (one.key, one.name)),
        }
        found = [
            bad_range(name, source.line_of).fault for name in declared.scales if name not in known
        ]
        for name in declared.palettes.keys() - known if "start" in declared.functions else ():
            if self.sample.layout.dtype is None:  # Beside one array it is the user's own.
                error = STATES_OF_NOTHING(
                    name=name, known=", ".join(self.sample.layout.shapes) or "–"
                )
                found.append(CodeError.of(error, line=source.line_of("STATES", name)).fault)
        return found

    def layers_with(self, settings: Settings) -> Sequence[Layer]:
        return self._begun(settings).layout.layers

    def _begun(self, settings: Settings | None = None) -> ModelState:
        state = ModelState(self.program, 1)
        state.quiet = True
        state.begin_anywhere(settings or {})
        return state

    def _steps_alike(self) -> bool:
        began, states = time.perf_counter(), (self._begun(), self._begun())
        for state in states if "start" not in self.program.declared.functions else ():
            layer, cells = state.layout.layers[0], np.arange(state.world.size)
            state.write(layer, cells[cells**2 % 11 < 4], np.array([*layer.values, 1, 1][1]))
        for generation in range(_MOST_STEPS + 1):
            one, other = ([*s.arrays.values(), s.agents().cells] for s in states)
            self._seen_agents |= bool(one[-1].size)
            if any(a.tobytes() != b.tobytes() for a, b in zip(one, other, strict=True)):
                return False
            if generation == _MOST_STEPS or (generation and time.perf_counter() - began > _SECONDS):
                break
            for state in states:
                state.step(generation, generation, {})
            self.returned = self.returned if generation else (*states[0].numbers,)
        states[0].copy()  # What cannot be copied is then named at once.
        return True
