"""Saves with 2,000 documents, against Saves with 20. Both are restored from a backup."""

import base64
from collections.abc import Iterable
from statistics import median

from playwright.sync_api import Page

from lifelab.formats import backup
from lifelab.work import finish
from tools.bench import Bench, Question, Row

_FEW, _MANY, _TURNS = 20, 2000, 5
_NO_VISIBLE_WAIT_MS = {"opening Saves": 500, "a search in Saves": 100}
_TIMED = """async () => {
  const painted = async (found) => {
    const began = performance.now();
    found.act();
    do await new Promise(requestAnimationFrame); while (!found.shown());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - began;
  };
  const rows = () => document.querySelectorAll(".saves > li").length;
  const opening = await painted({
    act: () => document.querySelector(".masthead-actions .roomy").click(), shown: rows,
  });
  const box = Object.assign(document.querySelector("[type=search]"), { value: "number 0007" });
  const search = await painted({
    act: () => box.dispatchEvent(new Event("input")), shown: () => rows() === 1,
  });
  document.querySelector("dialog").close();
  return [opening, search];
}"""


def backup_of(count: int) -> bytes:
    """Named saves, autosaves and code in turn. The runs have the largest picture that there is."""
    poster = {"width": 96, "height": 96, "bits": base64.b64encode(bytes(range(96)) * 12).decode()}
    run = '{"format":"life-lab-run","version":1,"rule":"B3/S23:T8,8","start":{"pattern":"3o!"}}'
    documents: list[backup.Outgoing] = []
    for number in range(count):
        kind = ("run", "autosave", "code")[number % 3]
        label = {"version": 1, "id": f"{number}", "kind": kind, "shelf": kind, "key": f"{number}"}
        label |= {"time": number, "title": f"number {number:04}"}
        label["facts"] = {"generation": "0", "poster": poster}
        documents.append({"label": label, "parts": {"file": run}, "file": "file"})
    return finish(backup.writing(documents))


def _filled(bench: Bench, count: int) -> Page:
    page = bench.page("size=8")
    page.get_by_role("button", name="Saves").click()
    page.locator(".backup input").set_input_files(
        {"name": "backup.zip", "mimeType": "application/zip", "buffer": backup_of(count)}
    )
    page.get_by_role("button", name="Restore the backup").click()
    page.get_by_text("Added to Saves").wait_for()
    page.reload()
    page.wait_for_selector("html[data-state]:not([data-state=loading])", state="attached")
    page.wait_for_timeout(3000)  # The rest of Python loads meanwhile.
    return page


def run(bench: Bench) -> Iterable[Row]:
    pages = [_filled(bench, count) for count in (_MANY, _FEW)]
    turns = [[page.evaluate(_TIMED) for page in pages] for _ in range(_TURNS)]
    for index, (what, most) in enumerate(_NO_VISIBLE_WAIT_MS.items()):
        many, few = (median(turn[page][index] for turn in turns) for page in (0, 1))
        what = f"{what}, time with {_MANY:,} documents / that with {_FEW}"
        measured = f"{many:.0f} ms against {few:.0f} ms"
        yield Row(Question.WAITING, what, measured, many / few, f"≤ {most} ms", many <= most)
