"""The replies that several commands share. An integer that may outgrow JavaScript's is a string."""

from typing import Any, Literal, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.fate.outcome import Fate
from lifelab.core.shape import States
from lifelab.engine.world import Engine
from lifelab.errors import Phrase

Colouring = Literal["states", "tints", "difference"]


class Area(TypedDict):
    x: str
    y: str
    width: str
    height: str


class GridReading(TypedDict):
    edges: str
    width: int
    """0 is endless."""
    height: int
    suffix: str


class OutcomeReading(TypedDict):
    fate: Fate
    lifespan: str | None
    generation: str
    sentence: Phrase


class TwinReading(TypedDict):
    event: str
    names: list[Phrase]
    """The run's and its twin's."""
    population: str
    measures: dict[str, float]
    sentence: Phrase


class Kind(TypedDict):
    """Of agent."""

    measure: str
    title: Phrase
    colour: str


class Readout(TypedDict):
    measure: str
    """The reading lacks it until the model has returned it."""
    title: Phrase
    colour: str | None


class Caution(TypedDict):
    message: Phrase
    line: int | None


class ModelReading(TypedDict):
    layer: str | None
    """The one that is shown, unless it is the picture or the first."""
    fixed: bool
    """Whether the user has fixed its colour scale."""
    kinds: list[Kind]
    readouts: list[Readout]
    population: bool
    """Whether the population means anything under it, and is shown."""
    cautions: list[Caution]
    partial: bool
    """Whether a save is shown, the rest of whose state has yet to be replayed."""
    missed: bool
    """Whether the replay gave something else than the save holds."""


class Reading(TypedDict):
    generation: str
    population: str
    first: str
    """The generation at which the run starts."""
    reached: str
    """The latest generation that the run has been to."""
    rule: str
    """Golly's spelling, without the grid."""
    ruleKey: str
    """Changes whenever the rule does, even under one name, or the layer that is drawn on."""
    model: ModelReading | None
    measures: dict[str, float]
    """A model's counts and returned numbers."""
    grid: GridReading
    sheet: Area | None
    """For a line, what Fit shows of its diagram. The present is row 0, and the past lies above."""
    colours: list[str]
    """Of each state, as CSS spells it."""
    hexagonal: bool
    tinted: bool
    negative: bool
    """Whether live and dead are shown exchanged."""
    engine: Engine
    blank: bool
    """Whether there is nothing in the run at all, as after Reset."""
    files: dict[str, str]
    """The reference to each of the run's data files, by name."""
    canUndo: bool
    canRedo: bool
    revision: int
    """Grows whenever the run changes."""
    number: int
    """An edit keeps it, a replacement takes a new one, and Undo brings the old one back."""
    task: str
    """The lesson's task that the board is set up for."""
    setAside: int
    """How many later hand changes a change of the past has taken out."""
    rewound: bool
    """Whether Back to start has made the run begin with what was changed on the way."""
    selection: Area | None
    outcome: OutcomeReading | None
    twin: TwinReading | None


class View(TypedDict):
    """What the page wants a frame of."""

    area: list[str]
    """x, y, width and height."""
    shrink: NotRequired[int]
    tints: NotRequired[bool]
    difference: NotRequired[bool]


class Crowd(TypedDict):
    spots: NDArray[np.int32]
    """For each agent its x, its y and the number of its colour."""
    colours: list[str]


class Painted(TypedDict, total=False):
    """What a model's frame has besides."""

    colours: list[str]
    """Of each value of the panes, in place of the reading's."""
    scale: tuple[float, float]
    """The numbers that the first and the last of those stand for, if they are a colour scale."""
    agents: list[Crowd]
    """For each pane."""


class Frame(Painted):
    """Pixel (i, j) is the square of 2**shrink cells a side at (x + i, y + j) · 2**shrink."""

    x: str
    y: str
    width: int
    height: int
    shrink: int
    panes: list[States]
    """One picture, or two for twins."""
    colouring: Colouring


class Scene(TypedDict):
    reading: Reading
    frame: Frame


class Picture(TypedDict):
    """States by row. If they do not fit, a pixel is 2**shrink cells a side, lit if any is."""

    width: int
    height: int
    shrink: int
    cells: States


class Poster(TypedDict):
    """One bit a pixel, row by row, in base64."""

    width: int
    height: int
    bits: str


class Changed(TypedDict, total=False):
    """After a change the page brings `fit` into view, and shows the `notices`."""

    fit: Area
    notices: list[Phrase]
    loses: str
    """Nothing was changed, since so many cells would be lost: the user must confirm it."""


class Opened(TypedDict):
    """A run has been opened, and is meant to be at the generation `goal`."""

    fit: Area
    notices: list[Phrase]
    number: int
    goal: str
    settings: NotRequired[dict[str, Any]]
    """What the panels kept in a run file. The rest is from an address."""
    speed: NotRequired[float | Literal["max"] | None]
    autoplay: NotRequired[bool]
    problems: NotRequired[list[Phrase]]
