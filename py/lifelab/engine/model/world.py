"""The world of a model. It looks at the state, which it owns or can revive, through a `Sight`."""

import copy
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial, reduce
from time import perf_counter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lifelab.core.blocks import Blocks
from lifelab.core.field import Field
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States, Words
from lifelab.engine.array import ArrayWorld
from lifelab.engine.measure import Measure
from lifelab.engine.memory import REMEMBERED_STEP_BYTES
from lifelab.engine.model.cells import Pen, fit_a_byte
from lifelab.engine.model.look import Look, coloured, picture_look
from lifelab.engine.model.measures import measured
from lifelab.engine.model.one_layer import OneLayer
from lifelab.engine.model.sight import Sight, Snapshot
from lifelab.engine.model.stage import Alteration, Origin, Stage, Steps
from lifelab.engine.world import World
from lifelab.rules.layer import NO_LAYERS, Layer, layer_named
from lifelab.rules.model.agents import NOBODY, Agents
from lifelab.rules.model.colours import numbered
from lifelab.rules.model.faults import CodeError
from lifelab.rules.model.layout import Layout
from lifelab.rules.model.model import Model, keeps_state
from lifelab.rules.model.program import Program
from lifelab.rules.model.returned import Values
from lifelab.rules.model.state import ModelState
from lifelab.rules.rule import Rule
from lifelab.work import Work, finish, part


class ModelWorld(ArrayWorld):
    """As cells it is its first layer."""

    rule: Model

    def __init__(
        self, rule: Model, generation: int, seed: int, layout: Layout, origin: Origin
    ) -> None:
        self.rule, self.generation, self.engine, self.seed = rule, generation, "numpy", seed
        self.layout, self.stage, self._area = layout, Stage(origin), Rect.of(rule.grid)
        self._state: ModelState | None = None
        self._sight: Sight | None = None
        """One of the two is always there."""
        self._finished: bool | None = None
        self.head_start = 0
        """How many generations the code had made before this run's generation 0."""
        self._cells: tuple[Stage, States] | None = None
        self._drawn: tuple[Stage, Model, Look | None] | None = None
        # Asking tries the code, so a step that never ends is met before its run is kept anywhere.
        self._repeatable = rule.repeatable

    @classmethod
    def begun(cls, rule: Model, generation: int, seed: int, given: object = None) -> "ModelWorld":
        """From what is given, or the model's own start, or else an empty board."""

        def begin(quiet: bool = True) -> ModelState:
            state = ModelState(rule.program, seed)
            state.quiet = quiet
            state.begin(board_of(rule, given), rule.given, given)
            return state

        state = begin(quiet=False)
        world = cls(rule, generation, seed, state.layout, Origin(begin))
        world._arrive(world.stage, state)
        if not world._repeatable and given is None:
            world._as_before(("start", seed, generation, rule.key, rule.grid), lambda: None)
        return world

    @classmethod
    def saved(cls, rule: Model, seed: int, snapshot: Snapshot, origin: Origin) -> "ModelWorld":
        world = cls(rule, snapshot.generation, seed, rule.probe.sample.layout, origin)
        world._sight, world._finished = snapshot.sight, snapshot.finished
        return world

    def resumed(self, rule: Rule, seed: int) -> Self:
        world = self.copy()
        world.seed, world.generation, world.head_start = seed, 0, self._age
        world.retune(rule)
        world._sight = replace(world.sight, numbers={})
        return world

    def retune(self, rule: Rule) -> None:
        assert keeps_state(rule)
        self.rule, self._finished = rule, None

    def go_on_from(self, other: "ModelWorld") -> None:
        """Take over the variables of the same code on another board."""
        take = partial(
            ModelState.take, given=self.as_python(), board=board_of(self.rule), rest=None
        )
        self._sight, self._state, self.head_start = self.sight, None, other.head_start
        self.stage = other.stage.after(Alteration(take, self.sight.nbytes))

    # Stepping

    def advance(self, generations: int, full_speed: bool = True) -> Work[None]:
        try:
            if generations and self._repeatable and not self._state:
                yield from part(self.wake(), 0, 0 if generations > 1 else 1)
            yield from (
                super().advance(generations) if self._repeatable else self._recall(generations)
            )
        except CodeError:
            if not self._sight:  # The state was spoilt halfway through a step.
                yield from self.wake()
            raise

    def wake(self) -> Work[None]:
        if not self._state:
            self._state = self.stage.live = yield from self.stage.revive()

    def _step(self) -> None:
        state, before, began = self._state or finish(self._woken()), self.stage, perf_counter()
        steps = Steps(self.generation, self._age, self.seed, self.rule.given)
        self._state = before.live = None
        steps.make(state)
        self._arrive(before.after(steps, perf_counter() - began), state)

    def _woken(self) -> Work[ModelState]:
        yield from self.wake()
        assert self._state
        return self._state

    def _arrive(self, stage: Stage, state: ModelState) -> None:
        self.stage, self._sight, self._finished = stage, None, state.finished
        self._state = stage.live = state

    def _recall(self, generations: int) -> Work[None]:
        """Code that never does the same twice is asked once, so that going back shows what was."""
        for done in range(generations):
            key = self.seed, self.generation, self.rule.key, self.sight.checksum
            if key not in _steps_made(self.rule.program):
                yield from self.wake()
            self._as_before(key, self._step)
            self.generation += 1
            yield done / generations

    def _as_before(self, key: object, make: Callable[[], None]) -> None:
        made = _steps_made(self.rule.program)
        if key in made:
            self._state, (self.stage, self._sight, self._finished) = None, made[key]
            return
        make()
        self._keep()
        made[key] = self.stage, self.sight, self._finished
        while len(made) > max(1, REMEMBERED_STEP_BYTES // (self.nbytes + 500)):
            made.popitem(last=False)

    def step_where(self, mask: Words, full_speed: bool = True) -> Work[None]:
        before, waiting = self.sight.arrays, self._unpacked(mask) == 0
        yield from self.advance(1)
        for layer in self.layout.layers:
            self.assign(layer, waiting, layer.within(before))

    @property
    def _age(self) -> int:
        return self.generation + self.head_start

    # Copies

    def copy(self) -> Self:
        if self._state and self.stage.worth_keeping:
            self.stage.keep(self._state)
        self._sight = self.sight
        other = copy.copy(self)
        other._state = other._drawn = other._cells = None
        return other

    def afterimage(self) -> Self:
        other, arrays = copy.copy(self), {key: a.copy() for key, a in self.arrays.items()}
        other._state, other._sight = None, Sight(arrays, NOBODY, {})
        return other

    def _keep(self) -> ModelState | None:
        """The stage's own copy of the state, unless there can be none."""
        stage = self.stage
        if not stage.kept and not self.partial:
            if stage.live:
                stage.keep(stage.live)
            elif "uncopyable" not in self.rule.program.doubts:
                finish(stage.revive())
        return stage.kept

    def spare(self) -> ModelState | None:
        """A state for code that must not change it; the state itself, if that cannot be copied."""
        live = self.stage.live
        original = live or self._keep()
        return (original and original.copy()) or live

    def as_python(self) -> Any:
        """A copy of the array or the dictionary."""
        return finish(self._woken()).copy_of_world()

    @property
    def partial(self) -> bool:
        return self.stage.origin.find is not None

    def snapshot(self) -> Snapshot:
        kept = self._keep()
        whole = bool(kept and kept.keeps_only_layers() and not self.head_start)
        return Snapshot(self.generation, self.sight, self.finished, whole)

    @property
    def nbytes(self) -> int:
        return self.stage.nbytes + (0 if self.stage.kept else self.sight.nbytes)

    # Looking

    @property
    def sight(self) -> Sight:
        if not self._sight:
            state, kept = self._state or finish(self._woken()), self.stage.kept
            arrays = kept.arrays if kept else {k: a.copy() for k, a in state.arrays.items()}
            self._sight = Sight(arrays, state.agents(), state.numbers)
        return self._sight

    @property
    def arrays(self) -> dict[str, Values]:
        """Good only until it next changes."""
        return self._state.arrays if self._state and not self._sight else self.sight.arrays

    @property
    def agents(self) -> Agents:
        return self.sight.agents

    @property
    def has_agents(self) -> bool:
        return bool(len(self.agents))

    @property
    def layers(self) -> tuple[Layer, ...]:
        return self.layout.layers

    def look(self, name: str | None) -> Look:
        agents = coloured(self.agents, self.rule.program, self.rule.probe.kinds)
        if name is None and (picture := self._picture()):
            return picture._replace(agents=agents)
        if not self.layers:
            return Look(self.cells, Layer(states=numbered()[:1]), agents)
        layer = layer_named(self.layers, name)
        numbers = layer.within(self.sight.arrays)
        return Look(
            numbers.astype(int) if layer.key in self.layout.loose else numbers, layer, agents
        )

    def _picture(self) -> Look | None:
        program = self.rule.program
        if not self.rule.has_picture or self.partial:
            return None
        if not self._drawn or self._drawn[:2] != (self.stage, self.rule):
            found, layout = None, replace(self.layout, board=board_of(self.rule))
            try:
                if state := self.spare():
                    drawn = state.picture(self.generation, self._age, self.rule.given)
                    found = picture_look(drawn, program, layout, self.sight.arrays)
            except CodeError as error:  # It is for the eye alone, so the run goes on without it.
                program.doubts.setdefault("picture", error.fault)
            self._drawn = self.stage, self.rule, found
        return self._drawn[2]

    @property
    def finished(self) -> bool:
        if self._finished is None and self.rule.can_finish and (state := self.spare()):
            was, state.quiet = state.quiet, True
            state.ask_finished(self.generation, self._age, self.rule.given)
            self._finished, state.quiet = state.finished, was
        return bool(self._finished)

    def measures(self) -> dict[str, Measure]:
        state, sight = self._state, self._sight
        if state and not sight:
            agents, numbers = state.kinds(), state.numbers
        else:
            agents, numbers = self.sight.agents.counts(), self.sight.numbers
        kinds = self.rule.probe.kinds
        if agents and not agents.keys() <= kinds.colours.keys():
            kinds.add_from(self.agents)
        return measured(self.layout, self.arrays, agents, self.rule.probe, numbers)

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._alive)) if self.layers else len(self.agents)

    @property
    def empty(self) -> bool:
        seen = self.layers or self.rule.has_agents  # Else what it keeps is out of sight.
        return bool(seen) and not len(self.agents) and not any(map(np.any, self.arrays.values()))

    @property
    def _alive(self) -> NDArray[np.bool_]:
        if not self.layers:
            return np.zeros((self._area.height, self._area.width), bool)
        return _in_any_channel(self.arrays[self.layers[0].key] != 0)

    def differences(self, other: World) -> tuple[int, int]:
        if not isinstance(other, ModelWorld) or self._area != other._area:
            return World.differences(self, other)
        ours, theirs = self._alive, other._alive
        return int(np.count_nonzero(ours > theirs)), int(np.count_nonzero(ours < theirs))

    def damage(self, twin: World) -> int:
        if not isinstance(twin, ModelWorld) or not self._laid_out_like(twin):
            return super().damage(twin)
        return int(np.count_nonzero(self.differing(twin)))

    def differing(self, twin: "ModelWorld") -> NDArray[np.bool_]:
        found = np.zeros((self._area.height, self._area.width), bool)
        for ours, theirs in zip(self.arrays.values(), twin.arrays.values(), strict=True):
            found |= _in_any_channel((ours != theirs) & ((ours == ours) | (theirs == theirs)))
        return found

    def _laid_out_like(self, other: "ModelWorld") -> bool:
        ours, theirs = ([(key, a.shape) for key, a in w.arrays.items()] for w in (self, other))
        return ours == theirs and self._area == other._area

    def same_cells(self, other: World) -> bool:
        """All of the state counts. If that cannot be compared, it is not the same."""
        if not isinstance(other, ModelWorld) or not self._laid_out_like(other):
            return False
        if self.differing(other).any() or not (self._keep() and other._keep()):
            return False
        return self.stage.description == other.stage.description

    def fingerprint(self) -> int:
        return hash(self.stage.description) if self._keep() else self.sight.checksum

    # As cells, and editing

    def layer(self, name: str | None, amount: float | None = None) -> World:
        if not self.layers:
            raise NO_LAYERS()
        return OneLayer(self, Pen(self.rule, layer_named(self.layers, name), amount))

    @property
    def cells(self) -> States:
        if not self._cells or self._cells[0] is not self.stage:
            first = layer_named(self.layers, "") if self.layers else None
            cells = (
                Pen(self.rule, first).states(first.within(self.arrays)) if first else self._alive
            )
            self._cells = self.stage, cells.view(np.uint8)
        return self._cells[1]

    def exact(self) -> Shape:
        first = self.sight.arrays[self.layers[0].key] if self.layers else self.cells
        plain = (first.ndim == 2 and fit_a_byte(first)) or self.layers[0].values
        return self.shape() if plain else Field(first, self.cells, self._area)

    def write(self, shape: Shape) -> None:
        first = [layer for layer in self.layers if layer.key == self.layers[0].key]
        part = shape.cropped(self._area) if isinstance(shape, Field) else None
        if part and first and part.values.shape[2:] == self.arrays[first[0].key].shape[2:]:
            where, numbers = np.zeros_like(self._alive), np.zeros_like(self.arrays[first[0].key])
            where[part.area.slices(self._area)], numbers[part.area.slices(self._area)] = (
                True,
                part.values,
            )
            for layer in first:
                self.assign(layer, where, layer.within({layer.key: numbers}))
        elif shape.population:
            self.layer("").write(shape)

    def clear(self) -> None:
        """Empty the first layer, in all its channels."""
        for layer in self.layers:
            if layer.key == self.layers[0].key:
                self.layer(layer.name).erase(self._area)

    def _put(self, where: NDArray[Any], states: States | int) -> None:
        OneLayer(self, Pen(self.rule, layer_named(self.layers, "")))._put(where, states)

    def assign(self, layer: Layer, where: NDArray[np.bool_], numbers: Values) -> None:
        """Give some cells of a layer the numbers that they have in another array."""
        present = layer.within(self.arrays)
        numbers = np.broadcast_to(numbers, present.shape)
        cells = np.flatnonzero(where & (numbers != present))
        if not cells.size:
            return
        values = numbers.flat[cells].astype(present.dtype)
        if not self._state:
            arrays = self.sight.arrays | {layer.key: self.sight.arrays[layer.key].copy()}
            layer.within(arrays).flat[cells] = values
            self._sight = replace(self.sight, arrays=arrays)
        write = partial(ModelState.write, layer=layer, cells=cells, values=values)
        self._edit(Alteration(write, cells.nbytes + values.nbytes))

    def remove_agents(self, cells: Blocks) -> None:
        hit = cells.cropped(self._area).to_array(self._area) != 0
        if len(spared := self.agents.without(hit)) < len(self.agents):
            self._sight = replace(self.sight, agents=spared)
            self._edit(Alteration(partial(ModelState.remove_agents, hit=hit), hit.nbytes))

    def _edit(self, edit: Alteration) -> None:
        before, state = self.stage, self._state
        self.stage, self._finished = before.after(edit), None
        if state:
            before.live, self.stage.live, self._sight = None, state, None
            edit.make(state)
            if self.stage.worth_keeping:
                self.stage.keep(state)


def board_of(model: Model, given: object = None) -> tuple[int, ...]:
    """The shape that its code is given."""
    grid = model.grid
    arrays = given.values() if isinstance(given, dict) else [given]
    flat = next((array.ndim == 1 for array in arrays if isinstance(array, np.ndarray)), False)
    return (grid.width,) if (model.line or flat) and grid.height == 1 else (grid.height, grid.width)


def _in_any_channel(cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Channel by channel, since NumPy is very slow to reduce a short last axis."""
    return reduce(np.logical_or, np.moveaxis(cells, 2, 0)) if cells.ndim == 3 else cells


@lru_cache(maxsize=1)
def _steps_made(program: Program) -> OrderedDict[object, tuple[Stage, Sight, bool | None]]:
    return OrderedDict()
