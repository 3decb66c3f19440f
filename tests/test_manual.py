"""The manual says the same in both languages, and its examples do what it says."""

import re
import runpy
import sys
import warnings

import numpy as np
import pytest

import lifelab
from driving import Page
from lifelab.api import board
from lifelab.app.rpc.dispatch import Dispatcher
from lifelab.rules.programs.kinds import kind_of
from standin_checks import standing_in
from tools.manual import FOLDERS, pages

MANUAL = {language: pages(language) for language in FOLDERS}
SOUP = {"size": 64, "density": 0.3, "seed": 1}


def examples(wanted):
    return pytest.mark.parametrize(
        ("section", "example"),
        [
            pytest.param(section, block, id=f"{language}-{name}-{block.file}")
            for language in MANUAL
            for name, page in MANUAL[language].items()
            for section in page
            for block in section.examples
            if wanted(block)
        ],
    )


def is_code(block):
    return block.file.endswith(".py")


def check_printed(printed, section, example):
    for block in section.blocks[section.blocks.index(example) + 1 :][:1]:
        if block.language == "output":
            assert printed == block.text


@pytest.mark.parametrize("name", MANUAL["en"])
def test_both_languages_have_the_same_sections_and_examples(name):
    en, zh = (
        [(one.level, [(block.file, block.language, block in one.examples) for block in one.blocks])
         for one in page[name]]
        for page in MANUAL.values()
    )  # fmt: skip
    assert en == zh


@examples(is_code)
def test_code_runs_in_the_page(section, example):
    page, files = Page(**SOUP), section.files_of(example)
    modules = {file.file: file.text for file in files if is_code(file)}
    source = page("scripts.bundled", text=example.text, files=modules)
    references = {
        file.file: page("data.receive", data=file.text.encode())
        for file in files
        if not is_code(file)
    }
    if kind_of(example.text) == "model":
        page("data.attach", references=references)
        page("models.run", source=source)
        page.go_to(5)
        assert page.reading["generation"] == "5"
        return
    worker, news = Dispatcher(), []
    worker.context.tell = news.append
    given = {"source": source, "references": references, "run_file": page("saves.save")}
    with standing_in():
        ended = worker.call("scripts.run", {"name": example.file, **given})
    printed = "".join(one.get("printed", "") for one in news)
    assert not ended["fault"], printed
    assert printed or ended["written"] or any("plot" in one for one in news), "Nothing is seen."
    check_printed(printed, section, example)


@examples(lambda block: not is_code(block))
def test_a_file_opens_in_the_page(section, example):
    """It is tried as js/patterns/open.js tries a dropped file."""
    page, file = Page(), {"data": example.text.encode(), "name": example.file}
    if table := page("rules.load", **file):
        page("rules.choose", rule=table, confirmed=True)
    elif [known["kind"] for known in page("lessons.identify", **file)] == ["lesson"]:
        for index, _ in enumerate(page("lessons.read", data=example.text)["tasks"]):
            page("lessons.set_up", source=example.text, index=index)
    elif page("patterns.run_text", data=file["data"]):
        page("saves.open_file", text=example.text)
    else:
        page("patterns.read", **file)
        page("patterns.open_read")
        assert int(page.reading["population"])


@pytest.fixture
def beside_its_files(section, example, tmp_path, monkeypatch):
    import matplotlib.pyplot as plt

    files = section.files_of(example)
    for block in example, *files:
        (tmp_path / block.file).write_text(block.text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    plt.switch_backend("agg")
    warnings.filterwarnings("ignore", ".*non-interactive|Glyph .* missing")
    with board.holding(Page(**SOUP)("saves.save")):
        yield tmp_path / example.file
    plt.close("all")
    for block in files:
        sys.modules.pop(block.file.removesuffix(".py"), None)


@pytest.mark.skipif(sys.platform == "emscripten", reason="It has no matplotlib or SciPy.")
@examples(is_code)
def test_code_runs_on_the_desktop(section, example, beside_its_files, capsys):
    if kind_of(example.text) == "model":
        start = (
            None if re.search(r"def (start|initialize)\b", example.text) else np.eye(16, dtype=int)
        )
        run = lifelab.simulate(lifelab.read_model(beside_its_files), start)
        assert len(run.series(5)["generation"]) > 1
        return
    runpy.run_path(str(beside_its_files), run_name="__main__")
    check_printed(capsys.readouterr().out, section, example)
