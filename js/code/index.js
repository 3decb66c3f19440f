/** The Code tab: the user's files, as models and as scripts. docs/scripts.md says how it behaves. */

import "./editor.css";
import "./code.css";

import { phrase } from "../page/language.js";
import { complain, notify } from "../page/notices.js";
import { addPanel, showPanel } from "../page/panels.js";
import { codeToEdit } from "../panels/model.js";
import { addOpener } from "../patterns/open.js";
import { reading } from "../session/readings.js";
import { kinds } from "../store/index.js";
import { migrate } from "../store/migration.js";
import {
  PANEL,
  attachCode,
  copyEarlierCode,
  followRunsCode,
  openAsFile,
  openCode,
  prepareOpenFile,
} from "./arrivals.js";
import { bringData } from "./examples.js";
import { KIND, code, openStored, visit } from "./files.js";
import { buildCode, shownBench } from "./tab.js";
import { playModel } from "./workbench.js";

/**
 * Open a text in the Code tab, and run it. No file of the user's is written over.
 * @param {string} name
 * @param {string} text
 * @param {{files?: Record<string, string>}} [options] By name, its helper .py files and its data.
 */
export async function runAsFile(name, text, { files = {} } = {}) {
  /** @param {boolean} python */
  const some = (python) => Object.entries(files).filter(([one]) => one.endsWith(".py") === python);
  const data = some(false).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }));
  if (!(await bringData(data))) return;
  await visit(name, text, { imports: Object.fromEntries(some(true)) });
  await shownBench()?.run();
}

/**
 * Make a stored file the open one, and play it. If it is no model or fails, the Code tab says so.
 * @param {string} id
 */
export async function runStored(id) {
  if (!(await openStored(id))) return;
  const text = code.value;
  const { kind, source } = await prepareOpenFile();
  if (kind !== "model") return showPanel(PANEL);
  const fault = await playModel(text, source);
  if (!fault) return;
  const bench = shownBench();
  if (bench) bench.report(fault);
  else notify(fault.message, { error: true });
}

/** @param {string} source Of the model on the board, whose name the file takes. */
async function editModel(source) {
  await openAsFile(`${reading.value.rule.replace(/\W+/g, "_").toLowerCase()}.py`, source);
  shownBench()?.offerToType();
}

export function installCode() {
  addPanel({ tab: "code", id: PANEL, build: buildCode, ownHelp: true });
  kinds.set(KIND, {
    name: phrase("Code", "代码"),
    suffix: ".py",
    open: async ({ id }) => (await openStored(id), attachCode(), showPanel(PANEL)),
  });
  migrate([KIND], copyEarlierCode);
  addOpener(openCode);
  codeToEdit.subscribe((wanted) => wanted && editModel(wanted.source).catch(complain));
  followRunsCode();
}
