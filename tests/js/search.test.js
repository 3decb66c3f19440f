import assert from "node:assert/strict";
import { test } from "node:test";
import { excerpt, search } from "../../js/libraries/manual/search.js";

const SECTIONS = [
  ["count", "Count neighbours", "An earlier number may be random.", "数邻居", "统计邻居的个数。"],
  ["luck", "Repeat a run", "It draws random numbers from a seed.", "重现运行", "随机数来自种子。"],
  ["save", "Save a model", "Export it as RLE. No neighbour is lost.", "保存模型", "导出为 RLE。"],
].map(([id, ...texts]) => [0, 2].map((at) => ({ id, title: texts[at], text: texts[at + 1] })));

const found = (query) => search(SECTIONS, query).found.map(([{ id }]) => id);

test("a word is found at the start of words, in any spelling, and first in a heading", () => {
  assert.deepEqual(found("ＲＬＥ"), ["save"]);
  assert.deepEqual(found("lier"), []);
  assert.deepEqual(found("Neighbors"), ["count", "save"]);
  assert.deepEqual(found("saving models"), ["save"]);
  assert.deepEqual(found("random numbers"), ["luck", "count"]);
});

test("Chinese needs no spaces, and the languages can be mixed", () => {
  assert.deepEqual(found("随机数"), ["luck"]);
  assert.deepEqual(found("怎样保存我的模型？"), ["save"]);
  assert.deepEqual(found("seed种子"), ["luck"]);
});

test("signs alone find nothing", () => {
  for (const query of ["", "(", ".*", "\\"]) assert.deepEqual(found(query), []);
});

test("an excerpt is of whole words, around most of the terms", () => {
  const filler = "some other words ".repeat(30);
  const part = excerpt(`A seed. ${filler}a random seed ${filler}`, /seed|random/gi);
  assert.match(part, /^…((some|other|words) )+a random seed( (some|other|words))+…$/);
});
