/** An editor with its buttons, its result and what the code prints. */

import { light } from "../page/appearance.js";
import { button, hint } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { language, phrase, say } from "../page/language.js";
import { libraryFor } from "../page/libraries.js";
import { dismissOld, explain } from "../page/notices.js";
import { REPEATS } from "../page/presses.js";
import { PythonError } from "../runtime/errors.js";
import { change } from "../session/actions.js";
import { keepOneWarm } from "../session/fresh.js";
import { saveNow } from "../session/log.js";
import { allow } from "../session/permission.js";
import { pauses, play } from "../session/player.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask, codeFault, status } from "../session/session.js";
import { verdictView } from "./verdict.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { Signal } from "../page/signal.js" */
/** @import { Verdict } from "./verdict.js" */
/** @typedef {ReturnType<typeof import("../libraries/editor.js").createEditor>} Editor */

const MOST_PRINTED = 20_000;
const OUTPUT_REST_MS = 250;
/** What a phone's keyboard hides, or a Chinese one types full-width. */
const SYMBOLS = [..."()[]:,=&|%"];
const KEYS_HINT = phrase(
  "Ctrl+Enter runs. Tab indents; Esc, then Tab, leaves the editor.",
  "Ctrl+Enter 运行。Tab 缩进；先按 Esc 再按 Tab 可离开编辑器。",
);

/** Were the editor to lose the focus, a phone's keyboard would go and the page move mid-tap. */
const keepFocus = (/** @type {Event} */ event) => event.preventDefault();

export class Workbench {
  #box = el("div", { class: "editor" });
  #result = el("div", { class: "result", role: "status" });
  #printed = el("pre", { class: "printed", tabindex: 0, role: "group", hidden: true });
  #buttons = el("div", { class: "bench-buttons", onmousedown: keepFocus, ...REPEATS });
  /** @type {Editor | undefined} */
  #editor;
  #code;
  #onEdit;
  #onUse;
  #busy = false;
  /** What the editor holds. */
  #shown = "";

  /**
   * @param {Signal<string>} code
   * @param {(code: string) => void} onEdit Must set `code`.
   * @param {() => void} [onUse] Called before the code is run.
   */
  constructor(code, onEdit, onUse) {
    this.#code = code;
    this.#onEdit = onEdit;
    this.#onUse = onUse;
    set(this.#printed, { "aria-label": phrase("What the code printed", "代码的输出") });
    this.addButton(phrase("Run", "运行"), () => this.#run(), "primary");
    const keys = hint(KEYS_HINT);
    keys.classList.add("for-keyboards");
    const editing = el("div", {}, this.#box, this.#keyBar(), keys);
    this.element = el(
      "div",
      { class: "section" },
      this.#buttons,
      editing,
      this.#result,
      this.#printed,
    );
    this.#loadEditor();
    code.subscribe((now) => this.#showCode(now));
    for (const signal of [light, language]) signal.subscribe(() => this.#dress());
    for (const signal of [reading, explanation]) signal.subscribe(this.#followOutput);
    codeFault.subscribe((fault) => fault && this.#onBoard && this.report(fault));
  }

  /**
   * @param {Phrase} label
   * @param {() => Promise<unknown>} act
   * @param {string} [style]
   */
  addButton(label, act, style) {
    this.#buttons.append(button(label, () => this.#attempt(act), { class: style }));
  }

  /**
   * Run the code in the sandbox, and show what it printed.
   * @template {{printed: string}} Reply
   * @param {(code: string) => Promise<Reply>} run
   */
  async call(run) {
    const code = this.#code.value;
    show(this.#result, hint(phrase("Running your code…", "正在运行你的代码…")));
    const reply = await run(code);
    this.#print(reply.printed);
    return { ...reply, code };
  }

  /**
   * @param {Verdict} verdict
   * @param {Node | null} [explanation]
   */
  report(verdict, explanation) {
    this.#editor?.blame(verdict.line ?? null);
    this.present(verdictView(verdict, explanation));
  }

  /** @param {HTMLElement} result */
  present(result) {
    show(this.#result, result);
    this.#result.scrollIntoView({ block: "nearest" });
  }

  /** @param {() => Promise<unknown>} act */
  async #attempt(act) {
    if (this.#busy) return;
    const buttons = [...this.#buttons.children];
    this.#busy = true;
    for (const each of buttons) set(each, { "aria-disabled": true });
    this.#editor?.blame(null);
    if (matchMedia("(pointer: coarse)").matches) this.#editor?.blur();
    this.#printed.textContent = "";
    this.#printed.hidden = true;
    show(this.#result);
    try {
      this.#onUse?.();
      await act();
    } catch (error) {
      show(this.#result, el("p", { class: "problem" }, explain(error)));
    } finally {
      this.#busy = false;
      for (const each of buttons) set(each, { "aria-disabled": undefined });
    }
  }

  async #run() {
    const [source, paused] = [this.#code.value, pauses.value];
    await saveNow(); // Code that eats all memory can take a phone's whole page with it.
    await allow(source);
    dismissOld(); // They may blame lines that have changed since.
    try {
      await change("models.run", { source }, { stop: true });
      if (pauses.value === paused + 1) play(); // Any other than the change's own was the user's.
    } catch (error) {
      if (!(error instanceof PythonError && error.code === "code_fault")) throw error;
      this.report(error.details);
    }
    this.#followOutput();
  }

  /** Whether the model on the board is the code in this editor. */
  get #onBoard() {
    return this.element.isConnected && explanation.value.model?.source === this.#code.value;
  }

  #followOutput = latestOnly(async () => {
    if (!this.#onBoard) return;
    this.#print(await ask("models.printed"));
    await new Promise((resolve) => setTimeout(resolve, OUTPUT_REST_MS));
  });

  #print(text = "") {
    if (!text) return;
    const output = this.#printed;
    output.textContent = (output.textContent + text).slice(-MOST_PRINTED);
    output.hidden = false;
    output.scrollTop = output.scrollHeight;
  }

  /** Whoever types code is about to run it. The first Python to load goes first. */
  #warmUp() {
    if (status.value === "ready") keepOneWarm();
  }

  #keyBar() {
    return el(
      "div",
      { class: "key-bar", onmousedown: keepFocus },
      button("⇥", () => this.#editor?.indent(), { "aria-label": phrase("Indent", "增加缩进") }),
      button("⇤", () => this.#editor?.outdent(), { "aria-label": phrase("Outdent", "减少缩进") }),
      ...SYMBOLS.map((symbol) => button(symbol, () => this.#editor?.type(symbol))),
    );
  }

  async #loadEditor() {
    show(this.#box, el("pre", {}, this.#code.value));
    /** @type {typeof import("../libraries/editor.js")} */
    const library = await libraryFor(this.#box, "editor");
    show(this.#box);
    this.#editor = library.createEditor(this.#box, {
      code: (this.#shown = this.#code.value),
      onChange: (code) => (this.#onEdit((this.#shown = code)), this.#warmUp()),
      onRun: () => this.#attempt(() => this.#run()),
    });
    this.#dress();
  }

  #dress() {
    this.#editor?.setLight(light.value);
    this.#editor?.setLabel(say(phrase("Python code", "Python 代码")));
  }

  /** @param {string} code */
  #showCode(code) {
    if (code === this.#shown) return;
    this.#shown = code;
    this.#editor?.setCode(code);
    show(this.#result);
  }
}
