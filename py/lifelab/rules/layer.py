"""What the cells of a world can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from lifelab.errors import Phrase, Problem

NO_SUCH_LAYER = Problem(
    "no_such_layer",
    "There is no layer “{name}”. The layers are: {known}.",
    "没有“{name}”这一层。现有的层：{known}。",
)
NO_LAYERS = Problem(
    "no_layers",
    "This model has only agents, and no array of the board's shape to draw on.",
    "这个模型只有个体，没有可供绘制的、与棋盘同形状的数组。",
)


class State(NamedTuple):
    name: Phrase
    colour: str
    """As CSS spells it."""


@dataclass(frozen=True)
class Layer:
    """One number for each cell: a world's only array, one of several, or a channel of either."""

    name: str = ""
    """Empty if it is all that there is."""
    states: Sequence[State] = ()
    """Without any, its numbers are shown on a colour scale."""
    named: bool = True
    """Whether those states are all that it can hold, and mean something."""
    values: tuple[int, ...] = ()
    """The number that stands for each state, unless they are 0, 1, 2 and so on."""
    whole: bool = True
    ends: tuple[float, float] | None = None
    """Of its colour scale, if they are fixed."""
    key: str = ""
    """Its array's, in a world that is a dictionary."""
    channel: int | None = None

    def within(self, arrays: Mapping[str, NDArray[Any]]) -> NDArray[Any]:
        """A view of its numbers."""
        return arrays[self.key] if self.channel is None else arrays[self.key][..., self.channel]


def layer_named(layers: Sequence[Layer], name: str | None) -> Layer:
    """Without a name it is the first array, and of several channels the last."""
    key = name or (layers[0].key if layers else "")
    found = [one for one in layers if name and one.name == name]
    if not (found := found or [one for one in layers if one.key == key]):
        known = ", ".join(one.name for one in layers) or "–"
        raise NO_SUCH_LAYER(field="layer", name=key, known=known)
    return found[-1]
