"""How far one frame goes, and whether NumPy can keep the speed that is asked for."""

import time

from lifelab.app.session import Session
from lifelab.work import Work

FRAME_SECONDS = 0.013
_STRIDE_SECONDS = 0.002, 0.006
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
        hurry = speed is None or self._slow_frames > _SLOW_FRAMES_FORGIVEN
        began, start, first_stride = time.perf_counter(), session.generation, self._stride
        while True:
            # Short strides at first, so that the chart catches the opening.
            stride = min(self._stride, 1 + (session.generation - session.run.first_generation) // 8)
            if generations is not None:
                stride = min(stride, start + generations - session.generation)
            elif stride < self._stride:
                stride = 1 << stride.bit_length() - 1
            yield from self._stride_on(session, stride, hurry)
            # Under HashLife a stride can double for ever; let the viewer see it happen.
            self._stride = min(self._stride, max(2 * first_stride, 4096), _LONGEST_STRIDE)
            done, took = session.generation - start, time.perf_counter() - began
            if done == generations or took >= FRAME_SECONDS:
                break
        if speed and not hurry:
            slow = took / done * speed > _NUMPY_LOAD
            self._slow_frames = self._slow_frames + 1 if slow else 0
        for timeline in session.timelines:
            yield from timeline.watch(eager=speed is not None and speed <= _EAGER_SPEED)

    def _stride_on(self, session: Session, stride: int, hurry: bool) -> Work[None]:
        began = time.perf_counter()
        yield from session.seek(session.generation + stride, hurry, samples=1)
        took = time.perf_counter() - began
        if took < _STRIDE_SECONDS[0] and stride == self._stride:
            self._stride *= 2
        elif took > _STRIDE_SECONDS[1]:
            self._stride = max(1, self._stride // 2)
