/** Hands a figure's value, from a link or a report, to whatever shows its kind. */

import { showPanel } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { openRun } from "../session/actions.js";
import { adoptSettings, settings } from "../session/log.js";
import { ask } from "../session/session.js";

/** @import { Figure } from "../runtime/commands.js" */

/** @type {Map<string, {panel: string, wanted: Signal<Figure | null>}>} */
const panels = new Map();

/**
 * Say, before any link is opened, which panel shows a kind of figure.
 * @param {string} kind
 * @param {string} [panel] Without one, the figure's view names it.
 * @returns {Signal<Figure | null>} The latest that was opened. It can come from anybody's file.
 */
export function figureKind(kind, panel = "") {
  const wanted = new Signal(/** @type {Figure | null} */ (null));
  panels.set(kind, { panel, wanted });
  return wanted;
}

/** @param {Figure} figure Its run, if it has one, is on the board already. */
function handOver({ kind, sources, view }) {
  const known = panels.get(kind);
  showPanel(known?.panel || view?.panel);
  if (known) known.wanted.value = { kind, sources: { ...sources }, view: { ...view } };
}

/** @param {Figure} figure */
export async function openFigure(figure) {
  if (figure.sources.link) return openLink(figure.sources.link);
  if (figure.sources.run) await openRun(figure.sources.run);
  handOver(figure);
}

/** @param {string} code */
export const openLink = async (code) => openRun(await ask("sharing.unpack", { code }));

/** A link's run file holds the rest of its figure in the setting `show`. */
export function followFigureLinks() {
  settings.subscribe(({ show }) => {
    if (!show) return;
    // It is about this opening alone, and must not be saved with the run.
    queueMicrotask(() => adoptSettings({ show: undefined }));
    // A link of version 1 names only a panel, and perhaps a recipe. It is of that panel's first kind.
    const { figure, panel, recipe } = show;
    const [kind = ""] = [...panels].find(([, known]) => known.panel === panel) ?? [];
    handOver(figure ?? { kind, sources: { recipe }, view: { panel } });
  });
}
