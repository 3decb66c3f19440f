/** A Python of its own for a student's code. It ends when a call takes too long, or other code comes. */

import { references as boardFiles } from "../data/index.js";
import { phrase } from "../page/language.js";
import { showProgress } from "../page/notices.js";
import { PythonError } from "../runtime/python.js";
import { freshPython, keepOneWarm } from "../session/fresh.js";

/** @import { Phrase } from "../page/language.js" */
/** @import { Python } from "../runtime/python.js" */

const LIMIT_SECONDS = 10;

const TOO_LONG = phrase(
  `There was no result after ${LIMIT_SECONDS} seconds. Either the code takes too long, as an endless loop does, or the browser ended Python to free memory.`,
  `${LIMIT_SECONDS} 秒后仍没有结果。可能是代码耗时过长（例如死循环），也可能是浏览器为释放内存而结束了 Python。`,
);
const CRASHED = phrase(
  "Python crashed while it ran the code. Perhaps a recursion never ends, or memory ran short.",
  "Python 在运行代码时崩溃了。可能是无限递归，也可能是内存不足。",
);

/** @type {Map<string, import("../runtime/commands.js").Results>} What each solution has given. */
const references = new Map();

export class Sandbox {
  /** @type {Promise<Python> | undefined} */
  #python;
  /** @type {string | undefined} The code that it is for. */
  #code;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #announced;

  /** @param {{announced?: boolean}} [options] Whether to show that Python is starting. */
  constructor({ announced = true } = {}) {
    this.#announced = announced;
  }

  /** @param {string} code */
  async tryOut(code, files = boardFiles.value) {
    const reply = await this.run(code, (python) => python.call("student.try_out", { code, files }));
    if ("trial" in reply && reply.trial.fault?.exhausted) this.close();
    return "trial" in reply ? reply : { trial: { results: [], fault: reply.fault }, printed: "" };
  }

  /**
   * Try a task's code: against its rule, or against its solution, which runs first.
   * @param {string} code
   * @param {{solution: string, states: number, files: Record<string, string>}} task
   * @param {Record<string, string>} [own] The student's data files. The task's have the last word.
   * @returns {Promise<import("../runtime/commands.js").Tried>}
   */
  async tryFor(code, { solution, states, files: given }, own = boardFiles.value) {
    const taken = Object.keys(given).map((name) => name.toLowerCase());
    const others = Object.entries(own).filter(([name]) => !taken.includes(name.toLowerCase()));
    const files = { ...Object.fromEntries(others), ...given };
    if (!solution) return this.tryOut(code, files);
    const none = { worlds: [], results: [] };
    const key = JSON.stringify([states, solution, given]);
    const right = references.get(key) ?? {
      ...none,
      ...(await this.run(solution, (python) =>
        python.call("student.reference", { code: solution, states, files: given }),
      )),
    };
    if (!right.fault) references.set(key, right);
    const reply = await this.run(code, (python) =>
      python.call("student.try_on", { code, worlds: right.worlds, files }),
    );
    const { results, printed } =
      "results" in reply ? reply : { results: { ...none, ...reply }, printed: "" };
    if (results.fault?.exhausted) this.close();
    return { trial: { results: [], compared: [results, right] }, printed };
  }

  /** @param {string} code */
  async race(code) {
    const reply = await this.run(code, (python) =>
      python.call("student.race", { code, files: boardFiles.value }),
    );
    if (reply.fault?.exhausted) this.close(); // its memory is never given back otherwise
    return { side: 0, rates: {}, printed: "", ...reply };
  }

  /**
   * Calls go one at a time. If the code hangs or crashes, the reply is `{fault}`, and the next call
   * gets a new Python. It rejects only if no Python can be started, or after `close`.
   * @template T
   * @param {string} code
   * @param {(python: Python) => Promise<T>} call
   */
  run(code, call) {
    const reply = this.#queue.then(() => {
      if (code !== this.#code) this.close();
      this.#code = code;
      return this.#run(call);
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  close() {
    this.#python?.then(
      (python) => python.terminate(),
      () => {},
    );
    this.#python = undefined;
  }

  async #start() {
    const words = phrase("Starting a Python for your code…", "正在为你的代码启动 Python…");
    const bar = this.#announced ? showProgress(words) : null;
    try {
      const python = await freshPython({ spare: true });
      python.onDeath = () => this.close();
      await python.call("student.wake");
      return python;
    } catch (error) {
      this.#python = undefined;
      throw error;
    } finally {
      bar?.close();
    }
  }

  /**
   * @template T
   * @param {(python: Python) => Promise<T>} call
   * @returns {Promise<T | {fault: {message: Phrase, line: null, exhausted: boolean}}>}
   */
  async #run(call, mayRepeat = true) {
    const python = await (this.#python ??= this.#start());
    const timer = setTimeout(() => python.giveUp(), LIMIT_SECONDS * 1000);
    try {
      return await call(python);
    } catch (error) {
      const code = error instanceof PythonError && error.code;
      if (code === "terminated") throw new DOMException("The sandbox was closed.", "AbortError");
      this.close();
      // The code has not run at all. Only once, since it can make its worker seem so.
      if (code === "killed" && mayRepeat) return this.#run(call, false);
      const late = code === "silent" || code === "killed";
      return { fault: { message: late ? TOO_LONG : CRASHED, line: null, exhausted: false } };
    } finally {
      clearTimeout(timer);
      keepOneWarm();
    }
  }
}

/** Where the visitor's own code runs. */
export const sandbox = new Sandbox();
