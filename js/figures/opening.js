/** Hands a figure's value, from a link or a report, to the panel that shows its kind. */

import { currentPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";

/** @import { Figure } from "../runtime/commands.js" */

/** @type {Map<string, {panel: string, wanted: Signal<Figure | null>}>} */
const kinds = new Map();

/**
 * Say, before any link is opened, which panel shows a kind of figure.
 * @param {string} kind
 * @param {string} panel
 * @returns {Signal<Figure | null>} The latest that was opened. It can come from anybody's file.
 */
export function figureKind(kind, panel) {
  const wanted = new Signal(/** @type {Figure | null} */ (null));
  kinds.set(kind, { panel, wanted });
  return wanted;
}

/** @param {Figure} figure Its run, if it has one, is on the board already. */
function handOver(figure) {
  const known = kinds.get(figure.kind);
  if (!known || !document.getElementById(`panel-${known.panel}`)) return;
  currentPanel.value = known.panel;
  known.wanted.value = {
    kind: figure.kind,
    sources: { ...figure.sources },
    view: { ...figure.view },
  };
}

/**
 * A link of the first version names only a panel, and perhaps a study's recipe. That is a figure of
 * the panel's first kind, with the sources `{recipe}` and an empty view.
 * @param {{figure?: Figure, panel?: string, recipe?: unknown}} show The setting in a link's run file.
 */
export function openShown({ figure, panel, recipe }) {
  const [kind = ""] = [...kinds].find(([, known]) => known.panel === panel) ?? [];
  handOver(figure ?? { kind, sources: { recipe }, view: {} });
}
