"""The classics of the gallery's models."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import sinh, sqrt

from lifelab.experiments.classics.classic import Classic
from lifelab.experiments.design import experiment_from
from lifelab.experiments.sandpile import Sandpile
from lifelab.experiments.study import Study, Summary
from lifelab.library import gallery

_COOPERATORS = 0.318
_CARS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
_COLD = (1.5, 1.8, 2, 2.1)
"""Nearer the transition, a small board is far from the endless one."""
_TEMPTATIONS = (1.05, 1.15, 1.3, 1.45, 1.55, 1.7, 1.77, 1.85, 1.95, 2.05, 2.3)
"""None is a ratio of two scores, where the result would hang on how ties are settled."""


def _fire(seed: int, full: bool) -> Study:
    densities = (0.5, 0.54, 0.56, 0.575, 0.59, 0.605, 0.62, 0.64, 0.68)
    size, trials = (128, 400) if full else (48, 80)
    settings = {"vary": "density", "values": densities, "size": size, "trials": trials}
    return experiment_from({"rule": gallery.load("forest-fire"), "seed": seed, **settings})


def _threshold(summary: Summary) -> list[float]:
    """The density at which half of the fires cross, between the two points either side of it."""
    curve = [(point["value"], point["final_crossed"]["mean"]) for point in summary["points"]]
    for (low, below), (high, above) in pairwise(curve):
        if below < 0.5 <= above:
            return [low + (high - low) * (0.5 - below) / (above - below)]
    return []


def _traffic(seed: int, full: bool) -> Study:
    size, trials, limit = (2000, 8, 4000) if full else (1000, 1, 800)
    factors = {"vary": "density", "values": _CARS, "by": "top_speed", "by_values": (1, 5)}
    settings = {"size": size, "trials": trials, "limit": limit, "seed": seed}
    return experiment_from({"rule": gallery.load("traffic"), **factors, **settings})


def exact_flow(density: float, dawdle: float = 0.25) -> float:
    return (1 - sqrt(1 - 4 * (1 - dawdle) * density * (1 - density))) / 2


def _magnet(seed: int, full: bool) -> Study:
    size, trials, limit = (64, 8, 4000) if full else (32, 2, 800)
    factor = {
        "vary": "temperature",
        "values": (*_COLD, 2.2, 2.3, 2.4, 2.6, 3),
        "parameters": {"up": 1},
    }
    settings = {"size": size, "trials": trials, "limit": limit, "seed": seed}
    return experiment_from({"rule": gallery.load("ising"), **factor, **settings})


def onsager(temperature: float) -> float:
    return float(max(1 - sinh(2 / temperature) ** -4, 0) ** (1 / 8))


def _cooperation(seed: int, full: bool) -> Study:
    size, trials = (200, 8) if full else (64, 2)
    factor = {"vary": "temptation", "values": _TEMPTATIONS}
    settings = {"size": size, "trials": trials, "limit": 400, "seed": seed}
    return experiment_from({"rule": gallery.load("cooperation"), **factor, **settings})


def _means(measure: str, values: Sequence[float]) -> Callable[[Summary], list[float]]:
    """At these values, of the first curve if there are several."""

    def found(summary: Summary) -> list[float]:
        points = (point for point in summary["points"] if point["by"] in (None, 1))
        means = {point["value"]: point[measure]["mean"] for point in points}
        return [means[value] for value in values] if means.keys() >= set(values) else []

    return found


OF_MODELS = {
    # Site percolation: Newman and Ziff, Phys. Rev. Lett. 85, 4104 (2000).
    "fire": Classic(
        title={"en": "The fire's threshold", "zh": "火灾的阈值"},
        question={
            "en": "How dense must a forest be to burn through?",
            "zh": "森林要多密才会被烧穿？",
        },
        sketch="M2 20h7c4 0 2-16 6-16h7",
        listed=["fate", "lifespan", "final_crossed"],
        compared={
            "en": "The density at which half of the fires cross",
            "zh": "一半的火能烧到对边时的密度",
        },
        about=[
            {
                "en": "Below a sharp threshold a fire nearly always dies out, and above it "
                "nearly always crosses (percolation). Published by Newman and Ziff (2000).",
                "zh": "密度低于某个明确的阈值时，火几乎总会熄灭；高于它时，"
                "几乎总能烧到对边（渗流）。文献值来自 Newman 和 Ziff（2000）。",
            }
        ],
        study=_fire,
        measure=_threshold,
        published=[0.592746],
        tolerance=0.01,
        charted="final_crossed",
        x_title={"en": "Density of trees", "zh": "树木密度"},
        y_title={"en": "Share of fires that cross", "zh": "烧到对边的比例"},
    ),
    # Schadschneider and Schreckenberg, J. Phys. A 26, L679 (1993), for a top speed of 1.
    "traffic": Classic(
        title={"en": "Traffic's flow", "zh": "交通流量"},
        question={"en": "Do more cars carry more people?", "zh": "车越多，通过的就越多吗？"},
        sketch="M2 20 7 5l15 15",
        listed=["mean_flow"],
        compared={
            "en": "Flow at density 0.5 and top speed 1",
            "zh": "密度 0.5、最高速度 1 时的流量",
        },
        headline=_CARS.index(0.5),
        about=[
            {
                "en": "For a top speed of 1 the curve is known exactly (Schadschneider and "
                "Schreckenberg, 1993). Faster cars flow best on a nearly empty road, and then "
                "jam.",
                "zh": "最高速度为 1 时，这条曲线有精确解（Schadschneider 和 Schreckenberg，"
                "1993）。车速更高时，道路接近空旷时流量最大，之后就会堵车。",
            }
        ],
        study=_traffic,
        measure=_means("mean_flow", _CARS),
        published=[exact_flow(density) for density in _CARS],
        tolerance=0.005,
        charted="mean_flow",
        x_title={"en": "Density of cars", "zh": "车辆密度"},
        y_title={"en": "Cars passing a point, per generation", "zh": "每代通过某点的车数"},
        curve=[(step / 50, exact_flow(step / 50)) for step in range(51)],
    ),
    "sandpile": Classic(
        title={"en": "The sandpile", "zh": "沙堆"},
        question={
            "en": "How high does it stand, and how does it slide?",
            "zh": "它能堆多高，又如何滑落？",
        },
        sketch="M2 20 12 6l10 14z",
        listed=["generation", "avalanche"],
        compared={"en": "Mean height in the middle", "zh": "中部的平均高度"},
        about=[
            {
                "en": "The histogram's straight stretch is a power law: avalanches have no "
                "typical size. The mean height of 17/8 was proven by Poghosyan, Priezzhev and "
                "Ruelle (2011) and by Kenyon and Wilson (2015).",
                "zh": "直方图中笔直的一段是幂律：雪崩没有典型的大小。平均高度 17/8 由 Poghosyan、"
                "Priezzhev 和 Ruelle（2011）以及 Kenyon 和 Wilson（2015）证明。",
            }
        ],
        study=lambda seed, full: Sandpile(*((128, 16, 2000) if full else (48, 12, 200)), seed),
        measure=lambda summary: [summary["height"]],
        published=[17 / 8],
        tolerance=0.01,
    ),
    # Onsager's formula, proven by Yang, Phys. Rev. 85, 808 (1952).
    "magnet": Classic(
        title={"en": "The magnet", "zh": "磁体"},
        question={"en": "How much heat does order survive?", "zh": "秩序能承受多高的温度？"},
        sketch="M2 5c9 0 12 2 13 15h7",
        listed=["mean_magnetisation"],
        compared={"en": "Magnetisation at temperature 2", "zh": "温度为 2 时的磁化强度"},
        headline=_COLD.index(2),
        about=[
            {
                "en": "Onsager's curve, proven by Yang (1952), is for an endless magnet, whose "
                "order vanishes at 2.269. A small board keeps a little beyond that.",
                "zh": "Onsager 曲线由杨振宁（1952）证明，描述的是无限大的磁体，其秩序在 2.269 "
                "时消失。小棋盘在此之后仍会残留一些。",
            }
        ],
        study=_magnet,
        measure=_means("mean_magnetisation", _COLD),
        published=[onsager(temperature) for temperature in _COLD],
        tolerance=0.02,
        charted="mean_magnetisation",
        curve=[(step / 100, onsager(step / 100)) for step in range(150, 301)],
    ),
    # Nowak and May, Nature 359, 826 (1992).
    "cooperation": Classic(
        title={"en": "Cooperation", "zh": "合作"},
        question={
            "en": "Can cooperators survive where cheating pays?",
            "zh": "背叛有利可图时，合作者能存活吗？",
        },
        sketch="M2 4h6v3h6v8h4v5h4",
        listed=["mean_cooperation"],
        compared={
            "en": "Share of cooperators at a temptation of 1.85",
            "zh": "诱惑为 1.85 时合作者的比例",
        },
        about=[
            {
                "en": "In a well-mixed crowd the defectors would take over. On a board, "
                "cooperators survive in clusters, and between 1.8 and 2 the two sides invade "
                "each other without end. Published by Nowak and May (1992).",
                "zh": "在充分混合的人群中，背叛者会占据一切。在棋盘上，合作者靠抱团存活；诱惑在 "
                "1.8 到 2 之间时，双方不停地相互入侵。文献值来自 Nowak 和 May（1992）。",
            }
        ],
        study=_cooperation,
        measure=_means("mean_cooperation", [1.85]),
        published=[_COOPERATORS],
        tolerance=0.01,
        charted="mean_cooperation",
        x_title={"en": "Temptation to defect", "zh": "背叛的诱惑"},
        y_title={"en": "Share of cooperators", "zh": "合作者的比例"},
        curve=[(1.8, _COOPERATORS), (2, _COOPERATORS)],
    ),
}
