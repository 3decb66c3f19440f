/** The Code tab: the user's files, as models and as scripts. docs/scripts.md says how it behaves. */

import "./code.css";

import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { addPanel, showPanel } from "../page/panels.js";
import { codeToEdit } from "../panels/model.js";
import { addOpener } from "../patterns/open.js";
import { kinds } from "../store/index.js";
import { migrate } from "../store/migration.js";
import {
  PANEL,
  attachCode,
  copyEarlierCode,
  followRunsCode,
  openAsFile,
  openCode,
} from "./arrivals.js";
import { KIND, openStored } from "./files.js";
import { buildCode } from "./tab.js";

export function installCode() {
  addPanel({ tab: "code", id: PANEL, build: buildCode });
  kinds.set(KIND, {
    name: phrase("Code", "代码"),
    suffix: ".py",
    open: async ({ id }) => (await openStored(id), attachCode(), showPanel(PANEL)),
  });
  migrate([KIND], copyEarlierCode);
  addOpener(openCode);
  codeToEdit.subscribe((wanted) => wanted && openAsFile("model.py", wanted.source).catch(complain));
  followRunsCode();
}
