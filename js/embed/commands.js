/** The host page's commands, and the events that it hears. docs/embedding.md lists them. */

import { PROTOCOL, RUN_PARAMETERS } from "../page/host-protocol.js";
import { tellHost } from "../page/host.js";
import { phrase, say } from "../page/language.js";
import { explain, isCancellation } from "../page/notices.js";
import { partOf } from "../page/signal.js";
import { PythonError } from "../runtime/errors.js";
import { openInstead, openParameters } from "../saves/resuming.js";
import { halt, jump } from "../session/actions.js";
import { describesRun } from "../session/first-run.js";
import { play, running, state } from "../session/player.js";
import { reading } from "../session/readings.js";
import { ask, status } from "../session/session.js";
import { awake, wake } from "./lazy-start.js";

/** @typedef {Record<string, unknown>} Message */

const PATIENCE_MS = 500;
let stepBegan = Infinity;

/** @type {(code: string, en: string, zh: string) => PythonError} */
const refusal = (code, en, zh) => new PythonError(code, phrase(en, zh));

/** Resolves when Python is ready, loading it if need be. */
function ready() {
  wake();
  const failed = refusal("no_python", "Python is not running.", "Python 未在运行。");
  return new Promise((resolve, reject) => {
    const stop = status.subscribe((now) => {
      if (now === "loading") return;
      queueMicrotask(() => stop());
      if (now === "ready") resolve(undefined);
      else reject(failed);
    });
  });
}

/** @param {Message} message */
async function load({ file, ...message }) {
  const given = Object.entries(message).filter(
    ([name]) => !["lifeLab", "type", "id"].includes(name),
  );
  const wellFormed = given.every(
    ([name, value]) => RUN_PARAMETERS.includes(name) && ["string", "number"].includes(typeof value),
  );
  const parameters = Object.fromEntries(given.map(([name, value]) => [name, `${value}`]));
  if (!wellFormed || (file === undefined ? !describesRun(parameters) : typeof file !== "string")) {
    const names = RUN_PARAMETERS.join(", ");
    const en = `“load” takes a run file's text as “file”, or else texts and numbers from: ${names}.`;
    throw refusal(
      "bad_message",
      en,
      `“load”需要“file”（运行文件的文本），或以下文本或数字字段：${names}。`,
    );
  }
  await ready();
  if (file === undefined) await openParameters(parameters, { strict: true });
  else await openInstead({ text: `${file}` });
}

/** @param {Message} message */
async function stepBy({ generations = 1 }) {
  // Replies give generations as decimal strings, so those are taken too.
  const decimal = typeof generations === "string" && /^-?\d{1,100}$/.test(generations);
  if (!decimal && !Number.isSafeInteger(generations)) {
    throw refusal(
      "bad_message",
      "“generations” must be a whole number.",
      "“generations”必须是整数。",
    );
  }
  await ready();
  stepBegan = performance.now();
  await jump(`${generations}`).finally(() => (stepBegan = Infinity));
}

function interrupt() {
  if (performance.now() - stepBegan > PATIENCE_MS) halt();
}

async function start() {
  await ready();
  play();
  if (!running.value) await new Promise((resolve) => setTimeout(resolve));
}

/** @type {Map<unknown, (message: Message) => Promise<object | void>>} */
const COMMANDS = new Map(
  Object.entries({
    load,
    start,
    step: stepBy,
    pause: halt,
    // Without the settings, which can hold a student's code and answers.
    state: async (/** @type {Message} */ { file }) =>
      file ? { file: await ready().then(() => ask("saves.save")) } : {},
  }),
);

function stateOf() {
  if (status.value !== "ready") return { state: awake.value ? state.value : "asleep" };
  const { generation, population, rule, grid, outcome } = reading.value;
  const fate = outcome?.fate ?? null;
  return { state: state.value, generation, population, rule: rule + grid.suffix, fate };
}

/** @param {Message} message */
function commandIn({ lifeLab, type }) {
  if (lifeLab !== PROTOCOL) {
    const en = `This embed speaks version ${PROTOCOL}: send lifeLab: ${PROTOCOL}.`;
    throw refusal(
      "bad_version",
      en,
      `此嵌入使用第 ${PROTOCOL} 版消息：请发送 lifeLab: ${PROTOCOL}。`,
    );
  }
  const command = COMMANDS.get(type);
  if (command) return command;
  const names = [...COMMANDS.keys()].join(", ");
  throw refusal(
    "bad_message",
    `“type” must be one of: ${names}.`,
    `“type”必须是以下之一：${names}。`,
  );
}

/** @param {Message} message */
async function answer(message) {
  const { id } = message;
  try {
    const extra = await commandIn(message)(message);
    tellHost("reply", { id, ...stateOf(), ...extra });
  } catch (error) {
    const code =
      error instanceof PythonError
        ? error.code
        : isCancellation(error)
          ? "cancelled"
          : "unexpected";
    tellHost("error", { id, code, message: say(explain(error)) });
  }
}

export function obeyHost() {
  let turn = Promise.resolve();
  addEventListener("message", ({ source, data }) => {
    // A host may send its frames other messages, which are not for us to answer.
    if (source !== parent || !(data instanceof Object && "lifeLab" in data)) return;
    // Commands take turns, but a pause does not wait long for a step that may never end.
    const impatience = data.type === "pause" ? setInterval(interrupt, 50) : undefined;
    turn = turn.then(() => (clearInterval(impatience), answer(data)));
  });
  status.subscribe((now) => now === "ready" && tellHost("ready", stateOf()));
  partOf(reading, ({ outcome }) => outcome).subscribe(
    (outcome) =>
      outcome && tellHost("fate", { ...stateOf(), fate: outcome.fate, sentence: outcome.sentence }),
  );
  tellHost("listening");
}
