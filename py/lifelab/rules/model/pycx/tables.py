"""The arrays among a PyCX program's globals, and the copies of them that are the lab's layers."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from lifelab.rules.model.returned import Values
from lifelab.rules.model.variables import is_users

Path = tuple[str, ...]
"""A global's name, and perhaps that of its attribute or item."""


class Table(NamedTuple):
    path: Path
    """Empty for one that `observe` works out, and that nothing keeps."""
    turned: bool = False
    """Whether it is shown transposed."""
    whole: bool = False

    @property
    def name(self) -> str:
        return self.path[-1] if self.path else "shown"

    def numbers(self, kept: object) -> Values:
        array = np.asarray(kept)
        return array.T if self.turned else array

    def layer(self, kept: object) -> Values:
        return self.numbers(kept).astype(np.int32 if self.whole else float, order="C")

    def write(self, kept: Any, layer: Values, where: Values) -> None:
        """Only the cells that were changed, so that the others keep their very values."""
        if isinstance(kept, np.ndarray):
            self.numbers(kept)[where] = layer[where]
            return
        for *row, column in np.argwhere(where).tolist():
            cells = kept[row[0]] if row else kept
            cells[column] = type(cells[column])(layer[*row, column])


def variables_in(top: Mapping[str, Any], used: Collection[str]) -> dict[Path, Any]:
    found: dict[Path, Any] = {(name,): top[name] for name in top if name in used}
    for (name,), holder in list(found.items()):
        found |= {(name, key): v for key, v in _within(holder).items() if isinstance(key, str)}
    return found


def found_at(path: Path, top: Mapping[str, Any]) -> Any:
    found = top.get(path[0])
    return _within(found).get(path[1]) if path[1:] else found


def as_numbers(thing: object) -> Values | None:
    """An array, or lists that make one."""
    if isinstance(thing, list | tuple | np.ndarray):
        with suppress(ValueError, TypeError):  # Its rows differ in length.
            if (array := np.asarray(thing)).dtype.kind in "biuf" and array.size:
                return array
    return None


def _within(holder: object) -> Mapping[str, Any]:
    if isinstance(holder, dict):
        return holder
    owned = is_users(holder if isinstance(holder, ModuleType | type) else type(holder))
    return getattr(holder, "__dict__", {}) if owned else {}
