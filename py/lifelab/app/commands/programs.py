"""What kind of program a file is, and what Run is to do with it. Nothing here runs any of it."""

from typing import Literal, NotRequired, TypedDict

from lifelab.app.rpc.context import Context
from lifelab.errors import Phrase
from lifelab.library.titles import UNTITLED, heading_in
from lifelab.rules.programs.advice import CONVERTIBLE, Advice, advice_for
from lifelab.rules.programs.bundles import bundle
from lifelab.rules.programs.kinds import kind_of
from lifelab.rules.programs.pasted import tidy
from lifelab.rules.programs.pygame_form.writing import convert

_STEP_SHOWN = 600
_TIDIED: Phrase = {
    "en": "Only the Python in this text is run. Fences, prompts, their output and a notebook's "
    "commands are passed over, as is extra indentation.",
    "zh": "只运行这段文字中的 Python 代码。"
    "代码块标记、提示符及其输出、笔记本命令和多余的缩进都已略过。",
}


class Offer(TypedDict):
    message: Phrase
    model: Phrase
    """The new file's text, with the lab's own comments in each language."""


class Prepared(TypedDict):
    kind: Literal["model", "script", "window"]
    source: str
    """The text with the files that it imports."""
    notices: list[Phrase]
    offer: NotRequired[Offer]
    advice: NotRequired[Advice]
    """A program with a window has one of these two."""


def prepare(context: Context, text: str, files: dict[str, str]) -> Prepared:
    source, notices = bundle(text, files), [] if tidy(text) == text else [_TIDIED]
    kind = kind_of(source)
    if kind == "model" or kind == "script":
        return {"kind": kind, "source": source, "notices": notices}
    if kind == "pygame" and (made := convert(text)):
        message = CONVERTIBLE(step=made.step, array=made.array).phrase
        offer = Offer(message=message, model=made.model)
        return {"kind": "window", "source": source, "notices": notices, "offer": offer}
    return {"kind": "window", "source": source, "notices": notices, "advice": advice_for(kind)}


class OwnModel(TypedDict):
    place: int
    """Among the texts."""
    title: Phrase | None
    about: str
    step: str
    """The beginning of its `next_generation`, or else of its text."""


def models_among(context: Context, texts: list[str]) -> list[OwnModel]:
    return [_own_model(place, text) for place, text in enumerate(texts) if kind_of(text) == "model"]


def _own_model(place: int, text: str) -> OwnModel:
    title, about = heading_in(text)
    step = text[max(text.find("def next_generation"), 0) :][:_STEP_SHOWN]
    return OwnModel(place=place, title=None if title == UNTITLED else title, about=about, step=step)
