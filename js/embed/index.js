/** The page as a guest in a course page. */

import { embedded } from "../page/address.js";

export function installEmbed() {
  document.documentElement.classList.toggle("embed", embedded);
}

/** @type {(panel: import("../page/panels.js").Panel) => boolean} */
export const wantsPanel = () => !embedded;

/** Resolves when Python should be loaded. */
export async function whenWanted() {}
