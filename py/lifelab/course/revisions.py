"""Which tasks two revisions of a lesson share, so that answers and marks can follow them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypedDict

from lifelab.course.lesson import Lesson
from lifelab.course.tasks import Task
from lifelab.errors import Phrase

_LEAST_LIKENESS = 0.8
_NO_WORDS: Phrase = {"en": "", "zh": ""}


class Origin(TypedDict):
    index: int
    """Of the task in the earlier revision."""
    reworded: bool


def share_words(one: Phrase, other: Phrase) -> bool:
    """Whether two texts are the same in some language. Adding a translation changes nothing."""
    return one["en"].split() == other["en"].split() or one["zh"].split() == other["zh"].split()


def origins(lesson: Lesson, earlier: Lesson) -> list[Origin | None]:
    """For each task, the earlier one that is marked alike and asks the same, or nearly."""
    found: list[Origin | None] = [None] * len(lesson.tasks)
    left = dict(enumerate(earlier.tasks))
    tests: list[Callable[[Phrase, Phrase], bool]] = [share_words, _nearly_share_words]
    for asks_alike in tests:
        for place, task in enumerate(lesson.tasks):
            for index, old in left.items():
                if (
                    not found[place]
                    and asks_alike(task.text, old.text)
                    and _marked_alike(task, old)
                ):
                    found[place] = Origin(index=index, reworded=asks_alike is not share_words)
                    del left[index]
                    break
    return found


def changes(lesson: Lesson, earlier: Lesson) -> Phrase:
    """What a student who knows the earlier revision needs to be told."""
    found = dict(enumerate(origins(lesson, earlier), start=1))
    kept = {number: origin for number, origin in found.items() if origin}
    new = found.keys() - kept.keys()
    reworded = [number for number, origin in kept.items() if origin["reworded"]]
    gone = {*range(1, len(earlier.tasks) + 1)} - {one["index"] + 1 for one in kept.values()} - new
    moved = [number for number, origin in kept.items() if origin["index"] + 1 != number]
    said = [
        (new, "New or changed: task {}.", "第 {} 题是新题或有改动。"),
        (reworded, "Reworded: task {}.", "第 {} 题改了措辞。"),
        (gone, "Taken out: the earlier task {}.", "原来的第 {} 题已删除。"),
        (moved, "Moved, and now task {}.", "现在的第 {} 题是从别处移来的。"),
    ]
    en = " ".join(words.format(_listed(numbers, ", ")) for numbers, words, _ in said if numbers)
    zh = "".join(words.format(_listed(numbers, "、")) for numbers, _, words in said if numbers)
    return {"en": en or "Its tasks ask the same as before.", "zh": zh or "各题的要求都没有变。"}


def _listed(numbers: Iterable[int], comma: str) -> str:
    return comma.join(map(str, sorted(numbers)))


def _nearly_share_words(one: Phrase, other: Phrase) -> bool:
    pairs = (one["en"], other["en"]), (one["zh"], other["zh"])
    # Their beginnings will do, and keep the time short.
    return any(
        SequenceMatcher(None, a[:500], b[:500], autojunk=False).ratio() >= _LEAST_LIKENESS
        for a, b in pairs
    )


def _marked_alike(one: Task, other: Task) -> bool:
    bare = [
        replace(task, text=_NO_WORDS, hint=None, explanation=None, options=(), starter="")
        for task in (one, other)
    ]
    same_options = len(one.options) == len(other.options) and all(
        map(share_words, one.options, other.options)
    )
    return same_options and bare[0] == bare[1]
