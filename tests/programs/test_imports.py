"""A model that imports the user's other files is one source."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from driving import Page
from lifelab import LifeError, read_model, read_run, run_experiment, simulate
from lifelab.cli import main
from lifelab.rules.model import guards
from lifelab.rules.model.faults import CodeError
from lifelab.rules.model.program import Program
from lifelab.rules.model.state import ModelState
from lifelab.rules.programs.bundles import bundle, split

COUNTER = "count = 0\ndef tick():\n    global count\n    count += 1\n    return count\n"
START = "import numpy as np\nSHAPE = (2, 2)\ndef start(shape):\n    return np.zeros(shape, int)\n"
on_the_desktop = pytest.mark.skipif(sys.platform == "emscripten", reason="needs processes")


def model(top, step):
    return f"{top}\n{START}def next_generation(world):\n    {step}\n"


def bundled(top, step, **files):
    return bundle(model(top, step), {f"{name}.py": text for name, text in files.items()})


def test_a_bundle_holds_what_is_imported_directly_or_not():
    files = {
        "a.py": "def f():\n    from b import g",
        "b.py": "import os, a\nimport c as d\n",
        "c.py": "",
        "unused.py": "",
        "pycxsimulator.py": "import tkinter",
    }
    text = "import a, pycxsimulator  # import unused"
    assert split(bundle(text, files)) == (text, {n: files[n] for n in ("a.py", "b.py", "c.py")})
    assert bundle("import os\n", files) == "import os\n"
    assert bundle(whole := bundle(text, files), {"a.py": "changed = 1"}) == whole


@given(st.lists(st.text("ab #=\n中'"), min_size=2, max_size=2))
def test_any_files_come_back_as_they_were(texts):
    files = dict(zip(("a.py", "规则.py"), texts, strict=True))
    assert split(bundle("import a, 规则", files)) == ("import a, 规则", files)


@pytest.mark.parametrize(
    ("top", "step"),
    [
        ("import helper", "return world * 0 + helper.tick()"),
        ("from helper import tick as t", "return world * 0 + t()"),
        ("from helper import *", "return world * 0 + tick()"),
        ("", "import helper; helper.count += 1; return world * 0 + helper.count"),
        ("", "from other import again; return world * 0 + again()"),
    ],
)
def test_an_imported_files_variables_are_state(top, step):
    other = "import helper\ndef again():\n    return helper.tick()"
    found = read_model(bundled(top, step, helper=f"import other\n{COUNTER}", other=other))
    runs = [simulate(found, seed=seed) for seed in (1, 2)]
    for generation in (3, 40, 2, 41, 7):
        assert [run.world(generation)[0, 0] for run in runs] == [generation] * 2
    assert not {"helper", "other"} & sys.modules.keys()


def test_two_sources_have_their_own_files_of_one_name():
    step = "import helper; return world + helper.Step(N).by"
    helper = "from __future__ import annotations\nfrom dataclasses import *\n@dataclass\n"
    sources = [
        bundled(f"N = {n}", step, helper=f"{helper}class Step:\n    by: int\n# {n}") for n in (1, 5)
    ]
    assert [simulate(read_model(each)).world(2)[0, 0] for each in sources] == [2, 10]


@pytest.mark.parametrize(
    "helper",
    ["from random import randrange as draw", "import numpy\ndraw = numpy.random.randint"],
)
@pytest.mark.parametrize("top", ["import helper", "import helper as h; helper = h"])
def test_randomness_in_an_imported_file_is_seeded_and_proves_no_cycle(top, helper):
    found = read_model(bundled(top, "return world * 0 + helper.draw(10**6)", helper=helper))
    one, again, other = (simulate(found, seed=seed).world(3)[0, 0] for seed in (1, 1, 2))
    assert one == again != other
    assert not found.deterministic


@pytest.mark.parametrize(
    ("step", "fate"),
    [
        ("h.count += 1; return world * 0 + 1", "still"),
        ("h.count += 1; return world * 0 + (h.count < 25)", "unsettled"),
        ("from helper import count as n; h.count += 1; return world * 0 + (n < 25)", "unsettled"),
        ("from helper import tick as t; return world * 0 + (t() < 25)", "unsettled"),
    ],
)
def test_a_counter_in_an_imported_file_delays_a_fate_only_if_it_has_a_say(step, fate):
    helper = COUNTER if "tick" in step else "count = 0"
    source = bundled("import helper as h", step, helper=helper).replace("np.zeros", "np.ones")
    rows = run_experiment(rule=read_model(source), vary="size", values=[2], trials=1, limit=60)
    assert rows[0]["fate"] == fate


def test_a_constant_set_in_an_imported_file_is_no_obstacle():
    helper = "BIRTH = {3, 6}\ndef born():\n    return sum(n for n in BIRTH)"
    assert not read_model(
        bundled("import helper", "return world + helper.born()", helper=helper)
    ).cautions


@pytest.mark.parametrize(
    ("helper", "cause"),
    [
        ("\ndef f():\n    return 1 / 0", "ZeroDivisionError"),
        ("\ndef f():\n    return 1 +", "SyntaxError"),
        ("```python\ndef f():\n    while True: pass\n```", "still running"),
        ("\n\nimport missing", "ModuleNotFoundError"),
    ],
)
def test_a_fault_names_the_imported_file_and_its_line(helper, cause, monkeypatch):
    monkeypatch.setattr(guards, "WHILE_SECONDS", 0.05)
    source = bundled("import a, helper", "return helper.f()", a="\n" * 5, helper=helper)

    def play():
        state = ModelState(Program(source), 1)
        state.begin((2, 2), {})
        state.step(0, 0, {})

    with pytest.raises(CodeError, match=f"helper.py, line 3: .*{cause}") as caught:
        play()
    assert (caught.value.fault["file"], caught.value.fault["line"]) == ("helper.py", 3)


@pytest.mark.parametrize("name", ["random", "numpy", "lifelab"])
def test_a_file_with_a_librarys_name_is_refused_when_it_is_imported(name):
    assert bundle("import os", {f"{name}.py": ""}) == "import os"
    with pytest.raises(LifeError, match=f"my_{name}.py"):
        bundle(f"import {name}", {f"{name}.py": ""})


@on_the_desktop
def test_the_desktop_bundles_files_beside_the_model_or_in_the_working_directory(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("project").mkdir()
    text = model("import helper, by", "return world * 0 + helper.tick() * by.n")
    Path("project/m.py").write_text(text)
    Path("project/helper.py").write_text(COUNTER)
    Path("helper.py").write_text("raise ValueError")
    Path("by.py").write_bytes("n = 2  # 每一步增加的数目，不能是小数".encode("gbk"))
    found = read_model(Path("project/m.py"))
    Path("project/helper.py").unlink()
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        assert executor.submit(_last_cell, found).result() == 6
    with pytest.raises(LifeError, match=r"helper\.py, line 1"):
        read_model(text)


def _last_cell(found):
    return simulate(found).world(3)[0, 0]


def test_a_run_of_the_page_has_version_4_and_replays_elsewhere(tmp_path, monkeypatch, capsys):
    page, text = Page(), model("import helper", "return world * 0 + (helper.tick() > 2)")
    source = page("programs.prepare", text=text, files={"helper.py": COUNTER})["source"]
    page("models.run", source=source)
    page.go_to(3)
    saved = page("saves.keep")["current"]["text"]
    assert json.loads(saved)["version"] == 4
    run = read_run(saved)
    assert read_model(run.code).source == source
    assert np.all(run.world(3) == 1)

    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, each in {"run.json": saved, "in/m.py": text, "in/helper.py": COUNTER}.items():
        Path(name).write_text(each, encoding="utf-8")
    main(["run", "run.json", "--rule", "in/m.py", "--json"])
    assert json.loads(capsys.readouterr().out)["population"] == 4


def test_a_stored_run_with_an_imported_file_opens():
    run = read_run(Path(__file__).parents[1] / "samples" / "run-v4-imports.json")
    read_model(run.code)
    assert [*split(run.code)[1]] == ["helper.py"]
    assert run.world().tolist() == [[3, 3], [3, 3]]
