"""All that there is to a classic: its card, its trials, its chart and what was published."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lifelab.errors import Phrase
from lifelab.experiments.study import Study, Summary


@dataclass(frozen=True, kw_only=True)
class Classic:
    title: Phrase
    question: Phrase
    sketch: str
    """SVG path data, for its card."""
    about: Sequence[Phrase]
    study: Callable[[int, bool], Study]
    """From a seed, and whether it is to be the full version."""
    listed: Sequence[str]
    """The columns in its list of trials."""
    measure: Callable[[Summary], Sequence[float]]
    """Our figures, in the order of the published ones; none until there are enough trials."""
    published: Sequence[float]
    tolerance: float
    compared: Phrase
    """What the `headline` one of those figures is."""
    headline: int = 0
    spelling: str = ".3f"
    charted: str = "final_density"
    """The column whose means are drawn, if the study is an experiment."""
    x_title: Phrase | None = None
    y_title: Phrase | None = None
    curve: Sequence[tuple[float, float]] = ()
    """What was published, as a curve on that chart. Without one it is a place on the x axis."""
