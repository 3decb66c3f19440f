"""For a lesson's embed: the panels that its tasks need, and a text to wait with."""

import re

from lifelab.course.lesson import Lesson
from lifelab.course.tasks import Measure, Task
from lifelab.errors import Phrase

_LONGEST_PREVIEW = 400
_MENTIONS = {
    "events": r"\bEvents\b|→ 事件",
    "lab": r"(?<!Life )\bLab\b(?! → Events)|[Ee]xperiment|\b(Fate|Map|Report)\b"
    r"|(?<!生命)实验(?!室 → 事件)",
    "patterns": r"\bPatterns\b|[“*]图案[”* ]",
    "board": r"\bBoard\b|[“*]棋盘[”* ]",
    "rules": r"\bRules\b|[“*]规则[”* ]",
}
"""By panel or tab: how a task's words send a student there."""


def panels_for(lesson: Lesson) -> list[str]:
    """Tabs and panels, as `panels=` names them."""
    return sorted({name for task in lesson.tasks for name in _panels_for(task)})


def _panels_for(task: Task) -> list[str]:
    words = " ".join(f"{text['en']} {text['zh']}" for text in (task.text, task.hint) if text)
    # Nothing tells how these are to be found out, so the whole Lab is at hand.
    enquiry = task.kind in ("choice", "write") or task.measure not in (None, Measure())
    needed = {
        "lab": enquiry,
        "events": bool({*task.allowed} - {"flip"}),
        "board": bool(task.measure and task.measure.at),  # for going to a generation
        "rules": enquiry and task.run.rule.keeps_state,  # for a model's sliders
    }
    mentioned = [tab for tab, signs in _MENTIONS.items() if re.search(signs, words)]
    return [*filter(needed.get, needed), *mentioned]


def preview_of(lesson: Lesson) -> Phrase:
    """The beginning of its first task, for a page that cannot show Markdown yet."""
    text = lesson.tasks[0].text
    en, zh = (
        (_unmarked(words) if lesson.markdown else words)[:_LONGEST_PREVIEW]
        for words in (text["en"], text["zh"])
    )
    return {"en": en, "zh": zh}


def _unmarked(markdown: str) -> str:
    """Its first line, up to any formula."""
    line, *rest = re.split(r"(?=\$[^$]+\$)|```", markdown.split("\n")[0], maxsplit=1)
    line = re.sub(r"!?\[([^]]*)\]\([^)]*\)", r"\1", line)
    return re.sub(r"^[#> ]+|\*|`|~~", "", line).strip() + "…" * len(rest)
