/**
 * The Pythons behind the page, which answer as one.
 *
 * Home runs no user's code. It has the board under every other rule, and answers all that is not
 * about the board. A user's model gets the board in a guest: a fresh Python that ends when the
 * board leaves it. Whatever opens a run is tried at home first, so it is never a guest that says
 * whose code the run has. app/commands/handover.py moves the session between them.
 */

import { isCancellation } from "../page/notices.js";
import { PythonError, permission, unlessAborted } from "../runtime/python.js";
import { withAside } from "./asides.js";
import { freshPython, fused, keepOneWarm } from "./fresh.js";
import { placeOf } from "./places.js";
import { ignore } from "./queue.js";

/** @import { CallOptions, Python } from "../runtime/python.js" */
/** @typedef {(python: Python) => Promise<any>} Call */

/** @type {(error: unknown, code: string) => boolean} */
const is = (error, code) => error instanceof PythonError && error.code === code;

/** @returns {{source: string, question?: string}} The code that home has met. Else it throws. */
function codeMet(/** @type {any} */ error) {
  if (is(error, "code_not_allowed")) return error.details;
  throw error;
}

/** @type {(python: Python, question: string, options: CallOptions) => Promise<{found?: number | null, failure?: PythonError["phrase"]}>} */
async function findNumber(python, question, options) {
  try {
    return { found: await python.call("lessons.find_number", { question }, options) };
  } catch (error) {
    if (!(error instanceof PythonError) || error.code === "killed") throw error;
    return { failure: error.phrase };
  }
}

export class Pythons {
  #home;
  /** @type {Python | undefined} A dead one keeps its place, so that home's old board never shows. */
  #guest;
  #opening = false;
  #hooks;

  /**
   * @param {Python} home
   * @param {object} hooks
   * @param {(error: PythonError) => void} hooks.onDeath Of home, or of the board's guest.
   * @param {() => Promise<unknown> | void} hooks.onLeaving The last chance to ask about the old run.
   */
  constructor(home, hooks) {
    this.#home = home;
    this.#hooks = hooks;
    home.onDeath = (error) => (this.terminate(), hooks.onDeath(error));
  }

  /** Whether opening a run is all that it takes to go on. */
  get homeLives() {
    return !this.#home.end;
  }

  get #board() {
    return this.#guest ?? this.#home;
  }

  complete = () => this.#home.complete();

  /** As `Python.watch`. Those that run a user's code are always watched. */
  watch = () => this.#home.watch();

  terminate() {
    this.#home.terminate();
    this.#guest?.terminate();
  }

  /** @type {import("../runtime/calls.js").Caller<CallOptions>} */
  call = this.callUnchecked;

  /**
   * Those that open or recall a run must come one at a time.
   * @param {string} command
   * @param {object} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async callUnchecked(command, args = {}, options = {}) {
    /** @type {Call} */
    const call = (python) => python.callUnchecked(command, args, options);
    const place = placeOf(command, args);
    if (place === "board") return this.#atBoard(call);
    if (place === "home") return this.#atHome(call, options);
    if (place === "recalling" && this.#guest) {
      try {
        return await call(this.#guest);
      } catch (error) {
        if (!is(error, "elsewhere")) throw error;
      }
    }
    return this.#open(call, options.signal);
  }

  /** @type {(call: Call) => Promise<any>} If the board moves meanwhile, it is asked again. */
  async #atBoard(call) {
    const python = this.#board;
    const answer = call(python);
    await answer.catch(ignore);
    return python === this.#board ? answer : this.#atBoard(call);
  }

  /** @type {(call: Call, options: CallOptions) => Promise<any>} */
  async #atHome(call, options) {
    for (;;) {
      try {
        return await call(this.#home);
      } catch (error) {
        const { source, question } = codeMet(error);
        if (!question) return this.#withCode(source, call);
        // Marks are given at home. Only the number that a task's model gives comes from elsewhere.
        const answer = await withAside(source, (python) => findNumber(python, question, options));
        await this.#home.call("lessons.tell_number", { question, ...answer });
      }
    }
  }

  /** @type {(source: string, call: Call) => Promise<any>} */
  async #withCode(source, call) {
    const guest = this.#guest;
    if (guest?.source !== source || guest.end) return withAside(source, call);
    return call(guest).catch((error) =>
      guest === this.#guest ? Promise.reject(error) : withAside(source, call),
    );
  }

  /** @type {(call: Call, signal?: AbortSignal) => Promise<any>} */
  async #open(call, signal) {
    const guest = this.#guest?.end ? undefined : this.#guest;
    /** @type {Python | undefined} The last that was given the command. */
    let tried;
    this.#opening = true;
    try {
      if (guest) await this.#takeBack(guest, signal);
      if (this.#guest) await this.#home.call("board.use_fused_loop", { allowed: fused.value });
      return await call((tried = this.#home)).catch(async (error) => {
        const { source } = codeMet(error);
        tried = undefined;
        const stays = guest?.source === source && !guest.end;
        return call((tried = stays ? guest : await this.#newGuest(source, signal)));
      });
    } finally {
      // A command may fail or be cancelled either before or after it has replaced the run.
      if (tried && tried !== this.#board) await this.#moveIfHeld(tried);
      this.#opening = false;
      if (guest?.end && guest === this.#guest && this.homeLives) this.#hooks.onDeath(guest.end);
    }
  }

  /**
   * Its code cannot keep the board by failing at this. Home then goes on from what it last knew.
   * @type {(guest: Python, signal?: AbortSignal) => Promise<void>}
   */
  async #takeBack(guest, signal) {
    try {
      const handed = await guest.call("handover.give_back", {}, { signal });
      await this.#home.call(
        "handover.take_back",
        { source: `${guest.source}`, handed },
        { signal },
      );
    } catch (error) {
      if (isCancellation(error)) throw error;
    }
  }

  /** @type {(source: string, signal?: AbortSignal) => Promise<Python>} */
  async #newGuest(source, signal) {
    await permission.ask(source);
    const starting = freshPython();
    starting.catch(ignore);
    try {
      const loan = await this.#home.call("handover.lend", { source }, { signal });
      await unlessAborted(starting, signal);
      signal?.throwIfAborted();
      const python = await starting;
      await python.call("handover.borrow", { source, loan }, { signal });
      await python.allow(source);
      return python;
    } catch (error) {
      starting.then((python) => python.terminate(), ignore);
      throw error;
    }
  }

  /** @param {Python} python */
  async #moveIfHeld(python) {
    const [old, next] = [this.#guest, python === this.#home ? undefined : python];
    const held = await python.call("handover.holds").catch(ignore);
    if (held) await this.#hooks.onLeaving();
    const moves = held && this.homeLives && !python.end;
    if (moves) this.#guest = next;
    (moves ? old : next)?.terminate();
    if (!next) return;
    next.onDeath = (error) => this.#opening || this.#hooks.onDeath(error);
    keepOneWarm();
  }
}
