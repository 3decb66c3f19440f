/** What the button of an example does. The manual makes way, so that the result is seen. */

import { runAsFile } from "../code/index.js";
import { makeWay } from "../page/drawer.js";
import { openFiles } from "../patterns/open.js";

/** @type {(name: string, text: string, files: Record<string, string>) => Promise<void>} */
export function tryExample(name, text, files) {
  makeWay();
  return name.endsWith(".py")
    ? runAsFile(name, text, { files })
    : openFiles([new File([text], name)]);
}
