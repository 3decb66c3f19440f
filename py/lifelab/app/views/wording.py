"""What the board says in plain words: about a fate, and about a pair of twins."""

from __future__ import annotations

from math import gcd
from typing import TYPE_CHECKING

from lifelab.errors import Phrase

if TYPE_CHECKING:
    from lifelab.analysis.fate import Outcome
    from lifelab.runs.timeline import Timeline


def fate_sentence(outcome: Outcome, timeline: Timeline | None = None) -> Phrase:
    en, zh = _fate(outcome, timeline)
    remarks = (_recovery(timeline), _edge(timeline)) if timeline else ()
    return _sentences((f"It {en}.", f"它{zh}。"), *remarks)


def twin_sentence(timeline: Timeline, twin: Timeline, spared: Phrase) -> Phrase:
    """A world whose fate is not known may have settled all the same, so that is never denied."""
    if not timeline.outcome and not twin.outcome:
        return {
            "en": "Neither world's fate is known yet. Run both to the end to compare them.",
            "zh": "两个世界的结局都还未知。把它们都运行到结局，即可比较。",
        }
    unknown = "has no known fate yet", "的结局还未知"
    (en, zh), (en_twin, zh_twin) = (
        _fate(one.outcome, one) if one.outcome else unknown for one in (timeline, twin)
    )
    if en == en_twin:
        same = f"With or without {spared['en']}, it {en}.", f"无论有没有{spared['zh']}，它都{zh}。"
        return _sentences(same)
    both = (
        f"With {spared['en']} it {en}; without it, it {en_twin}.",
        f"有{spared['zh']}时，它{zh}；没有时，它{zh_twin}。",
    )
    return _sentences(both, _recovery(timeline))


def _sentences(*sentences: tuple[str, str] | None) -> Phrase:
    en, zh = zip(*filter(None, sentences), strict=True)
    return {"en": " ".join(en), "zh": "".join(zh)}


def _recovery(timeline: Timeline) -> tuple[str, str] | None:
    """What happens at the first generation is part of the start."""
    calm, outcome = timeline.run.calm_from, timeline.outcome
    recovery = outcome.recovery(calm) if outcome else None
    if recovery is None or calm == timeline.run.first_generation:
        return None
    return (
        f"Time to recover after the last event (generation {calm:,}): "
        f"{_counted(recovery, 'generation')}.",
        f"最后一个事件（第 {calm:,} 代）之后的恢复时间：{recovery:,} 代。",
    )


def _edge(timeline: Timeline) -> tuple[str, str] | None:
    if (when := timeline.first_at_edge) is None:
        return None
    return (
        f"It reached the edge of the board at generation {when:,}; "
        "on the open plane it may end otherwise.",
        f"它在第 {when:,} 代碰到了棋盘边缘，在无限平面上结局可能不同。",
    )


def _fate(outcome: Outcome, timeline: Timeline | None) -> tuple[str, str]:
    when, cells = f"{outcome.generation:,}", _counted(outcome.population, "cell")
    period, population = f"{outcome.period or 0:,}", f"{outcome.population:,}"
    since = (f" from generation {when}", f"从第 {when} 代起") if outcome.lifespan else ("", "")
    of_model = timeline and not timeline.world.rule.has_population
    match outcome.fate:
        # All its cells are 0, which may be a state like any other: a town that is all healthy.
        case "dies" | "still" if of_model:
            return f"no longer changes{since[0]}", f"{since[1]}不再变化"
        case "oscillates" if of_model:
            return (
                f"repeats every {period} generations{since[0]}",
                f"{since[1]}每 {period} 代重复一次",
            )
        case "dies" if not outcome.generation:
            return "is empty from the start", "一开始就是空的"
        case "dies":
            return f"died at generation {when}", f"在第 {when} 代灭绝"
        case "still":
            return (
                f"stays still{since[0]}, with {cells} (still life)",
                f"{since[1]}静止不变，共 {population} 个细胞（静物）",
            )
        case "oscillates":
            return (
                f"repeats every {period} generations{since[0]}, with {cells} (oscillator)",
                f"{since[1]}每 {period} 代重复一次，共 {population} 个细胞（振荡器）",
            )
        case "moves":
            speed, (way_en, way_zh) = _velocity(outcome)
            return (
                f"travels at {speed} {way_en}{since[0]} (spaceship; c is one cell a generation)",
                f"{since[1]}以 {speed} 的速度{way_zh}移动（飞船；c 为每代一格）",
            )
        case "escapes":
            ship = ("glider", "架滑翔机") if outcome.only_gliders else ("spaceship", "艘飞船")
            return (
                f"settled at generation {when}, with {_counted(outcome.leaving, ship[0])} leaving "
                f"and {cells} in all",
                f"在第 {when} 代稳定，{outcome.leaving:,} {ship[1]}飞离，共 {population} 个细胞",
            )
        case "grows":
            return (
                f"grows for ever, adding the same every {period} generations (a gun or a puffer)",
                f"永远增长，每 {period} 代增加相同的部分（枪或喷烟列车）",
            )
        case "finished":
            return f"finished at generation {when}", f"在第 {when} 代结束"
        case "unsettled":
            return (
                f"has not settled by generation {when}, as far as can be proven",
                f"到第 {when} 代仍无法证明已经稳定",
            )


def _velocity(outcome: Outcome) -> tuple[str, tuple[str, str]]:
    (least, most), period = sorted(map(abs, outcome.displacement)), outcome.period or 1
    if least not in (0, most):
        return f"({most},{least})c/{period}", ("obliquely", "斜向")
    cells, generations = most // gcd(most, period), period // gcd(most, period)
    speed = f"{cells if cells > 1 else ''}c" + (f"/{generations}" if generations > 1 else "")
    return speed, ("diagonally", "沿对角线") if least else ("orthogonally", "沿直线")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
