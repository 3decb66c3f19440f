"""A run's data files, through the page's commands. The reference is the bytes that were dropped."""

import gc
import html
import json
import random
import re
from pathlib import Path

import pytest

from classroom import Teacher, states
from driving import Page
from lifelab import LifeError
from lifelab.course.lesson import read_lesson
from lifelab.data import pool

AT_THE_TOP = """
import numpy as np
LAND = np.loadtxt("地形.csv", delimiter=",", ndmin=2).astype(int)
SHAPE = LAND.shape
def start(shape):
    return LAND
def next_generation(world, steps=1):
    return np.roll(world, steps, 1)
"""
IN_A_STEP = """
import numpy as np
from pathlib import Path
SHAPE = (1, 4)
def start(shape):
    return np.zeros(shape, int)
def next_generation(world, generation):
    return world + int(Path(f"rain{generation % 2}.txt").read_text())
"""
LAND, OTHER_LAND = b"1,0,0\n0,1,1\n", b"1,1,1,0\n1,1,0,0\n0,0,0,1\n"
SAMPLES = Path(__file__).parents[1] / "samples"


def drop(page, files):
    page("data.check", sizes={n: len(d) for n, d in files.items()}, present=page.reading["files"])
    references = {name: page("data.receive", data=data) for name, data in files.items()}
    return page("data.attach", references=references)


def cells(page):
    return page.session.world.as_python().tolist()


def forget_all_bytes():
    """As in a Python that has just started."""
    pool._recent.clear()
    pool._known.clear()
    read_lesson.cache_clear()
    gc.collect()


def with_land():
    page = Page()
    drop(page, {"地形.csv": LAND})
    page("models.run", source=AT_THE_TOP)
    return page


def test_a_missing_file_is_named_with_its_line_and_the_files_that_are_there(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    page = Page()
    with pytest.raises(LifeError, match=r"Line 3: There is no file “地形.csv”, and no other"):
        page("models.run", source=AT_THE_TOP)
    drop(page, {"land.csv": LAND, "cases.csv": b"1"})
    with pytest.raises(LifeError, match=r"Line 3: .*“地形.csv”.* cases.csv, land.csv") as caught:
        page("models.run", source=AT_THE_TOP)
    assert "cases.csv、land.csv" in caught.value.phrase["zh"]
    drop(page, {"地形.csv": LAND})
    page("models.run", source=AT_THE_TOP)
    assert cells(page) == [[1, 0, 0], [0, 1, 1]]


def test_a_replaced_file_starts_the_model_again_and_undo_brings_the_old_one_back():
    page = with_land()
    page.go_to(2)
    assert "fit" in drop(page, {"地形.csv": OTHER_LAND})
    assert cells(page) == [[1, 1, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1]]
    page.go_to(2)
    assert cells(page) == [[1, 0, 1, 1], [0, 0, 1, 1], [0, 1, 0, 0]]
    page("board.undo")
    assert (cells(page), page.session.run.files) == ([[0, 0, 1], [1, 1, 0]], {"地形.csv": LAND})


def test_no_checkpoint_of_the_old_bytes_is_used_for_names_made_in_a_step():
    page = Page()
    drop(page, {"rain0.txt": b"1", "rain1.txt": b"2"})
    page("models.run", source=IN_A_STEP)
    page.go_to(10)
    assert cells(page) == [[15] * 4]
    drop(page, {"rain1.txt": b"3"})
    page.go_to(10)
    assert cells(page) == [[20] * 4]


def test_another_file_leaves_the_model_where_it_was():
    page = with_land()
    page.go_to(4)
    drop(page, {"cases.csv": b"day,cases\n"})
    assert (page.reading["generation"], cells(page)) == ("4", [[0, 1, 0], [1, 0, 1]])


def test_a_replaced_file_leaves_a_model_the_start_that_the_user_gave_it():
    page = with_land()
    drawn = json.loads(page("saves.save")) | {"start": {"density": 1, "area": [-1, -1, 3, 2]}}
    del drawn["snapshot"]
    page("saves.open_file", text=json.dumps(drawn), generation="1")
    drop(page, {"地形.csv": b"0,0,0\n0,0,0\n"})
    assert (page.reading["generation"], cells(page)) == ("0", [[1, 1, 1]] * 2)


def test_a_file_that_breaks_the_model_changes_nothing_until_the_user_says_so():
    page = with_land()
    references = {"地形.csv": page("data.receive", data=b"a;b\n")}
    for change in ({"references": references}, {"references": {}, "removed": "地形.csv"}):
        with pytest.raises(LifeError, match=r"unchanged so far.*Line 3"):
            page("data.attach", **change)
        assert page.session.run.files == {"地形.csv": LAND}
    page("data.attach_without_model", references=references)
    assert (page.reading["model"], page.session.run.files) == (None, {"地形.csv": b"a;b\n"})


@pytest.mark.parametrize(
    "change", ['open(name, "w").write("9")', 'open(name, "a").write("9")', "os.remove(name)"]
)
def test_a_model_cannot_change_a_file_for_later_steps_or_runs(change):
    source = f"""
import os
import numpy as np
SHAPE, name = (1, 3), "rain.txt"
def start(shape):
    return np.zeros(shape, int)
def next_generation(world):
    rain = int(open(name).read())
    {change}
    return world + rain
"""
    page, home = Page(), Path.cwd()
    drop(page, {"rain.txt": b"2"})
    page("models.run", source=source)
    page.go_to(3)
    assert (cells(page), Path.cwd()) == ([[6] * 3], home)


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("models.run", {"source": AT_THE_TOP + "# edited"}),
        ("board.reset", {}),
        ("world.fill", {"density": "0.3", "seed": "1"}),
        ("rules.choose", {"rule": "B36/S23"}),
        ("patterns.open_entry", {"name": "glider"}),
        ("models.open_card", {"start": {"model": "epidemic"}}),
    ],
)
def test_files_stay_with_the_board(command, args):
    page = with_land()
    page(command, **args)
    assert page.session.run.files == {"地形.csv": LAND}


def test_another_run_brings_its_own_files():
    plain, page = Page()("saves.save"), with_land()
    assert json.loads(plain)["version"] < 4
    page("saves.open_file", text=plain)
    assert page.reading["files"] == {}
    page("board.undo")
    assert [*page.reading["files"]] == ["地形.csv"]


def test_an_autosave_only_refers_to_its_files_and_asks_for_what_is_not_here():
    page = Page()
    data = bytes(range(256)) * 4000
    drop(page, {"big.bin": data})
    page("board.reset")
    kept = page("saves.keep")["current"]
    assert len(kept["text"]) < 500
    assert not kept["blank"]
    forget_all_bytes()
    page("saves.open_file", text=kept["text"])
    with pytest.raises(LifeError, match=r"“big.bin” did not come") as caught:
        page("saves.save")
    assert caught.value.arguments["details"] == {"references": [page("data.receive", data=data)]}
    assert len(page("saves.save")) < 20_000


def test_a_run_file_and_a_link_hold_the_files():
    page = with_land()
    texts = page("saves.save"), page("sharing.unpack", code=page("sharing.pack"))
    for text in texts:
        forget_all_bytes()
        other = Page()
        other("saves.open_file", text=text)
        assert (json.loads(text)["version"], other.session.run.files) == (4, {"地形.csv": LAND})


def test_a_file_that_is_left_out_is_in_neither_link_nor_run_file():
    page = with_land()
    drop(page, {"private.bin": random.Random(1).randbytes(40_000)})
    assert page("sharing.pack") is None
    code = page("sharing.pack", without=["private.bin"])
    for text in page("sharing.unpack", code=code), page("saves.save", without=["private.bin"]):
        assert ([*json.loads(text)["files"]], len(json.loads(text)["contents"])) == (
            ["地形.csv"],
            1,
        )


def test_the_sample_of_version_4_opens_with_its_data():
    forget_all_bytes()
    page, text = Page(), (SAMPLES / "run-v4.json").read_text(encoding="utf-8")
    page("models.allow", source=json.loads(text)["rule"]["model"])
    page("saves.open_file", text=text, generation="0")
    assert (cells(page), page.session.run.files) == ([[1, 0, 0], [0, 1, 1]], {"地形.csv": LAND})


@pytest.mark.parametrize(
    "name", ["../up.csv", "/tmp/a.csv", "a\\b.csv", "C:a", "..", "", "nul.txt", "numpy.PY", "a\0"]
)
def test_a_run_file_cannot_name_a_path_or_code(name):
    data = json.loads(with_land()("saves.save"))
    data["files"][name] = data["files"]["地形.csv"]
    with pytest.raises(LifeError, match="cannot be"):
        Page()("saves.open_file", text=json.dumps(data))


@pytest.mark.parametrize("packed", ["", "AAAA", "eJwzBAAAMgAy", 7, None])
def test_damaged_contents_are_refused_with_the_run_untouched(packed):
    data, page = json.loads(with_land()("saves.save")), Page()
    data["contents"] = dict.fromkeys(data["contents"], packed)
    before = page.session.run
    with pytest.raises(LifeError, match="damaged"):
        page("saves.open_file", text=json.dumps(data))
    assert page.session.run is before


def test_the_limit_counts_the_files_that_stay_and_needs_only_sizes():
    page, megabyte = Page(), 2**20
    present = {"a.csv": f"sha256:{'0' * 64}:{40 * megabyte}"}
    page("data.check", sizes={"a.csv": 64 * megabyte}, present=present)
    with pytest.raises(LifeError, match=r"64 MB in all, and with “b.csv” they would have 65.0"):
        page("data.check", sizes={"b.csv": 25 * megabyte}, present=present)


def test_a_guest_gets_the_files_with_the_board_and_gives_them_back():
    home, guest = Page(), Page()
    drop(home, {"地形.csv": LAND})
    loan = home("handover.lend", source=AT_THE_TOP)
    guest("handover.borrow", source=AT_THE_TOP, loan=loan)
    guest("models.run", source=AT_THE_TOP)
    drop(guest, {"cases.csv": b"3"})
    handed = guest("handover.give_back")
    home("handover.take_back", source=AT_THE_TOP, handed=handed)
    home("rules.choose", rule="B3/S23")
    assert home.session.run.files == {"地形.csv": LAND, "cases.csv": b"3"}
    assert "contents" not in json.dumps([loan, handed])


def test_a_study_keeps_the_files_that_it_was_planned_with():
    page = with_land()
    typed = {"vary": "steps", "values": "1", "trials": "1", "limit": "1"}
    recipe = page("experiments.recipe_from", typed=typed)
    drop(page, {"地形.csv": OTHER_LAND})
    page("saves.open_file", text=page("experiments.run_file", recipe=recipe, number=0))
    assert (cells(page), page.session.run.files) == ([[1, 0, 0], [0, 1, 1]], {"地形.csv": LAND})
    figure = {"kind": "experiment", "sources": {"recipe": recipe}, "view": {}}
    link = json.loads(page("sharing.unpack", code=page("figures.link", figure=figure)))
    assert (link["version"], [*link["contents"]]) == (4, [*page.reading["files"].values()])
    assert [*page("data.named_in", text=json.dumps(figure))] == ["地形.csv"]


def test_a_sensitivity_map_keeps_the_files_of_its_run():
    page = with_land()
    recipe = page("sensitivity.survey")["recipe"]
    drop(page, {"cases.csv": b"3"})
    assert page("sensitivity.on_board", recipe=recipe) is not None
    drop(page, {"地形.csv": OTHER_LAND})
    assert page("sensitivity.on_board", recipe=recipe) is None
    page("sensitivity.restore", recipe=recipe)
    assert cells(page) == [[1, 0, 0], [0, 1, 1]]
    assert page.session.run.files == {"地形.csv": LAND, "cases.csv": b"3"}


def test_a_run_never_gets_more_files_than_its_run_file_may_hold():
    page = Page()
    drop(page, {f"{number}.txt": b"1" for number in range(200)})
    page("lessons.set_up", source=lesson_with_data(), index=0)
    page("saves.open_file", text=page("saves.save"))
    assert page.session.run.files["one.txt"] == b"1"


def test_an_embeds_autosave_stands_alone():
    text = with_land()("saves.keep", alone=True)["current"]["text"]
    forget_all_bytes()
    page = Page()
    page("saves.open_file", text=text)
    assert page.session.run.files == {"地形.csv": LAND}


def test_a_figure_from_a_report_brings_its_files_in_its_link():
    page = with_land()
    report = (SAMPLES / "report-file-v2.html").read_text(encoding="utf-8")
    stored = re.search('data-entry="(.*?)"', report)[1]
    entry = json.loads(html.unescape(stored))
    entry["figure"]["sources"]["run"] = page("saves.save", contents=False)
    report = report.replace(stored, html.escape(json.dumps(entry)))
    report = re.sub('#run=[^"]*', f"#run={page('figures.link', figure=entry['figure'])}", report)
    forget_all_bytes()
    figure = page("figures.report_in", data=report.encode())["entries"][0]["figure"]
    page("saves.open_file", text=page("sharing.unpack", code=page("figures.link", figure=figure)))
    assert page.session.run.files == {"地形.csv": LAND}


ADDING = "def next_generation(world):\n    return (world + int(open('{}').read())) % 2\n"


def lesson_with_data(noise=0):
    page = Page(size=5)
    drop(page, {"one.txt": b"1", "noise.bin": random.Random(1).randbytes(noise)})
    task = {"kind": "code", "text": "Add.", "solution": ADDING.format("one.txt")}
    task["run"] = page("drafts.board", kind="code")
    assert "data files: noise.bin, one.txt" in page("drafts.describe", run=task["run"])["en"]
    return page("drafts.write", draft={"title": "Data", "task": [task]})["source"]


def handed_with(source, files, **more):
    page = Page()
    drop(page, files)
    page("lessons.set_up", source=source, index=0)
    assert page.session.run.files["one.txt"] == b"1"
    references = {name: page.reading["files"][name] for name in files}
    args = {"name": "A", "number": "1", "answers": [ADDING.format("mine.txt")], **more}
    return page("lessons.hand_in", source=source, references=references, **args)


def marks_of(hand_in):
    """As js/course/marking.js goes about it."""
    teacher = Teacher()
    (row,) = teacher.drop({"a.json": hand_in})["rows"]
    (mark,) = row["marks"]
    pool._recent.clear()
    teacher("marking.unpack", row=row["key"])
    right = teacher("student.reference", code=mark["solution"], states=2, files=mark["files"])
    files = row["files"] | mark["files"]
    tried = teacher("student.try_on", code=mark["answer"], worlds=right["worlds"], files=files)
    trial = {"results": [], "compared": [tried["results"], right]}
    teacher("marking.judge", row=row["key"], index=0, trial=trial)
    return states(teacher.table()["rows"][0])


def test_code_is_marked_with_the_lessons_files_and_the_students_own():
    source = lesson_with_data(noise=200_000)
    assert marks_of(handed_with(source, {"mine.txt": b"3"})) == ["passed"]
    assert marks_of(handed_with(source, {"mine.txt": b"4"})) == ["failed"]
    assert handed_with(source, {"mine.txt": b"3"}, packed=True) is None
    assert json.loads(handed_with(source, {}))["version"] == 2


def test_the_sample_of_a_hand_in_with_data_is_marked():
    assert marks_of((SAMPLES / "hand-in-v3.json").read_bytes()) == ["passed"]
