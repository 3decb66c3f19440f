/** Room in the browser's storage: asking it to keep our work, and saying when it is short. */

import { embedded } from "../page/address.js";
import { button } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { byId, el, show } from "../page/dom.js";
import { phrase, rounded } from "../page/language.js";
import { Signal, effect } from "../page/signal.js";
import { store } from "../store/index.js";
import { backupButtons } from "./backup.js";
import { documentList } from "./list.js";
import { KINDS } from "./runs.js";

const NEARLY_FULL = 0.9;
const MEASURED_EVERY_MS = 30_000;

const NOT_SAVING = phrase(
  "Not saving: this browser's storage is full or blocked.",
  "未在保存：浏览器的存储空间已满或被禁用。",
);
const SHORT = phrase("This browser's storage is nearly full.", "浏览器的存储空间快满了。");
const ADVICE = phrase(
  "Nothing is deleted unless you choose it. Back everything up, move what you do not need to the trash, and empty the trash. What could not be saved is kept until you leave this page, and goes into the backup too.",
  "除非你自己选择，否则不会删除任何内容。请先备份全部内容，再把不需要的移到回收站并清空。未能保存的内容会保留到你离开本页为止，也会写入备份。",
);

const nearlyFull = new Signal(false);
let [measured, asked] = [-Infinity, false];

async function measure() {
  measured = performance.now();
  const { usage = 0, quota = Infinity } =
    (await navigator.storage?.estimate().catch(() => {})) ?? {};
  nearlyFull.value = usage > NEARLY_FULL * quota;
}

/** @param {{kind: string}} change */
function onChange({ kind }) {
  if (performance.now() - measured > MEASURED_EVERY_MS) void measure();
  if (asked || kind === KINDS.played) return;
  asked = true;
  navigator.storage?.persist().catch(() => {});
}

/** @returns {Promise<Map<string, number>>} About how many bytes each document takes. */
async function sizes() {
  const found = new Map();
  for (const { id } of await store.listAll()) {
    let bytes = 0;
    /** @type {(name: string, value: unknown) => unknown} */
    const count = (_, value) => (value instanceof Uint8Array ? (bytes += value.length) : value);
    const { length } = JSON.stringify((await store.read(id))?.parts ?? {}, count);
    found.set(id, bytes + length);
  }
  return found;
}

async function makeRoom() {
  const bytes = await sizes();
  const close = () => dialog.close();
  /** @type {(label: {id: string}) => number} */
  const sizeOf = ({ id }) => bytes.get(id) ?? 0;
  const list = await documentList(close, {
    order: (one, other) => sizeOf(other) - sizeOf(one),
    remark: (label) => `${rounded(sizeOf(label) / 1000)} kB`,
  });
  const title = phrase("Make room", "腾出空间");
  const dialog = openDialog(title, el("p", {}, ADVICE), backupButtons(), list);
  dialog.addEventListener("close", () => (store.records.retry(), measure()));
}

export function watchRoom() {
  const warning = el("p", { id: "not-saving", role: "status" });
  const choose = button(phrase("Make room…", "腾出空间…"), makeRoom, { class: "link" });
  effect(() => {
    const words = store.saving.value ? nearlyFull.value && SHORT : NOT_SAVING;
    show(warning, words, words && !embedded && choose);
  });
  byId("controls").after(warning);
  if (!embedded) store.listeners.add(onChange);
}
