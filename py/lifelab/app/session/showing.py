"""Which of a model's layers is shown, and on which colour scale."""

from dataclasses import dataclass, field

from lifelab.engine.world import World
from lifelab.errors import Problem
from lifelab.fields import real
from lifelab.rules.layer import Layer, layer_named

BACKWARD_SCALE = Problem(
    "backward_scale", "The top of the scale must be above its bottom.", "色标的上限必须大于下限。"
)


@dataclass
class Showing:
    chosen: str | None = None
    """The user's choice, which holds under every model that has such a layer."""
    scales: dict[str | None, tuple[float, float]] = field(default_factory=dict)
    """Those that the user has fixed, by what `shown` gives."""

    def shown(self, world: World) -> str | None:
        """None is the model's picture, or else its first layer."""
        known = world.rule.keeps_state and any(self.chosen == one.name for one in world.layers)
        return self.chosen if known else None

    def drawn_on(self, world: World) -> Layer:
        return layer_named(world.layers, self.shown(world)) if world.layers else Layer()

    def scale(self, world: World) -> tuple[float, float] | None:
        return self.scales.get(self.shown(world))

    def fix(self, world: World, least: str, most: str) -> None:
        """With both ends blank, the scale follows the data again."""
        if not (least + most).strip():
            self.scales.pop(self.shown(world), None)
            return
        ends = real(least, "least", -1e300, 1e300), real(most, "most", -1e300, 1e300)
        if ends[0] >= ends[1]:
            raise BACKWARD_SCALE(field="most")
        self.scales[self.shown(world)] = ends
