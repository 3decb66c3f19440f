"""Which of a model's numbers stand beside the generation, in place of the population."""

from collections.abc import Mapping

from lifelab.app.views.replies import Readout
from lifelab.engine.measure import Measure, mean_name
from lifelab.rules.model.model import Model
from lifelab.rules.model.words import in_both

_MOST_OF_A_SORT = 12


def readouts_of(model: Model, measures: Mapping[str, Measure], shown: str) -> list[Readout]:
    """Its agents, the states of the `shown` layer, and what it returns; or else its layers' means.

    What its first step will return is there from the start, so that the others need not move.
    """
    counted = [one.layer for one in measures.values() if one.layer is not None]
    layer = shown if shown in counted else next(iter(counted), "")
    means = [name for name in map(mean_name, model.layers) if name in measures]
    agents = [name for name, one in measures.items() if one.colour and one.layer is None]
    states = [name for name, one in measures.items() if one.layer == layer]
    numbers = [name for name, one in measures.items() if not one.colour and name not in means]
    awaited = [name for name in model.probe.returned if name not in measures]
    if not (agents or states or numbers or awaited):
        return [Readout(measure=name, title=in_both(_of_mean(name)), colour=None) for name in means]
    return [
        Readout(
            measure=name,
            title=in_both(name),
            colour=measures[name].colour if name in measures else None,
        )
        for sort in (agents, states, numbers + awaited)
        for name in sort[:_MOST_OF_A_SORT]
    ]


def _of_mean(name: str) -> str:
    return "average" if name == "value" else f"{name.removesuffix(' average')} average"
