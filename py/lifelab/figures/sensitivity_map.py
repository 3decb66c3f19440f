"""The sensitivity map: a square for each cell that was flipped, coloured by what that changed."""

from collections.abc import Sequence
from typing import TypedDict, cast

import numpy as np

from lifelab.core.shape import States
from lifelab.errors import Phrase
from lifelab.experiments.sensitivity import Sensitivity
from lifelab.experiments.study import Row
from lifelab.figures.captions import Settings, caption_of, columns_of
from lifelab.figures.drawing import Axis, Drawing, Series, joined, phrase


class MapStep(TypedDict):
    """One of the map's scale."""

    colour: str
    ink: str
    """For the sign that is written on it."""
    sign: str
    meaning: Phrase


def _step(colour: str, ink: str, sign: str, en: str, zh: str) -> MapStep:
    return MapStep(colour=colour, ink=ink, sign=sign, meaning=phrase(en, zh))


_RATIOS = {
    "far_more": _step("#fff0b3", "#000", "×10", "10 times or more", "10 倍及以上"),
    "more": _step("#f5b33c", "#000", "×2", "2 to 10 times", "2 到 10 倍"),
    "slightly_more": _step("#8a6220", "#fff", "+", "A little more", "略多"),
    "same": _step("#34343d", "#fff", "=", "No change", "不变"),
    "slightly_less": _step("#27558c", "#fff", "−", "A little less", "略少"),
    "less": _step("#4a9be8", "#000", "÷2", "Half or less", "一半及以下"),
    "far_less": _step("#b5e2ff", "#000", "÷10", "A tenth or less", "十分之一及以下"),
    "unsettled": _step("#b07ce8", "#000", "?", "Unsettled", "未稳定"),
}


def steps_of(study: Sensitivity, measure: str) -> dict[str, MapStep]:
    """Ratios, or amounts where the measure is 0 with no flip, since nothing has a ratio to 0."""
    if measure not in study.counted:
        return _RATIOS
    timed = measure == "lifespan"
    en, zh, least = ("generations", "代", 2) if timed else ("cells", "个细胞", 1)
    amounts = {
        "far_more": ("100+", phrase(f"100 {en} or more", f"100 {zh}及以上")),
        "more": ("10+", phrase(f"10 to 99 {en}", f"10 到 99 {zh}")),
        "slightly_more": ("+", phrase(f"{least} to 9 {en}", f"{least} 到 9 {zh}")),
        "same": (
            "=",
            phrase("Settles at once", "立即稳定") if timed else _RATIOS["same"]["meaning"],
        ),
    }
    steps: dict[str, MapStep] = {
        change: {**_RATIOS[change], "sign": sign, "meaning": meaning}
        for change, (sign, meaning) in amounts.items()
    }
    return steps | {"unsettled": _RATIOS["unsettled"]}


def map_drawing(
    study: Sensitivity, alive: States, rows: Sequence[Row], measure: str, settings: Settings
) -> Drawing:
    """`rows` are those of the trials that are done, and `alive` is the start within the area."""
    area, changes = study.area, study.columns.index(f"{measure}_change")
    ordered = sorted(rows, key=lambda row: (row[1], row[0]))
    series = [
        Series(
            column=change,
            label=step["meaning"],
            style="squares",
            colour=step["colour"],
            x=[cast(int, row[0]) for row in ordered if row[changes] == change],
            y=[cast(int, row[1]) for row in ordered if row[changes] == change],
        )
        for change, step in steps_of(study, measure).items()
    ]
    down, across = np.nonzero(alive)
    live = Series(
        column="alive",
        label=phrase("Alive at the start", "起始时的活细胞"),
        style="dots",
        colour=0,
        x=[area.x + x for x in across.tolist()],
        y=[area.y + y for y in down.tolist()],
        reference=True,
    )
    unfinished = phrase(
        f"Only {len(rows):,} of the {study.count:,} cells were flipped. The others are blank.",
        f"{study.count:,} 个细胞中只翻转了 {len(rows):,} 个，其余留空。",
    )
    effect = phrase("The effect of one flipped cell: ", "翻转一个细胞的影响：")
    return Drawing(
        name="sensitivity",
        title=joined(effect, study.titles[measure]),
        x=_axis("x", area.x, area.width),
        y={**_axis("y", area.y, area.height), "backwards": True},
        series=[*series, live],
        to_scale=True,
        notes=[unfinished] * (len(rows) < study.count),
        caption=caption_of(settings),
        settings=columns_of(settings),
    )


def _axis(name: str, first: int, count: int) -> Axis:
    return Axis(column=name, title=name, least=first - 0.5, most=first + count - 0.5, whole=True)
