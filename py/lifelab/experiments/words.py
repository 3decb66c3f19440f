"""The names of what studies vary and measure."""

from lifelab.errors import Phrase

TITLES: dict[str, Phrase] = {
    "density": {"en": "Start density", "zh": "初始密度"},
    "size": {"en": "Board size", "zh": "棋盘边长"},
    "generation": {"en": "Event's generation", "zh": "事件发生的代数"},
    "radius": {"en": "Radius", "zh": "半径"},
    "share": {"en": "Share of cells", "zh": "细胞比例"},
    "rate": {"en": "Chance of a flip", "zh": "翻转概率"},
    "final_density": {"en": "Final density", "zh": "最终密度"},
    "final_population": {"en": "Final population", "zh": "最终细胞数"},
    "lifespan": {"en": "Lifespan", "zh": "寿命"},
    "recovery": {"en": "Recovery time", "zh": "恢复时间"},
    "error": {"en": "Error (RMS)", "zh": "误差（均方根）"},
    "rule": {"en": "Rule", "zh": "规则"},
    "height": {"en": "Mean height", "zh": "平均高度"},
    "avalanche": {"en": "Largest avalanche", "zh": "最大的雪崩"},
    "trial": {"en": "Trial", "zh": "试验"},
    "fate": {"en": "Fate", "zh": "结局"},
    "objects": {"en": "Objects", "zh": "物体数"},
    "duration": {"en": "Longest avalanche", "zh": "最长的雪崩"},
}
"""By the name of a setting or column."""

FATES: dict[str, Phrase] = {
    "dies": {"en": "dies", "zh": "灭绝"},
    "still": {"en": "still", "zh": "静止"},
    "oscillates": {"en": "repeats", "zh": "振荡"},
    "moves": {"en": "travels", "zh": "移动"},
    "escapes": {"en": "ships leave", "zh": "飞船飞离"},
    "grows": {"en": "grows", "zh": "永远增长"},
    "finished": {"en": "finished", "zh": "结束"},
    "settled": {"en": "settled", "zh": "已稳定"},
    "unsettled": {"en": "unsettled", "zh": "未稳定"},
}

ABOUT_ERROR: Phrase = {
    "en": "The error is the root mean square of the gaps between the curve and the observations. "
    "A run that finishes early keeps its last value.",
    "zh": "误差是曲线与观测值之差的均方根。提前结束的运行保持其最后的数值。",
}
