"""What the lab sees of a model's state, and all that a save holds of it."""

import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lifelab.rules.model.agents import Agents
from lifelab.rules.model.returned import Values


@dataclass(frozen=True, eq=False)
class Sight:
    """Nothing in it is ever changed."""

    arrays: dict[str, Values]
    """By key, indexed [y, x] and then perhaps by channel."""
    agents: Agents
    numbers: dict[str, float]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values()) + 8 * len(self.agents)

    @property
    def checksum(self) -> int:
        """The same whatever the dtypes, which differ between the page and the desktop."""
        checksum = zlib.crc32(repr(sorted(self.agents.counts().items())).encode())
        for array in (*self.arrays.values(), np.sort(self.agents.cells)):
            numbers = np.nan_to_num(array.astype("<f8", order="C"), copy=False)
            checksum = zlib.crc32(numbers.tobytes(), checksum)
        return checksum


class Snapshot(NamedTuple):
    generation: int
    sight: Sight
    finished: bool = False
    whole: bool = False
    """Whether the state holds nothing else, so that no replay is needed."""
