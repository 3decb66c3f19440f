"""What to write in place of a window that the page cannot open."""

from typing import TypedDict

from lifelab.errors import LifeError, Phrase, Problem
from lifelab.rules.programs.kinds import Window

OWN_WINDOW = Problem(
    "own_window",
    "This program draws with {window}, which the lab cannot run. The lab has a board and a loop of "
    "its own, so keep your rule, delete {parts}, and write these lines round the rule.",
    "这个程序用 {window} 绘图，实验室无法运行它。实验室有自己的棋盘和循环，"
    "所以请保留你的规则，删去{parts}，再照下面几行把规则写进去。",
)
CONVERTIBLE = Problem(
    "convertible",
    "This pygame program cannot open its window here, but a model can be made of it: {step}() "
    "makes each generation of “{array}”. The model is a new file, and this one stays as it is.",
    "这个 pygame 程序无法在这里打开窗口，但可以把它改成模型：由 {step}() 计算“{array}”的每一代。"
    "模型是一个新文件，原文件保持不变。",
)

_PARTS: dict[Window, Phrase] = {
    "pygame": {
        "en": "“import pygame”, the drawing, the events and the main loop",
        "zh": "“import pygame”、绘图、事件处理和主循环",
    },
    "tkinter": {
        "en": "the import of tkinter, the canvas, the buttons, after() and mainloop()",
        "zh": "导入 tkinter 的语句、画布、按钮、after() 和 mainloop()",
    },
    "FuncAnimation": {
        "en": "the figure, set_data(), FuncAnimation() and show()",
        "zh": "图形、set_data()、FuncAnimation() 和 show()",
    },
}
_LINES = """\
import numpy as np

SHAPE = (40, 80)  # {}

def start(shape, rng):
    # {}
    return rng.random(shape) < 0.3

def next_generation(world):
    new = world.copy()
    # {}
    return new
"""
_COMMENTS = {
    "en": ("rows, columns", "your first array", "your rule: read world[y, x], write new[y, x]"),
    "zh": ("行数，列数", "你的初始数组", "你的规则：读 world[y, x]，写 new[y, x]"),
}


class Advice(TypedDict):
    message: Phrase
    lines: Phrase
    """Python, with comments in each language."""


def advice_for(window: Window) -> Advice:
    en, zh = (_LINES.format(*_COMMENTS[language]) for language in ("en", "zh"))
    return {"message": refusal_of(window).phrase, "lines": {"en": en, "zh": zh}}


def refusal_of(window: Window) -> LifeError:
    return OWN_WINDOW(window=window, parts=_PARTS[window])
