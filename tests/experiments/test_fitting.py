"""The error against observations, held to the plain formula, and sweeps that find the best fit."""

import csv
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from itertools import product
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab.cli import main

EPIDEMIC = Path(lifelab.__file__).parent / "library" / "models" / "epidemic.py"
COUNTER = """import numpy as np
SHAPE = (30,)
def start(shape): return np.zeros(shape, int)
def finished(world): return world.sum() >= 12
def next_generation(world, rate=1):
    world[: world.sum() + rate] = 1
    return world, {"sown": world.sum()}
"""
BLINKING = """import numpy as np
SHAPE = (4,)
def start(shape): return np.zeros(shape, int)
def next_generation(world, period=3):
    world[0] = (world[0] + 1) % period
    return world, {"phase": world[0]}
"""
series = st.dictionaries(st.integers(0, 60), st.integers(-50, 300), min_size=2, max_size=8)


def rms(simulated, observed):
    return np.sqrt(np.mean((np.array(simulated, float) - np.array(observed, float)) ** 2))


def fit(source, **more):
    return lifelab.run_experiment(rule=lifelab.read_model(source), **{"trials": 1, **more})


@settings(max_examples=10)
@given(series)
def test_a_built_in_rule_s_error_is_that_of_its_population(observed):
    times, values = [*observed], [*observed.values()]
    rows = lifelab.run_experiment(values=[0.02, 0.4], size=12, trials=1, observed=(times, values))
    for row in rows:
        history = lifelab.history(rows.run(row).world(0), max(times))
        assert row["error"] == pytest.approx(rms([history[at].sum() for at in times], values))


@settings(max_examples=10)
@given(series)
def test_a_run_that_finishes_keeps_its_last_value_and_one_that_cycles_goes_on(observed):
    pairs = [*observed], [*observed.values()]
    later = {at: value for at, value in observed.items() if at}  # Nothing is returned at the start.
    (row,) = fit(COUNTER, vary={"rate": [3]}, observed=pairs, curve="sown")
    assert row["error"] == pytest.approx(rms([min(3 * at, 12) for at in later], [*later.values()]))
    (row,) = fit(COUNTER, vary={"rate": [3]}, observed=pairs, curve="population")
    assert row["error"] == pytest.approx(rms([min(3 * at, 12) for at in observed], pairs[1]))
    (row,) = fit(BLINKING, vary={"period": [3]}, observed=pairs, curve="phase")
    assert row["error"] == pytest.approx(rms([at % 3 for at in later], [*later.values()]))


def test_a_short_run_does_not_win_by_having_fewer_points():
    rows = fit(COUNTER, vary={"rate": [12, 1]}, observed=[None, 12, 2, 3, 4, 5], curve="sown")
    assert rows[0]["lifespan"] == 1  # where it is exactly right
    assert rows.best["rate"] == 1


def test_a_sweep_of_three_factors_recovers_the_epidemic_s_parameters_from_other_luck():
    model, truth = lifelab.read_model(EPIDEMIC.read_text()), {"contagion": 0.2, "recovery": 0.1}
    ill = lifelab.simulate(model, seed=77, parameters={**truth, "ill": 0.02}).series(25)["ill"]
    vary = {"contagion": [0.1, 0.2, 0.4], "recovery": [0.05, 0.1, 0.2], "ill": [0.005, 0.02]}
    with ProcessPoolExecutor(1) as executor:
        rows = lifelab.run_experiment(
            rule=model, vary=vary, observed=ill, curve="ill", trials=2, executor=executor
        )
    assert [tuple(row.values())[:3] for row in rows[::2]] == list(product(*vary.values()))
    assert tuple(rows.best.values())[:3] == (0.2, 0.1, 0.02)
    alike = [row for row in rows if tuple(row.values())[:3] == (0.2, 0.1, 0.02)]
    assert rows.best["error"] == min(row["error"] for row in alike)
    assert rows.best["error"] == pytest.approx(rms(rows.run(rows.best).series()["ill"], ill))
    assert pickle.loads(pickle.dumps(rows)) == rows


def by_date(spelling):
    days = (date(2023, 12, 30) + timedelta(day) for day in (0, 1, 3, 4))
    return [format(day, spelling) for day in days]


def lines(header, times, values=("1200", "7", "", "9"), mark=","):
    return "\n".join([header, *(f"{t}{mark}{v}" for t, v in zip(times, values, strict=True))])


DAYS = [0, 1, 3, 4]
TABLES = {
    "plain": lines("day,population", DAYS).encode(),
    "titled": ("Counts, 2024\n\n" + lines("t;population", DAYS, mark=";")).encode("utf-16"),
    "thousands": lines("Generation,cells", DAYS, ['"1,200"', "7", "NA", "9"]).encode(),
    "chinese": lines("日期,细胞数", by_date("%Y年%m月%d日")).encode("gbk"),
    "american": lines("date\tpopulation", by_date("%m/%d/%Y"), mark="\t").encode("utf-8-sig"),
    "backwards": lines("date,population", by_date("%F")[::-1], ["9", "", "7", "1200"]).encode(),
    "worded": lines("when,population", [f"Day {day}" for day in DAYS]).encode(),
    "years": lines("year,population", [1900 + day for day in DAYS]).encode(),
    "halves": lines("t,population", [day / 2 for day in DAYS]).encode(),
    "second": b"note,deaths,day,population\na,5,0,1200\nb,5,1,7\nc,5,4,9\nTotal,15,,1216",
    "parted": lines("year,month,day,cells", by_date("%Y,%m,%d")).encode(),
    "timeless": b"population\n1200\n7\nNA\nNA\n9",
    "headless": b"0,1200\n1,7\n2,\n3,\n4,9",
}


def error_against(observed, **more):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        rows = lifelab.run_experiment(values=[0.4], size=8, trials=1, observed=observed, **more)
    return rows[0]["error"], " ".join(str(one.message) for one in said)


@pytest.mark.parametrize("name", TABLES)
def test_a_table_gives_the_same_observations_however_it_was_saved(name, tmp_path):
    (file := tmp_path / "counts.csv").write_bytes(TABLES[name])
    assert error_against(file)[0] == error_against(([0, 1, 4], [1200, 7, 9]))[0]


def test_a_workbook_s_dates_are_days(tmp_path):
    book = openpyxl.Workbook()
    for row in [["日期", "population"], [date(2024, 2, 28), 3], [date(2024, 3, 1), 5]]:
        book.active.append(row)
    book.save(file := tmp_path / "counts.xlsx")
    assert error_against(file)[0] == error_against(([0, 2], [3, 5]))[0]


def test_times_alone_are_no_observations(tmp_path):
    (file := tmp_path / "counts.csv").write_text("day,cases\n1,\n2,\n3,\n")
    with pytest.raises(lifelab.LifeError, match="no column of numbers"):
        error_against(file)


def test_a_guess_is_spoken_and_a_choice_is_heeded(tmp_path):
    (file := tmp_path / "counts.csv").write_text("week,a,b\n2020-W01,1,5\n2020-W03,2,6\n")
    assert "“a” is compared with “population”" in error_against(file)[1]
    assert "“2020-W01” is generation 0, and each week is 1 generation" in error_against(file)[1]
    chosen = error_against(str(file), column="b", curve="population", first=3, pace=7)
    assert chosen == error_against(([3, 17], [5, 6]))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"observed": [1, 2], "curve": "sowed"}, "no curve “sowed”.*sown"),
        ({"observed": [1, 2]}, "which curve"),
        ({"observed": [1, 2, 3], "curve": "sown", "limit": 1}, "at least 2"),
        ({"observed": [[1, 2], [3]], "curve": "sown"}, "equally long"),
        ({"observed": [None], "curve": "sown"}, "1 to 10,000"),
        ({"observed": [1, np.inf], "curve": "sown"}, "finite"),
        ({"observed": ([1, 10**6], [1, 2]), "curve": "sown"}, "1,000,000"),
        ({"observed": [1, 2], "curve": "sown", "pace": 2}, "“pace” would change nothing"),
        ({"curve": "sown"}, "“curve” would change nothing"),
    ],
)
def test_what_cannot_be_fitted_is_refused(more, cause):
    with pytest.raises(lifelab.LifeError, match=cause):
        fit(COUNTER, vary={"rate": [1]}, **more)


def test_the_command_varies_three_factors_and_names_the_best(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("m.py").write_text(
        COUNTER.replace("rate=1", "rate=1, a=0, b=0").replace("()}", "() * a + b}")
    )
    Path("sown.csv").write_text("day,sown\n1,7\n2,13\n3,19\n")
    line = "sweep --rule m.py --vary rate=1,2 --vary a=1,3 --vary b=0,1"
    line += " --trials 1 --seed 1 --out a.csv"
    assert main([*line.split(), "--observed", "sown.csv"]) == 0
    assert capsys.readouterr().out == "rate: 2\na: 3\nb: 1\nmean_error: 0.0\n"
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert len(rows) == 8
    assert float(rows[0]["error"]) == pytest.approx(rms([1, 2, 3], [7, 13, 19]))
    assert main([*line.split(), "--observed", "absent.csv"]) == 2
    assert "absent.csv" in capsys.readouterr().err


def test_rows_pickle_as_a_plain_list_whatever_their_rule():
    rows = lifelab.run_experiment(
        rule=lambda world: world, vary="density", values=[0.5], trials=1, size=8, limit=2
    )
    assert pickle.loads(pickle.dumps(rows)) == rows
