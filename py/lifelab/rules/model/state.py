"""A model's state is all that its code keeps: the world that it returns, and its variables."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from itertools import chain, combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.errors import LifeError
from lifelab.rules.layer import Layer
from lifelab.rules.model import agents as crowd
from lifelab.rules.model.agents import NOBODY, Agents
from lifelab.rules.model.copying import Copier, UncopyableError, description
from lifelab.rules.model.faults import CodeError
from lifelab.rules.model.given import merged
from lifelab.rules.model.layout import Layout
from lifelab.rules.model.program import Program, Scope
from lifelab.rules.model.returned import Values, check_states, with_numbers
from lifelab.rules.model.seeding import seeded_afresh

Settings = Mapping[str, Any]

_SMALL_BOARD, _USUAL_BOARD = (32, 32), (64, 64)


class ModelState:
    """It changes in place. After an error in its code it is of no further use."""

    world: Any
    layout: Layout

    def __init__(self, program: Program, seed: int | None, scope: Scope | None = None) -> None:
        """It has the variables of freshly loaded code, and no world until it has begun."""
        self.program, self.seed, self.scope = program, seed, scope or program.fresh(seed or 0)
        self.numbers: dict[str, float] = {}
        """What the last step returned beside the world."""
        self._can_finish = "finished" in program.declared.functions
        self.finished: bool | None = None if self._can_finish else False
        """None until its code has been asked. From then on each step asks, as a loop would."""
        self.quiet = False
        """Whether what its code prints is dropped."""
        self.nbytes = 0
        """Known only of a copy."""
        self._arguments: dict[str, Any] = {}
        self._returned: object = None

    def begin(self, board: tuple[int, ...], settings: Settings, given: object = None) -> None:
        """From its own start, or else an empty board. What is `given` then takes its place."""
        declared, own = self.program.declared, None
        if "start" in declared.functions:
            try:
                own = self._start(board, settings)
            except CodeError:
                # One array may be given on a board that the model's own start cannot make.
                if not isinstance(given, np.ndarray) or self.begin_anywhere(settings):
                    raise
                own = self.world
        elif given is None:
            first = next(iter(declared.palettes.values()), None)
            self._lay_out(np.full(board, first.values[0] if first and first.values else 0), board)
        if given is not None:
            self.take(given, board, own)

    def begin_anywhere(self, settings: Settings) -> bool:
        """On its SHAPE, or else a small board or the page's. Tells if its world is a dictionary."""
        shape = self.program.declared.shape
        try:
            self.begin(shape or _SMALL_BOARD, settings)
        except CodeError as error:
            if shape or error.arguments["late"]:
                raise
            self.begin(_USUAL_BOARD, settings)
        return isinstance(self.world, dict)

    def _start(self, board: tuple[int, ...], settings: Settings) -> object:
        with self.program.running(self.scope, self.quiet):
            self._returned = self._call("start", board, None, 0, settings)
            self._lay_out(self._returned, board)
            return self._returned

    def take(self, given: Any, board: tuple[int, ...], rest: object) -> None:
        """Let a copy of an array or a dictionary be the world. The `rest` has what it lacks."""
        given = Copier(lenient=True).whole(given)
        if isinstance(rest, dict):
            given = merged(rest, given, board)
        elif not isinstance(given, dict) and getattr(rest, "dtype", bool) in (np.float32, float):
            given = given if given.dtype.kind == "f" else given.astype(float)
        self._lay_out(given, board)

    def step(self, generation: int | None, age: int, settings: Settings) -> None:
        """From this generation, which keys its draws. The code is told that it makes `age` + 1."""
        with self.program.running(self.scope, self.quiet, generation):
            returned = self._call("next_generation", self.world, generation, age + 1, settings)
            self._returned, self.numbers = with_numbers(returned)
            self.world = self.layout.checked(self._returned, "next_generation")
            if self.finished is not None and generation is not None and self._can_finish:
                self._ask(generation + 1, age + 1, settings)
        for key, layer in self.layout.listed.items():
            try:
                check_states(self.arrays[key], layer, "next_generation")
            except LifeError as error:
                self.program.note(error, self._line_of("STATES"))

    def ask_finished(self, generation: int, age: int, settings: Settings) -> None:
        """Only once a generation, or else of a copy, since it may keep a count of its own."""
        with self.program.running(self.scope, self.quiet):
            self._ask(generation, age, settings)

    def _ask(self, generation: int, age: int, settings: Settings) -> None:
        self.finished = bool(self._call("finished", self._lent(), generation, age, settings))

    def picture(self, generation: int, age: int, settings: Settings) -> object:
        """What `picture` returns, or the key of the layer that it is. Ask this of a spare copy."""
        lent = self._lent()
        with self.program.running(self.scope, quiet=True):
            drawn = self._call("picture", lent, generation, age, settings)
        layers = lent.items() if isinstance(lent, dict) else [("", lent)]
        same = (key for key, array in layers if array is drawn and key in self.layout.shapes)
        return next(
            (k for k in same if np.array_equal(self.world[k] if k else self.world, drawn)), drawn
        )

    @property
    def arrays(self) -> dict[str, Values]:
        return self.layout.arrays(self.world)

    def write(self, layer: Layer, cells: NDArray[np.intp], values: Values) -> None:
        """Give new values to these cells, which are counted row by row."""
        if layer.key and not self.world[layer.key].flags.writeable:
            self.world[layer.key] = self.world[layer.key].copy()
        targets = [self.arrays]
        # Code that keeps its own board would never see a change to the one that it is given.
        kept = self._returned if self.program.ignores_world and not layer.key else None
        if isinstance(kept, np.ndarray) and kept.flags.writeable:
            targets.append(self.layout.arrays(kept))
        for arrays in targets:
            layer.within(arrays).flat[cells] = values

    def remove_agents(self, hit: NDArray[np.bool_]) -> None:
        with self.program.running(self.scope, quiet=True):
            if agents := self._agents():
                gone = crowd.struck(crowd.cells_of(agents, self.layout.board), hit).tolist()
                agents[:] = [agent for agent, dies in zip(agents, gone, strict=True) if not dies]

    def agents(self) -> Agents:
        with self.program.running(self.scope, quiet=True):
            try:
                return Agents.of(found, self.layout.board) if (found := self._agents()) else NOBODY
            except LifeError as error:
                raise CodeError.of(error, line=self._line_of("next_generation")) from None

    def kinds(self) -> Mapping[str, int]:
        """How many agents there are of each, which is quicker to find than their places."""
        if not self.program.names_agents and not isinstance(self.world, dict):
            return {}
        with self.program.running(self.scope, quiet=True):
            return Counter(crowd.kinds_of(self._agents()))

    def copy(self) -> "ModelState | None":
        """None if it holds something that cannot be copied, which the program then names."""
        returned = self._returned if self.program.ignores_world else None
        try:
            scope, kept, nbytes = self.program.copy(
                self.scope, (self.world, self._arguments, returned)
            )
        except (UncopyableError, RecursionError) as error:
            self.program.note_uncopyable(error)
            return None
        copy = ModelState(self.program, self.seed, scope)
        copy.world, copy._arguments, copy._returned = kept
        copy.layout, copy.numbers, copy.finished = self.layout, self.numbers, self.finished
        copy.nbytes = nbytes
        return copy

    def copy_of_world(self) -> Any:
        return Copier(seeded_afresh(), lambda _: {}, lenient=True).whole(self.world)

    def description(self) -> tuple[object, ...]:
        """Of a copy: equal for those whose futures are equal."""
        world = (
            sorted(self.world.items(), key=lambda entry: repr(entry[0]))
            if isinstance(self.world, dict)
            else self.world
        )
        root = world, self._arguments, self.scope.roots
        return tuple(description(root, self.scope.variables, self.program.is_log, seeded_afresh()))

    def keeps_only_layers(self) -> bool:
        """Of a copy: whether its layers and freshly loaded code would make it again."""
        if self._arguments or (
            isinstance(self.world, dict) and self.world.keys() - self.layout.shapes
        ):
            return False
        if self.layout.loose or not self.program.is_as_loaded(self.scope):
            return False
        # A stored layer would come back parted from whatever else names its memory.
        ours = [a for a in (*self.arrays.values(), self._returned) if isinstance(a, np.ndarray)]
        others = [a for a in self.program.things_in(self.scope) if isinstance(a, np.ndarray)]
        pairs = chain(combinations(ours, 2), product(ours, others))
        return not any(np.may_share_memory(*pair) for pair in pairs)

    def _lay_out(self, world: object, board: tuple[int, ...]) -> None:
        self.layout = Layout.of(world, board, self.program.declared)
        for error in self.layout.doubts:
            self.program.note(error, self._line_of("start"))
        self.world = self.layout.checked(world, "start")

    def _line_of(self, name: str) -> int | None:
        return self.program.source.line_of(name) if self.program.source else None

    def _lent(self) -> Any:
        """The world for a function that has no business changing its layers."""
        if not isinstance(self.world, dict):
            return self.world.copy()
        return self.world | {key: self.world[key].copy() for key in self.layout.shapes}

    def _agents(self) -> list[Any]:
        found = self.world.get("agents") if isinstance(self.world, dict) else None
        if found is None and self.program.names_agents:
            found = self.program.top_level(self.scope).get("agents")
        return found if crowd.are_agents(found, self.layout.board) else []

    def _call(
        self, name: str, first: object, generation: int | None, age: int, settings: Settings
    ) -> Any:
        declared = self.program.declared
        function = declared.functions[name]
        named: dict[str, Any] = {}
        for key in function.required:
            if key == "generation":
                named[key] = age
            elif key != "rng":
                named[key] = self._own(key, settings.get(key, declared.parameters[key].defaults[0]))
        for key in function.optional if settings else ():
            if key in settings:
                named[key] = self._own(key, settings[key])
        return self.program.call(self.scope, name, first, named, self.seed, generation)

    def _own(self, name: str, value: object) -> object:
        """A list or an array that is given as a parameter may be changed, so it is state too."""
        if not isinstance(value, list | dict | np.ndarray):
            return value
        if name not in self._arguments:
            self._arguments[name] = deepcopy(value)
        return self._arguments[name]


def stepped_once(program: Program, world: Values) -> Values:
    """What freshly loaded code makes of this very array, outside any run."""
    state = ModelState(program, 1)
    state.begin(world.shape, {}, world)
    if not isinstance(state.world, dict):
        state.world = world
    state.step(None, 0, {})
    return next(iter(state.arrays.values()), world)
