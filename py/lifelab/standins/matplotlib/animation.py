"""`matplotlib.animation` can be imported, since many programs do so without using it."""

from typing import NoReturn

from lifelab.errors import Problem

__all__ = ["ArtistAnimation", "FFMpegWriter", "FuncAnimation", "PillowWriter"]

NO_ANIMATION = Problem(
    "standin_animation",
    "The page has only a stand-in for matplotlib, and that plays no FuncAnimation or other "
    "animation. Put one step in “def next_generation(world):”, and the board will play it.",
    "网页里只有 matplotlib 的简易替身，它不能播放 FuncAnimation 等动画。"
    "请把一步的计算写进“def next_generation(world):”，棋盘就会播放它。",
)


def FuncAnimation(*arguments: object, **options: object) -> NoReturn:
    raise NO_ANIMATION()


ArtistAnimation = FFMpegWriter = PillowWriter = FuncAnimation
