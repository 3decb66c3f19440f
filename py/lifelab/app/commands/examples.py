"""The Code tab's examples, which are in library/scripts/. Their words are model-written."""

import pkgutil
from typing import TypedDict

from lifelab.app.rpc.context import Context
from lifelab.errors import Phrase


class Example(TypedDict):
    file: str
    title: Phrase
    about: Phrase
    model: bool
    """Whether it is a short model to start from. Those have a Chinese twin in scripts/zh/."""
    data: list[str]
    """The files that it reads."""


_EXAMPLES: list[Example] = [
    {
        "file": "spirals.py",
        "title": {"en": "One array", "zh": "单个数组"},
        "about": {"en": "Rock, paper, scissors.", "zh": "石头、剪刀、布互相追逐。"},
        "model": True,
        "data": [],
    },
    {
        "file": "pond.py",
        "title": {"en": "Layers", "zh": "多图层"},
        "about": {"en": "Rain falls on a pond.", "zh": "雨点落在池塘里。"},
        "model": True,
        "data": [],
    },
    {
        "file": "trails.py",
        "title": {"en": "Agents", "zh": "个体"},
        "about": {"en": "Ants follow each other's scent.", "zh": "蚂蚁循着彼此的气味走出小路。"},
        "model": True,
        "data": [],
    },
    {
        "file": "rule_90.py",
        "title": {"en": "Rule 90's dimension", "zh": "规则 90 的分形维数"},
        "about": {"en": "Count cells, and fit a slope.", "zh": "数一数细胞，再拟合斜率。"},
        "model": False,
        "data": [],
    },
    {
        "file": "aggregate.py",
        "title": {"en": "An aggregate's dimension", "zh": "凝聚体的分形维数"},
        "about": {
            "en": "Grow clusters from random walkers, and average over them.",
            "zh": "让随机游走的粒子长成团簇，再对多个团簇取平均。",
        },
        "model": False,
        "data": [],
    },
    {
        "file": "avalanches.py",
        "title": {"en": "A sandpile's avalanches", "zh": "沙堆的雪崩"},
        "about": {
            "en": "Run a model of the gallery, and plot a power law on log axes.",
            "zh": "运行模型库里的模型，在双对数坐标上画出幂律。",
        },
        "model": False,
        "data": [],
    },
    {
        "file": "fit_epidemic.py",
        "title": {"en": "An epidemic fitted to a table", "zh": "用数据表拟合传染病模型"},
        "about": {
            "en": "Sweep two parameters against a real outbreak of flu.",
            "zh": "对照一次真实的流感疫情，扫描两个参数。",
        },
        "model": False,
        "data": ["flu.csv"],
    },
    {
        "file": "terrain_fire.py",
        "title": {"en": "A fire over a terrain picture", "zh": "地形图上的野火"},
        "about": {
            "en": "Read a picture as a map, and show what burns when.",
            "zh": "把图片读成地图，看看哪里在何时着火。",
        },
        "model": False,
        "data": ["terrain.png"],
    },
]


def catalogue(context: Context) -> list[Example]:
    return _EXAMPLES


def read(context: Context, name: str, language: str = "en") -> bytes:
    """An example's script, or one of its data files."""
    twin = language == "zh" and any(one["model"] and one["file"] == name for one in _EXAMPLES)
    return pkgutil.get_data("lifelab.library", f"scripts/{'zh/' * twin}{name}") or b""
