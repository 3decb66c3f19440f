/**
 * The page's line to the board's Python. pythons.js decides which worker that is.
 *
 * Changes (`change` in actions.js, or `inTurn`) go one at a time through a queue, each followed by a
 * fresh scene. Questions (`ask`) may go at any moment.
 *
 * The page keeps the run's log, so a worker that dies is replaced and loses nothing.
 */

import { phrase } from "../page/language.js";
import { dismissOld, explain, notify, showProgress } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { PythonError, permission, startPython } from "../runtime/python.js";
import { fused } from "./fresh.js";
import { askPermission, isAllowed } from "./permission.js";
import { Pythons } from "./pythons.js";
import { enqueue, ignore } from "./queue.js";
import { frame, reading } from "./readings.js";

/** @import { Area, Changed, Reading, Scene, View } from "../runtime/commands.js" */
/** @import { Caller } from "../runtime/calls.js" */
/** @import { CallOptions } from "../runtime/python.js" */
/** @import { Words } from "../page/language.js" */

const PATIENCE_MS = 250;
const PEEK_MS = 250;
const WORKING = phrase("Working…", "正在计算…");

/** @type {Signal<"loading" | "ready" | "error">} */
export const status = new Signal(/** @type {"loading" | "ready" | "error"} */ ("loading"));
/** The run as a run file, with a recent snapshot: all that is needed to go on elsewhere. */
export const log = new Signal("");

/** The board's view sets these: what part of the world to send, and how to bring an area into it. */
export const viewer = {
  /** @type {() => View} */
  request: () => ({ area: [] }),
  /** @type {(area: Area) => void} */
  fit: () => {},
};

/** @type {Signal<import("../runtime/commands.js").Fault | null>} The latest of the board's model. */
export const codeFault = new Signal(/** @type {any} */ (null));

const NOT_YET = phrase("The code has not been allowed yet.", "代码尚未获准运行。");

permission.ask = async (source) => {
  if (await isAllowed(source)) return;
  // A question must not hold up the start. Whoever opens the first run asks once it is over.
  if (!worker.arrived) throw new PythonError("code_not_allowed", NOT_YET);
  await askPermission(source);
};

let worker = awaitedWorker();
/** @type {Set<() => void>} Called when a change is waiting, so that playing can make way. */
export const onChangeWaiting = new Set();
/** @type {Set<(now: Reading) => Promise<unknown> | void>} Awaited before a change is shown. */
export const onChanged = new Set();
/** @type {Set<() => Promise<unknown>>} Awaited before the board moves to another Python. */
export const onLeaving = new Set();

function awaitedWorker() {
  /** @type {(python: Pythons) => void} */
  let arrive = () => {};
  /** @type {Promise<Pythons>} */
  const promise = new Promise((resolve) => (arrive = resolve));
  return { promise, arrive, arrived: false };
}

/**
 * Ask Python something that leaves the run as it is. Waits for Python if it is still loading. With
 * a `title`, an answer that takes a while gets a progress bar and Cancel.
 * @type {Caller<CallOptions & {title?: Words}>}
 */
export const ask = askUnchecked;

/** @type {(command: string, args?: object, options?: CallOptions & {title?: Words}) => Promise<any>} */
async function askUnchecked(command, args = {}, options = {}) {
  const python = await worker.promise;
  if (reading.value.model || command.startsWith("models.")) python.watch();
  try {
    return await callWithProgress(python, command, args, options);
  } catch (error) {
    if (error instanceof PythonError && error.code === "code_fault")
      codeFault.value = error.details;
    throw error;
  }
}

/** @type {(python: Pythons, command: string, args: object, options: CallOptions & {title?: Words}) => Promise<any>} */
async function callWithProgress(python, command, args, { title, signal, onProgress }) {
  if (!title) return python.callUnchecked(command, args, { signal, onProgress });
  const control = new AbortController();
  if (signal?.aborted) control.abort();
  signal?.addEventListener("abort", () => control.abort());
  /** @type {ReturnType<typeof showProgress> | undefined} */
  let bar;
  const timer = setTimeout(() => (bar = showProgress(title, () => control.abort())), PATIENCE_MS);
  try {
    return await python.callUnchecked(command, args, {
      signal: control.signal,
      onProgress: (fraction) => (bar?.update(fraction), onProgress?.(fraction)),
    });
  } finally {
    clearTimeout(timer);
    bar?.close();
  }
}

/**
 * Take a place in the queue at once, for an action that works out what to do when its turn comes.
 * Whatever waited before it joined the queue could be overtaken by the user's next action.
 * @template T
 * @param {(change: Caller<{title?: Words, signal?: AbortSignal}>) => Promise<T>} action Gets a `change` that does not queue.
 */
export function inTurn(action) {
  for (const makeWay of onChangeWaiting) makeWay();
  return enqueue(() => action(performChange));
}

/**
 * Change the run, or move along it, and show the result. A reply may hold `notices` to show, and
 * `fit`, an area to bring into view.
 * @param {string} command
 * @param {object} [args]
 * @param {{title?: Words, signal?: AbortSignal}} [options]
 */
async function performChange(command, args = {}, { title = WORKING, signal } = {}) {
  let peeked = performance.now();
  const onProgress = () => {
    if (performance.now() - peeked < PEEK_MS) return;
    peeked = Infinity;
    refresh().then(() => (peeked = performance.now()), ignore);
  };
  try {
    const reply = await askUnchecked(command, args, { title, signal, onProgress });
    if (reply?.fit) dismissOld(); // they were about the run that has gone
    await take(reply);
    return reply;
  } catch (error) {
    if (status.value === "ready") await catchUp().catch(ignore);
    throw error;
  }
}

/** @param {Changed | null} reply */
async function take(reply) {
  const now = await ask("board.reading");
  await Promise.all([...onChanged].map((act) => act(now)));
  for (const notice of reply?.notices ?? []) notify(notice, { stay: true });
  if (reply?.fit) {
    reading.value = now;
    viewer.fit(reply.fit);
  }
  await refresh();
}

/** Fetch what the first screen did without. If that fails, whatever needs it tries again. */
export const completePython = () =>
  worker.promise.then((python) => python.complete()).catch(ignore);

/** After a cancelled or failed change: bring twins and events to one generation, and show it. */
export async function catchUp() {
  await take(await ask("board.catch_up"));
}

/** Show the board as it is now. */
export async function refresh() {
  present(await ask("board.scene", { view: viewer.request() }));
}

/** @param {Scene} scene */
export function present(scene) {
  reading.value = scene.reading;
  frame.value = scene.frame;
}

/**
 * Start Python, offering a retry until it works. Changes made meanwhile wait for `open`.
 * @template {Changed} T
 * @param {(python: Pythons) => Promise<T>} open Puts a run on the board.
 * @param {Pythons} [python] What is left of the last start, if that can go on.
 */
export async function start(open, python) {
  for (;;) {
    status.value = "loading";
    const bar = showProgress(phrase("Loading Python…", "正在加载 Python…"));
    try {
      if (!python?.homeLives)
        python = await startHome((loaded, all) =>
          bar.update(loaded / all, loadingWords(loaded, all)),
        );
      const reply = await open(python);
      worker.arrived = true;
      worker.arrive(python);
      await take(reply);
      status.value = "ready";
      return reply;
    } catch (error) {
      bar.close();
      python?.terminate();
      if (worker.arrived) worker = awaitedWorker();
      await offerRetry(error);
    } finally {
      bar.close();
    }
  }
}

/** @param {(loaded: number, total: number) => void} onProgress */
async function startHome(onProgress) {
  /** @type {Pythons} */
  const python = new Pythons(await startPython({ fused: fused.value, onProgress }), {
    onDeath: (error) => void recover(error, python),
    onLeaving: async () =>
      status.value === "ready" && Promise.all([...onLeaving].map((act) => act())),
  });
  return python;
}

/** @type {(loaded: number, total: number) => Words} */
function loadingWords(loaded, total) {
  if (loaded >= total) return phrase("Starting Python…", "正在启动 Python…");
  const percent = Math.floor((100 * loaded) / total);
  return phrase(`Loading Python… ${percent}%`, `正在加载 Python… ${percent}%`);
}

/** @param {unknown} error */
function offerRetry(error) {
  status.value = "error";
  return new Promise((act) => {
    const actions = [{ label: phrase("Try again", "重试"), act: () => act(undefined) }];
    notify(explain(error), { error: true, actions, closable: false });
  });
}

/** @type {(error: unknown, rest: Pythons) => Promise<void>} */
async function recover(error, rest) {
  if (status.value !== "ready") return;
  worker = awaitedWorker();
  // A model's endless step says nothing against Python itself, so it starts again unasked.
  if (error instanceof PythonError && error.code === "silent")
    notify(error.phrase, { error: true });
  else await offerRetry(error);
  const run = { text: log.value, generation: reading.value.generation };
  await start((python) => python.call("saves.open_file", run), rest);
}
