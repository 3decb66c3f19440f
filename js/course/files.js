/** Lessons and hand-ins that are dropped, pasted or picked as files. */

import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { currentPanel, showPanel } from "../page/panels.js";
import { choose } from "../patterns/choose.js";
import { openBytes } from "../patterns/open.js";
import { ask } from "../session/session.js";
import { keepLesson } from "./kept-lessons.js";
import { openLesson } from "./lessons.js";
import { table, takeHandIns } from "./marking.js";

/** @import { KnownFile } from "../runtime/commands.js" */
/** @import { Input } from "../patterns/open.js" */

/** A bigger file is no classwork, and is spared the trip to Python. */
const LARGEST_BYTES = 64 * 2 ** 20;
const PATTERN_FILE = /\.(rle|cells|life?|mcl?|gz)$/i;

/** @type {(file: Input, marking: boolean) => Promise<KnownFile[]>} */
async function identify({ name, bytes }, marking) {
  const data = bytes.length > LARGEST_BYTES ? new Uint8Array() : bytes;
  return ask(
    "lessons.identify",
    { name, data, marking },
    { title: phrase("Reading…", "正在读取…") },
  );
}

/** @type {import("../patterns/open.js").Opener} */
export async function openClasswork(dropped) {
  const marking = currentPanel.value === "hand-ins";
  const files = (await Promise.all(dropped.map((file) => identify(file, marking)))).flat();
  const only = (/** @type {string} */ kind) => files.filter((file) => file.kind === kind);
  const [lessons, lone] = [only("lesson"), files.length === 1 && files[0]];
  // On the Hand-ins tab, whatever is not plainly something else is a student's upload.
  const other = lone && (lone.kind === "run" || PATTERN_FILE.test(lone.name));
  const forTable = lessons.length ? table.value.rows.length : !other;
  if (only("hand-in").length || (marking && forTable)) {
    showPanel("hand-ins");
    await takeHandIns(files);
  } else if (lessons.length) {
    for (const { data } of lessons)
      await ask("lessons.read", { data }).then(goToLesson).catch(complain);
  } else if (dropped.length === 1 && only("run")[0]?.data.length) {
    // Only a zip's members come back with their content.
    const member = lone || files[await choose(files.map(({ name }) => name))];
    if (member) await openBytes(member.data, member.name);
  } else return false;
  return true;
}

/** @type {typeof openLesson} One that came by file or link. */
export async function goToLesson(lesson, options) {
  showPanel("lessons");
  await keepLesson(lesson);
  return openLesson(lesson, options);
}
