"""Making a run from what the user brings: a pattern, or the settings in an address."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal, TypeVar

from lifelab import library
from lifelab.app.session.session import DEFAULT_GRID
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.engine.world import LARGEST_SIDE
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.fields import choice, real, whole
from lifelab.rules.grid import OPEN, Edges, Grid
from lifelab.rules.parse import LIFE, parse_rule
from lifelab.rules.rule import Rule
from lifelab.runs.placing import under
from lifelab.runs.run import OwnStart, Run, Soup

T = TypeVar("T")

FASTEST = 1_000_000
DEFAULT_LINE = Grid("torus", 201, 1)
ONE_CELL = Blocks.from_cells([(0, 0)])

BAD_SETTING = Problem(
    "bad_setting",
    "The address says {name}={value}, which was left out. {cause}",
    "网址中的 {name}={value} 无效，已忽略。{cause}",
)
TWO_STARTS = Problem(
    "two_starts",
    "A run starts from a pattern or from a soup, not both.",
    "开局只能是图案或随机汤，不能两者都给。",
)

_EDGES: dict[str, Edges] = {"torus": "torus", "walls": "walls", "open": "open"}
_SWITCH = ("1", "0", "true", "false")
_CHOICES = {"engine": ("numpy", "auto"), "embed": _SWITCH}


def welcome() -> Run:
    """A gun whose gliders wrap round the torus and, in the end, wreck the quiet things near it."""
    places = {"gosper-glider-gun": (-28, -26), "pulsar": (-24, 8), "pentadecathlon": (14, -8)}
    parts = [library.load(name).shape.moved(*place).blocks() for name, place in places.items()]
    return Run(CorePattern(Blocks.union(parts)), LIFE.on(DEFAULT_GRID))


def parse_size(text: str, least: int) -> tuple[int, int]:
    sides = re.split("[x×*]", unicodedata.normalize("NFKC", text).lower(), maxsplit=1)
    width, height = (whole(side, "size", least, LARGEST_SIDE) for side in (sides * 2)[:2])
    return width, height


class Address:
    """The page's URL parameters. A bad one is left out and named in `problems`."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        self._settings = settings
        self.problems: list[LifeError] = []
        self.notices: list[Phrase] = []
        self._read("lang", lambda text: choice(re.split("[-_]", text)[0], "lang", ("en", "zh")))
        for name, choices in _CHOICES.items():
            self._read(name, partial(choice, field=name, choices=choices))
        autoplay = self._read("autoplay", partial(choice, field="autoplay", choices=_SWITCH))
        self.autoplay = autoplay in ("1", "true")
        self.speed = self._read("speed", _parse_speed)
        self._model = self._read("model", _load_model)
        self._size = self._read(
            "size", partial(parse_size, least=(self._model or LIFE).smallest_side)
        )
        self._edges = self._read("edges", lambda text: _EDGES[choice(text, "edges", (*_EDGES,))])
        self._rule = self._read("rule", parse_rule)
        self._seed = self._read("seed", lambda text: whole(text, "seed", 0))
        self._pattern = self._read("rle", _read_pattern) or self._read("pattern", library.load)
        self._density = self._read("soup", self._parse_soup)

    @property
    def chooses_grid(self) -> bool:
        return bool(self._size or self._edges)

    def run(self) -> Run:
        if not {"size", "edges", "rule", "soup", "rle", "pattern", "model"} & self._settings.keys():
            return welcome()
        seed = 1 if self._seed is None else self._seed
        if model := self._model:
            width, height = self._size or (0, 0)
            sized = self._size and Grid("torus", width, 1 if model.line else height)
            return Run(OwnStart(), model.on(sized or model.own_grid or DEFAULT_GRID), seed)
        grid = self._grid()
        pattern = self._pattern or (CorePattern(ONE_CELL) if self._on_a_line else CorePattern())
        rule = (self._rule or pattern.rule).on(grid)
        pattern = under(rule, pattern)
        run = Run(pattern, rule, seed)
        if "rule" in self._settings and not self._rule:  # Never run it as Life instead.
            return replace(run, start=CorePattern())
        if self._density is not None:
            return replace(run, start=Soup(self._density, soup_area(grid, self._size)))
        self.notices += pattern.notices
        return run

    @property
    def _on_a_line(self) -> bool:
        return bool(self._rule and wants_a_line(self._rule) and self._edges != "open")

    def _grid(self) -> Grid:
        if self._on_a_line and self._rule and self._rule.grid == OPEN:
            return Grid(self._edges or "torus", (self._size or (DEFAULT_LINE.width,))[0], 1)
        rules = (self._rule, self._pattern and self._pattern.rule)
        named = next((rule.grid for rule in rules if rule and rule.grid != OPEN), None)
        if not self.chooses_grid:
            return named or (OPEN if self._pattern else DEFAULT_GRID)
        if self._edges == "open":
            return OPEN
        size = self._size or (named and named.bounded and (named.width, named.height))
        return Grid(self._edges or "torus", *(size or room_for(self._pattern or CorePattern())))

    def _parse_soup(self, text: str) -> float:
        if self._pattern:
            raise TWO_STARTS()
        return real(text, "soup")

    def _read(self, name: str, parse: Callable[[str], T]) -> T | None:
        if name not in self._settings:
            return None
        try:
            return parse(self._settings[name])
        except LifeError as cause:
            self.problems.append(BAD_SETTING(name=name, value=self._settings[name], cause=cause))
            return None


def wants_a_line(rule: Rule) -> bool:
    return not rule.keeps_state and rule.on(DEFAULT_LINE).line


def room_for(pattern: CorePattern) -> tuple[int, int]:
    """The default board's size, or a larger one that holds the pattern with room to spare."""
    box = pattern.shape.bounds or Rect(0, 0, 0, 0)
    width, height = (min(side + side // 4 + 2, LARGEST_SIDE) for side in (box.width, box.height))
    return max(width, DEFAULT_GRID.width), max(height, DEFAULT_GRID.height)


def soup_area(grid: Grid, size: tuple[int, int] | None = None) -> Rect:
    """What a random fill covers: the board, and a patch where the grid is endless."""
    width, height = size or (DEFAULT_GRID.width, DEFAULT_GRID.height)
    sides = min(grid.width or width, LARGEST_SIDE), min(grid.height or height, LARGEST_SIDE)
    return Rect.of(Grid("walls", *sides))


def _read_pattern(text: str) -> CorePattern:
    from lifelab.formats.read import read_pattern  # Only now, to start sooner.

    return read_pattern(text)


def _load_model(name: str) -> Rule:
    from lifelab.library import gallery

    return gallery.load(name)


def _parse_speed(text: str) -> float | Literal["max"]:
    return "max" if text.strip().lower() == "max" else real(text, "speed", 1, FASTEST)
