/** A seeded state machine: two tabs work at random, with reloads, late messages and a full disk. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";

import "../../js/node_modules/fake-indexeddb/auto/index.mjs";
import { EditedDocument, SharedDocument } from "../../js/store/open-documents.js";
import { Store, TRASH, newId } from "../../js/store/store.js";

const [SEEDS, STEPS] = [40, 80];
const ABOUT = { title: "work" };

const disk = { full: false, busy: 0 };
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...record) {
  if (disk.full) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, record);
};
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...options) {
  const begun = transaction.apply(this, options);
  disk.busy += 1;
  for (const end of ["complete", "abort"]) begun.addEventListener(end, () => (disk.busy -= 1));
  return begun;
};

async function quiet() {
  for (let calm = 0; calm < 3; calm = disk.busy ? 0 : calm + 1) await turn();
}

const alone = (name) => new Store(name, { postMessage() {} });
const wordsIn = (value) => JSON.stringify(value).match(/w\d+w/g) ?? [];

async function everything(store) {
  return Promise.all((await store.listAll()).map(({ id }) => store.read(id)));
}

class Machine {
  /** Each word that was typed, drawn or given as a name, and the tab in which that was done. */
  words = new Map();
  tabs = [];
  count = 0;

  constructor(seed) {
    this.name = `seed ${seed}`;
    this.state = seed;
  }

  pick(choices) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((this.state / 2 ** 32) * choices.length)];
  }

  word(tab) {
    const word = `w${++this.count}w`;
    this.words.set(word, tab);
    return word;
  }

  async open(place) {
    const postMessage = (data) => this.tabs[1 - place]?.inbox.push({ data });
    const tab = { place, inbox: [], channel: { postMessage }, drawing: "" };
    tab.store = new Store(this.name, tab.channel);
    tab.answers = await SharedDocument.open(tab.store, "answers", "lesson");
    const [latest] = await tab.store.list("code", { most: 1 });
    tab.code = await EditedDocument.open(tab.store, "code", latest?.id ?? "");
    this.tabs[place] = tab;
  }

  async check() {
    await quiet();
    const warned = this.tabs.filter(({ store }) => !store.saving.value);
    const stored = wordsIn(await everything(alone(this.name)));
    for (const [word, tab] of this.words) {
      if (stored.includes(word)) continue;
      assert.ok(warned.includes(tab), `${word} is lost in silence`);
      assert.ok(wordsIn(await everything(tab.store)).includes(word), `${word} is not in Saves`);
    }
    return stored;
  }

  type(tab) {
    tab.code.write({ file: (tab.code.parts.value.file ?? "") + this.word(tab) }, ABOUT);
  }

  answer(tab) {
    const task = this.pick(["1", "2", "3"]);
    tab.answers.write({ [task]: (tab.answers.parts.value[task] ?? "") + this.word(tab) }, ABOUT);
  }

  draw(tab) {
    const replacing = tab.autosave;
    [tab.autosave, tab.drawing] = [newId(), tab.drawing + this.word(tab)];
    tab.store.put("autosave", tab.autosave, ABOUT, { file: tab.drawing }, { replacing });
  }

  save(tab) {
    tab.store.put("run", newId(), { title: this.word(tab) }, { file: "run" });
  }

  async rename(tab) {
    await this.agree();
    const label = this.pick(await tab.store.list("run"));
    if (!label || !this.tabs.every(({ store }) => store.saving.value)) return;
    this.words.delete(label.name);
    tab.store.rename(label, this.word(tab));
  }

  async trash(tab) {
    const label = this.pick(await tab.store.listAll());
    if (label) tab.store[label.shelf === TRASH ? "restore" : "trash"](label.id);
  }

  async emptyTrash(tab) {
    await this.agree();
    for (const label of await tab.store.listAll()) {
      if (label.shelf !== TRASH) continue;
      for (const { store } of this.tabs)
        for (const word of wordsIn((await store.read(label.id)) ?? "")) this.words.delete(word);
      await tab.store.erase(label);
    }
  }

  hear(tab) {
    for (const message of tab.inbox.splice(0)) tab.channel.onmessage(message);
  }

  async agree() {
    await quiet();
    for (const tab of this.tabs) this.hear(tab);
    await quiet();
  }

  async reload(tab) {
    const stored = await this.check(); // What is missing, the page has said that it is not saving.
    for (const [word, writer] of this.words)
      if (writer === tab && !stored.includes(word)) this.words.delete(word);
    await this.open(tab.place);
  }

  fillOrFree() {
    disk.full = this.pick([true, false, false]);
  }
}

const OFTEN = ["type", "answer", "hear"].flatMap((name) => [name, name, name]);
const ACTIONS = [...OFTEN, ..."draw save rename trash emptyTrash reload fillOrFree".split(" ")];

test("all work is in Saves or the trash, or else the page said Not saving", async () => {
  const met = { copies: 0, refusals: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const machine = new Machine(seed);
    disk.full = false;
    for (const place of [0, 1]) await machine.open(place);
    for (let step = 0; step < STEPS; step++) {
      const tab = machine.pick(machine.tabs);
      await machine[machine.pick(ACTIONS)](tab);
      for (let turns = machine.pick([0, 0, 1, 3, 9]); turns > 0; turns--) await turn();
      met.refusals += !tab.store.saving.value;
    }
    await machine.check();
    disk.full = false;
    for (const tab of machine.tabs) machine.save(tab);
    await machine.check();
    assert.ok(machine.tabs.every(({ store }) => store.saving.value));
    met.copies += (await alone(machine.name).listAll()).filter(({ copy }) => copy).length;
  }
  assert.ok(met.copies > SEEDS && met.refusals > SEEDS, JSON.stringify(met));
});

test("tabs that answer different tasks share one document", async () => {
  const machine = new Machine(1000);
  for (const place of [0, 1]) await machine.open(place);
  const [one, other] = machine.tabs;
  await one.answers.write({ 1: "a" }, ABOUT);
  await machine.agree();
  await Promise.all([one.answers.write({ 2: "b" }, ABOUT), other.answers.write({ 3: "c" }, ABOUT)]);
  await machine.agree();
  for (const { answers } of machine.tabs)
    assert.deepEqual(answers.parts.value, { 1: "a", 2: "b", 3: "c" });
  assert.equal((await one.store.listAll()).length, 1);

  await one.store.trash(one.answers.id);
  await machine.agree();
  assert.deepEqual(other.answers.parts.value, {});
});

test("editors in two tabs part once, and each keeps its own text", async () => {
  const machine = new Machine(1001);
  await machine.open(0);
  await machine.tabs[0].code.write({ file: "mine" }, ABOUT);
  await machine.open(1);
  for (const round of [1, 2, 3]) {
    for (const { code, place } of machine.tabs.toReversed()) {
      await code.write({ file: `tab ${place}, round ${round}` }, ABOUT);
      await machine.agree();
    }
  }
  const texts = (await everything(alone(machine.name))).map(({ parts }) => parts.file);
  assert.deepEqual(texts, ["tab 0, round 3", "tab 1, round 3"]);
});

test("a backup adds what is missing, once, and overwrites nothing", async () => {
  const [here, there] = [alone("here"), alone("there")];
  await there.put("code", "a", ABOUT, { file: "old" });
  await there.put("data", "b", ABOUT, { file: Uint8Array.of(1, 2), more: { left: undefined } });
  await here.put("code", "a", ABOUT, { file: "new" });
  const backup = await everything(there);
  assert.deepEqual([await here.mergeAll(backup), await here.mergeAll(backup)], [2, 0]);
  backup[0].parts.more = {}; // as JSON has it
  assert.equal(await there.mergeAll(backup), 0);
  const files = (await everything(here)).map(({ parts }) => `${parts.file}`);
  assert.deepEqual(files, ["new", "1,2", "old"]);
});

test("work from two computers is joined, and where it differs both stay", async () => {
  const [school, home] = [alone("school"), alone("home")];
  const answers = await SharedDocument.open(school, "answers", "lesson");
  await answers.write({ 1: "a", 2: "b" }, ABOUT);
  const atHome = await SharedDocument.open(home, "answers", "lesson");
  await atHome.write({ 2: "better", 3: "c" }, ABOUT);
  for (const document of await everything(home)) await school.merge(document);
  await quiet();
  assert.deepEqual(answers.parts.value, { 1: "a", 2: "better", 3: "c" });
  assert.deepEqual((await everything(school)).at(-1).parts, { 1: "a", 2: "b" });

  await school.rename(answers, "Week one");
  await answers.write({ 4: "d" }, ABOUT);
  for (const document of await everything(school)) await home.merge(document);
  await quiet();
  assert.deepEqual(atHome.parts.value, { 1: "a", 2: "better", 3: "c", 4: "d" });
  await home.trash(atHome.id);
  await quiet();
  assert.deepEqual(atHome.parts.value, {});
});

test("a read that fails is not taken for an empty store", async (context) => {
  const store = alone("unreadable");
  await store.put("code", "a", ABOUT, { file: "mine" });
  const [{ label }] = await everything(store);
  const reading = context.mock.method(IDBObjectStore.prototype, "getAll", () => {
    throw new DOMException("", "NotReadableError");
  });
  await assert.rejects(store.listAll());
  await assert.rejects(store.merge({ label, parts: { file: "theirs" } }));
  reading.mock.restore();
  await store.merge({ label: { ...label, name: "Final" }, parts: { file: "mine" } });
  const kept = await store.read("a");
  assert.deepEqual([kept.label.name, kept.parts.file], ["Final", "mine"]);
});
