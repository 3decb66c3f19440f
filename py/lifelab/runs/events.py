"""Things that happen to a world at a given generation, from a mouse stroke to a meteor.

An event strikes as its generation is reached, so that generation already shows its effect.
"""

from collections.abc import Iterator
from dataclasses import MISSING, dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, NewType

import numpy as np

from lifelab.core.blocks import EMPTY, FARTHEST, Blocks
from lifelab.core.field import Field
from lifelab.core.randomness import bands, chance_words, key_of, scatter, words
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States, Words
from lifelab.engine.create import create_world, is_board
from lifelab.engine.world import World
from lifelab.errors import Phrase, Problem
from lifelab.rules.grid import Grid
from lifelab.rules.rule import Rule
from lifelab.work import Work

DIRECTIONS = ("se", "sw", "nw", "ne")
LARGEST_RADIUS = 500
_GLIDER = Blocks.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
KINDS: dict[str, type["Event"]] = {}

AGENTS_IN_STEP = Problem(
    "agents_in_step",
    "Out-of-step updating holds cells back, and cannot hold back a model's agents.",
    "异步更新只能让细胞暂停更新，无法让模型中的个体暂停。",
)

Name = NewType("Name", str)
Number = NewType("Number", float)
"""Any number, where a plain float is a share from 0 to 1."""


class Setting(NamedTuple):
    """What forms and readers know of a field. How it is read follows from its type."""

    label: Phrase | None = None
    """Without one, no form shows the field."""
    least: int | None = None
    most: int | None = None
    typed: str | None = None
    """What a fresh form holds, if not the default."""
    tried: str = ""
    """Values to try in an experiment, if this field is the event's strength."""


def setting(en: str = "", zh: str = "", default: object = MISSING, **more: Any) -> Any:
    label: Phrase | None = {"en": en, "zh": zh} if en else None
    return field(default=default, metadata={"setting": Setting(label, **more)})


def _place(name: str) -> Any:
    return setting(name, name, least=-FARTHEST // 2, most=FARTHEST // 2, typed="0")


def _state(default: int) -> Any:
    return setting("Writes", "写入状态", default, least=0, most=255)


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: ClassVar[str]
    name: ClassVar[tuple[str, str]]
    """In English and Chinese, like `about`."""
    about: ClassVar[tuple[str, str]]
    by_hand: ClassVar[bool] = False
    """Whether it records what the user did to the board, rather than a scheduled sudden event."""
    generation: int = setting(least=0)
    id: int = setting(default=1, least=1)
    """Keys the event's randomness, so that adding another event leaves this one's as it was."""

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @property
    def version(self) -> int:
        """The first version of the run file that can hold it."""
        return 1 if getattr(self, "state", None) == getattr(type(self), "state", None) else 2

    def rule_after(self, rule: Rule) -> Rule:
        """The rule and grid from this event on."""
        return rule

    def strike(self, world: World, seed: int) -> Work[World]:
        """The world after the event. If this is cancelled, the given world is as it was."""
        yield from ()
        self.alter(world, key_of(seed, self.id))
        return world

    def alter(self, world: World, key: int) -> None:
        """What a quick event does, in place."""


@dataclass(frozen=True, kw_only=True)
class Writing(Event):
    """An event that gives cells new states."""

    layer: Name | None = Name("")
    """Empty for the first. None marks one from version 2, which knew of no agents."""
    amount: Number | None = None
    """The number that it writes in place of state 1, in a layer that has no states."""

    def strike(self, world: World, seed: int) -> Work[World]:
        yield from ()
        self.alter(self.target(world), key_of(seed, self.id))
        return world

    def target(self, world: World) -> World:
        return world.layer(self.layer, self.amount)

    def remove_agents(self, world: World, cells: Blocks) -> None:
        if self.layer is not None and not getattr(self, "state", 1):
            world.remove_agents(cells)


@dataclass(frozen=True, kw_only=True)
class Edit(Writing):
    """Cells drawn, erased or pasted by hand."""

    kind = "edit"
    name = "Drawing", "绘制"
    by_hand = True
    erased: Blocks | Rect = EMPTY
    written: Shape = EMPTY

    @property
    def version(self) -> int:
        return 4 if isinstance(self.written, Field) else super().version

    def alter(self, world: World, key: int) -> None:
        world.erase(self.erased)
        world.write(self.written)

    def then(self, later: "Edit") -> "Edit | None":
        """One edit that does this one and then another, if both are small enough to merge."""
        parts = (self.erased, self.written, later.erased, later.written)
        small = [part for part in parts if isinstance(part, Blocks) and part.nbytes < 2**15]
        if len(small) < len(parts) or (self.layer, self.amount) != (later.layer, later.amount):
            return None
        erased_first, written_first, erased, written = small
        kept = _without(written_first, Blocks.union([erased, written]))
        erased, written = Blocks.union([erased_first, erased]), Blocks.union([kept, written])
        return replace(self, erased=erased, written=written)


@dataclass(frozen=True, kw_only=True)
class Placed(Writing):
    """An event that strikes at a cell."""

    x: int = _place("x")
    y: int = _place("y")

    def put(self, world: World, picture: States) -> None:
        """Write a picture centred on the cell."""
        for cells in self._copies(world.rule.grid, picture):
            world.write(cells)

    def paint(self, world: World, picture: States, state: int) -> None:
        for cells in self._copies(world.rule.grid, picture):
            world.paint(cells, state)

    def _copies(self, grid: Grid, picture: States) -> Iterator[Blocks]:
        """The picture in its place, and carried round a torus."""
        height, width = picture.shape
        cells = Blocks.from_array(picture, self.x - width // 2, self.y - height // 2)
        wraps = grid.plain_torus
        for dx in (0, -grid.width, grid.width) if wraps and grid.width else (0,):
            for dy in (0, -grid.height, grid.height) if wraps and grid.height else (0,):
                yield cells.moved(dx, dy)


@dataclass(frozen=True, kw_only=True)
class Disc(Placed):
    radius: int = setting(
        "Radius", "半径", 6, least=0, most=LARGEST_RADIUS, tried="0, 2, 4, 8, 16, 24"
    )


@dataclass(frozen=True, kw_only=True)
class Meteor(Disc):
    kind = "meteor"
    name = "Meteor", "陨石"
    about = "Clears a disc.", "清空一个圆形区域。"
    state: int = _state(0)

    def strike(self, world: World, seed: int) -> Work[World]:
        yield from ()
        for cells in self._copies(world.rule.grid, _disc(self.radius)):
            if world.layers:
                self.target(world).paint(cells, self.state)
            self.remove_agents(world, cells)
        return world


@dataclass(frozen=True, kw_only=True)
class Flip(Placed):
    kind = "flip"
    name = "Flip a cell", "翻转细胞"
    about = "One cell changes: the smallest nudge.", "只改变一个细胞：最小的扰动。"
    state: int = _state(1)

    def alter(self, world: World, key: int) -> None:
        alive = world.window(Rect(self.x, self.y, 1, 1))[0, 0] == self.state
        world.paint(Blocks.from_cells([(self.x, self.y)]), 0 if alive else self.state)


@dataclass(frozen=True, kw_only=True)
class Seeding(Disc):
    kind = "seeding"
    name = "Seeding", "播种"
    about = "Sows live cells at random over a disc.", "在圆形区域内随机撒下活细胞。"
    density: float = setting("Density", "密度", 0.4)
    state: int = _state(1)

    def alter(self, world: World, key: int) -> None:
        disc = _disc(self.radius)
        self.paint(world, disc & scatter(key, self.density, Rect(0, 0, *disc.shape)), self.state)


@dataclass(frozen=True, kw_only=True)
class Invasion(Placed):
    """The invader is turned a quarter clockwise for each direction after the first."""

    kind = "invasion"
    name = "Invasion", "入侵"
    about = "A pattern flies in, such as a glider.", "一个图案飞入，比如滑翔机（glider）。"
    invader: Blocks = setting("Name or RLE", "名称或 RLE", _GLIDER, typed="glider")  # noqa: RUF009
    direction: str = setting("Heading", "方向", DIRECTIONS[0])
    state: int = _state(1)
    """An invader keeps its own states, unless this is another."""

    def alter(self, world: World, key: int) -> None:
        if bounds := self.invader.bounds:
            picture = np.rot90(self.invader.to_array(bounds), -DIRECTIONS.index(self.direction))
            if self.state == 1:
                self.put(world, picture)
            else:
                self.paint(world, picture, self.state)


@dataclass(frozen=True, kw_only=True)
class Plague(Writing):
    """The draw depends on the place alone, so twins share it."""

    kind = "plague"
    name = "Plague", "瘟疫"
    about = "Kills a share of all cells.", "杀死一定比例的细胞。"
    share: float = setting("Share (0–1)", "比例（0–1）", 0.1, tried="0, 0.1, 0.25, 0.5, 0.75, 0.9")
    state: int = _state(0)

    def strike(self, world: World, seed: int) -> Work[World]:
        stricken, grid = world.copy(), world.rule.grid
        # Where there is state 0 there may be agents, or a number too small to be a state.
        if is_board(grid) and (self.state or (world.rule.keeps_state and self.layer is not None)):
            cells = Blocks.from_array(
                np.ones((grid.height, grid.width), np.uint8), grid.left, grid.top
            )
        else:
            cells = self.target(world).shape().blocks()
        for start in range(0, len(cells.places), 4096):
            places = cells.places[start : start + 4096]
            x, y = places.astype(np.uint64).T
            doomed = chance_words(words(key_of(seed, self.id), y), x, self.share)
            doomed &= cells.occupied[start : start + 4096]
            hit = Blocks.gather(places, doomed[None])
            if stricken.layers:
                self.target(stricken).paint(hit, self.state)
            self.remove_agents(stricken, hit)
            yield start / len(cells.places)
        return stricken


@dataclass(frozen=True, kw_only=True)
class Fill(Writing):
    """Replaces a rectangle with a random soup."""

    kind = "fill"
    name = "Random fill", "随机填充"
    by_hand = True
    area: Rect
    density: float

    def strike(self, world: World, seed: int) -> Work[World]:
        filled = world.copy()
        self.target(filled).erase(self.area)
        yield from sow(self.target(filled), self.area, self.density, key_of(seed, self.id))
        return filled


@dataclass(frozen=True, kw_only=True)
class RuleChange(Event):
    """Another rule on the same grid."""

    kind = "rule"
    name = "Change of rule", "规则突变"
    about = "The laws of the world change.", "世界的法则改变了。"
    rule: Rule = setting("New rule", "新规则", typed="B36/S23")  # noqa: RUF009

    @property
    def version(self) -> int:
        return self.rule.version

    def rule_after(self, rule: Rule) -> Rule:
        return self.rule.on(rule.grid)

    def strike(self, world: World, seed: int) -> Work[World]:
        return _transplant(world, seed, self.rule_after(world.rule))


class RuleChoice(RuleChange):
    kind = "rule_choice"
    name = "Change of rule", "规则改变"
    by_hand = True

    @property
    def version(self) -> int:
        return max(2, self.rule.version)


@dataclass(frozen=True, kw_only=True)
class ParameterChange(Event):
    """A model's slider, moved in mid-run."""

    kind = "parameter"
    name = "Change of parameter", "参数改变"
    by_hand = True
    version = 2
    parameter: Name
    value: Number | Name

    def rule_after(self, rule: Rule) -> Rule:
        return rule.with_setting(self.parameter, self.value)

    def alter(self, world: World, key: int) -> None:
        world.retune(self.rule_after(world.rule))


@dataclass(frozen=True, kw_only=True)
class GridChange(Event):
    """Another size or other edges under the same rule. The cells first move by `dx`, `dy`."""

    kind = "grid"
    name = "New edges", "边界改变"
    by_hand = True
    grid: Grid
    dx: int = 0
    dy: int = 0

    @property
    def version(self) -> int:
        return 2 if self.dx or self.dy else 1

    def rule_after(self, rule: Rule) -> Rule:
        return rule.on(self.grid)

    def strike(self, world: World, seed: int) -> Work[World]:
        return _transplant(world, seed, self.rule_after(world.rule), self.dx, self.dy)


@dataclass(frozen=True, kw_only=True)
class Lasting(Writing):
    """Disturbs each step from its generation on; bounded boards only."""

    duration: int = setting("Lasts (0: for ever)", "持续代数（0 为永久）", 0, least=0, typed="100")

    def disturbs(self, generation: int) -> bool:
        """Whether it touches the step from this generation to the next."""
        since = generation - self.generation
        return since >= 0 and (since < self.duration or not self.duration)


@dataclass(frozen=True, kw_only=True)
class Noise(Lasting):
    """After each step, each cell flips with a chance."""

    kind = "noise"
    name = "Lasting noise", "持续噪声"
    about = (
        "Cells keep flipping at random (bounded boards).",
        "细胞不断随机翻转（限有边界的棋盘）。",
    )
    rate: float = setting("Chance a cell", "每格概率", 0.001, tried="0, 0.001, 0.005, 0.01, 0.02")
    state: int = _state(1)

    def flip(self, world: World, mask: Words) -> None:
        board = self.target(world)
        if self.state == 1:
            return board.flip(mask)
        area = Rect.of(board.rule.grid)
        hit = np.unpackbits(mask.view(np.uint8), axis=1, count=area.width, bitorder="little")
        already = board.window(area) == self.state
        for where, state in ((hit & already, 0), (hit & ~already, self.state)):
            board.paint(Blocks.from_array(where, area.x, area.y), state)
        return None


@dataclass(frozen=True, kw_only=True)
class OutOfStep(Lasting):
    kind = "out_of_step"
    name = "Out of step", "异步更新"
    about = (
        "Only a share of cells updates each time (bounded boards).",
        "每代只有部分细胞更新（限有边界的棋盘）。",
    )
    share: float = setting("Share (0–1)", "比例（0–1）", 0.9, tried="0.5, 0.625, 0.75, 0.875, 1")

    def check(self, has_agents: bool) -> None:
        if has_agents and self.layer is not None:
            raise AGENTS_IN_STEP(field="kind")


def sow(world: World, area: Rect, density: float, key: int) -> Work[None]:
    """Bring cells of an area to life at random."""
    for band in bands(area):
        world.write(Blocks.from_array(scatter(key, density, area, band), band.x, band.y))
        yield (band.bottom - area.y) / area.height


def _without(cells: Blocks, gone: Blocks) -> Blocks:
    if not gone.population:
        return cells
    # Carried in a plane above the states, the cells to go line up with the others.
    depth = len(cells.planes)
    marks = Blocks(gone.places, np.pad(gone.occupied[None], ((depth, 0), (0, 0))))
    both = Blocks.union([cells, marks])
    return Blocks.gather(both.places, both.planes[:depth] & ~both.planes[depth])


def _transplant(world: World, seed: int, rule: Rule, dx: int = 0, dy: int = 0) -> Work[World]:
    yield 0
    shape = world.exact().moved(dx, dy) if dx or dy else world.exact()
    yield 0.5
    return create_world(rule, shape, world.generation, seed, after=world)


def _disc(radius: int) -> States:
    squares = np.arange(-radius, radius + 1, dtype=np.int32) ** 2
    return (np.add.outer(squares, squares) <= radius * radius).astype(np.uint8)
