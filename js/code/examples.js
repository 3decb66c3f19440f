/** Scripts to start from. One that reads data gives the run its files. */

import { attach } from "../data/index.js";
import { button } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { ask } from "../session/session.js";
import { openAsFile } from "./arrivals.js";

/** @param {string} name */
const read = async (name) => ({ name, bytes: await ask("examples.read", { name }) });

/** @param {import("../runtime/commands.js").Example} example */
async function openExample({ file, data }) {
  if (data.length) await attach(await Promise.all(data.map(read)));
  await openAsFile(file, new TextDecoder().decode((await read(file)).bytes));
}

export async function showExamples() {
  const choices = (await ask("examples.catalogue")).map((example) =>
    button([el("b", {}, example.title), el("small", {}, example.about)], () => {
      dialog.close();
      return openExample(example);
    }),
  );
  const dialog = openDialog(
    phrase("Example scripts", "示例脚本"),
    el("div", { class: "examples" }, ...choices),
  );
}
