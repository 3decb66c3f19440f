import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from driving import Page
from lifelab import library, read_model, read_pattern, read_run
from lifelab.core.rect import Rect
from lifelab.errors import LifeError
from lifelab.runs.events import KINDS, Noise
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.runs.run_file import RunFile, is_run_file, read_run_file, write_run_file
from lifelab.work import finish

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = (SAMPLES / "run-v1.json").read_text(encoding="utf-8")


def test_the_frozen_sample_of_version_1_replays_as_it_did():
    saved = finish(read_run_file(SAMPLE))
    assert {event.kind for event in saved.run.events} == set(KINDS) - {"rule_choice", "parameter"}
    assert saved.settings == {"example": {"kept": "as it is"}}
    replay = finish(Replay.start(saved.run))
    finish(replay.advance(saved.generation))
    picture = replay.world.window(Rect.of(replay.world.rule.grid))
    assert replay.world.population == 552
    assert hashlib.sha256(picture.tobytes()).hexdigest()[:16] == "66ed37a42791ed4a"


def test_the_frozen_samples_of_version_2_replay_as_they_did():
    table, model = (read_run(SAMPLES / n) for n in ("run-v2-table.json", "run-v2-model.json"))
    assert (table.at(9).population, str(table.at(9).rule)) == (145, "WireWorld:P24,24")
    read_model(model.code)
    # Four cars go two cells at speed 1 and six at speed 3, and a wreck appears on the way.
    assert np.asarray(model.at(4)).tolist() == [[2, 0, 0, 0, 0, 1, 1, 1, 1]]


def test_the_frozen_sample_of_a_continuous_world_holds_its_values():
    text = (SAMPLES / "run-v2-continuous.json").read_text(encoding="utf-8")
    values = finish(read_run_file(text)).snapshot.shape.values
    assert values[1, 2].round(8).tolist() == [0.10848801, 0.05798587]


def test_the_frozen_sample_of_version_3_shows_and_replays_its_layers_agents_and_twin():
    text = (SAMPLES / "run-v3.json").read_text(encoding="utf-8")
    read_model((run := read_run(text)).code)
    # Five sheep eat a cell a step. A meteor takes one at 4, and grass regrows in three steps.
    assert [(one["x"], one["y"]) for one in run.world()["agents"]] == [(7, y) for y in (1, 2, 3, 4)]
    assert run.world(3)["days_bare"][15, 20] == -300
    page = Page()
    page("saves.open_file", text=text)
    assert np.array_equal(page.pictures()[0], run.world()["land"])
    for generation in (7, 8):
        page.go_to(generation)
        ours, twins = page.reading["measures"], page.reading["twin"]["measures"]
        assert (ours["bare"], ours["eaten"]) == (4 * 3, 4 * generation + 4)
        assert (twins["bare"], twins["eaten"]) == (5 * 3, 5 * generation)
    assert not page.reading["model"]["missed"]


def test_writing_and_reading_keep_the_run():
    saved = finish(read_run_file(SAMPLE))
    assert finish(read_run_file(finish(write_run_file(saved)))) == saved


def test_a_start_keeps_its_place_and_name():
    glider = library.load("glider")
    far = type(glider)(glider.shape.moved(-(10**12), 7), name="滑翔机", generation=2**70)
    text = finish(write_run_file(RunFile(Run(far, glider.rule), 2**71)))
    saved = finish(read_run_file(text))
    assert (saved.run.start.shape, saved.run.start.name) == (far.shape, "滑翔机")
    assert (saved.run.first_generation, saved.generation) == (2**70, 2**71)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_run_file_is_known_however_it_was_saved(encoding):
    assert is_run_file(SAMPLE.encode(encoding))
    assert not is_run_file("x = 3, y = 1\n3o!".encode(encoding))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 5}, "newer version"),
        ({"format": "other"}, "not a Life Lab run file"),
        ({"rule": "Codd"}, "Codd"),
        ({"start": None}, "start"),
        ({"start": {"density": 0.5, "area": [0, 0, 10**9, 10**9]}}, "area"),
        ({"seed": "lucky"}, "seed"),
        ({"generations": 500}, "“generations” is not a field"),
        ({"events": [{"kind": "plague", "generation": 1, "rate": 0.9}]}, "“rate”.*share"),
        ({"events": [{"kind": "noise", "generation": 1, "id": 4}] * 2}, "the id 4"),
        ({"events": [3]}, "events"),
        ({"events": [{"kind": "comet", "generation": 1}]}, "comet"),
        ({"events": [{"kind": "flip", "generation": 1, "x": 0}]}, "“y” is missing"),
    ],
)
def test_a_broken_file_names_the_cause(change, words):
    with pytest.raises(LifeError, match=words):
        finish(read_run_file(json.dumps(json.loads(SAMPLE) | change)))


def test_a_cut_off_file_says_so():
    with pytest.raises(LifeError, match="cut short"):
        finish(read_run_file(SAMPLE[:200]))


def test_noise_is_refused_on_a_grid_too_vast_to_draw_it_for():
    vast = read_pattern("x = 3, y = 1, rule = B3/S23:T16385,8\n3o!")
    with pytest.raises(LifeError, match="16,384"):
        Run(vast, vast.rule).with_event(Noise(generation=0))


@pytest.mark.parametrize("grid", ["P9,8", ":P9,8", "p9, 8"])
def test_a_grid_may_be_written_as_in_a_rule(grid):
    events = [{"kind": "grid", "generation": 1, "grid": grid}]
    saved = finish(read_run_file(json.dumps(json.loads(SAMPLE) | {"events": events})))
    assert str(saved.run.rule_at(1)) == "B3/S23:P9,8"


@pytest.mark.parametrize("wrapper", ["```json\n%s\n```", "// mine\n%s", "看这个：%s 谢谢"])
def test_a_run_file_may_come_with_words_around_it(wrapper):
    assert is_run_file((wrapper % SAMPLE).encode())
    assert finish(read_run_file(wrapper % SAMPLE)) == finish(read_run_file(SAMPLE))
    assert not is_run_file(b'#C from {"format": "life-lab-run"}\n3o!')
