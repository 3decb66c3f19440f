import multiprocessing
from collections import deque
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import lifelab
from lifelab.app.rpc.dispatch import Dispatcher
from lifelab.experiments import executors
from lifelab.experiments.design import experiment_from
from lifelab.experiments.estimates import mean_of, share_of, student_t
from lifelab.experiments.executors import run_trials
from lifelab.experiments.settling import fate_of
from lifelab.runs.run_file import read_run_file
from lifelab.work import finish

SMALL = {"values": "0.2, 0.5", "size": 10, "trials": 70, "seed": 7}


def rows_of(settings, executor=None):
    return finish(run_trials(experiment_from(settings), executor))


def summary_of(settings):
    return experiment_from(settings).summary_of(rows_of(settings))


@pytest.fixture(scope="module")
def small_rows():
    return rows_of(SMALL)


def test_rows_are_by_value_then_trial(small_rows):
    assert [row[:2] for row in small_rows] == [(d, n) for d in (0.2, 0.5) for n in range(1, 71)]
    assert len({row[2] for row in small_rows}) == 70
    assert all(row[7] == row[6] / 100 for row in small_rows)


def test_a_row_depends_on_no_other_value_or_trial(small_rows):
    assert rows_of({**SMALL, "values": [0.5], "trials": 2}) == small_rows[70:72]
    assert rows_of({**SMALL, "values": [0.5], "trials": 2, "seed": 8}) != small_rows[70:72]


def test_spawned_processes_give_the_same_rows(small_rows):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert rows_of(SMALL, processes) == small_rows


def test_a_dask_cluster_gives_the_same_rows(small_rows):
    from distributed import Client

    with Client(n_workers=1, threads_per_worker=2, dashboard_address=None) as client:
        rows = lifelab.run_experiment(executor=client.get_executor(), **SMALL)
    assert [tuple(row.values()) for row in rows] == small_rows
    assert list(rows[0]) == [
        *("density", "trial", "seed", "fate", "lifespan", "period"),
        *("final_population", "final_density"),
    ]


def test_work_in_flight_is_bounded_and_cancelling_ends_it(monkeypatch):
    monkeypatch.setattr(executors, "MOST_IN_FLIGHT", 3)
    submitted = []

    class Counting(ThreadPoolExecutor):
        def submit(self, *arguments):
            submitted.append(super().submit(*arguments))
            return submitted[-1]

    with Counting(1) as threads:
        work = run_trials(experiment_from({**SMALL, "trials": 10**7}), threads)
        next(work)
        work.close()
    assert len(submitted) == 3
    assert submitted[-1].cancelled()


def test_the_page_s_way_of_dealing_gives_the_same_rows_and_opens_them(small_rows):
    call, recipe = Dispatcher().call, {"settings": SMALL}
    undealt, results, wants = deque(range(140)), {}, 5
    while len(results) < 140:
        dealt = [undealt.pop() for _ in range(min(wants, len(undealt)))]
        reply = call("experiments.work", {"recipe": recipe, "dealt": dealt, "more": bool(undealt)})
        results |= {number: tuple(row) for number, (row,) in reply["finished"]}
        wants = reply["wants"]
    order = np.frombuffer(call("experiments.order", {"recipe": recipe}), "<i4")
    assert [results[number] for number in order] == small_rows

    text = call("experiments.run_file", {"recipe": recipe, "number": 33})
    outcome = finish(fate_of(finish(read_run_file(text)).run, 100_000))
    assert (outcome.fate, outcome.lifespan, outcome.period, outcome.population) == results[33][3:7]


def test_unsettled_trials_are_counted_and_keep_their_population():
    settings = {"values": [0.4], "size": 24, "trials": 12, "limit": 150}
    rows, (point,) = rows_of(settings), summary_of(settings)["points"]
    unsettled = [row for row in rows if row[3] == "unsettled"]
    assert 0 < len(unsettled) == point["unsettled"] < point["trials"] == 12
    assert all(row[4:6] == (None, None) and row[6] > 0 for row in unsettled)
    assert point["lifespan"]["mean"] == pytest.approx(np.mean([row[4] or 150 for row in rows]))


def test_size_time_and_strength_can_be_varied():
    sizes = rows_of({"vary": "size", "values": "8 12", "density": "100%", "trials": 1})
    assert [(row[0], row[3], row[4]) for row in sizes] == [(8, "dies", 1), (12, "dies", 1)]

    plague = {"size": 12, "trials": 1, "event": {"kind": "plague", "share": 1, "generation": 3}}
    times = rows_of({**plague, "vary": "generation", "values": "2，5"})
    assert [(row[0], row[3], row[4]) for row in times] == [(2, "dies", 2), (5, "dies", 5)]

    harmless, deadly = rows_of({**plague, "vary": "strength", "values": [0, 1]})
    assert harmless[1:-1] == rows_of({"values": 0.375, "size": 12, "trials": 1})[0][1:]
    assert deadly[3:5] == ("dies", 3)


def test_a_late_event_that_touches_nothing_prolongs_no_life():
    plain = {"size": 10, "trials": 8}
    event = {"vary": "generation", "values": [0, 50, 400], "event": {"kind": "plague", "share": 0}}
    undisturbed = lifelab.run_experiment(values=[0.375], **plain)
    rows = lifelab.run_experiment(**plain, **event)
    for row, without in zip(rows, undisturbed * 3, strict=True):
        recovery = max(without["lifespan"] - row["generation"], 0)
        assert list(row.items())[1:] == [*list(without.items())[1:], ("recovery", recovery)]
    early, _, late = summary_of({**plain, **event})["points"]
    assert early["recovery"] == early["lifespan"] == late["lifespan"]
    assert late["recovery"]["mean"] == 0


def test_the_limit_counts_from_the_end_of_the_event():
    noise = {"kind": "noise", "generation": 90, "duration": 70, "rate": 0.01}
    settings = {"values": [0.4], "size": 16, "trials": 12, "limit": 60, "event": noise}
    recoveries = [row[-1] for row in rows_of(settings)]
    assert None in recoveries
    assert 0 < max(filter(None, recoveries)) <= 60
    mean = np.mean([60 if recovery is None else recovery for recovery in recoveries])
    assert summary_of(settings)["points"][0]["recovery"]["mean"] == pytest.approx(mean)


@pytest.mark.parametrize(
    ("settings", "field", "words"),
    [
        ({"values": "0.5, 2"}, "values", "“density” must be a number from 0 to 1, not “2”"),
        ({"values": "nan"}, "values", "nan"),
        ({"values": " , "}, "values", "List from 1"),
        ({"values": "0.5 50%"}, "values", "twice"),
        ({"trials": 0}, "trials", "from 1"),
        ({"size": 2}, "size", "from 3"),
        ({"seed": "x"}, "seed", "whole number"),
        ({"limit": -1}, "limit", "from 0"),
        ({"rule": "B9"}, "rule", "B9"),
        ({"trails": 3}, "trails", "no setting"),
        ({"event": {"kind": "meteor", "x": 40}}, "x", "off the board"),
        ({"vary": "size", "values": "64, 8", "event": {"kind": "flip", "y": 9}}, "y", "off the"),
        ({"event": {"kind": "rule", "rule": "B9"}}, "event_rule", "B9"),
        ({"vary": "generation"}, "kind", "Choose an event"),
        ({"vary": "strength", "event": {"kind": "flip"}}, "kind", "no strength"),
    ],
)
def test_senseless_settings_are_named_at_the_field(settings, field, words):
    with pytest.raises(lifelab.LifeError, match=words) as caught:
        experiment_from({"values": "0.5", **settings})
    assert caught.value.arguments["field"] == field


@pytest.mark.parametrize(("freedom", "tabled"), [(1, 12.706), (5, 2.571), (9, 2.262), (120, 1.980)])
def test_student_s_t_matches_the_tables(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, abs=0.001)


def test_intervals_cover_the_truth_95_times_in_100():
    random, means, shares = np.random.default_rng(1), 0, 0
    for _ in range(1000):
        counts = random.poisson(30, 6).tolist()
        estimate = mean_of(6, sum(counts), sum(n * n for n in counts))
        means += abs(estimate["mean"] - 30) <= estimate["margin"]

        some = 4 * random.poisson(2, 40)  # They come in fours, as blinkers do.
        total = some + random.poisson(24, 40)
        sums = [(int(part.sum()), int(part @ part)) for part in (some, total)]
        estimate = share_of(40, *sums, int(some @ total))
        shares += abs(estimate["mean"] - 0.25) <= estimate["margin"]
    assert 925 <= means <= 975
    assert 925 <= shares <= 975
    assert mean_of(1, 5, 25) == {"mean": 5, "margin": None}
