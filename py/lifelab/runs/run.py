"""A run is a value: a start, a rule with its grid, a seed and timed events. Replay is exact."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from lifelab.core.pattern import CorePattern
from lifelab.core.randomness import key_of
from lifelab.core.rect import Rect, clip
from lifelab.data.files import NO_FILES, Files
from lifelab.engine.create import is_board
from lifelab.engine.world import LARGEST_SIDE, NEEDS_A_BOARD
from lifelab.errors import LifeError, Problem
from lifelab.fields import NOT_WHOLE, label
from lifelab.rules.grid import Grid
from lifelab.rules.layer import NO_LAYERS
from lifelab.rules.model.model import files_read_by, given_files
from lifelab.rules.rule import Rule
from lifelab.runs.events import (
    Edit,
    Event,
    Fill,
    Lasting,
    Meteor,
    OutOfStep,
    Placed,
    Plague,
    RuleChange,
    Writing,
)

OFF_THE_BOARD = Problem(
    "off_the_board",
    "({x}, {y}) is off the board, where {field} runs from {least} to {most}.",
    "({x}, {y}) 不在棋盘上：{field} 的范围是 {least} 到 {most}。",
)
BEFORE_THE_START = Problem(
    "before_the_start",
    "The run starts at generation {start}, so nothing can happen at {generation}.",
    "本次运行从第 {start} 代开始，第 {generation} 代不可能发生任何事。",
)
NO_SUCH_STATE = Problem(
    "no_such_state",
    "There is no state {state} to write: the rule has 0 to {last}.",
    "没有可写入的状态 {state}：该规则只有 0 到 {last}。",
)
HAS_STATES = Problem(
    "has_states",
    "These cells have named states, so give a “state” to write, and no “amount”.",
    "这些细胞的状态都有名称，请用“state”指定要写入的状态，而不是“amount”。",
)
START_CUT = Problem(
    "start_cut",
    "What the start has outside the grid of {rule} is dropped; its top left is ({x}, {y}).",
    "开局中位于 {rule} 的网格之外的部分会被舍弃；网格的左上角是 ({x}, {y})。",
)
IN_EVENT = Problem(
    "in_event", "Event {number} ({kind}): {cause}", "第 {number} 个事件（{kind}）：{cause}"
)


@dataclass(frozen=True)
class Soup:
    """A random start. Its cells are `scatter(soup_key(seed), density, area)`."""

    density: float
    area: Rect


@dataclass(frozen=True)
class OwnStart:
    """What a model's `start` makes of the run's seed."""


@dataclass(frozen=True, eq=False)
class GivenStart:
    """An array or a dictionary that a program gives to a model. No file can hold it."""

    world: object


@dataclass(frozen=True)
class Resumed:
    """A model's whole state at some generation of another run."""

    run: "Run"
    generation: int


Start = CorePattern | Soup | OwnStart | GivenStart | Resumed


def soup_key(seed: int) -> int:
    return key_of(seed, 0)


@dataclass(frozen=True)
class Run:
    start: Start
    rule: Rule
    seed: int = 1
    events: tuple[Event, ...] = ()
    """By generation, and within one in the order they were added."""
    files: Files = NO_FILES
    """Its model has the same. A run that is given none takes its model's."""

    def __post_init__(self) -> None:
        if files := self.files or files_read_by(self.rule):
            object.__setattr__(self, "files", files)
            object.__setattr__(self, "rule", given_files(self.rule, files))

    def with_files(self, files: Files) -> "Run":
        if files == self.files:
            return self
        start = self.start
        if isinstance(start, Resumed):
            start = replace(start, run=start.run.with_files(files))
        return replace(self, start=start, rule=given_files(self.rule, files), files=files)

    @property
    def first_generation(self) -> int:
        return self.start.generation if isinstance(self.start, CorePattern) else 0

    @property
    def head_start(self) -> int:
        """How many generations a model's code has made before this run's generation 0."""
        start = self.start
        return start.generation + start.run.head_start if isinstance(start, Resumed) else 0

    @property
    def sources(self) -> list[str]:
        """All the code that a replay may run."""
        rules = self.rule, *(event.rule for event in self.events if isinstance(event, RuleChange))
        earlier = self.start.run.sources if isinstance(self.start, Resumed) else []
        return [rule.source for rule in rules if rule.source] + earlier

    @property
    def blank(self) -> bool:
        """Whether there is nothing in it at all, as after Reset."""
        return isinstance(self.start, CorePattern) and not self.start.population and not self.events

    @property
    def sudden_events(self) -> list[Event]:
        """All but the drawing that makes the start."""
        first = self.first_generation
        return [e for e in self.events if e.generation > first or not isinstance(e, Edit | Fill)]

    @property
    def calm_from(self) -> int | None:
        """The generation after which no event disturbs the world, if there is one."""
        calm = self.first_generation
        for event in self.events:
            if isinstance(event, Lasting) and not event.duration:
                return None
            lasts = event.duration if isinstance(event, Lasting) else 0
            calm = max(calm, event.generation + lasts)
        return calm

    @property
    def next_id(self) -> int:
        return 1 + max((event.id for event in self.events), default=0)

    def rule_at(self, generation: int) -> Rule:
        rule = self.rule
        for event in self.events:
            if event.generation <= generation:
                rule = event.rule_after(rule)
        return rule

    def last_event(self, generation: int) -> Event | None:
        """The last of those that strike at this very generation."""
        return next((e for e in reversed(self.events) if e.generation == generation), None)

    def with_event(self, event: Event) -> "Run":
        """This run with one more event, or with the event of that id changed."""
        self._check(event)
        events = [event if other.id == event.id else other for other in self.events]
        if all(other is not event for other in events):
            events.append(event)
        return replace(self, events=tuple(sorted(events, key=lambda e: e.generation)))

    def without_event(self, event_id: int) -> "Run":
        return replace(self, events=tuple(e for e in self.events if e.id != event_id))

    def agrees_until(self, other: "Run") -> int | None:
        """The first generation at which the runs may differ (-1: from the start), if any."""
        if (self.start, self.rule, self.seed) != (other.start, other.rule, other.seed):
            return -1
        for pair in zip_longest(self.events, other.events):
            if pair[:1] != pair[1:]:
                return min(event.generation for event in pair if event)
        return None

    def faults(self) -> Iterator[LifeError]:
        """What misses the board. It is no error, since a change of grid can cause it later."""
        start, grid = self.start, self.rule.grid
        area = start.area if isinstance(start, Soup) else None
        area = start.shape.bounds if isinstance(start, CorePattern) else area
        if area and clip(area, grid) != area:
            yield START_CUT(rule=str(self.rule), x=grid.left, y=grid.top)
        for index, event in enumerate(self.events):
            if isinstance(event, Placed | Lasting):
                try:
                    replace(self, events=self.events[:index])._check(event)
                except LifeError as error:
                    yield IN_EVENT(number=index + 1, kind=event.kind, cause=error)

    def _check(self, event: Event) -> None:
        if event.generation < self.first_generation:
            start, generation = self.first_generation, event.generation
            raise BEFORE_THE_START(field="generation", start=start, generation=generation)
        rule = self.rule_at(event.generation)
        grid = rule.grid
        event.rule_after(rule).check_grid()
        if isinstance(event, OutOfStep):
            event.check(rule.has_agents)
        elif isinstance(event, Writing) and not isinstance(self.start, GivenStart):
            _check_layer(event, rule)
        if isinstance(event, Lasting) and not is_board(grid):
            raise NEEDS_A_BOARD(field="kind", side=LARGEST_SIDE)
        if isinstance(event, Placed):
            _check_on(grid, event.x, event.y)


def _check_layer(event: Writing, rule: Rule) -> None:
    if not rule.layers:
        if isinstance(event, Meteor | Plague):
            return
        raise NO_LAYERS(field="kind")
    layer = rule.layer(event.layer)
    if event.amount is not None and layer.named and layer.states:
        raise HAS_STATES(field="amount")
    if event.amount is not None and layer.whole and event.amount % 1:
        raise NOT_WHOLE(field="amount", label=label("amount"), value=f"{event.amount:g}")
    if (state := getattr(event, "state", 0)) >= (len(layer.states) or 256):
        raise NO_SUCH_STATE(field="state", state=state, last=len(layer.states) - 1)


def _check_on(grid: Grid, x: int, y: int) -> None:
    cell = clip(Rect(x, y, 1, 1), grid)
    if not cell.width:
        raise OFF_THE_BOARD(field="x", x=x, y=y, least=grid.left, most=grid.left + grid.width - 1)
    if not cell.height:
        raise OFF_THE_BOARD(field="y", x=x, y=y, least=grid.top, most=grid.top + grid.height - 1)
