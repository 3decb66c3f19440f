"""Workers that are ended without a word, or that post nonsense."""

import pytest
from playwright.sync_api import expect
from user import expect_readouts, expect_state, fill_in, open_tab, press, write_code

# `terminate` behind the page's back fires no event, just as when the system ends a worker.
SPY = """self.askedFor = (name) => workers.filter((worker) => worker.asked.has(name));
self.workers = [];
Worker = class extends Worker {
  asked = new Set();
  ends = 0;
  terminate() {
    this.ends++;
    super.terminate();
  }
  constructor(...given) {
    super(...given);
    workers.push(this);
    this.addEventListener("message", ({ data }) => {
      if (data?.kind === "state") this.busy = data.busy;
      if (this.busy && this.doomed) this.terminate(), (self.ended = true);
    });
  }
  postMessage(...message) {
    this.asked.add(message[0].name);
    if (message[0].name === self.fatal && self.fatal) [this.doomed, self.fatal] = [true, null];
    super.postMessage(...message);
  }
}"""
ERASER = "def next_generation(world, unused=0):\n    return world * 0"
PROGRESS = '{"kind": "progress", "number": -1, "text": "0", "attachments": []}'
NONSENSE = "js.postMessage(None)"
FLOOD = f"any(map(js.postMessage, itertools.repeat(js.JSON.parse({PROGRESS!r}))))"


@pytest.fixture
def page(new_context, open_page):
    context = new_context()
    context.add_init_script(SPY)
    context.clock.install()
    page = open_page("size=8&pattern=glider", context=context)
    open_tab(page, "Code")
    return page


def end_when_idle(page, command):
    page.wait_for_function(
        "name => askedFor(name)[0].busy === false && (askedFor(name)[0].terminate(), true)",
        arg=command,
    )


def pass_time_until(page, holds):
    """Second by second, so that a worker which lives has its say in between."""
    for _ in range(60):
        if holds():
            return
        page.clock.run_for(1000)
    pytest.fail("The page never noticed.")


def noticed(page):
    """Whether the page has ended a worker that had been ended behind its back."""
    return page.evaluate("workers.some(({ ends }) => ends > 1)")


def test_a_worker_that_was_ended_at_rest_is_known_for_dead(page):
    write_code(page, ERASER)
    verdict = page.locator(".result:visible")
    press(page, "More")
    press(page, "Compare with Life")
    expect(verdict).to_contain_text("differs from Life", timeout=60_000)
    before = verdict.inner_text()
    end_when_idle(page, "student.try_out")
    press(page, "More")
    press(page, "Compare with Life")
    pass_time_until(page, lambda: noticed(page))
    expect(verdict).to_have_text(before, use_inner_text=True, timeout=60_000)

    # The board's too, though no model is on it.
    end_when_idle(page, "board.scene")
    press(page, "Step")
    pass_time_until(page, page.get_by_role("alert").count)
    expect(page.get_by_role("alert")).to_contain_text("The browser ended Python")
    press(page, "Try again")
    expect_state(page, "paused")
    press(page, "Step")
    expect_readouts(page, generation=1, population=5)


def test_trials_of_a_model_go_on_when_their_worker_is_ended_at_work(page):
    write_code(page, ERASER)
    press(page, "Run")
    expect_readouts(page, population=0)
    press(page, "Pause")
    open_tab(page, "Lab", "Experiments")
    page.get_by_label("What to vary").select_option("unused")
    fill_in(page, values="0", trials=2)
    page.evaluate("self.fatal = 'experiments.work'")
    press(page, "Run the experiment")
    page.wait_for_function("() => self.ended")
    pass_time_until(page, lambda: noticed(page))
    expect(page.locator(".result:visible")).to_contain_text("All 2 trials", timeout=60_000)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_forged_messages_end_only_their_worker(page):
    write_code(page, f"import js\n{NONSENSE}\n{ERASER}")
    press(page, "Run")
    expect(page.locator(".result:visible")).to_contain_text("stopped unexpectedly")
    expect_readouts(page, population=5)

    step = f"def next_generation(world, generation):\n    generation == 9 and {FLOOD}"
    write_code(page, f"import itertools, js\n{step}\n    return world * 0 + 1")
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("stopped unexpectedly")
    press(page, "Try again")
    expect_state(page, "paused")
    expect_readouts(page, population=64)
    press(page, "Undo")
    expect_readouts(page, population=5)
