"""What a user does on the page and sees there, for the browser tests to share."""

import csv
import io
import json
import time
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"

# Reads the middle pixel of each cell of a board that fits the canvas, once it has been painted.
_RED_CELLS = """async ([columns, rows]) => {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const canvas = document.getElementById("board");
  const { width, height } = canvas;
  const pixels = canvas.getContext("2d").getImageData(0, 0, width, height).data;
  const side = Math.min(width / columns, height / rows), red = [];
  for (let y = 0; y < rows; y++) for (let x = 0; x < columns; x++) {
    const across = Math.floor(width / 2 + (x + 0.5 - columns / 2) * side);
    const down = Math.floor(height / 2 + (y + 0.5 - rows / 2) * side);
    const at = 4 * (down * width + across);
    if (pixels[at] > 200 && pixels[at + 1] < 90) red.push([x, y]);
  }
  return red;
}"""

# Describing all that passed, and handing it to Python, would take longer than the check itself.
_SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])"""

_PUT_RECORDS = """records => new Promise((resolve) => {
  const request = indexedDB.open(`life-lab ${location.pathname}`);
  request.onupgradeneeded = () => request.result.createObjectStore("saves");
  request.onsuccess = () => {
    const store = request.result.transaction("saves", "readwrite").objectStore("saves");
    for (const key in records) store.put(records[key], key);
    store.transaction.oncomplete = resolve;
  };
})"""


def put_records(page, sample):
    """Fill the page's database as an earlier visit did."""
    text = (Path(__file__).parents[1] / "samples" / sample).read_text(encoding="utf-8")
    put_old_records(page, json.loads(text))


def put_old_records(page, records):
    page.evaluate(_PUT_RECORDS, records)


def stored_text(page):
    """All that the browser's documents and localStorage hold, as JSON."""
    return page.evaluate("""() => new Promise((resolve) => {
      const opened = indexedDB.open(`life-lab ${location.pathname} documents`);
      opened.onsuccess = () => {
        const all = opened.result.transaction("records").objectStore("records").getAll();
        all.onsuccess = () => resolve(JSON.stringify([all.result, { ...localStorage }]));
      };
    })""")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, *names):
    for name in names:
        page.get_by_role("tab", name=name, exact=True).click()


def open_chooser(page):
    open_tab(page, "Rules")
    press(page, "Other rules")


def open_model(page, name):
    """From the gallery, which plays it. It is paused at its start again."""
    press(page, "Models")
    page.locator("#gallery").get_by_role("button", name=name).click()
    expect_state(page, "running")
    press(page, "Back to start")
    expect_readouts(page, generation=0)


def unfold(page, title):
    page.locator("summary:visible", has_text=title).click()


def exported_rows(page, columns):
    """The CSV of an experiment's trials, without the settings that end each row."""
    rows = csv.DictReader(io.StringIO(downloaded(page, "Every trial as CSV")))
    return [
        {k: row[k] if k == "fate" else float(row[k]) if row[k] else None for k in columns}
        for row in rows
    ]


def write_code(page, code):
    page.locator(".cm-content:visible").click()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.insert_text(code)


def fill_in(page, **values):
    """Type into the visible fields of these names."""
    for name, value in values.items():
        page.locator(f"input[name={name}]:visible").fill(str(value))


def go_to(page, generation):
    open_tab(page, "Board")
    fill_in(page, generation=generation)
    press(page, "Go")
    expect_readouts(page, generation=generation)


def readout(page, name):
    return int(page.locator(f"output[name={name}]").get_attribute("data-value"))


def expect_readouts(page, **values):
    for name, value in values.items():
        expect(page.locator(f"output[name={name}]")).to_have_attribute("data-value", str(value))


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-state", state)


def wait_for_generation(page, least):
    page.wait_for_function(
        "least => BigInt(document.querySelector('output[name=generation]').dataset.value) >= least",
        arg=least,
    )


def cell_point(page, x, y, columns, rows=None):
    """Where on the screen a cell of a fitted board is, counting from its top left."""
    box, rows = page.locator("#board").bounding_box(), rows or columns
    side = min(box["width"] / columns, box["height"] / rows)
    return (
        box["x"] + box["width"] / 2 + (x + 0.5 - columns / 2) * side,
        box["y"] + box["height"] / 2 + (y + 0.5 - rows / 2) * side,
    )


def drag(page, start, end, size, button="left", release=True):
    page.mouse.move(*cell_point(page, *start, size))
    page.mouse.down(button=button)
    page.mouse.move(*cell_point(page, *end, size))
    if release:
        page.mouse.up(button=button)


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def drop(page, files):
    """By name, each is a text or bytes."""
    transfer = page.evaluate_handle(
        """files => {
          const transfer = new DataTransfer();
          for (const [name, bytes] of files)
            transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        }""",
        [
            [name, list(one if isinstance(one, bytes) else one.encode())]
            for name, one in files.items()
        ],
    )
    page.dispatch_event("#board", "drop", {"dataTransfer": transfer})


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_text(encoding="utf-8-sig")


def red_cells(page, columns, rows=None):
    """The cells of a fitted board that the canvas shows alive, counting from its top left."""
    return {tuple(cell) for cell in page.evaluate(_RED_CELLS, [columns, rows or columns])}


def _look_until(look, satisfied):
    deadline = time.monotonic() + 20
    while not satisfied(seen := look()) and time.monotonic() < deadline:
        pass
    return seen


def expect_eventually(holds):
    assert _look_until(holds, bool)


def expect_cells(page, cells, size):
    assert _look_until(lambda: red_cells(page, size), cells.__eq__) == cells


def serious_violations(page):
    """What axe-core finds that it calls serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return page.evaluate(_SERIOUS_VIOLATIONS)
