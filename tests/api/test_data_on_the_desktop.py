"""Data files in Python and at the command line, wherever the code happens to run."""

import json
import os
import sys
from concurrent import futures
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError, read_model, read_run, run_experiment, simulate
from lifelab.api.files import as_files
from lifelab.cli import main
from lifelab.data import pool
from lifelab.runs.run_file import whole_run_file
from lifelab.work import finish

SAMPLE = Path(__file__).parents[1] / "samples" / "run-v4.json"
RAIN = """
import os
import numpy as np
SHAPE = (1, 3)
BASE = int(open("基数.txt").read())
def start(shape):
    return np.zeros(shape, int)
def next_generation(world, generation, place="north"):
    rain = int(np.loadtxt(os.path.join("rain", place + ".txt")))
    storm = 100 * os.path.exists(f"storm{generation}.txt")
    return world, {"wet": BASE + rain + storm}
"""
SWEEP = {"vary": "place", "values": ["north", "south"], "trials": 2, "limit": 3}
with_processes = pytest.mark.skipif(sys.platform == "emscripten", reason="needs processes")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """The working directory has the rain's files. Gives one that has none."""
    for folder in ("here/rain", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "here")
    texts = {"基数.txt": "10", "rain/north.txt": "1", "rain/south.txt": "2", "storm3.txt": ""}
    for name, text in texts.items():
        Path(name).write_text(text)
    return tmp_path / "elsewhere"


def wet(executor, model=None):
    rows = run_experiment(rule=model or read_model(RAIN), executor=executor, **SWEEP)
    return [row["final_wet"] for row in rows]


def test_a_run_replays_with_its_own_data_whatever_the_directory_has():
    Path("地形.csv").write_text("1,1,1\n1,1,1\n")
    run = read_run(SAMPLE)
    model = read_model(run.code)
    assert run.files == {"地形.csv": b"1,0,0\n0,1,1\n"}
    assert run.world(1).tolist() == simulate(model).world(1).tolist() == [[0, 1, 0], [1, 0, 1]]
    assert simulate(read_model(run.code + "")).world(0).all()


def test_the_command_replays_a_run_with_its_own_data(capsys):
    Path("model.py").write_text(read_run(SAMPLE).code, encoding="utf-8")
    for command in ("run", "outcome"):
        assert main([command, str(SAMPLE), "--rule", "model.py", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["population"] == 3


def test_reading_a_model_again_reads_its_files_again():
    code = read_run(SAMPLE).code + ""
    for text in ("1,0\n", "0,1,1\n"):
        Path("地形.csv").write_text(text)
        assert ",".join(map(str, simulate(read_model(code)).world(0).ravel())) == text.strip()


def test_files_can_be_given_to_a_model_or_a_function():
    def next_generation(world):
        return world + int(Path("more.txt").read_text())

    files = {"more.txt": Path("基数.txt")}
    assert simulate(next_generation, np.zeros((1, 3)), files=files).world(2).tolist() == [[20] * 3]
    model = read_model(read_run(SAMPLE).code, files={"地形.csv": b"1,1,0\n"})
    assert simulate(model).world(1).tolist() == [[0, 1, 1]]
    with pytest.raises(LifeError, match="“files” must"):
        read_model(RAIN, files=["基数.txt"])


@with_processes
def test_threads_and_processes_read_the_working_directory():
    with futures.ThreadPoolExecutor(2) as threads:
        assert wet(threads) == wet(None) == [111, 111, 112, 112]


@with_processes
def test_a_dask_cluster_in_another_directory_gets_the_files_as_they_are_now(elsewhere):
    from distributed import Client

    (elsewhere / "基数.txt").write_text("5000")
    with Client(n_workers=1, threads_per_worker=2, dashboard_address=None) as client:
        client.run(os.chdir, elsewhere)
        assert wet(client.get_executor()) == [111, 111, 112, 112]
        Path("基数.txt").write_text("20")
        assert wet(client.get_executor()) == [121, 121, 122, 122]
        own = {"基数.txt": b"30", "north.txt": b"1", "south.txt": b"2"}
        model = read_model(RAIN.replace('"rain", ', ""), files=own)
        assert wet(client.get_executor(), model) == [31, 31, 32, 32]
        Path("rain/south.txt").unlink()
        with pytest.raises(LifeError, match=r"Line 9: There is no file “rain.south\.txt”"):
            wet(client.get_executor())


@given(st.dictionaries(st.from_regex(r"[a-z地形 ]{0,5}[a-z]\.dat", fullmatch=True), st.binary()))
def test_any_bytes_come_back_from_a_run_file(files):
    data = json.loads(SAMPLE.read_text(encoding="utf-8"))
    files = {f"x{name}": content for name, content in files.items()}
    held = as_files(files)
    del data["contents"]
    text = finish(whole_run_file(json.dumps(data | {"files": held.references})))
    pool._known.clear()
    assert read_run(text).files == files
