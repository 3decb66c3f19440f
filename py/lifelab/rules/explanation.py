"""The forms in which a rule explains itself to the page."""

from typing import TypedDict

from lifelab.errors import Phrase


class Card(TypedDict):
    """One case of a rule. A picture is nine states by row; None is a cell that is no neighbour."""

    id: str
    title: Phrase
    text: Phrase
    before: list[int | None]
    after: list[int | None]


class Counts(TypedDict):
    """The numbers of neighbours that give birth and survival, each with any Hensel letters."""

    most: int
    birth: list[str]
    survival: list[str]


class Explanation(TypedDict):
    rule: str
    name: Phrase | None
    cards: list[Card]
    notes: list[Phrase]
    counts: Counts | None
    """For a rule that tick boxes can change."""


class CellExplanation(TypedDict):
    case: str | None
    """The id of the card that decides."""
    count: int | None
    neighbours: list[tuple[int, int, bool]]
    """The dx and dy of each, and whether it counts."""
    summary: Phrase
    """The rest of a sentence that starts with the cell's place."""


def now_and_next(now: Phrase, then: Phrase) -> CellExplanation:
    summary: Phrase = {
        "en": f"is “{now['en']}”, and next “{then['en']}”.",
        "zh": f"现在是“{now['zh']}”，下一代是“{then['zh']}”。",
    }
    return CellExplanation(case=None, count=None, neighbours=[], summary=summary)
