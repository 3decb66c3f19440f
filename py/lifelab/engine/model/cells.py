"""A layer's numbers as states from 0 to 255, as patterns, events and the pencil see them."""

from typing import NamedTuple

import numpy as np

from lifelab.core.shape import States
from lifelab.rules.layer import Layer
from lifelab.rules.model.model import Model
from lifelab.rules.model.parameters import round_up
from lifelab.rules.model.returned import Values


class Pen(NamedTuple):
    model: Model
    layer: Layer
    amount: float | None = None
    """The number that state 1 stands for, if one is given. All others but 0 are then state 2."""

    def states(self, numbers: Values) -> States:
        if self.amount is not None:
            return np.where(
                numbers == numbers.dtype.type(self.amount), 1, 2 * (numbers != 0)
            ).astype(np.uint8)
        if values := self.layer.values:
            order = np.argsort(values)
            return order[np.searchsorted(values, numbers, sorter=order)].astype(np.uint8)
        if numbers.dtype.kind == "f" and not self.layer.states:
            least, most = self._scale(numbers)
            heights = (np.nan_to_num(numbers).clip(least, most) - least) * (255 / (most - least))
            rounded: States = (heights + 0.5).astype(np.uint8)
            return -rounded
        return (
            numbers if fit_a_byte(numbers) else np.where(numbers < 0, 255, numbers.clip(0, 255))
        ).astype(np.uint8)

    def numbers(self, states: States, present: Values) -> Values:
        if self.amount is not None:
            return np.where(states, self.amount, 0)
        if self.layer.values:
            return np.array(self.layer.values)[states]
        if present.dtype.kind == "f" and not self.layer.states:
            (least, most), heights = self._scale(present), np.negative(states) / 255
            return np.where(heights, least + heights * (most - least), 0)
        return states

    def _scale(self, numbers: Values) -> tuple[float, float]:
        """State 0 is its bottom, and 1 to 255 run down from its top. Stored runs depend on this."""
        finite = numbers[np.isfinite(numbers)]
        least, most = self.model.probe.sample.ends.get(self.layer.name, (0, 0))
        least, most = (
            min(least, float(finite.min(initial=0))),
            max(most, float(finite.max(initial=0))),
        )
        if least >= 0:
            return 0, round_up(most) if most else 1
        return -(reach := round_up(max(most, -least))), reach


def fit_a_byte(numbers: Values) -> bool:
    return numbers.dtype.kind != "f" and (
        numbers.dtype == bool or not (numbers.min() < 0 or numbers.max() > 255)
    )
