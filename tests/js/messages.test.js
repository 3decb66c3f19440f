import assert from "node:assert/strict";
import { test } from "node:test";
import { readMessage } from "../../js/runtime/messages.js";

const phrase = { en: "odd", zh: "奇数" };
const error = { code: "odd", phrase, brief: phrase };
const answer = (kind, value) => ({ kind, number: 1, text: JSON.stringify(value), attachments: [] });

test("an error of Python's is passed on, and progress is always a number", () => {
  const { kind, value } = readMessage(answer("error", error));
  assert.deepEqual([kind, value.code, value.phrase], ["error", "odd", phrase]);
  assert.equal(readMessage(answer("progress", 0.5)).value, 0.5);
  assert.equal(readMessage(answer("progress", "half")).value, 0);
});

test("what is not well formed, or claims a code of the page's, is a death", () => {
  for (const forged of [
    null,
    "text",
    { kind: "result" },
    { kind: "death", cause: { toString: 1, valueOf: 1 } },
    { ...answer("result", 1), text: "{" },
    answer("other", 1),
    answer("error", null),
    answer("error", { ...error, phrase: { en: {}, zh: "" } }),
    answer("error", { ...error, brief: null }),
    answer("error", { ...error, code: "terminated" }),
    answer("error", { ...error, code: "killed" }),
  ]) {
    const { kind, cause } = readMessage(forged);
    assert.deepEqual([kind, typeof cause], ["death", "string"], JSON.stringify(forged));
  }
});
