"""A plot as plain JSON. A script's worker, a link or a report gives it, so none is trusted."""

from typing import Annotated, Literal, NotRequired, TypedDict

VERSION = 1

Colour = Annotated[str, r"#[0-9a-f]{8}"]
Kind = Literal["line", "dots", "bars", "band", "picture", "text"]


class Pen(TypedDict):
    colour: Colour
    fill: Colour
    """Of markers, bars and bands, as is the edge."""
    edge: Colour
    width: float
    dashes: Literal["", "-", "--", "-.", ":"]
    """Without any there is no line."""
    marker: str
    size: float


class PlotKey(TypedDict):
    kind: Kind
    label: str
    pen: Pen


class Shading(TypedDict):
    """How numbers become colours."""

    colours: list[Colour]
    bounds: list[float]
    """Two, between which the colours are spread evenly, or else those round each colour."""
    logarithmic: bool
    extremes: tuple[Colour, Colour, Colour]
    """For a number under the bounds, one over them, and a missing one."""


class PictureCells(TypedDict):
    shape: list[int]
    """Rows and columns before any thinning, and then 3 or 4 if the cells are colours."""
    every: int
    """One row and one column in so many were kept."""
    dtype: Literal["u1", "<i4", "<f4", "<f8"]
    packed: str
    """By zlib, in base64."""


class PlotLayer(PlotKey):
    relative: Literal["", "x", "y", "xy"]
    """These coordinates are shares of the panel. Such a layer is a mark, and has no rows."""
    columns: dict[str, list[float | None]]
    """Equally long: `x`, `y` and some of `COLUMNS`. A picture has only its edges here."""
    colours: NotRequired[list[Colour]]
    shading: NotRequired[Shading | None]
    cells: NotRequired[PictureCells]
    steps: NotRequired[Literal["", "pre", "mid", "post"]]
    histogram: NotRequired[bool]
    outlined: NotRequired[bool]
    anchor: NotRequired[tuple[float, float]]
    """The point of a text that lies at its place, from its bottom left as shares of its size."""
    offset: NotRequired[tuple[float, float]]


COLUMNS = (
    *(axis + end for axis in "xy" for end in ("", "_low", "_high", "_from", "_to", "_base")),
    *("value", "size"),
)


class PlotAxis(TypedDict):
    title: str
    ends: tuple[float, float]
    """Left and right, or bottom and top."""
    base: float | None
    """Of a logarithmic one."""
    categories: list[str]
    dates: bool
    """Its numbers are days since 1970."""
    ticks: list[float] | None
    tick_labels: list[str] | None


class ColourBar(TypedDict):
    shading: Shading
    axis: PlotAxis


class PlotPanel(TypedDict):
    place: tuple[float, float, float, float]
    """Left, top, width and height, as shares of the plot."""
    title: str
    x: PlotAxis
    y: PlotAxis
    layers: list[PlotLayer]
    keys: list[PlotKey]
    keys_title: str
    colour_bar: ColourBar | None
    aspect: float | None
    """How much longer a step is on y than on x, if that is fixed."""
    grid: bool
    framed: bool
    twin: bool
    """It lies over another, with its y axis on the right."""


class Plot(TypedDict):
    version: int
    title: str
    size: tuple[float, float]
    """In inches, of which only the proportions count."""
    panels: list[PlotPanel]
    thinned: dict[str, int]
    """How many `points` or `cells` it had, if some were left out."""
