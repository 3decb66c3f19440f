"""Scripts, the console and the user's files, in the Code tab."""

from playwright.sync_api import expect
from user import (
    downloaded,
    drop,
    expect_state,
    keys,
    open_tab,
    press,
    readout,
    serious_violations,
    unfold,
    wait_for_generation,
    write_code,
)

from driving import Page
from lifelab.rules.programs.bundles import bundle
from lifelab.runs.share_link import unpack

ANALYSIS = """\
import csv, time, warnings
import matplotlib.pyplot as plt
import numpy as np
from lifelab import current_run, run_experiment
from helper import FACTOR

cases = np.loadtxt("cases.csv", delimiter=",", skiprows=1)
time.sleep(0.05)
warnings.warn("Few days")
rows = run_experiment(vary="density", values=[0.2, 0.4], trials=2, size=8)
print("found", FACTOR * int(cases[:, 1].sum()), len(rows), current_run().world(1).sum())
plt.plot(cases[:, 1]); plt.title("First"); plt.show()
plt.plot(cases[:, 0]); plt.title("Second")
open("out.txt", "w").write("never closed")
"""


def editor(page):
    return page.locator(".cm-content:visible")


def printed(page):
    return page.locator("output[name=printed]")


def enter(page, line):
    page.get_by_label("Console").fill(line)
    keys(page, "Enter")


def test_a_script_reads_imports_plots_writes_and_can_be_stopped(open_page):
    page = open_page("size=8&rle=3o!")
    open_tab(page, "Code")
    enter(page, "6 * 7")
    expect(printed(page)).to_have_text(">>> 6 * 7\n42")
    unfold(page, "Data files")
    with page.expect_file_chooser() as chooser:
        press(page, "Add data files…")
    cases = {"name": "cases.csv", "mimeType": "text/csv", "buffer": b"day,cases\n0,2\n1,5\n"}
    chooser.value.set_files(cases)
    expect(page.locator(".data-files li")).to_have_count(1)
    drop(page, {"helper.py": "FACTOR = 10", "analysis.py": ANALYSIS})
    expect(editor(page)).to_contain_text("import csv")
    press(page, "Run")
    expect(printed(page)).to_contain_text("found 70 4 3")
    expect(printed(page)).to_contain_text("analysis.py:9: UserWarning: Few days")
    for place, title in enumerate(["First", "Second"]):
        expect(page.locator("figure").nth(place).get_by_role("img", name=title)).to_be_visible()
    assert downloaded(page, "Download out.txt") == "never closed"
    enter(page, "FACTOR + len(open('out.txt').read())")
    expect(printed(page)).to_contain_text("22")
    keys(page, "ArrowUp ArrowUp")
    expect(page.get_by_label("Console")).to_have_value("6 * 7")
    assert not serious_violations(page)

    press(page, "helper.py")
    expect(editor(page)).to_have_text("FACTOR = 10")
    write_code(page, "FACTOR = 100")
    press(page, "analysis.py")
    expect(editor(page)).to_contain_text("import csv")
    press(page, "Run")
    expect(printed(page)).to_contain_text("found 700")
    press(page, "helper.py")
    expect(editor(page)).to_have_text("FACTOR = 100")
    editor(page).press("ControlOrMeta+Z")
    expect(editor(page)).to_have_text("FACTOR = 10")

    press(page, "Start")
    write_code(page, "for n in range(50_000): print(n)\nprint('last', end='')\nwhile True: pass")
    press(page, "Run")
    expect(printed(page)).to_contain_text("49999\nlast")
    wait_for_generation(page, readout(page, "generation") + 3)
    press(page, "Stop")
    expect(page.locator(".script")).to_contain_text("The variables are gone")
    expect(printed(page)).to_contain_text("last")
    enter(page, "n")
    expect(printed(page)).to_contain_text("NameError")
    enter(page, "while True: print('again')")
    expect(printed(page)).to_contain_text("again\n" * 1000)
    press(page, "Stop")
    expect_state(page, "running")


def test_a_links_script_waits_and_never_mixes_with_the_users_files(open_page, new_context):
    context = new_context()
    own = open_page("size=8", context=context)
    drop(own, {"helper.py": "WHOSE = 'mine'", "mine.py": "import helper\nprint(helper.WHOSE)"})
    expect(editor(own)).to_contain_text("import helper")

    theirs = "import helper\nprint(helper.WHOSE)\nleft = 1\nimport mine"
    source = bundle(theirs, {"helper.py": "WHOSE = 'theirs'"})
    page = open_page(
        f"#run={Page(size=8)('sharing.pack', settings={'code': source})}", context=context
    )
    expect(editor(page)).to_contain_text("left = 1")
    expect(printed(page)).to_be_hidden()
    press(page, "Run this code")
    expect(printed(page)).to_contain_text("theirs")
    expect(printed(page)).to_contain_text("No module named 'mine'")
    editor(page).press("#")
    page.reload()
    open_tab(page, "Code")
    expect(editor(page)).to_contain_text("#import helper")
    files = ["helper.py", "mine.py", "shared/helper.py", "shared/shared.py"]
    expect(page.locator(".file-names button")).to_have_text(files)

    press(page, "mine.py")
    expect(editor(page)).not_to_contain_text("left")
    press(page, "Run")
    expect(printed(page)).to_have_text("mine")
    press(page, "Share")
    sent = unpack(page.get_by_label("Share link").input_value().partition("#run=")[2])
    assert "'mine'" in sent
    assert "theirs" not in sent
    press(page, "Close")

    write_code(page, "# Typed here")
    drop(page, {"mine.py": "# From the disk"})
    expect(editor(page)).to_have_text("# From the disk")
    expect(page.get_by_text("Your earlier mine.py is kept as mine_2.py")).to_be_visible()
    press(page, "More")
    press(page, "Delete")
    expect(page.get_by_text("mine.py is in the trash")).to_be_visible()
    press(page, "mine_2.py")
    expect(editor(page)).to_have_text("# Typed here")
    press(page, "More")
    press(page, "Rename…")
    page.get_by_label("File name").fill("helper")
    keys(page, "Enter")
    expect(page.locator("dialog")).to_contain_text("There is a file helper.py already")
    page.get_by_label("File name").fill("笔记")
    keys(page, "Enter")
    expect(own.locator(".file-names button")).to_have_text([files[0], *files[2:], "笔记.py"])

    page.evaluate(
        "code => (location.hash = `run=${code}`)",
        Page(size=8)("sharing.pack", settings={"code": "import helper"}),
    )
    press(page, "Run this code")
    expect(printed(page)).to_contain_text("No module named 'helper'")
