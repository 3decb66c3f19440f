"""Which of a model's layers is shown, and on which colour scale."""

from dataclasses import dataclass, field

from lifelab.engine.world import World
from lifelab.rules.layer import Layer, layer_named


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
