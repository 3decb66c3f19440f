"""The editor indents as the code in it does."""

from playwright.sync_api import expect
from user import drop, expect_readouts, keys, open_tab, press, write_code

TABS = "def next_generation(world):\n\tnew = world * 0\n\treturn new"


def expect_code(page, code):
    lines = page.locator(".cm-line:visible")
    expect(lines).to_have_count(code.count("\n") + 1)
    assert "\n".join(lines.all_text_contents()) == code


def test_enter_and_the_indent_keys_follow_opened_and_pasted_code(open_page):
    page = open_page("size=8", has_touch=True)
    drop(page, {"model.py": TABS})
    page.locator(".cm-line", has_text="new = world").click()
    keys(page, "End Enter")
    page.keyboard.type("new[0, 0] = 1")
    press(page, "Run")
    expect_readouts(page, population=1)
    press(page, "Pause")

    open_tab(page, "Code")
    for unit in "\t", "  ", "    ", " " * 8:
        # Each function keeps its own way.
        code = f"def other():\n   pass\ndef f(x):\n{unit}x += 1"
        write_code(page, code)
        page.keyboard.type("\nif x:\na")
        keys(page, "Enter b Shift+Tab Enter c")
        press(page, "Outdent")
        press(page, "Indent")
        keys(page, "Enter d Tab")
        typed = [(1, "if x:"), (2, "a"), (1, "b"), (1, "c"), (2, "d")]
        expect_code(page, code + "".join(f"\n{unit * depth}{text}" for depth, text in typed))

    write_code(page, "def f():")
    keys(page, "Enter a")
    expect_code(page, "def f():\n    a")
    press(page, "Indent")
    expect_code(page, "def f():\n        a")
    press(page, "Undo typing")
    expect_code(page, "def f():\n    a")
