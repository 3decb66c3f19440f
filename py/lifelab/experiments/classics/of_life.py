"""The classics of Conway's Life."""

from statistics import fmean, linear_regression

from lifelab.experiments.avalanches import PUBLISHED_EXPONENT, Avalanches
from lifelab.experiments.classics.classic import Classic
from lifelab.experiments.design import experiment_from
from lifelab.experiments.leftovers import Leftovers
from lifelab.experiments.study import Study, Summary

_ASH_DENSITY = 0.0287
_PLATEAU = (0.25, 0.5)
"""The start densities for which the ash density was published."""
_FROZEN = 0.026
_GROWTH_EXPONENT = 0.583
"""How activity grows past a transition of the directed percolation class, in two dimensions."""
_FITTED = (0.75, 0.9)
"""Shares that are near the transition, but at which the boards plainly stay active."""
_FEWEST_FITTED = 6


def _ash(seed: int, full: bool) -> Study:
    densities = (0.02, 0.05, 0.1, 0.15, 0.25, 0.3125, 0.375, 0.4375, 0.5, 0.6, 0.7, 0.75, 0.8, 0.9)
    size, trials = (256, 48) if full else (128, 40)
    return experiment_from({"values": densities, "size": size, "trials": trials, "seed": seed})


def _ash_density(summary: Summary) -> list[float]:
    points = [point for point in summary["points"] if _PLATEAU[0] <= point["value"] <= _PLATEAU[1]]
    means = [point["final_density"]["mean"] for point in points]
    return [fmean(means, [point["trials"] for point in points])] if points else []


def _out_of_step(seed: int, full: bool) -> Study:
    # In 64ths, since a share with few binary digits is quick to draw.
    shares = [part / 64 for part in (32, 40, 48, 50, 52, 54, 56, 57, 58, 59, 60, 62)]
    size, trials, limit = (128, 16, 4000) if full else (64, 5, 1000)
    event = {"vary": "strength", "values": shares, "event": {"kind": "out_of_step"}}
    return experiment_from(
        {**event, "size": size, "density": 0.5, "trials": trials, "limit": limit, "seed": seed}
    )


def _transition(summary: Summary) -> list[float]:
    """Near the transition, (density - frozen)^(1/exponent) is a line that reaches 0 there."""
    means = {point["value"]: point["final_density"]["mean"] for point in summary["points"]}
    shares = [share for share in means if _FITTED[0] <= share < _FITTED[1]]
    if len(shares) < _FEWEST_FITTED:
        return []
    heights = [max(means[share] - _FROZEN, 0) ** (1 / _GROWTH_EXPONENT) for share in shares]
    slope, intercept = linear_regression(shares, heights)
    return [-intercept / slope] if slope < 0 else []


OF_LIFE = {
    "ash": Classic(
        title={"en": "Ash density", "zh": "灰烬密度"},
        question={
            "en": "Does a fuller start leave more behind?",
            "zh": "起始越密，留下的就越多吗？",
        },
        sketch="M2 20C4 20 4 8 7 8h9c3 0 3 12 6 12",
        listed=["fate", "lifespan", "final_population"],
        compared={
            "en": "Ash density from starts of 0.25 to 0.5",
            "zh": "初始密度 0.25 至 0.5 时的灰烬密度",
        },
        about=[
            {
                "en": "Random soups run until they settle into ash. Over a wide range, the start "
                "hardly matters. Published in the Life Lexicon.",
                "zh": "随机“汤”不断演化，直到稳定成“灰烬”。在很宽的范围内，"
                "初始密度几乎不影响结果。文献值来自 Life Lexicon。",
            }
        ],
        study=_ash,
        measure=_ash_density,
        published=[_ASH_DENSITY],
        tolerance=0.001,
        spelling=".4f",
        curve=[(0, _ASH_DENSITY), (1, _ASH_DENSITY)],
    ),
    "leftovers": Classic(
        title={"en": "What soups leave", "zh": "汤留下什么"},
        question={
            "en": "Which objects do random starts make most?",
            "zh": "随机的开局（汤）最常造出哪些物体？",
        },
        sketch="M4 3v18M4 6h17M4 10h13M4 14h8M4 18h4",
        listed=["fate", "lifespan", "objects"],
        compared={"en": "Blocks among all objects", "zh": "方块在所有物体中的占比"},
        about=[
            {
                "en": "The published shares are Catagolue's, from trillions of soups.",
                "zh": "文献值来自 Catagolue 对数万亿份汤的普查。",
            }
        ],
        study=lambda seed, full: Leftovers(2000 if full else 300, seed),
        measure=lambda summary: [share["mean"] for share in summary["shares"]],
        published=[0.3089, 0.2868, 0.1637, 0.0878, 0.0483, 0.0446, 0.0308, 0.0097, 0.0095],
        tolerance=0.01,
        spelling=".1%",
    ),
    # Blok and Bergersen, Phys. Rev. E 55, 6249 (1997).
    "avalanches": Classic(
        title={"en": "Avalanches", "zh": "雪崩"},
        question={
            "en": "How long does one flipped cell stir the ash?",
            "zh": "翻转一个细胞，灰烬会乱多久？",
        },
        sketch="M3 3v18h18M7 6l8 5c2 1.5 3 3 4 6",
        listed=["fate", "generation", "duration"],
        compared={"en": "Exponent of the power law", "zh": "幂律指数"},
        about=[
            {
                "en": "Most flips fade at once and a few rage on: the straight stretch is a "
                "power law, and the bend at its end is the cut-off.",
                "zh": "多数扰动很快平息，少数经久不息：曲线中笔直的一段就是幂律，"
                "末端下弯处是它的截断。",
            },
            {
                "en": "Scientists disagree on what it means. Bak, Chen and Creutz (1989) called "
                "Life critical, with avalanches of every length and an exponent near 1.6. Blok "
                "and Bergersen (1997), whose recipe this is, found that the line bends down even "
                "on large boards, and called it subcritical.",
                "zh": "科学家对此仍有分歧。Bak、Chen 和 Creutz（1989）认为生命游戏处于临界状态："
                "雪崩可以任意长，指数约为 1.6。Blok 和 Bergersen（1997，"
                "本实验采用他们的方法）发现即使在大棋盘上直线也会向下弯，因而认为它是亚临界的。",
            },
        ],
        study=lambda seed, full: Avalanches(*((256, 20, 500) if full else (64, 40, 50)), seed),
        measure=lambda summary: [summary["fit"]["exponent"]] if summary["fit"] else [],
        published=[PUBLISHED_EXPONENT],
        tolerance=0.1,
    ),
    # Blok and Bergersen, Phys. Rev. E 59, 3876 (1999), on 128 × 128.
    "out_of_step": Classic(
        title={"en": "Out of step", "zh": "异步更新"},
        question={
            "en": "What if some cells skip their turn?",
            "zh": "如果有些细胞这一代不更新呢？",
        },
        sketch="M2 5c8 1 13 5 14 14h6",
        listed=["fate", "final_population"],
        compared={"en": "Life freezes above this share", "zh": "更新比例高于此值时，生命冻结"},
        about=[
            {
                "en": "Only a random share of the cells follows the rule in each generation. "
                "Below a sharp threshold, Life never comes to rest (a phase transition). "
                "Published by Blok and Bergersen (1999).",
                "zh": "每一代只有随机的一部分细胞按规则更新。比例低于某个明确的阈值时，"
                "生命永不停息（相变）。文献值来自 Blok 和 Bergersen（1999）。",
            }
        ],
        study=_out_of_step,
        measure=_transition,
        published=[0.908],
        tolerance=0.02,
        x_title={"en": "Share of cells that update", "zh": "每代更新的细胞比例"},
    ),
}
