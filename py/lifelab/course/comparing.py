"""Comparing a model with Life. Unlike a lesson's answer, it may be meant as another rule."""

from lifelab.course import checking
from lifelab.course.verdict import Verdict, failed, passed
from lifelab.errors import Phrase
from lifelab.rules.parse import LIFE

_SAME = passed(
    "It is the same as Life (B3/S23) on all 512 neighbourhoods, and on the edges.",
    "在全部 512 种邻域和边界上，它都与生命游戏（B3/S23）相同。",
)
_ELSEWHERE = failed(
    "differs",
    "It is the same as Life (B3/S23) on 512 neighbourhoods, but differs on a whole board.",
    "它在 512 种邻域上与生命游戏（B3/S23）相同，但在整个棋盘上有所不同。",
)
_ANOTHER_RULE: Phrase = {
    "en": "That is as it should be, if it is meant to be another rule.",
    "zh": "如果你写的本来就是另一种规则，这很正常。",
}
_IF_LIFE: Phrase = {"en": "If it is meant to be Life: ", "zh": "如果你想写的是生命游戏："}


def with_life(trial: checking.Trial) -> Verdict:
    judged = checking.judge(trial, LIFE)
    if judged["passed"]:
        return _SAME
    if "cell" not in judged:  # The code failed, so there is nothing to compare.
        return judged
    count, detail = checking.squares_that_differ(trial, LIFE), _ANOTHER_RULE
    differs = failed(
        "differs",
        f"It differs from Life (B3/S23) on {count} of the 512 neighbourhoods.",
        f"在 512 种邻域中，它有 {count} 种与生命游戏（B3/S23）不同。",
    )
    if judged["code"] != "wrong_rule":  # It looks like one of the usual mistakes.
        hint = judged["message"]
        detail = {"en": _IF_LIFE["en"] + hint["en"], "zh": _IF_LIFE["zh"] + hint["zh"]}
    verdict = differs if count else _ELSEWHERE
    return {**verdict, "compared": True, "detail": detail, "cell": judged["cell"]}
