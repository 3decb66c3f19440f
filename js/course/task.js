/** One task of a lesson: its text, the way to answer it, and its check. */

import { race } from "../code/race.js";
import { sandbox } from "../code/sandbox.js";
import { verdictView } from "../code/verdict.js";
import { Workbench } from "../code/workbench.js";
import { repaint } from "../board/view.js";
import { button, field, folded, form, hint, input, row, submit } from "../page/controls.js";
import { confirmed } from "../page/dialog.js";
import { el, set, show } from "../page/dom.js";
import { tellHost } from "../page/host.js";
import { phrase } from "../page/language.js";
import { REPEATS } from "../page/presses.js";
import { Signal } from "../page/signal.js";
import { halt } from "../session/actions.js";
import { play } from "../session/player.js";
import { ask, inTurn } from "../session/session.js";
import { noteWork, workOn } from "./answers.js";
import { keepDrawing } from "./drawings.js";
import { sheet } from "./prediction.js";
import { noteUse, setUp } from "./progress.js";
import { lessonText } from "./text.js";

/** @import { ShownLesson, ShownTask, Trial } from "../runtime/commands.js" */
/** @import { Child } from "../page/dom.js" */
/** @import { Verdict } from "../code/verdict.js" */

const LONGEST_WRITING = 20_000;
const CHECK = phrase("Check", "检查");
const CHECKING = phrase("Checking by running it…", "正在运行并检查…");
const UNSAVED = phrase(
  "This answer is not saved. Hand in before you leave the page.",
  "这个答案未能保存。请在离开页面前交作业。",
);
const STARTER = phrase("Back to the starter code", "恢复为初始代码");
/** @type {Record<string, import("../page/language.js").Phrase>} */
const ASKED = {
  lifespan: phrase("Generation", "第几代"),
  period: phrase("Period", "周期"),
  population: phrase("Cells at the end", "最终的细胞数"),
};

/** A student's go at one task. */
class Attempt {
  result = el("div", { class: "result", role: "status" });

  /**
   * @param {ShownLesson} lesson
   * @param {number} index
   */
  constructor(lesson, index) {
    this.lesson = lesson;
    this.index = index;
    this.task = /** @type {ShownTask} */ (lesson.tasks[index]);
  }

  get work() {
    return workOn(this.lesson, this.index);
  }

  get explanation() {
    return this.task.explanation && lessonText(this.task.explanation, this.lesson, "");
  }

  /** @param {string} draft */
  keep(draft) {
    // Writing has no right answer to go back to, so nothing is left of what was deleted.
    const rewritten = this.task.kind === "write" && { answer: undefined };
    void noteWork(this.lesson, this.index, { draft, ...rewritten });
    noteUse(this.lesson);
  }

  /** @param {Parameters<typeof setUp>[2]} options */
  async setUp(options) {
    // By the time that a verdict comes, the student may be at another task.
    if (this.result.isConnected) await setUp(this.lesson, this.index, options);
  }

  /** The task, as Python's commands name it. */
  get which() {
    return { source: this.lesson.source, index: this.index };
  }

  /**
   * @param {string} answer
   * @param {Trial} [trial]
   * @returns {Promise<Verdict>}
   */
  async check(answer, trial) {
    const { lesson, index } = this;
    const verdict = await ask(
      "lessons.check",
      { ...this.which, answer, trial },
      { title: CHECKING },
    );
    const { passed } = verdict;
    const stored = noteWork(lesson, index, passed || !this.work.passed ? { answer, passed } : {});
    tellHost("exercise", { lesson: lesson.name ?? lesson.title.en, task: index + 1, passed });
    // On a phone, the line under the controls that says so has been scrolled away.
    return { ...verdict, warning: !(await stored) && UNSAVED };
  }

  /** @param {string} answer */
  async checkAndShow(answer) {
    show(this.result);
    const verdict = await this.check(answer);
    show(this.result, verdictView(verdict, this.explanation));
    this.result.scrollIntoView({ block: "nearest" });
    return verdict;
  }
}

/** @param {Attempt} attempt */
function predicting(attempt) {
  const start = attempt.task.start.flat();
  const side = attempt.task.start.length;
  const marks = start.map((_, at) => attempt.work.draft?.[at] === "1");
  const answer = () => marks.map(Number).join("");
  /** @param {number} at */
  const toggle = (at) => {
    set(/** @type {HTMLElement} */ (cells[at]), { "aria-pressed": (marks[at] = !marks[at]) });
    attempt.keep(answer());
    repaint();
  };
  const cells = start.map((alive, at) => {
    const [y, x] = [Math.floor(at / side), at % side];
    const label = phrase(
      `Row ${y + 1}, column ${x + 1}, now ${alive ? "alive" : "dead"}`,
      `第 ${y + 1} 行第 ${x + 1} 列，现在是${alive ? "活的" : "死的"}`,
    );
    const attributes = { "aria-label": label, "aria-pressed": marks[at], "data-now": alive };
    return button("", () => toggle(at), attributes);
  });
  sheet.value = { lesson: attempt.lesson, index: attempt.index, side, marks, toggle };
  const grid = el("div", { class: "prediction", ...REPEATS }, ...cells);
  grid.style.setProperty("--side", `${side}`);
  const check = async () => {
    const { cell } = await attempt.checkAndShow(answer());
    cells.forEach((each, at) =>
      each.classList.toggle("wrong", !!cell && at === cell.y * side + cell.x),
    );
    await attempt.setUp({ steps: 1 });
  };
  const how = phrase(
    "Tap every cell that will be alive next, on the board or here. Dots are alive now.",
    "请在棋盘上或下图中，点出下一代所有活着的细胞。圆点是现在活着的细胞。",
  );
  return [hint(how), form(check, row(grid, submit(CHECK, { class: "primary" }))), attempt.result];
}

/** @param {Attempt} attempt */
function typing(attempt) {
  const soup = attempt.task.kind === "soup";
  const box = input("answer", attempt.work.draft, {
    inputmode: attempt.task.plain_number ? "numeric" : "decimal",
  });
  box.addEventListener("input", () => attempt.keep(box.value));
  const check = async () => {
    if (soup) await attempt.setUp({ answer: box.value });
    await attempt.checkAndShow(box.value);
    if (soup) play();
  };
  const label = soup
    ? phrase("Density, from 0 to 1", "密度（0 到 1）")
    : attempt.task.plain_number
      ? ASKED[attempt.task.asks]
      : phrase("Your number", "你的答案");
  return [form(check, row(field(label, box), submit(CHECK, { class: "primary" }))), attempt.result];
}

/** @param {Attempt} attempt */
function choosing(attempt) {
  const { options, several } = attempt.task;
  const chosen = attempt.work.draft?.split(",") ?? [];
  const boxes = options.map((_, index) =>
    el("input", {
      type: several ? "checkbox" : "radio",
      name: "option",
      value: index + 1,
      checked: chosen.includes(`${index + 1}`),
    }),
  );
  const answer = () => boxes.flatMap(({ checked, value }) => (checked ? value : [])).join();
  const list = el(
    "fieldset",
    { onchange: () => attempt.keep(answer()) },
    el(
      "legend",
      {},
      several
        ? phrase("Choose all that are right", "请选出所有正确的选项")
        : phrase("Choose one", "请选择一项"),
    ),
    ...options.map((words, index) =>
      el("label", { class: "tick" }, boxes[index], lessonText(words, attempt.lesson, "")),
    ),
  );
  const check = () => attempt.checkAndShow(answer());
  return [form(check, list, row(submit(CHECK, { class: "primary" }))), attempt.result];
}

/** @param {Attempt} attempt */
function writing(attempt) {
  const box = el("textarea", { name: "answer", rows: 6, maxlength: LONGEST_WRITING });
  box.value = attempt.work.draft ?? "";
  box.addEventListener("input", () => attempt.keep(box.value));
  const done = submit(phrase("Done", "写好了"), { class: "primary" });
  return [
    form(
      () => attempt.checkAndShow(box.value),
      field(phrase("Your answer", "你的回答"), box),
      row(done),
    ),
    attempt.result,
  ];
}

/** @param {Attempt} attempt */
function drawing(attempt) {
  const check = async () => {
    await halt();
    show(attempt.result);
    await keepDrawing(attempt.lesson, true);
    await attempt.checkAndShow(await inTurn(() => ask("lessons.board_answer", attempt.which)));
  };
  const mine = button(phrase("Show my answer", "显示我的答案"), () =>
    attempt.setUp({ answer: attempt.work.answer }),
  );
  mine.hidden = !attempt.work.passed;
  return [form(check, row(submit(CHECK, { class: "primary" }), mine)), attempt.result];
}

/** @param {Attempt} attempt */
function coding(attempt) {
  const code = new Signal(attempt.work.draft ?? attempt.task.starter);
  const bench = new Workbench(code, (text) => attempt.keep((code.value = text)));
  bench.addButton(CHECK, async () => {
    const { code: answer, trial } = await bench.call((text) => sandbox.tryFor(text, attempt.task));
    bench.report(await attempt.check(answer, trial), attempt.explanation);
  });
  if (!attempt.task.solution) bench.addButton(phrase("Time", "测速"), () => race(bench));
  const startAgain = async () => {
    const question = phrase(
      "It replaces the code in this task's editor.",
      "本题编辑器里的代码将被替换。",
    );
    const { starter } = attempt.task;
    if (await confirmed(STARTER, question, STARTER)) attempt.keep((code.value = starter));
  };
  const again = button(phrase(`${STARTER.en}…`, `${STARTER.zh}…`), startAgain, { class: "link" });
  code.subscribe((text) => (again.hidden = text === attempt.task.starter));
  bench.element.append(el("div", { class: "links" }, again));
  return [bench.element];
}

/** @type {Record<ShownTask["kind"], (attempt: Attempt) => Child[]>} */
const WAYS = {
  predict: predicting,
  measure: typing,
  soup: typing,
  build: drawing,
  event: drawing,
  code: coding,
  choice: choosing,
  write: writing,
};

/**
 * @param {ShownLesson} lesson
 * @param {number} index
 */
export function taskView(lesson, index) {
  const attempt = new Attempt(lesson, index);
  const { task } = attempt;
  return [
    lessonText(task.text, lesson, "task-text"),
    ...WAYS[task.kind](attempt),
    task.hint && folded(phrase("Hint", "提示"), lessonText(task.hint, lesson, "hint")),
  ];
}
