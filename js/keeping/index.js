/** Autosaves, named saves and share links. */

export function installKeeping() {}

/**
 * The run to open in place of the address's: a share link's, or the autosave.
 * @type {(python: import("../session/session.js").Python) => Promise<import("../session/first-run.js").Offer | null>}
 */
export const keptRun = async () => null;
