"""Share links, and the poster that an embed shows until it is woken."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

from lifelab.app.commands.saves import save
from lifelab.app.rpc.context import Context
from lifelab.app.views.poster import model_poster, poster_of
from lifelab.runs import share_link
from lifelab.runs.replay import Replay
from lifelab.runs.timeline import Timeline
from lifelab.work import Work

_HANDY_CODE = 8000
_GZIP = 16 + zlib.MAX_WBITS


def pack(
    context: Context, settings: dict[str, Any] | None = None, without: Sequence[str] = ()
) -> Work[str | None]:
    """The run as the value of `run=`, or None if it is too long for a link."""

    def packed(exact: bool) -> Work[str | None]:
        text = yield from save(context, settings, exact, contents=False, without=without)
        return (yield from share_link.pack_run(text))

    # A model's cells are left out only where the code would be too long for chat apps with them.
    whole = yield from packed(exact=True)
    if not context.session.run.rule.keeps_state or (whole and len(whole) <= _HANDY_CODE):
        return whole
    return (yield from packed(exact=False))


def unpack(context: Context, code: str) -> str:
    return share_link.unpack(code)


def poster(context: Context, lesson: str | None = None) -> Work[str]:
    """The board, or a lesson's first, as the value of `poster=`.

    It is gzip, which the page unpacks without Python. A model's two colours follow it.
    """
    timeline = context.session.timeline
    if lesson:
        from lifelab.course.lesson import read_lesson  # Opening a link must not wait for it.

        timeline = Timeline((yield from Replay.start(read_lesson(lesson).tasks[0].run)))
    world = timeline.world
    picture, colours = model_poster(timeline) if world.rule.keeps_state else (poster_of(world), [])
    plain = [colour.removeprefix("#") for colour in colours]
    bits = zlib.compress(base64.b64decode(picture["bits"]), wbits=_GZIP)
    parts = [f"{picture['width']}x{picture['height']}", share_link.url_safe(bits)]
    return ".".join(parts + plain if all(map(str.isalnum, plain)) else parts)
