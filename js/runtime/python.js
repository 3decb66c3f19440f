/**
 * Python in a worker, seen from the page.
 *
 * The page downloads the runtime itself and hands the bytes to a worker made from a `data:` URL.
 * That one way works offline, in a sandbox and from a file, and it keeps Python, which may run a
 * student's code, away from the site's storage. confine.js and policy.js keep it off the network.
 *
 * Code can change the Python that runs it, so each runs at most one source besides the gallery's.
 */

import { downloadAll, readAsset, readScript } from "./assets.js";
import { isIOS, memory } from "./device.js";
import { PythonError, fault } from "./errors.js";
import { readMessage } from "./messages.js";
import { imposePolicy } from "./policy.js";
import { encode } from "./wire.js";

export { PythonError };

/** What the worker is handed, in the order of need. */
const PARTS = ["glue", "wasm", "stdlib", "numpy", "lifelab"];
const RUNTIME = ["worker", ...PARTS];
/** What the first screen does without. */
const REST = ["more-stdlib", "more-numpy", "more-lifelab"];
/** The first screen's commands. They may be tried before the rest has come, and again after. */
const EARLY =
  /^(address\.|board\.|saves\.(keep|open_file|put_behind)$|world\.fill$|rules\.explain$)/;
/** These run the `code` that they are given. Any other command waits for `allow`. */
const RUNNING_CODE = /^student\.(try_out|try_on|reference|race)$/;
const START_MILLISECONDS = 120_000;
const PATIENT_SECONDS = 10;
/** So many messages may follow a call, and then one a millisecond. A job sends 20 a second. */
const MOST_MESSAGES = 10_000;
/** The number under which the worker answers that it has started. */
const START = 0;

/**
 * @typedef {object} CallOptions
 * @property {(fraction: number) => void} [onProgress]
 * @property {(news: any) => void} [onNews] hears what the command tells as it runs
 * @property {AbortSignal} [signal] cancels the call, which then rejects with an AbortError
 *
 * @typedef {object} Pending
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(fraction: number) => void} [onProgress]
 * @property {(news: any) => void} [onNews]
 */

/** Whether some code may run. The session sets this, and rejects if it may not. */
export const permission = { ask: async (/** @type {string} */ source) => void source };

/** Where the bytes of a data file come from, for a Python that lacks them. js/data/ sets this. */
export const supply = {
  /** @type {(reference: string) => Promise<Uint8Array | undefined>} */
  bytesOf: async () => undefined,
};

export class Python {
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastNumber = START;
  /** @type {PythonError | null} Why it has ended, once it has. */
  #end = null;
  /** @type {((error: PythonError) => void) | undefined} For a death after a good start. */
  onDeath;
  /** @type {(value?: undefined) => void} */
  #onEnd = () => {};
  /** Resolves when it has ended, in whatever way. */
  ended = new Promise((resolve) => (this.#onEnd = resolve));
  /** @type {string | null} */
  #source = null;
  #worker;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;
  #silentSeconds = 0;
  /** How many seconds it may be silent while it is busy. */
  #patience = Infinity;
  /** Whether it last said that it had work in hand. */
  #busy = true;
  #sinceCall = { time: performance.now(), messages: 0 };
  /** @type {Promise<void> | undefined} */
  #completing;
  #complete = false;

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#die(event.message);
    };
    worker.onmessageerror = () => this.#die("an answer could not be read");
  }

  /**
   * Hand the worker each part of the runtime as it arrives, and wait until Python runs.
   * @param {Worker} worker
   * @param {{ fused: boolean, heapMegabytes: number }} setup
   * @param {(error: PythonError) => void} [onDeath]
   */
  static async start(worker, setup, onDeath) {
    const python = new Python(worker);
    const started = new Promise((resolve, reject) =>
      python.#pending.set(START, { resolve, reject }),
    );
    worker.postMessage({ kind: "start", number: START, isIOS, ...setup });
    // One after another, since they compete for the cores. Python starts before NumPy is there.
    const handed = (async () => {
      for (const name of PARTS) {
        const bytes = await readAsset(name);
        worker.postMessage({ kind: "part", name, bytes }, [bytes.buffer]);
      }
    })();
    // Pyodide has ways of failing that neither throw nor reject.
    const expire = () => python.#pending.has(START) && python.#die("it took too long");
    handed.then(
      () => setTimeout(expire, START_MILLISECONDS),
      (error) => python.#close(error),
    );
    await started;
    python.onDeath = onDeath;
    // Ticks are counted, not the clock, which goes on while a phone has the page frozen.
    python.#watchdog = setInterval(() => python.#tick(), 1000);
    return python;
  }

  /** Why it has ended, once it has. */
  get end() {
    return this.#end;
  }

  /** The user's code that it may have run. Nothing that it says afterwards changes this. */
  get source() {
    return this.#source;
  }

  /**
   * Let it run a model. A command that met the code has stopped with "code_not_allowed", before it
   * changed anything, and may now be called again.
   * @param {string} source
   */
  async allow(source) {
    this.#giveTo(source);
    this.watch();
    await this.call("models.allow", { source });
  }

  /** @param {string} source */
  #giveTo(source) {
    if ((this.#source ??= source) !== source) throw fault("second-source");
  }

  /** @type {import("./calls.js").Caller<CallOptions>} Arguments are JSON, and Uint8Arrays. */
  call = this.callUnchecked;

  /**
   * For functions that pass on a call which their own type has checked.
   * @param {string} name
   * @param {object} [args]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async callUnchecked(name, args = {}, options = {}) {
    if (RUNNING_CODE.test(name)) this.#giveTo(Reflect.get(args, "code"));
    if (!this.#complete && !EARLY.test(name)) await unlessAborted(this.complete(), options.signal);
    const early = !this.#complete;
    try {
      return await this.#sendWithFiles(name, args, options);
    } catch (error) {
      if (error instanceof PythonError && error.code === "not_here_yet" && early) {
        await unlessAborted(this.complete(), options.signal);
        return this.callUnchecked(name, args, options);
      }
      const refused = error instanceof PythonError && error.code === "code_not_allowed";
      throw refused && this.#source !== null ? fault("second-source") : error;
    }
  }

  /**
   * A command that lacks the bytes of some data files stops before it changes anything.
   * @type {(name: string, args: object, options: CallOptions) => Promise<any>}
   */
  async #sendWithFiles(name, args, options) {
    const brought = new Set();
    for (;;) {
      try {
        return await this.#send(name, args, options);
      } catch (error) {
        if (!(error instanceof PythonError && error.code === "files_not_here")) throw error;
        const before = brought.size;
        for (const reference of Array.from(error.details?.references ?? [], String)) {
          const data = !brought.has(reference) && (await supply.bytesOf(reference));
          if (!data) continue;
          await this.call("data.receive", { data }, { signal: options.signal });
          brought.add(reference);
        }
        if (brought.size === before) throw error;
      }
    }
  }

  /** Download the rest of the runtime and hand it over, unless that is done. May be tried again. */
  complete() {
    this.#completing ??= Promise.all(REST.map(readAsset)).then(
      (parts) => {
        this.#worker.postMessage(
          { kind: "rest", parts },
          parts.map(({ buffer }) => buffer),
        );
        this.#complete = true;
      },
      (error) => ((this.#completing = undefined), Promise.reject(error)),
    );
    return this.#completing;
  }

  /**
   * From now on, end it if it leaves a call so long without a word. Sliced work reports many times
   * a second, so that is an endless step, or a worker that the system has killed in a step.
   */
  watch(seconds = PATIENT_SECONDS) {
    if (this.#patience === Infinity) [this.#patience, this.#silentSeconds] = [seconds, 0];
  }

  /** End it for being late. Calls reject with "killed" if it never took them up, or "silent". */
  giveUp() {
    this.#die("it fell silent", this.#busy ? "silent" : "killed");
  }

  #tick() {
    this.#silentSeconds = this.#pending.size ? this.#silentSeconds + 1 : 0;
    if (this.#silentSeconds > (this.#busy ? this.#patience : PATIENT_SECONDS)) this.giveUp();
  }

  /** @type {(name: string, args: object, options: CallOptions) => Promise<any>} */
  async #send(name, args, { onProgress, onNews, signal }) {
    const aborted = () => new DOMException("The call was cancelled.", "AbortError");
    if (signal?.aborted) throw aborted();
    if (this.#end) throw this.#end;
    const number = ++this.#lastNumber;
    this.#sinceCall = { time: performance.now(), messages: 0 };
    const cancel = () => {
      this.#worker.postMessage({ kind: "cancel", number });
      this.#take(number)?.reject(aborted());
    };
    this.#worker.postMessage({ kind: "call", number, name, ...encode(args) });
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(number, { resolve, reject, onProgress, onNews });
      });
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** Stop at once, whatever it is doing. Calls reject with the code "terminated". */
  terminate() {
    this.#close(fault("terminated"));
  }

  /** @param {unknown} data */
  #receive(data) {
    if (this.#end) return;
    const allowed = MOST_MESSAGES + performance.now() - this.#sinceCall.time;
    if (++this.#sinceCall.messages > allowed) return this.#die("it flooded the page");
    const message = readMessage(data);
    if (message.kind === "death") return this.#die(message.cause);
    if (message.kind === "state") return void (this.#busy = message.busy);
    const { kind, number, value } = message;
    this.#silentSeconds = 0;
    if (kind === "progress") this.#pending.get(number)?.onProgress?.(value);
    else if (kind === "news") this.#pending.get(number)?.onNews?.(value);
    else if (kind === "result") this.#take(number)?.resolve(value);
    else {
      if (value.cause) console.error(value.cause);
      this.#take(number)?.reject(value);
    }
  }

  /** @param {number} number */
  #take(number) {
    const pending = this.#pending.get(number);
    this.#pending.delete(number);
    return pending;
  }

  /** @type {(cause: string, code?: import("./errors.js").Fault) => void} */
  #die(cause, code = this.#pending.has(START) ? "no-start" : "dead-worker") {
    if (this.#end) return;
    console.error(`Python stopped: ${cause}`);
    const error = fault(code, cause);
    this.#close(error);
    this.onDeath?.(error);
  }

  /** @param {PythonError} error */
  #close(error) {
    this.#end ??= error;
    clearInterval(this.#watchdog);
    this.#worker.terminate();
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
    this.#onEnd();
  }
}

/** @type {(wait: Promise<unknown>, signal?: AbortSignal) => Promise<unknown>} Ends with either. */
export function unlessAborted(wait, signal) {
  return Promise.race([wait, new Promise((resolve) => signal?.addEventListener("abort", resolve))]);
}

/** Whether this is Chrome 112, Firefox 121, Safari 16.4 or newer, with WebAssembly turned on. */
function browserIsRecent() {
  return (
    typeof WebAssembly === "object" &&
    CSS.supports("animation-composition: add") && // came with Chrome 112, which Pyodide needs
    CSS.supports("selector(:has(a))") && // with Firefox 121; the layout needs it
    typeof DecompressionStream === "function" // with Safari 16.4
  );
}

/** @param {string} url */
function createWorker(url) {
  imposePolicy();
  try {
    return new Worker(url, { type: "module" });
  } catch (cause) {
    throw fault("no-start", cause);
  }
}

/** Set the download going, for a `startPython` that is about to be called and will report on it. */
export function prefetchPython() {
  if (browserIsRecent()) downloadAll(RUNTIME).catch(() => {});
}

/**
 * Start a Python in a worker of its own. The first call downloads the runtime.
 * @param {object} [options]
 * @param {(loadedBytes: number, totalBytes: number) => void} [options.onProgress]
 * @param {(error: PythonError) => void} [options.onDeath] for a death after a good start
 * @param {boolean} [options.fused] whether the engine may use its fused loop
 * @param {boolean} [options.spare] whether it works beside the board's Python, with less memory
 * @returns {Promise<Python>} rejects with a PythonError, and may then be tried again
 */
export async function startPython({ onProgress, onDeath, fused = true, spare = false } = {}) {
  if (!browserIsRecent()) throw fault("old-browser");
  const setup = {
    fused,
    heapMegabytes: spare ? memory.spareHeapMegabytes : memory.boardHeapMegabytes,
  };
  const start = async () => Python.start(createWorker(await readScript("worker")), setup, onDeath);
  const downloaded = downloadAll(RUNTIME, onProgress);
  const [python] = await Promise.all([start(), downloaded]);
  return python;
}
