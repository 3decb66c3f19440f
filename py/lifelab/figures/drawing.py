"""A figure is a value, and a drawing is all that is shown of it: numbers, words and styles."""

from typing import Any, Literal, NotRequired, TypedDict

from lifelab.errors import Phrase

Language = Literal["en", "zh"]
Words = Phrase | str
"""A text that is either translated, or the same in any language."""

Style = Literal["line", "thin", "joined_dots", "dots", "flags", "bars", "squares"]


class Figure(TypedDict):
    """What a link or a report keeps. It is plain JSON, and it decides the drawing."""

    kind: str
    sources: dict[str, Any]
    """The source named `run` is a run file, which goes on the board when the figure opens."""
    view: dict[str, Any]


class Axis(TypedDict):
    column: str
    """Its name in a CSV file."""
    title: Words
    categories: NotRequired[list[Words]]
    """All different. A series gives a category by its place in this list."""
    least: NotRequired[float]
    most: NotRequired[float]
    logarithmic: NotRequired[bool]
    whole: NotRequired[bool]
    backwards: NotRequired[bool]


class Detail(TypedDict):
    """One more value for each point of a series, which the table has and the chart has not."""

    column: str
    title: Words
    values: list[float | str | None]


class Series(TypedDict):
    column: str
    label: Words
    """Its key in the legend. Like the column, it is no other series'."""
    style: Style
    x: list[float]
    y: list[float]
    low: NotRequired[list[float | None]]
    """With `high`, the ends of each point's 95% interval."""
    high: NotRequired[list[float | None]]
    details: NotRequired[list[Detail]]
    colour: NotRequired[int | str]
    """One of the page's by number, or a CSS colour. By default it goes by the series' place."""
    dashes: NotRequired[int]
    """0 is solid. By default it goes by the series' place."""
    reference: NotRequired[bool]
    """Published or fitted, and not measured. It adds no rows to a report's table."""
    kept: NotRequired[bool]
    """It is of another experiment, so the drawing's settings are not said of it."""
    hidden: NotRequired[bool]
    """Only the CSV file has it, and the screen's legend, which can bring it back."""
    twin: NotRequired[Words]
    """It is the twin's of the series before, and has that one's colour. All such share this key."""


class Marker(TypedDict):
    """A labelled line across the chart, as for an event or a threshold."""

    x: float
    label: Words


class Drawing(TypedDict):
    name: str
    """For its files."""
    title: Words
    x: Axis
    y: Axis
    series: list[Series]
    caption: Phrase
    settings: dict[str, str | float]
    """The last columns of its CSV file."""
    marks: NotRequired[list[Marker]]
    notes: NotRequired[list[Words]]
    """What one must know to read it rightly. A picture has them before its caption."""
    stacked: NotRequired[bool]
    sideways: NotRequired[bool]
    """The x axis runs down the page, which leaves room for long names."""
    every_row: NotRequired[bool]
    """Each point is a result of its own, so a report leaves none out of its table."""
    point_by_point: NotRequired[bool]
    """Its table has a row for each point of each series, in their order."""
    to_scale: NotRequired[bool]
    """A step is as long on one axis as on the other."""


def said(words: Words, language: Language) -> str:
    return words if isinstance(words, str) else words[language]


def phrase(en: str, zh: str) -> Phrase:
    return {"en": en, "zh": zh}


def joined(*parts: Words) -> Phrase:
    return phrase(
        "".join(said(one, "en") for one in parts), "".join(said(one, "zh") for one in parts)
    )
