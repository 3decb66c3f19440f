/**
 * The Python of a script and of the console. Each Run gets a fresh one, so no script meets another's
 * variables. It is handed the files that the code imports, the run's data, and the run if it asks.
 */

import { references } from "../data/index.js";
import { Signal } from "../page/signal.js";
import { unlessAborted } from "../runtime/python.js";
import { freshPython, keepOneWarm } from "../session/fresh.js";
import { ignore } from "../session/queue.js";
import { ask, inTurn } from "../session/session.js";

/** @import { Python } from "../runtime/python.js" */

export class Interpreter {
  /** Whether code is running, or about to. */
  busy = new Signal(false);
  /** @type {Promise<Python> | undefined} */
  #python;
  #control = new AbortController();
  /** Whether any code that it has had names `current_run`. A large run takes long to hand over. */
  #wantsRun = false;

  /**
   * It rejects as a cancellation if it is ended meanwhile, and with a PythonError if Python dies.
   * @param {() => Promise<string>} prepare Gives the code, with the files that it imports.
   * @param {string | null} name Of the file, or none for a line of the console.
   * @param {(news: any) => void} onNews
   */
  async run(prepare, name, onNews) {
    const { signal } = this.#control;
    this.busy.value = true;
    try {
      const ready = Promise.all([(this.#python ??= freshPython()), prepare().then(this.#given)]);
      await unlessAborted(ready, signal);
      signal.throwIfAborted();
      const [python, given] = await ready;
      return await python.call("scripts.run", { name, ...given }, { onNews, signal });
    } catch (error) {
      const alive = await (signal.aborted || this.#python?.then(({ end }) => !end, ignore));
      if (!alive) this.end();
      throw error;
    } finally {
      if (!signal.aborted) this.busy.value = false;
      keepOneWarm();
    }
  }

  get hasVariables() {
    return Boolean(this.#python);
  }

  /** Stop at once, and forget all variables. */
  end() {
    this.#control.abort();
    this.#python?.then((python) => python.terminate(), ignore);
    [this.#python, this.#control, this.#wantsRun] = [undefined, new AbortController(), false];
    this.busy.value = false;
  }

  /** @param {string} source */
  #given = async (source) => {
    this.#wantsRun ||= source.includes("current_run");
    const save = () => ask("saves.save", { exact: false, contents: false });
    // In turn, so that a file that was dropped just now is there.
    return inTurn(async () => ({
      source,
      references: references.value,
      run_file: this.#wantsRun ? await save() : null,
    }));
  };
}
