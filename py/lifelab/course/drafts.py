"""A lesson as the page's editor holds it: the fields of its file, each as it was typed.

Only a choice differs from the file. Each option says itself whether it is `right`, so that no
change to the others can make the wrong one right.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, TypedDict

import tomli_w

from lifelab.course.lesson import FORMAT, IN_LESSON, IN_TASK, VERSION
from lifelab.course.tasks import FATE_WORDS, MOST_OPTIONS, listed
from lifelab.errors import LifeError, Phrase, Problem

_CHINESE = re.compile("[\u3400-\u9fff]")


class DraftField(TypedDict):
    name: str
    """With a dot, a field within a field."""
    label: Phrase
    type: Literal["text", "options", "code", "word"]
    """A text is in the page's language."""
    suggestions: list[Phrase]
    """The file has the English."""


class DraftKind(TypedDict):
    name: Phrase
    fields: list[DraftField]


def _field(name: str, en: str, zh: str, kind: Any = "word", /, **suggestions: str) -> DraftField:
    return {
        "name": name,
        "label": {"en": en, "zh": zh},
        "type": kind,
        "suggestions": [{"en": word, "zh": chinese} for word, chinese in suggestions.items()],
    }


def _ends(name: str, en: str, zh: str) -> list[DraftField]:
    return [
        _field(f"{name}.least", f"{en}, at least", f"{zh}至少"),
        _field(f"{name}.most", f"{en}, at most", f"{zh}至多"),
    ]


HEADING = [
    _field("title", "Title", "标题", "text"),
    _field("intro", "Introduction", "简介", "text"),
]
_END = [
    _field("fate", "Wanted fate", "要求的结局", **{k: words[0] for k, words in FATE_WORDS.items()}),
    *_ends("lifespan", "Lifespan", "寿命"),
    *_ends("population", "Final cells", "最终细胞数"),
]
_KINDS: dict[str, tuple[str, str, list[DraftField]]] = {
    "choice": ("Choose an answer", "选择题", [_field("options", "Options", "选项", "options")]),
    "write": ("Write an answer", "问答题", []),
    "measure": ("Measure a number", "测量题", [
        _field("ask", "What is measured", "测量什么", population="细胞数", lifespan="寿命",
               period="周期"),
        _field("tolerance", "Tolerance", "容许误差"),
        _field("at", "At generation (else at the end)", "在第几代（留空则为结局）"),
        _field("answer", "Or the answer itself", "或直接给出答案"),
        _field("experiment.vary", "Or an experiment on", "或实验改变的设置", density="密度"),
        _field("experiment.values", "Its value", "它的取值"),
        _field("experiment.trials", "Trials", "试验次数"),
        _field("experiment.size", "Board size", "棋盘边长"),
    ]),
    "predict": ("Predict the next generation", "预测下一代", []),
    "build": ("Build a start", "搭建开局", [
        *_END, *_ends("cells", "Cells drawn", "所画细胞数"), _field("period", "Period", "周期"),
    ]),
    "soup": ("Find a density", "寻找密度", [*_END, *_ends("density", "Density", "密度")]),
    "event": ("Cause an event", "制造事件", [
        _field("allow", "Allowed event", "允许的事件", flip="翻转细胞", meteor="陨石",
               seeding="播种", invasion="入侵", plague="瘟疫"),
        *_END,
        _field("recovery.least", "Busy after the event, at least", "事件之后活跃的代数至少"),
        _field("radius.most", "Radius, at most", "半径至多"),
    ]),
    "code": ("Write code", "编程题", [
        _field("starter", "Starter code", "初始代码", "code"),
        _field("solution", "Your function (else the rule)", "你的函数（留空则按规则）", "code"),
        _field("states", "States (if it has no STATES)", "状态数（若未声明 STATES）"),
    ]),
}  # fmt: skip
_COMMON = [
    _field("text", "The task (Markdown, with $formulas$)", "题目（Markdown，可含 $公式$）", "text"),
    _field("hint", "Hint", "提示", "text"),
    _field("explanation", "Shown once it is passed", "通过后显示的解释", "text"),
]
_TEXTS = [field["name"] for field in (*HEADING, *_COMMON)]

NO_RIGHT_OPTION = Problem("no_right_option", "Tick the right option.", "请勾选正确的选项。")
_REWORDED: dict[tuple[str, str], tuple[str, str]] = {
    ("missing_field", "task"): ("Add a task first.", "请先添加题目。"),
    ("missing_field", "pattern"): (
        "Its board is empty. Set one up, and press “Use this board”.",
        "本题的棋盘是空的。请布置好棋盘，再点击“使用当前棋盘”。",
    ),
    ("missing_field", ""): ("“{field}” must be filled in.", "必须填写“{field}”。"),
    ("missing_field", "options"): (
        f"Write from 2 to {MOST_OPTIONS} options.",
        f"请写出 2 到 {MOST_OPTIONS} 个选项。",
    ),
    ("value_count", ""): ("“values” must be filled in.", "必须填写“values”。"),
    ("no_goal", ""): (
        "It needs a goal. Fill in “fate”, or one of the numbers beside it.",
        "缺少目标。请填写“fate”，或它旁边的某个数。",
    ),
    ("empty_range", ""): (
        "“{field}” cannot be greater than the “at most” beside it.",
        "“{field}”不能大于旁边的“至多”。",
    ),
    ("needs_open_plane", ""): (
        "That fate occurs only on the open plane. Choose it on the Board tab, and press "
        "“Use this board”.",
        "这种结局只会出现在无限平面上。请在“棋盘”页选择它，再点击“使用当前棋盘”。",
    ),
    ("does_not_fit", ""): (
        "A task of this kind takes a board of at most {side} × {side}, and a prediction a square "
        "one. Set one up, and press “Use this board”.",
        "这类题目的棋盘最大为 {side} × {side}，预测题还须是正方形。"
        "请布置好棋盘，再点击“使用当前棋盘”。",
    ),
    ("two_states_only", ""): (
        "The rule of its board must be Life-like, with two states, unless it is a task to write "
        "code and you give your own function.",
        "本题棋盘的规则必须是两种状态的类生命规则，除非是编程题，并且给出了你的函数。",
    ),
}
"""By a complaint's code, and perhaps its field: where the file's words would not help."""
_REWORDED["option_count", ""] = _REWORDED["missing_field", "options"]


def kinds() -> dict[str, DraftKind]:
    return {
        kind: {"name": {"en": en, "zh": zh}, "fields": [_COMMON[0], *fields, *_COMMON[1:]]}
        for kind, (en, zh, fields) in _KINDS.items()
    }


def draft_of(fields: object) -> dict[str, Any]:
    """What the editor can show, from a file's fields or from any draft that was ever stored."""
    draft = _with_languages(fields)
    tasks = draft.get("task", [])
    return draft | {"task": list(map(_task_draft, tasks if isinstance(tasks, list) else [tasks]))}


def _with_languages(fields: object) -> dict[str, Any]:
    named = {k.lower(): v for k, v in fields.items()} if isinstance(fields, dict) else {}
    return named | {name: _by_language(named[name]) for name in _TEXTS if name in named}


def _by_language(text: object) -> dict[str, Any]:
    """A text that was written once must not be lost when it is translated."""
    if isinstance(text, dict):
        return {language.lower(): words for language, words in text.items()}
    return {"zh" if _CHINESE.search(str(text)) else "en": str(text)}


def _task_draft(fields: object) -> dict[str, Any]:
    task = _with_languages(fields)
    kind = _word(task.get("kind"))
    task["kind"] = kind if kind in _KINDS else "write"
    if kind == "choice":
        options, right = task.get("options"), {*map(_word, listed(task.pop("answer", [])))}
        rows = list(map(_by_language, options)) if isinstance(options, list) else []
        # The numbers of the right ones left out blank lines.
        written = [row for row in rows if _filled(row)]
        task["options"] = [
            row | {"right": True} if str(number) in right else row
            for number, row in enumerate(written, start=1)
        ]
    return task


def source_of(draft: dict[str, Any]) -> str:
    """The lesson's file. Whatever was left blank is left out."""
    fields = {"format": FORMAT, "version": VERSION}
    tasks = [_task_fields(number, task) for number, task in enumerate(draft["task"], start=1)]
    return tomli_w.dumps(fields | _filled(draft | {"task": tasks}) | fields, multiline_strings=True)


def _task_fields(number: int, task: dict[str, Any]) -> dict[str, Any]:
    task = dict(_filled(task))
    for field in _KINDS[task["kind"]][2]:
        outer, _, inner = field["name"].partition(".")
        table = task.get(outer) if inner else task
        if field["suggestions"] and isinstance(table, dict) and (inner or outer) in table:
            english = {words["zh"]: words["en"] for words in field["suggestions"]}
            given = [english.get(str(word).strip(), word) for word in listed(table[inner or outer])]
            table[inner or outer] = given[0] if len(given) == 1 else given
    if task["kind"] == "choice":
        rows = [row for row in task.get("options", []) if row.keys() - {"right"}]
        right = [place for place, row in enumerate(rows, start=1) if row.pop("right", False)]
        if len(rows) > 1 and not right:
            raise IN_TASK(number=number, cause=NO_RIGHT_OPTION())
        task |= {"options": rows, "answer": right[0] if len(right) == 1 else right or 1}
    return task


def _filled(value: Any) -> Any:
    if isinstance(value, dict):
        items = ((name, _filled(item)) for name, item in value.items())
        return {name: item for name, item in items if item not in ("", {}, [], None)}
    if isinstance(value, list):
        return [item for item in map(_filled, value) if item not in ("", {}, None)]
    return "" if isinstance(value, str) and not value.strip() else value


def _word(value: object) -> str:
    return unicodedata.normalize("NFKC", str(value)).strip().lower()


def in_form_words(error: LifeError, draft: dict[str, Any]) -> LifeError:
    """A complaint about a draft's file, with the editor's labels in place of the file's names."""
    cause, number = error.arguments.get("cause"), error.arguments.get("number")
    if error.problem not in (IN_LESSON, IN_TASK) or not isinstance(cause, LifeError):
        return error
    fields = HEADING
    if isinstance(number, int):
        fields = kinds()[draft["task"][number - 1]["kind"]]["fields"]
    by_name = {name: field for field in reversed(fields) for name in _names_of(field)}
    return error.problem(**error.arguments | {"cause": _reworded(cause, by_name)})


def _names_of(field: DraftField) -> list[str]:
    """A complaint may name a whole range, or an experiment's setting alone."""
    outer, _, inner = field["name"].partition(".")
    return [field["name"], outer, *([inner] if outer == "experiment" else [])]


def _reworded(cause: LifeError, fields: Mapping[str, DraftField]) -> LifeError:
    name, arguments = str(cause.arguments.get("field")), dict(cause.arguments)
    own = cause.problem.en, cause.problem.zh
    en, zh = _REWORDED.get((cause.code, name)) or _REWORDED.get((cause.code, "")) or own
    labels = {key: _short(field["label"]) for key, field in fields.items()}
    for key, label in labels.items():
        en, zh = (
            en.replace(f"“{key}”", f"“{label['en']}”"),
            zh.replace(f"“{key}”", f"“{label['zh']}”"),
        )
    if name in fields:
        label, words = labels[name], fields[name]["suggestions"]
        arguments |= {"field": label, "label": {"en": f"“{label['en']}”", "zh": f"“{label['zh']}”"}}
        if words:
            arguments["choices"] = {
                "en": ", ".join(word["en"] for word in words),
                "zh": "、".join(word["zh"] for word in words),
            }
    return replace(cause.problem, en=en, zh=zh)(**arguments)


def _short(label: Phrase) -> Phrase:
    return {"en": label["en"].partition(" (")[0], "zh": label["zh"].partition("（")[0]}
