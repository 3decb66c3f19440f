"""A study's trials, spread over any `concurrent.futures.Executor`."""

import os
import pickle
import signal
from collections.abc import Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import Any

from lifelab.data.files import Files
from lifelab.experiments.experiment import Experiment
from lifelab.experiments.shipping import Shipment
from lifelab.experiments.study import Results, Row, Study
from lifelab.work import Work, finish, part

MOST_IN_FLIGHT = 256
"""Batches handed to the executor and not yet back: enough to keep a cluster busy."""
_MOST_BYTES_IN_FLIGHT = 2**29
"""Each batch carries the data files."""
_MOST_BATCHES_JOINED = 8
_MOST_PROCESSES = 61  # Windows can wait for no more.


def run_trials(study: Study, executor: futures.Executor | None = None) -> Work[list[Row]]:
    """All the rows, in order. Without an executor it uses a process for each core."""
    cores = min(os.cpu_count() or 1, _MOST_PROCESSES)
    # Lanes run emptier towards the end of a batch, so join batches while every core still has some.
    size = study.batch * max(1, min(study.count // study.batch // cores, _MOST_BATCHES_JOINED))
    batches = (
        range(first, min(first + size, study.count)) for first in range(0, study.count, size)
    )
    results: Results = {}
    if executor:
        yield from _spread(study, batches, executor, results)
    elif cores > 1 and study.count > size and _can_be_sent(study):
        with _processes(min(cores, -(-study.count // size))) as processes:
            yield from _spread(study, batches, processes, results)
    else:
        for batch in batches:
            stretch = batch.start / study.count, batch.stop / study.count
            results |= yield from part(study.results(batch), *stretch)
    return [row for number in study.table_order() for row in results.pop(number)]


def _can_be_sent(study: Study) -> bool:
    """A lambda or an inner function cannot, and a pool that is given one never shuts down."""
    try:
        pickle.dumps(study)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _perform(study: Study, batch: range) -> Results:
    return finish(study.results(batch))


def _spread(
    study: Study, batches: Iterator[range], executor: futures.Executor, into: Results
) -> Work[None]:
    own = study.examples()[0].files
    shipment = (
        Shipment(study) if isinstance(study, Experiment) and study.of_model and not own else None
    )
    flying: dict[futures.Future[Any], tuple[range, Files]] = {}
    again: list[range] = []
    try:
        while len(into) < study.count:
            files = (shipment and shipment.files) or own
            most = min(MOST_IN_FLIGHT, max(2, _MOST_BYTES_IN_FLIGHT // (files.nbytes + 1)))
            while len(flying) < most and (batch := again.pop() if again else next(batches, None)):
                if shipment:
                    flying[shipment.submit(executor, batch)] = batch, files
                else:
                    flying[executor.submit(_perform, study, batch)] = batch, files
            for future in futures.wait(flying, 0.05, futures.FIRST_COMPLETED).done:
                batch, files = flying.pop(future)
                results = shipment.taken(future.result(), files) if shipment else future.result()
                if results is None:
                    again.append(batch)
                else:
                    into.update(results)
            yield len(into) / study.count
    finally:
        for future in flying:
            future.cancel()


@contextmanager
def _processes(count: int) -> Iterator[futures.Executor]:
    # Ctrl-C reaches the workers too. They should just stop, and leave the talking to us.
    quietly = (signal.SIGINT, signal.SIG_DFL)
    processes = futures.ProcessPoolExecutor(count, initializer=signal.signal, initargs=quietly)
    try:
        yield processes
    finally:
        processes.shutdown(cancel_futures=True)
