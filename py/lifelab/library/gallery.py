"""The gallery: ordinary models in models/. The words of models.json are model-written."""

import json
import pkgutil
from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import NamedTuple, NotRequired, TypedDict

from lifelab.errors import Phrase, Problem
from lifelab.rules.model.model import UNNAMED, Model, allow

UNKNOWN_MODEL = Problem(
    "unknown_model",
    "The gallery has no model called “{name}”. It has: {known}.",
    "模型库里没有名为“{name}”的模型。现有：{known}。",
)
_LEAST_SHARED = 0.6
"""Of their lines, for one model to count as an edit of another."""


class Opening(NamedTuple):
    """How the lab first shows a model, so that it answers the model's question."""

    vary: str = ""
    """What its experiment varies, if not its first parameter."""
    values: str = ""
    """Of that, where nine stops along its slider would miss the point."""
    measure: str = ""
    """The column that the experiment shows."""
    curve: str = ""
    """The one with which its chart opens, where all together would bury it."""


class GalleryEntry(TypedDict):
    id: str
    name: Phrase
    about: Phrase
    question: Phrase
    reference: Phrase
    opening: dict[str, str]
    limits: NotRequired[dict[str, list[float]]]
    """The least and the most that a parameter can take. A whole default means whole values."""
    earlier: NotRequired[list[str]]
    """The SHA-256 of each source that it had in a release, which users' saves still hold."""


@cache
def entries() -> Sequence[GalleryEntry]:
    return tuple(json.loads(_read("models.json")))


def load(name: str) -> Model:
    sources, wanted = _sources(), "-".join(name.lower().replace("_", " ").split())
    if wanted not in sources:
        raise UNKNOWN_MODEL(name=name, known=", ".join(sources))
    return model_of(sources[wanted])


def model_of(source: str) -> Model:
    """The model with this source. If that is the gallery's, it has its name and needs no leave."""
    for entry in entries():
        if source == _sources()[entry["id"]]:
            allow(source)
            return Model(entry["id"], source, limits=entry.get("limits", {}))
    digest = sha256(source.encode(errors="replace")).hexdigest()
    for entry in entries():
        if digest in entry.get("earlier", ()):
            allow(source)
            return Model(entry["id"], source)
    return Model(UNNAMED, source)


@lru_cache(maxsize=8)
def origin_of(source: str) -> GalleryEntry | None:
    """The model that this source is, or is an edit of."""
    lines = _lines(source)

    def shared(entry: GalleryEntry) -> float:
        theirs = _lines(_sources()[entry["id"]])
        return len(lines & theirs) / max(len(lines), len(theirs))

    nearest = max(entries(), key=shared)
    return nearest if shared(nearest) >= _LEAST_SHARED else None


def opening_of(source: str | None) -> Opening:
    """It outlasts an edit, so that before and after can be compared. Any other's is blank."""
    origin = origin_of(source) if source else None
    return Opening(**origin["opening"]) if origin else Opening()


def _lines(source: str) -> set[str]:
    return {line.strip() for line in source.splitlines()} - {""}


@cache
def _sources() -> dict[str, str]:
    return {entry["id"]: _read(f"models/{entry['id']}.py") for entry in entries()}


def _read(name: str) -> str:
    return (pkgutil.get_data("lifelab.library", name) or b"").decode()
