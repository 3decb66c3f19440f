"""What a run file holds of a model's state: numbers and names, and never a pickle."""

import binascii
import zlib
from collections.abc import Mapping
from math import isfinite, prod
from typing import Any

import numpy as np

from lifelab.engine.model.sight import Sight, Snapshot
from lifelab.fields import whole
from lifelab.rules.model.agents import NOBODY, Agents
from lifelab.rules.model.returned import Values

_LARGEST_BYTES = 2**27
_DTYPES = {
    *("bool", "float16", "float32", "float64"),
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
}


def snapshot_data(snapshot: Snapshot) -> dict[str, object]:
    generation, sight, finished, all_of_it = snapshot
    data: dict[str, object] = {
        "generation": generation,
        "layers": {key: _array_data(array) for key, array in sight.arrays.items()},
        "numbers": sight.numbers,
        "finished": finished,
        "whole": all_of_it,
    }
    if len(agents := sight.agents):
        cells, wears = _array_data(agents.cells), _array_data(agents.wears)
        data["agents"] = {"cells": cells, "looks": agents.looks, "wears": wears}
    return data


def snapshot_from(data: Mapping[str, Any]) -> Snapshot:
    """Damage shows as one of Python's usual errors."""
    arrays = {str(key): _array_from(entry) for key, entry in data["layers"].items()}
    numbers = {str(name): float(number) for name, number in data.get("numbers", {}).items()}
    if not all(map(isfinite, numbers.values())):
        raise ValueError
    sight = Sight(arrays, _agents_from(data["agents"]) if "agents" in data else NOBODY, numbers)
    generation = whole(data["generation"], "generation", 0)
    return Snapshot(generation, sight, bool(data.get("finished")), bool(data.get("whole")))


def _agents_from(data: Mapping[str, Any]) -> Agents:
    cells, wears = (_array_from(data[name]).astype(np.int32).ravel() for name in ("cells", "wears"))
    looks = tuple((str(kind), colour and str(colour)) for kind, colour in data["looks"])
    if len(cells) != len(wears) or ((wears < 0) | (wears >= len(looks))).any():
        raise ValueError
    return Agents(cells, looks, wears)


def _array_data(array: Values) -> dict[str, object]:
    """Whole numbers are stored in as few bytes as hold them."""
    stored = array.dtype
    if stored.kind in "iu":
        ends = (np.min_scalar_type(int(end)) for end in (array.min(), array.max()))
        stored = min(stored, np.result_type(*ends), key=lambda dtype: dtype.itemsize)
    packed = zlib.compress(array.astype(stored.newbyteorder("<")).tobytes(), 1)
    values = binascii.b2a_base64(packed, newline=False).decode()
    return {
        "shape": array.shape,
        "dtype": array.dtype.name,
        "stored": stored.name,
        "values": values,
    }


def _array_from(data: Mapping[str, Any]) -> Values:
    shape = [whole(side, "shape", 1) for side in data["shape"]]
    if not {data["dtype"], data["stored"]} <= _DTYPES or prod(shape) * 8 > _LARGEST_BYTES:
        raise ValueError
    stored = np.dtype(data["stored"]).newbyteorder("<")
    packed = binascii.a2b_base64(data["values"])
    try:
        numbers = zlib.decompressobj().decompress(packed, prod(shape) * stored.itemsize + 1)
    except zlib.error as error:
        raise ValueError from error
    return np.frombuffer(numbers, stored).reshape(shape).astype(data["dtype"])
