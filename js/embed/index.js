/** The page as a guest in a course page (`embed=1`). docs/embedding.md says how it behaves. */

import "./embed.css";

import { embedded } from "../page/address.js";
import { mastheadActions } from "../page/masthead.js";
import { applyChoices } from "./choices.js";
import { obeyHost } from "./commands.js";
import { fullPageLink } from "./full-page.js";
import { hasHost } from "./host.js";
import { beGuest } from "./waking.js";

export { wantsPanel } from "./choices.js";
export { whenWanted } from "./waking.js";

export function installEmbed() {
  if (!embedded) return;
  document.documentElement.classList.add("embed");
  mastheadActions.append(fullPageLink());
  applyChoices();
  beGuest();
  if (hasHost) obeyHost();
}
