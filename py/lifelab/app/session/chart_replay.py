"""A run that was resumed from a snapshot has no chart before it. This plays that part again."""

from time import perf_counter

from lifelab.app.session.session import Session
from lifelab.runs.run import Run
from lifelab.runs.time_series import Sample
from lifelab.work import Work, part

_MOST_SECONDS = 2.0
_LARGEST_BYTES = 2**22


class ChartReplay:
    def __init__(self) -> None:
        self._too_far: Sample | None = None

    def complete(self, session: Session) -> Work[None]:
        """Give the session's time series its beginning, if that is quick to compute."""
        samples, run = session.time_series.samples, session.run
        if not samples or session.world.nbytes > _LARGEST_BYTES:
            return
        if session.world.partial or not run.rule.repeatable:
            return
        opening = samples[0]
        if opening.generation <= run.first_generation or opening is self._too_far:
            return
        scratch, spent = Session(), 0.0
        began = perf_counter()
        for done in play_apart(scratch, run, session.spared, opening.generation - 1):
            spent += perf_counter() - began
            if spent > _MOST_SECONDS:
                self._too_far = opening
                return
            yield done
            began = perf_counter()
        lend_samples(scratch, session)


def play_apart(scratch: Session, run: Run, spared: int, generation: int) -> Work[None]:
    yield from part(scratch.begin(run), 0, 0)
    yield from part(scratch.compare(spared), 0, 0)
    yield from scratch.seek(generation)


def lend_samples(scratch: Session, session: Session) -> None:
    """Those from before the session's own, unless its run has changed back there meanwhile."""
    samples, parting = session.time_series.samples, scratch.run.agrees_until(session.run)
    if samples and scratch.spared == session.spared:
        until = samples[0].generation if parting is None else min(parting, samples[0].generation)
        if until == samples[0].generation:
            samples[:0] = (one for one in scratch.time_series.samples if one.generation < until)
