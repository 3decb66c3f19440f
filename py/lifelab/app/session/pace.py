"""How far one frame goes, and whether NumPy can keep the speed that is asked for."""

import time

from lifelab.app.session.session import Session
from lifelab.work import Work

FRAME_SECONDS = 0.012
_MODEL_FRAME_SECONDS = 0.09
"""At top speed. A model's step is slow, and painting each frame would take half of its time."""
_STRIDE_SECONDS = 0.0025, 0.006
_LONGEST_STRIDE = 2**48
_NUMPY_LOAD = 0.5
"""The share of the time that NumPy may take before the fused loop relieves it."""
_EAGER_SPEED = 60
_SLOW_FRAMES_FORGIVEN = 2


class Pace:
    def __init__(self) -> None:
        self._stride = 1
        self._setting: object = None
        self._slow_frames = 0

    def play(self, session: Session, generations: int | None, speed: float | None) -> Work[None]:
        """Advance by so many generations, or as far as a frame's time allows."""
        setting = speed, session.world.rule, session.run.start
        if setting != self._setting:
            self._setting, self._stride, self._slow_frames = setting, 1, 0
        full_speed = speed is None or self._slow_frames > _SLOW_FRAMES_FORGIVEN
        began, first_stride = time.perf_counter(), self._stride
        done, took, last = 0, 0.0, 0.0
        long = speed is None and session.world.rule.slow
        seconds = _MODEL_FRAME_SECONDS if long else FRAME_SECONDS
        while done != generations and took + last / 2 < seconds:
            # Short strides at first, each sampled, so that the chart catches the opening.
            age = session.generation - session.run.first_generation
            opening = 1 << (age // 8).bit_length()
            stride = min(self._stride, opening, generations - done if generations else opening)
            sampled = not done or opening <= self._stride
            yield from session.seek(session.generation + stride, full_speed, samples=int(sampled))
            last = time.perf_counter() - began - took
            done, took = done + stride, took + last
            self._adjust(stride, last, first_stride)
        if speed and not full_speed:
            slow = took / done * speed > _NUMPY_LOAD
            self._slow_frames = self._slow_frames + 1 if slow else 0
        for timeline in session.timelines:
            yield from timeline.watch(eager=speed is not None and speed <= _EAGER_SPEED)

    def _adjust(self, stride: int, seconds: float, first_stride: int) -> None:
        if seconds > _STRIDE_SECONDS[1]:
            self._stride = max(1, self._stride // 2)
        elif seconds < _STRIDE_SECONDS[0] and stride == self._stride:
            # Under HashLife a stride can double for ever; once a frame lets the viewer see it.
            self._stride = min(2 * stride, max(2 * first_stride, 4096), _LONGEST_STRIDE)
