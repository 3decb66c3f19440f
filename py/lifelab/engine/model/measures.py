"""A model's curves: its counts of states and agents, its numbers, and its layers' means."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import isfinite

import numpy as np

from lifelab.engine.jit.state_counts import count_states
from lifelab.engine.measure import Measure, mean_name
from lifelab.rules.layer import Layer
from lifelab.rules.model.layout import Layout
from lifelab.rules.model.probe import Probe
from lifelab.rules.model.returned import Values


def measured(
    layout: Layout,
    arrays: Mapping[str, Values],
    agents: Counter[str],
    probe: Probe,
    numbers: Mapping[str, float],
) -> dict[str, Measure]:
    """Where two have one name, the later gets a word more. So what comes and goes comes last."""
    found: dict[str, Measure] = {}
    taken = set[str]()

    def add(name: str, word: str, measure: Measure) -> None:
        while (column := name.replace(" ", "_")) in taken:
            name = f"{name} {word}"
        taken.add(column)
        found[name] = measure

    for layer in layout.layers:
        if layer.states and layer.named:
            counts = _counts(layer, layer.within(arrays), layer.key in layout.bound)
            for state, count in zip(layer.states, counts, strict=True):
                add(
                    state.name["en"],
                    layer.name or "state",
                    Measure(count, state.colour, layer.name),
                )
    kinds = probe.kinds
    for kind in kinds.usual:
        add(kind, "agents", Measure(agents[kind], kinds.colours[kind]))
    for name, number in numbers.items():
        add(name, "returned", Measure(number))
    taken |= probe.returned  # They are still absent at the start.
    for name, mean in _means(layout, arrays):
        add(name, "mean", Measure(mean))
    for kind in kinds.later(agents) if agents else ():
        add(kind, "agents", Measure(agents[kind], kinds.colours[kind]))
    return found


def _counts(layer: Layer, cells: Values, bound: bool) -> list[int]:
    if bound and not layer.values:
        return count_states(cells.astype(np.int32, copy=False), len(layer.states))
    return [int(np.count_nonzero(cells == n)) for n in layer.values or range(len(layer.states))]


def _means(layout: Layout, arrays: Mapping[str, Values]) -> Iterator[tuple[str, float]]:
    if layout.dtype is not None and layout.dtype.kind == "f":
        means = arrays[""].mean(axis=(0, 1), dtype=np.float64).ravel().tolist()
        yield from zip(map(mean_name, layout.layers), means, strict=True)
    for layer in layout.layers if layout.dtype is None else ():
        if not (layer.states and layer.named):
            cells = layer.within(arrays)
            cells = cells[np.isfinite(cells)] if cells.dtype.kind == "f" else cells
            if cells.size and isfinite(mean := float(cells.mean(dtype=np.float64))):
                yield mean_name(layer), mean
