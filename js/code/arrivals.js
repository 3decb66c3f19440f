/** Code that comes from elsewhere, and the code that a run or a link takes along. */

import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { currentPanel, showPanel } from "../page/panels.js";
import { partOf } from "../page/signal.js";
import { tabChoice } from "../page/storage.js";
import { settings } from "../session/log.js";
import { latestOnly } from "../session/queue.js";
import { ask, status } from "../session/session.js";
import { copyTexts } from "../store/migration.js";
import { digestOf } from "../store/store.js";
import {
  KIND,
  aboutCode,
  code,
  foreign,
  hadStoredFile,
  importable,
  openFile,
  takeIn,
  visit,
} from "./files.js";
import formula from "./formula.py";

export const PANEL = "python";
const MOST_REMEMBERED = 100;
const RECEIVED = "code-received";

/** What the run was last given from here. */
let carried = formula;

/** @param {string} [text] Gives it as one source, with the files that it imports. */
export async function bundled(text = code.value) {
  return ask("scripts.bundled", { text, files: await importable() });
}

/** An autosave may be some keystrokes behind, so this tab remembers more than the latest. */
const lately = () => tabChoice(KIND)?.split(" ") ?? [];

/** @param {string} source */
function carry(source) {
  const digests = new Set([digestOf((carried = source)), ...lately()]);
  tabChoice(KIND, [...digests].slice(0, MOST_REMEMBERED).join(" "));
  if (settings.value.code !== source) settings.value = { ...settings.value, code: source };
}

let [hadImports, attachments] = [false, 0];
const carryWithImports = latestOnly(async () => {
  const text = code.value;
  const source = await bundled(text);
  hadImports = source !== text;
  if (text === code.value) carry(source);
});

/** Have the run carry the open file as it stands, typed or not. */
export function attachCode() {
  attachments += 1;
  if (!hadImports) carry(code.value);
  void carryWithImports();
}

/** What Run is to do with the open file. The press shows that the user trusts it. */
export async function prepareOpenFile() {
  foreign.value = false;
  attachCode();
  return ask("programs.prepare", { text: code.value, files: await importable() });
}

/** For Share: the run may still carry other code than what is open. */
export async function carryOpenFile() {
  if (code.value !== formula) carry(await bundled().catch(() => code.value));
}

export const hasCodeToSend = () => code.value !== formula || Boolean(settings.value.code);

/**
 * Show code in the Code tab. It becomes a file of the user's when they type in it.
 * @param {string} name
 * @param {string} source It may hold the files that it imports.
 */
export async function openAsFile(name, source) {
  const { text, imports } = await ask("scripts.unbundled", { source });
  await visit(name, text, { imports });
  attachCode();
  showPanel(PANEL);
}

/** @param {string} source A link's or a run's, which is this tab's own after a reload. */
async function receive(source) {
  const [digest, starting] = [digestOf(source), status.value !== "ready"];
  const own = source === formula || lately().includes(digest);
  const [load] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  const again = load?.type === "reload" && digest === tabChoice(RECEIVED);
  tabChoice(RECEIVED, digest);
  if (starting && hadStoredFile && (own || again)) return;
  const before = starting ? 0 : attachments;
  const wanted = () => attachments === before; // or the user has gone on to other code
  const { text, imports } = await ask("scripts.unbundled", { source });
  await visit(own ? "main.py" : "shared.py", text, { imports, foreign: !own, wanted });
  if (foreign.value) showPanel(PANEL);
}

export function followRunsCode() {
  partOf(settings, (now) => now.code).subscribe((source) => {
    if (typeof source !== "string" || source === carried) return;
    receive((carried = source)).catch(complain);
  });
}

/** @type {import("../patterns/open.js").Opener} It takes the Python out of what arrives. */
export async function openCode(inputs) {
  const python = inputs.filter(({ name }) => /\.pyw?$/i.test(name));
  // Among a class's uploads, a .py file is a student's.
  if (!python.length || (inputs.length > 1 && currentPanel.value === "hand-ins")) return false;
  const byName = Object.fromEntries(python.map(({ name, bytes }) => [name, bytes]));
  const files = await ask("scripts.read", { files: byName });
  if (!files.length) return false;
  for (const { name, text } of files) {
    const other = await takeIn(name, text);
    const words = phrase(
      `Your earlier ${name} is kept as ${other}.`,
      `你原来的 ${name} 已保留为 ${other}。`,
    );
    if (other) notify(words, { stay: true });
  }
  await openFile(files[0].name);
  foreign.value = true;
  attachCode();
  showPanel(PANEL);
  for (const file of python) inputs.splice(inputs.indexOf(file), 1);
  return !inputs.length;
}

/** What version 1 kept in localStorage. */
export const copyEarlierCode = () =>
  copyTexts(KIND, (/** @type {{typed?: string, earlier?: string[]}} */ { typed, earlier = [] }) =>
    [...new Set([typed ?? "", ...earlier])]
      .filter((file) => file && file !== formula)
      .map((file, age) => ({
        kind: KIND,
        about: {
          ...aboutCode(age ? `earlier_${age}.py` : "main.py", file),
          time: Date.now() - 1000 * age,
        },
        parts: { file },
      })),
  );
