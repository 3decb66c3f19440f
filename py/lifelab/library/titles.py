"""What a model is called: by the gallery, by its docstring, or after the model that it edits."""

import ast
from functools import lru_cache
from typing import NamedTuple

from lifelab.errors import Phrase
from lifelab.library import gallery
from lifelab.rules.programs.bundles import split
from lifelab.rules.programs.pasted import parsed, tidy
from lifelab.rules.rule import Rule

UNTITLED: Phrase = {"en": "Your model", "zh": "你的模型"}
_LONGEST_TITLE = 60


class Heading(NamedTuple):
    title: Phrase
    about: str = ""
    """The rest of its docstring."""


def heading_of(model: Rule) -> Heading:
    for entry in gallery.entries():
        if entry["id"] == model.spelling:
            return Heading(entry["name"])
    return heading_in(model.source)


@lru_cache(maxsize=8)
def heading_in(source: str) -> Heading:
    """It runs nothing, so the source need not be allowed."""
    tree = parsed(tidy(split(source)[0]))
    whole = (ast.get_docstring(tree) or "" if tree else "").strip()
    # An escape in the source can make half a character, which no file or message could hold.
    whole = whole.encode(errors="replace").decode()
    first, _, rest = whole.partition("\n")
    title = first.strip().rstrip(".。")
    if len(title) > _LONGEST_TITLE:
        title, rest = f"{title[: _LONGEST_TITLE - 1].rstrip()}…", whole
    return Heading({"en": title, "zh": title} if title else _after_origin(source), rest.strip())


def _after_origin(source: str) -> Phrase:
    if not (origin := gallery.origin_of(source)):
        return UNTITLED
    return {"en": f"{origin['name']['en']}, edited", "zh": f"{origin['name']['zh']}·修改版"}
