/** The documents by kind, with search, and the trash. It follows the store while it is shown. */

import { button, field, form, hint, iconButton, input, row, submit } from "../page/controls.js";
import { confirmed, openDialog } from "../page/dialog.js";
import { el, owned, show } from "../page/dom.js";
import { download, fileName } from "../page/files.js";
import { ICONS } from "../page/icons.js";
import { grouped, joined, phrase, say } from "../page/language.js";
import { announce } from "../page/notices.js";
import { latestOnly } from "../session/queue.js";
import { kinds, store } from "../store/index.js";
import { TRASH } from "../store/store.js";

/** @import { Child } from "../page/dom.js" */
/** @import { Phrase } from "../page/language.js" */
/** @import { Label } from "../store/store.js" */

export const LONGEST_NAME = 100;
const [SHOWN_AT_FIRST, MORE] = [4, 40];
/** The kinds that others would bury come first, and those that pile up come last. */
const [FIRST, LAST] = [
  ["run", "code"],
  ["results", "autosave", "played"],
];
const BIN = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
const DOWNLOAD = "M12 4v11M7 10l5 5 5-5M5 20h14";
const COPY = phrase("another version", "另一个版本");
const EMPTY_TRASH = phrase("Empty the trash", "清空回收站");

/** @type {Intl.DateTimeFormat[] | undefined} Made when first needed, since that is slow. */
let clocks;

/** @param {number} time */
function when(time) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  clocks ??= ["en", "zh-CN"].map((locale) => new Intl.DateTimeFormat(locale, style));
  return phrase(clocks[0].format(time), clocks[1].format(time));
}

/** @returns {Promise<void>} When the pointer is up, and its click is over. */
function released() {
  return new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => setTimeout(resolve), { once: true });
  });
}

/** @type {(label: Label) => Phrase} */
const nameOf = ({ name, title }) => joined(name ?? title);

/** @type {(text: string) => string} */
const plain = (text) => text.normalize("NFKC").toLowerCase();

/** @param {Label} label What a search looks in, in both languages. */
function searched({ name = "", title, detail = "", kind }) {
  const { en, zh } = joined(name, " ", title, " ", detail, " ", kinds.get(kind)?.name ?? "");
  return plain(`${en} ${zh}`);
}

/** @param {Label} label */
export function fileNameOf(label) {
  const [name, suffix = ""] = [say(nameOf(label)), kinds.get(label.kind)?.suffix];
  // A data file has its suffix in its title.
  return suffix
    ? fileName(name) + suffix
    : name
        .split(".")
        .map((part) => fileName(part))
        .join(".");
}

/** @param {Label} label */
function askForName(label) {
  const box = input("name", say(nameOf(label)), { maxlength: LONGEST_NAME, autofocus: true });
  const rename = async () => {
    const act = kinds.get(label.kind)?.rename ?? store.rename.bind(store);
    await act(label, box.value.trim());
    dialog.close();
  };
  const RENAME = phrase("Rename", "重命名");
  const fields = row(
    field(phrase("New name", "新名称"), box),
    submit(RENAME, { class: "primary" }),
  );
  const dialog = openDialog(RENAME, form(rename, fields));
  box.select();
}

/** @param {Label} label */
async function saveFile(label) {
  const { file } = (await store.read(label.id))?.parts ?? {};
  download(fileNameOf(label), file);
}

/** @type {(labels: Label[], title: Phrase) => Promise<void>} */
async function eraseIfSure(labels, title) {
  const question = phrase("This cannot be undone.", "此操作无法撤销。");
  if (!(await confirmed(title, question, phrase("Delete for good", "彻底删除")))) return;
  const kept = [];
  // Those that may be needed go last, since what needs them may be going too.
  const mayBeNeeded = (/** @type {Label} */ { kind }) => Number(Boolean(kinds.get(kind)?.neededBy));
  for (const { id } of [...labels].sort((one, other) => mayBeNeeded(one) - mayBeNeeded(other))) {
    const label = await store.label(id); // Another tab may have taken it out meanwhile.
    if (label?.shelf !== TRASH) continue;
    const users = (await kinds.get(label.kind)?.neededBy?.(label)) ?? [];
    if (users.length) kept.push(el("p", {}, stillNeeded(label, users)));
    else await store.erase(label);
  }
  if (kept.length) openDialog(phrase("Still needed", "仍在使用"), ...kept);
}

/** @type {(label: Label, users: Label[]) => Phrase} */
function stillNeeded(label, users) {
  const named = users
    .slice(0, SHOWN_AT_FIRST)
    .flatMap((one, at) => [
      at ? phrase("; ", "；") : "",
      kinds.get(one.kind)?.name ?? "",
      phrase(", ", "，"),
      nameOf(one),
      phrase(", ", "，"),
      when(one.time),
    ]);
  const [name, list] = [nameOf(label), joined(...named, users[SHOWN_AT_FIRST] ? "…" : "")];
  return phrase(
    `“${name.en}” stays in the trash until what needs it is deleted too (${users.length}): ${list.en}`,
    `“${name.zh}”会留在回收站，直到用到它的 ${users.length} 份文档也被删除：${list.zh}`,
  );
}

/** @type {(label: Label, close: () => void, remark?: string) => HTMLElement} */
function rowOf(label, close, remark) {
  const [kind, { en, zh }, trashed] = [kinds.get(label.kind), nameOf(label), label.shelf === TRASH];
  const facts = [when(label.time), label.copy && COPY, trashed && kind?.name, remark];
  const words = el(
    "span",
    {},
    el("b", {}, nameOf(label)),
    label.detail && el("small", {}, label.detail),
    el("small", {}, ...facts.filter(Boolean).flatMap((fact, at) => [at > 0 && " · ", fact])),
  );
  const face = [kind?.picture?.(label), words];
  if (trashed) {
    const erasing = phrase(`Delete “${en}” for good`, `彻底删除“${zh}”`);
    return el(
      "li",
      {},
      el("div", {}, ...face),
      iconButton(ICONS.undo, phrase(`Restore “${en}”`, `恢复“${zh}”`), () =>
        store.describe(label.id, { shelf: label.kind }),
      ),
      iconButton(ICONS.close, erasing, () => eraseIfSure([label], erasing)),
    );
  }
  const trash = () => (
    announce(phrase("Moved to the trash.", "已移到回收站。")),
    store.trash(label.id)
  );
  return el(
    "li",
    {},
    button(face, () => (close(), kind?.open(label)), { disabled: !kind }),
    label.kind === "data" &&
      iconButton(DOWNLOAD, phrase(`Download “${en}”`, `下载“${zh}”`), () => saveFile(label)),
    iconButton(ICONS.pencil, phrase(`Rename “${en}”`, `重命名“${zh}”`), () => askForName(label)),
    iconButton(BIN, phrase(`Move “${en}” to the trash`, `把“${zh}”移到回收站`), trash),
  );
}

/**
 * @param {() => void} close Called before a document is opened.
 * @param {object} [options]
 * @param {string} [options.only] One kind.
 * @param {(one: Label, other: Label) => number} [options.order] For one list, in place of one a kind.
 * @param {(label: Label) => string} [options.remark]
 */
export async function documentList(close, { only, order, remark } = {}) {
  const label = phrase("Search the saves", "搜索存档");
  const search = input("search", "", { type: "search", placeholder: label, "aria-label": label });
  const groups = el("div", { class: "section" });
  /** @type {Map<string, number>} */
  const lengths = new Map([[TRASH, 0]]);
  /** @type {[label: Label, text: string][]} */
  let all = [];
  /** A list that is rebuilt between press and release would lose the click. */
  let pressed = Promise.resolve();
  groups.addEventListener("pointerdown", () => (pressed = released()));

  /** @type {(shelf: string, labels: Label[], searching: boolean) => Child} */
  function groupOf(shelf, labels, searching) {
    const length = Math.max(
      lengths.get(shelf) ?? (only || order ? MORE : SHOWN_AT_FIRST),
      searching ? SHOWN_AT_FIRST : 0,
    );
    const name = shelf === TRASH ? phrase("Trash", "回收站") : (kinds.get(shelf)?.name ?? shelf);
    const more = () => (lengths.set(shelf, length + MORE), paint());
    const left = grouped(labels.length - Math.min(length, labels.length));
    const showing = length
      ? phrase(`Show more (${left})`, `显示更多（${left}）`)
      : phrase(`Show (${left})`, `显示（${left}）`);
    return el(
      "section",
      { class: "shelf" },
      name && el("h3", {}, name),
      el(
        "ul",
        { class: "saves" },
        ...labels.slice(0, length).map((one) => rowOf(one, close, remark?.(one))),
      ),
      el(
        "div",
        { class: "links" },
        left !== "0" && button(showing, more, { class: "link" }),
        shelf === TRASH &&
          !searching &&
          !only &&
          button(EMPTY_TRASH, () => eraseIfSure(labels, EMPTY_TRASH), { class: "link" }),
      ),
    );
  }

  function paint() {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    const found = all.filter(([, text]) => words.every((word) => text.includes(word)));
    const usual = [...kinds.keys()].filter((kind) => !FIRST.includes(kind) && !LAST.includes(kind));
    const shelves = new Map(
      [...FIRST, ...usual, ...LAST, "", TRASH].map((name) => [name, /** @type {Label[]} */ ([])]),
    );
    for (const [one] of found) {
      const shelf = one.shelf === TRASH || (!order && shelves.has(one.shelf)) ? one.shelf : "";
      shelves.get(shelf)?.push(one);
    }
    const filled = [...shelves].filter(([, labels]) => labels.length);
    const focused = [...groups.querySelectorAll("button")].findIndex(
      (one) => one === document.activeElement,
    );
    const nothing = words.length
      ? phrase("Nothing matches.", "没有匹配的内容。")
      : phrase("Nothing is saved yet.", "还没有任何存档。");
    show(
      groups,
      ...filled.map(([shelf, labels]) => groupOf(shelf, labels, words.length > 0)),
      !filled.length && hint(nothing),
    );
    const buttons = groups.querySelectorAll("button");
    if (focused >= 0) (buttons[Math.min(focused, buttons.length - 1)] ?? search).focus();
  }

  async function relist() {
    const labels = (await store.listAll()).filter(({ kind }) => !only || kind === only);
    all = (order ? labels.sort(order) : labels).map((one) => [one, searched(one)]);
    await pressed;
    paint();
  }

  let listed = store.changes.value;
  await relist();
  search.addEventListener("input", paint);
  const follow = latestOnly(relist);
  return owned(() => {
    store.changes.subscribe((count) => count !== listed && ((listed = count), follow()));
    return el("div", { class: "section" }, search, groups);
  });
}
