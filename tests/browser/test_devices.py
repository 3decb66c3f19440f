"""Phones, tablets and keyboards, as far as Chromium can imitate them."""

import pytest
from playwright.sync_api import expect
from user import expect_readouts, expect_state

from tools.serve import serving

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI}"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) {SAFARI}"
FIVE_FINGERS = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
# From its first line on, each worker counts the modules that it compiles ahead of Pyodide's start.
COUNT_MODULES = """self.Worker = class extends Worker {
  constructor(url, options) {
    const spy = `{ WebAssembly.compiled = 0; const { compile } = WebAssembly;
      WebAssembly.compile = (bytes) => (WebAssembly.compiled++, compile(bytes)); }`;
    super(url.replace(",", "," + encodeURIComponent(spy)), options);
  }
}"""
SOURCE = """
import ctypes, js, numpy as np, pyodide_js
import lifelab
from lifelab.engine import memory
from lifelab.engine.create import create_world
from lifelab.rules.parse import parse_rule
from lifelab.work import finish

def uses_wasm_gc():
    runtime = ctypes.addressof(ctypes.c_char.in_dll(ctypes.pythonapi, "_PyRuntime"))
    offset = ctypes.c_int.in_dll(ctypes.pythonapi, "_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET").value
    trampoline = ctypes.c_int.from_address(runtime + offset).value
    return {"errors": js.WebAssembly.compiled > 1, "calls": trampoline != 0}

def r_pentomino():
    world = create_world(parse_rule("B3/S23"), lifelab.read_pattern("b2o$2o$bo!").shape)
    finish(world.advance(1103))
    return world.population

def caps():
    stores = [memory.HASHLIFE_BYTES, memory.TILE_BYTES, memory.UNDO_BYTES]
    stores.append(memory.CHECKPOINT_BYTES)
    return [size >> 20 for size in stores]

def hoard():
    held = []
    try:
        while True: held.append(np.empty(2**20, np.uint8))
    except MemoryError:
        held.clear()
    return pyodide_js._module.HEAPU8.length >> 20
"""
RUN = """async ([code, names, options]) => {
  const python = await startPython(options), results = [];
  for (const name of names)
    results.push(await python.call("harness.run", { code, function: name, arguments: [] }));
  python.terminate();
  return results;
}"""


@pytest.fixture
def device(new_context, harness_dist):
    """Makes a device, as a function that runs functions of SOURCE in a new Python there."""
    with serving(harness_dist) as server:

        def make(script="", **traits):
            page = new_context(**traits).new_page()
            page.add_init_script(f"{COUNT_MODULES}; {script}")
            page.goto(server.url)
            return lambda *names, **options: page.evaluate(RUN, [SOURCE, names, options])

        yield make


def test_a_mac_has_wasm_gc_and_the_full_caps(device):
    used, caps = device(user_agent=MAC)("uses_wasm_gc", "caps")
    assert used == {"errors": True, "calls": True}
    assert caps == [192, 256, 256, 96]


@pytest.mark.parametrize(
    ("agent", "script"), [(IPHONE, ""), (MAC, FIVE_FINGERS)], ids=["iPhone", "iPad"]
)
def test_ios_does_without_wasm_gc_which_crashes_it(device, agent, script):
    used, population, heap = device(script, user_agent=agent)(
        "uses_wasm_gc", "r_pentomino", "hoard"
    )
    assert used == {"errors": False, "calls": False}
    assert population == 116
    assert heap <= 256


def test_a_phones_pythons_stop_short_of_its_memory_and_live_on(device):
    run = device(has_touch=True, is_mobile=True)
    board, caps, population = run("hoard", "caps", "r_pentomino")
    (spare,) = run("hoard", spare=True)
    assert 240 <= board <= 256
    assert 72 <= spare <= 80
    assert (caps, population) == ([64, 36, 36, 12], 116)


def test_shortcuts_go_by_the_letter_typed_or_else_by_its_place(open_page):
    page = open_page("size=16&rle=bo$2bo$3o!")
    tools = page.context.new_cdp_session(page)

    def press(key, code, ctrl=False, shift=False):
        event = {"key": key, "code": code, "modifiers": 2 * ctrl + 8 * shift}
        tools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **event})

    forwards = {"Russian": ("т", "KeyN"), "Greek": ("ν", "KeyN"), "Thai": ("ื", "KeyN")}
    forwards |= {"input method": ("Process", "KeyN"), "Dvorak": ("n", "KeyL")}
    for generation, (key, code) in enumerate(forwards.values(), 1):
        press(key, code)
        expect_readouts(page, generation=generation)
    press("b", "KeyN")  # Dvorak's B is where N would be.
    expect_readouts(page, generation=4)
    press("à", "Digit0")  # On AZERTY this is no 0, which would go back to the start.
    press("'", "KeyN")  # Nor is BÉPO's apostrophe an N.
    press("и", "KeyB")
    expect_readouts(page, generation=3)
    press("0", "Digit0", shift=True)  # AZERTY's 0
    expect_readouts(page, generation=0)

    for undo in ("я", "KeyZ"), ("z", "KeyW"):  # Russian, AZERTY
        press("п", "KeyG")
        expect(page.locator("output[name=population]")).not_to_have_attribute("data-value", "5")
        press(*undo, ctrl=True)
        expect_readouts(page, population=5)
    expect_state(page, "paused")

    for key in "Process", "？":
        press(key, "Slash", shift=True)
        expect(page.get_by_role("dialog")).to_contain_text("Keyboard shortcuts")
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_key_straight_after_a_dialog_closes_reaches_the_board(open_page):
    page = open_page("size=16&rle=bo$2bo$3o!")
    page.keyboard.press("?")
    # A busy browser hands over the next key before it moves the focus out of the closed dialog.
    page.get_by_role("dialog").evaluate("""(dialog) => {
        dialog.close();
        const key = new KeyboardEvent("keydown", { key: "n", bubbles: true });
        document.activeElement.dispatchEvent(key);
    }""")
    expect_readouts(page, generation=1)
