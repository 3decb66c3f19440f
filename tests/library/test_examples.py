"""The example scripts, unchanged, under the page's stand-ins and under the real matplotlib."""

import ast

import numpy as np
import pytest
from PIL import Image

from driving import Page
from lifelab import read_model, simulate
from standin_checks import check_same_plots


@pytest.fixture
def run_example(tmp_path, monkeypatch):
    """Runs one with just the files that the page gives it, and returns its variables."""

    def run(file):
        page = Page()
        (example,) = (one for one in page("examples.catalogue") if one["file"] == file)
        for name in example["data"]:
            (tmp_path / name).write_bytes(page("examples.read", name=name))
        monkeypatch.chdir(tmp_path)
        source = page("examples.read", name=file).decode()
        assert page("programs.prepare", text=source, files={})["kind"] == "script"
        ours, real = check_same_plots(source, __name__="__main__")
        assert ours.printed == real.printed and ours.plotted and not ours.notes
        return ours.names

    return run


def test_rule_90_has_the_dimension_of_sierpinskis_triangle(run_example):
    assert run_example("rule_90.py")["dimension"] == pytest.approx(1.585, abs=0.01)


def test_an_aggregate_has_the_published_dimension(run_example):
    found = run_example("aggregate.py")
    assert 1 / found["slope"] == pytest.approx(1.71, abs=0.08)
    cells = found["cells"]
    steps = abs(cells[:, None] - cells).sum(axis=-1)
    assert all(steps[n, :n].min() == 1 for n in range(1, len(cells)))


def test_small_avalanches_follow_a_power_law(run_example):
    # Published exponents for boards of this size lie between 1.0 and 1.3.
    assert -1.3 < run_example("avalanches.py")["slope"] < -0.9


def test_the_fitted_epidemic_follows_the_outbreak(run_example):
    found = run_example("fit_epidemic.py")
    misses = found["series"]["in_bed"][1:] - found["in_bed"][1:]
    assert found["best"]["error"] == pytest.approx(np.sqrt(np.mean(misses**2)))
    assert found["best"]["error"] < found["in_bed"].std() / 2


def test_the_fire_crosses_the_river_and_burns_no_water(run_example):
    burnt = np.isfinite(run_example("terrain_fire.py")["caught"])
    water = (np.asarray(Image.open("terrain.png").convert("RGB")) == (60, 130, 200)).all(axis=-1)
    assert water.any() and not burnt[water].any()
    assert burnt[:, -1].any()


@pytest.mark.parametrize("file", ["spirals.py", "pond.py", "trails.py"])
def test_a_short_model_runs_and_is_the_same_code_in_both_languages(file):
    page = Page()
    assert file in [one["file"] for one in page("examples.catalogue") if one["model"]]
    en, zh = (page("examples.read", name=file, language=one).decode() for one in ("en", "zh"))
    code = [[ast.dump(statement) for statement in ast.parse(one).body[1:]] for one in (en, zh)]
    assert code[0] == code[1]
    assert "Try this" in en and en.isascii() and "试一试" in zh
    assert 15 <= len(en.splitlines()) <= 30
    series = simulate(read_model(zh)).series(30)
    assert any(len(set(series[name])) > 20 for name in series if name != "generation")
