"""The board as a pattern file, and a stretch of its run as the frames of an animation."""

import re
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from lifelab.app.rpc.context import Context
from lifelab.app.views.diagram import sheet_of
from lifelab.app.views.replies import Area, Frame
from lifelab.app.views.scene import area_data, covering, frame_of, frame_showing, panes_of
from lifelab.core.rect import Rect, clip
from lifelab.errors import Phrase, Problem
from lifelab.fields import whole
from lifelab.figures.board import Counts, board_drawing, counts_in
from lifelab.figures.drawing import Drawing
from lifelab.formats.write import SUFFIXES, format_of, losses, writing
from lifelab.runs.replay import named_start, pattern_of
from lifelab.runs.timeline import Timeline
from lifelab.work import Work

ANIMATION_SIDE = 720
MOST_FRAMES = 600
MOST_STEP = 1_000_000
MOST_SPEED = 50
"""Frames a second; viewers slow down a GIF that asks for more."""
MOST_IN_STRIP = 8
_LARGEST_CELL = 48
_LONGEST_NAME = 60

NOTHING_IN_VIEW = Problem(
    "nothing_in_view",
    "No part of the board is in view. Press Fit first.",
    "视野里没有棋盘。请先点击“适应窗口”。",
)
STRIP_LENGTH = Problem(
    "strip_length",
    f"List from 1 to {MOST_IN_STRIP} generations, with commas between them.",
    f"请列出 1 到 {MOST_IN_STRIP} 个代数，用逗号分隔。",
)


class Exported(TypedDict):
    data: bytes
    losses: list[Phrase]


class Animation(TypedDict):
    area: Area
    scale: float
    """Pixels a cell."""
    frames: int
    delay: float


class Strip(TypedDict):
    area: Area
    scale: float
    generations: list[str]


def name(context: Context) -> str:
    """A file name for the board, without a suffix, that every system accepts."""
    title = (
        named_start(context.session.run, context.session.generation)
        .name.lower()
        .removesuffix(".gz")
    )
    for suffix in SUFFIXES:
        title = title.removesuffix(suffix)
    return "-".join(re.findall(r"\w+", title))[:_LONGEST_NAME] or "life-lab"


def pattern(context: Context, suffix: str) -> Work[Exported]:
    """The cells as they are now."""
    now, kind = pattern_of(context.session.run, context.session.world), format_of(suffix)
    return {"data": (yield from writing(now, kind)), "losses": losses(now, kind)}


class _Animation:
    """A replay of its own, so that the board stays where it is."""

    timeline: Timeline | None = None
    area = Rect(0, 0, 0, 0)
    shrink = 0
    step = 1
    layer: str | None = None
    scale: tuple[float, float] | None = None
    """That of the board as it is now, so that a colour means the same in every frame."""

    def __init__(self) -> None:
        self.counts: dict[int, Sequence[Counts]] = {}
        """Of a strip's frames so far, by generation."""


def start_animation(
    context: Context, view: list[str], frames: str, step: str, speed: str
) -> Work[Animation]:
    """Get ready to animate what is in view."""
    session, animation = context.session, context.instance(_Animation)
    count = whole(frames, "frames", 2, MOST_FRAMES)
    animation.step = whole(step, "step", 1, MOST_STEP)
    milliseconds = 1000 / whole(speed, "speed", 1, MOST_SPEED)
    line = session.world.rule.line
    area = (
        sheet_of(session.timeline) if line else clip(Rect(*map(int, view)), session.world.rule.grid)
    )
    if not area.area:
        raise NOTHING_IN_VIEW()
    animation.shrink, animation.layer = 0, session.showing.shown(session.world)
    animation.scale = (
        frame_of(session, {"area": view}).get("scale") if session.world.rule.keeps_state else None
    )
    while max((pixels := covering(area, animation.shrink)).width, pixels.height) > ANIMATION_SIDE:
        animation.shrink += 1
    animation.area = Rect(*(number << animation.shrink for number in pixels))
    animation.timeline = Timeline(
        (yield from session.timeline.recall(session.run, session.generation))
    )
    scale = (
        min(ANIMATION_SIDE // max(pixels.width, pixels.height), _LARGEST_CELL) / 2**animation.shrink
    )
    return {
        "area": area_data(animation.area),
        "scale": scale,
        "frames": count,
        "delay": milliseconds,
    }


def next_frame(context: Context, first: bool = False) -> Work[Frame]:
    animation = context.instance(_Animation)
    timeline, area, shrink = animation.timeline, animation.area, animation.shrink
    assert timeline
    yield from timeline.now.advance(0 if first else animation.step)
    world = timeline.world
    wanted = sheet_of(timeline) if world.rule.line else area
    (picture,), painted = panes_of([timeline], wanted, shrink, animation.layer, animation.scale)
    if world.rule.line:
        for crowd in painted.get("agents", ()):  # Here the rows count from the top of the sheet.
            crowd["spots"][:, 1] += area.y + len(picture) - 1
        picture = np.pad(picture, ((0, area.height), (0, area.width)))[: area.height, : area.width]
        picture = picture[:: 1 << shrink, :: 1 << shrink]
    colours = [state.colour for state in world.rule.palette]
    return {**frame_showing([picture], area, shrink), "colours": colours, **painted}


def start_strip(context: Context, view: list[str], generations: str) -> Work[Strip]:
    """Get ready to picture what is in view at some generations, each by `frame_at`."""
    first = context.session.run.first_generation
    listed = re.findall(r"[^\s,;，、；]+", generations)
    if not 1 <= len(listed) <= MOST_IN_STRIP:
        raise STRIP_LENGTH(field="generations")
    wanted = [str(whole(text, "generations", first)) for text in listed]
    context.instance(_Animation).counts.clear()
    found = yield from start_animation(context, view, "2", "1", "1")
    return {"area": found["area"], "scale": found["scale"], "generations": wanted}


def frame_at(context: Context, generation: str) -> Work[Frame]:
    session, animation = context.session, context.instance(_Animation)
    animation.timeline = Timeline(
        (yield from session.timeline.recall(session.run, int(generation)))
    )
    animation.counts[int(generation)] = [counts_in(animation.timeline.world)]
    return (yield from next_frame(context, first=True))


def of_strip(context: Context) -> Drawing:
    """What goes with the frames that `frame_at` has given. They leave out any twin."""
    return board_drawing(context.session.run, 0, context.instance(_Animation).counts)


def of_view(context: Context) -> Drawing:
    """What goes with a picture of the board as it is."""
    session = context.session
    counts = [counts_in(timeline.world) for timeline in session.timelines]
    return board_drawing(session.run, session.spared, {session.generation: counts})


def end_animation(context: Context) -> None:
    context.instance(_Animation).timeline = None
