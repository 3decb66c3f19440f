"""A model without its code: what another Python may know of it, and must, to follow it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lifelab.rules.edges import States
from lifelab.rules.grid import Grid, parse_grid
from lifelab.rules.layer import Layer, State
from lifelab.rules.model.model import keeps_state
from lifelab.rules.rule import NOT_SERVED, Rule


@dataclass(frozen=True, repr=False)
class Outline(Rule):
    sliders: tuple[tuple[str, Any, str], ...] = ()
    """Each parameter that was set: its name, its value, and the `repr` of its defaults."""
    layers: Sequence[Layer] = ()
    own_grid: Grid | None = None
    starts_itself: bool = False
    line: bool = False
    hexagonal: bool = False

    keeps_state = True

    @property
    def palette(self) -> Sequence[State]:
        return [State({"en": "", "zh": ""}, "")] * 256

    @property
    def data(self) -> dict[str, Any]:
        return {
            "grids": [grid and grid.suffix[1:] for grid in (self.grid, self.own_grid)],
            "sliders": self.sliders,
            "layers": [
                [one.name, one.key, one.channel, one.named, [s.name["en"] for s in one.states]]
                for one in self.layers
            ],
            "traits": [self.starts_itself, self.line, self.hexagonal],
        }

    def step(self, cells: States, generation: int = 0, seed: int = 1) -> States:
        raise NOT_SERVED(what={"en": "This", "zh": "此功能"}, rule=self.spelling)


def outline_of(rule: Rule) -> Outline | None:
    """None for a rule that is no model."""
    if isinstance(rule, Outline):
        return rule
    if not keeps_state(rule):
        return None
    declared = rule.declared.parameters
    sliders = tuple(
        (name, value, repr(declared[name].defaults) if name in declared else "")
        for name, value in rule.settings
    )
    traits = rule.starts_itself, rule.line, rule.hexagonal
    return Outline("", sliders, rule.layers, rule.own_grid, *traits, grid=rule.grid)


def outline_from(data: Mapping[str, Any]) -> Outline:
    grid, own_grid = data["grids"]
    starts_itself, line, hexagonal = map(bool, data["traits"])
    return Outline(
        "",
        tuple((str(name), value, str(defaults)) for name, value, defaults in data["sliders"]),
        [_layer(*layer) for layer in data["layers"]],
        parse_grid(own_grid) if own_grid else None,
        starts_itself,
        line,
        hexagonal,
        grid=parse_grid(grid),
    )


def _layer(name: str, key: str, channel: int | None, named: bool, states: list[str]) -> Layer:
    unpainted = [State({"en": str(state), "zh": str(state)}, "") for state in states]
    return Layer(str(name), unpainted, bool(named), key=str(key), channel=channel)
