/** Where each subplot of a script's plot lies, with room for its words. */

/** @import { PaintedAxis, PaintedPanel, PlotDrawing, PlotKey } from "../../runtime/commands.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{size: number, family: string, widthOf: (text: string) => number}} Letters */
/**
 * @typedef {object} Frame A panel in its place.
 * @property {PaintedPanel} panel
 * @property {Box} cell All of its room.
 * @property {Box} box What its axes enclose.
 * @property {Box} beside The same, but tall enough for a colour bar.
 * @property {{key?: PlotKey, label: string, width: number}[][]} legend In rows.
 * @property {boolean} turned Whether the labels under it are slanted.
 */

export const [TICK, GAP, KEY, BAR] = [4, 4, 26, 14];
export const LINE = 1.35;
const [NARROWEST, MOST_STACKED, SHORTEST_BAR] = [250, 6, 100];

/** @param {string} text */
export const linesIn = (text) => (text ? text.split("\n") : []);

/** @type {(axis: PaintedAxis, letters: Letters) => number} */
export const widestLabel = ({ ticks }, { widthOf }) =>
  Math.min(160, Math.max(0, ...ticks.flatMap(({ label }) => linesIn(label).map(widthOf))));

/** @type {(axis: PaintedAxis, letters: Letters, turned: boolean) => number} */
export function labelsHeight(axis, letters, turned) {
  if (turned) return (widestLabel(axis, letters) + letters.size) * Math.SQRT1_2;
  return LINE * letters.size * Math.max(0, ...axis.ticks.map(({ label }) => linesIn(label).length));
}

/** @type {(panels: PaintedPanel[], room: number, letters: Letters) => Frame["legend"]} */
function legendOf(panels, room, { widthOf }) {
  const items = panels.flatMap(({ keys, keys_title: title }) => [
    ...(title ? [{ label: title, width: widthOf(title) + 12 }] : []),
    ...keys.map((key) => ({ key, label: key.label, width: KEY + widthOf(key.label) + 16 })),
  ]);
  /** @type {Frame["legend"]} */
  const rows = [];
  let used = Infinity;
  for (const item of items) {
    if (used + item.width > room) {
      rows.push([]);
      used = 0;
    }
    rows[rows.length - 1].push({ ...item, width: Math.min(item.width, room) });
    used += item.width;
  }
  return rows;
}

/** @type {(frame: Omit<Frame, "cell" | "box" | "beside">, letters: Letters) => Box} */
function marginsOf({ panel, legend, turned }, letters) {
  const line = LINE * letters.size;
  /** @type {(axis: PaintedAxis, labels: number) => number} */
  const depth = (axis, labels) =>
    (labels && labels + TICK + GAP) + line * linesIn(axis.title).length + 2 * GAP;
  /** @param {PaintedAxis} axis */
  const beside = (axis) => depth(axis, widestLabel(axis, letters));
  const side = panel.framed ? beside(panel.y) : GAP;
  const bar = panel.colour_bar ? 2 * BAR + beside(panel.colour_bar.axis) : 0;
  const overhang = panel.framed
    ? Math.max(line, turned ? 0 : widestLabel(panel.x, letters)) / 2
    : 0;
  return {
    left: panel.twin ? 0 : side,
    right: Math.max(bar, panel.twin ? side : 0, overhang + GAP),
    top: line * (1.1 * linesIn(panel.title).length + legend.length) + 3 * GAP,
    bottom: panel.framed ? depth(panel.x, labelsHeight(panel.x, letters, turned)) : GAP,
  };
}

/** @param {PaintedPanel} panel The height over the width that its axes must have, if any. */
function shapeOf({ aspect, x, y }) {
  /** @param {PaintedAxis} axis */
  const span = ({ ends: [first, last], logarithmic }) =>
    Math.abs(logarithmic ? Math.log10(last / first) : last - first);
  return aspect && (aspect * span(y)) / span(x);
}

/**
 * A few subplots that would be too narrow side by side go under one another.
 * @type {(drawing: PlotDrawing, width: number, letters: Letters) => {height: number, frames: Frame[]}}
 */
export function layOut({ panels, size, heading }, width, letters) {
  const spots = [...new Set(panels.map(({ place }) => `${place}`))];
  const cramped = panels.some(({ place }) => place[2] < 0.9 && place[2] * width < NARROWEST);
  const stacked = cramped && width < 2 * NARROWEST && spots.length <= MOST_STACKED;
  const drafts = panels.map((panel) => {
    const row = spots.indexOf(`${panel.place}`);
    const [left, top, across, down] = stacked
      ? [0, row / spots.length, 1, 1 / spots.length]
      : panel.place;
    const together = panels.filter(({ place }) => `${place}` === spots[row]);
    const legend = legendOf(together[0] === panel ? together : [], across * width, letters);
    const needed = panel.x.ticks.length * (widestLabel(panel.x, letters) + GAP);
    const draft = { panel, legend, turned: panel.x.named && needed > across * width - 80 };
    const share = { left, top, right: left + across, bottom: top + down };
    return { ...draft, share, across, down, own: marginsOf(draft, letters) };
  });
  // Subplots that share an edge get the same margin there, so that their axes line up.
  const placed = drafts.map((draft) => {
    /** @param {keyof Box} side */
    const widest = (side) => {
      const along = drafts.filter(({ share }) => Math.abs(share[side] - draft.share[side]) < 1e-6);
      return Math.max(...along.map(({ own }) => own[side]));
    };
    const [left, right, top, bottom] = /** @type {const} */ ([
      "left",
      "right",
      "top",
      "bottom",
    ]).map(widest);
    const inner = Math.max(8, draft.across * width - left - right);
    /** @param {number} height Of its axes. Gives that of the whole plot. */
    const whole = (height) => (height + top + bottom) / draft.down;
    const shape = shapeOf(draft.panel);
    const least = whole(Math.min(inner / 2, 160));
    const most = whole(
      Math.max(inner * (shape || Infinity), draft.panel.colour_bar ? SHORTEST_BAR : 0),
    );
    return { ...draft, margins: { left, right, top, bottom }, inner, shape, least, most };
  });
  const asked = width * (stacked ? 0.8 * spots.length : Math.min(size[1] / size[0], 3));
  const roomy = Math.max(asked, ...placed.map(({ least }) => least));
  const body = Math.min(roomy, Math.max(40, ...placed.map(({ most }) => most)), 5 * width);
  const head = 1.2 * LINE * letters.size * linesIn(heading).length + (heading ? GAP : 0);
  const frames = placed.map(({ share, margins, inner, shape, panel, legend, turned }) => {
    const [top, bottom] = [head + share.top * body, head + share.bottom * body];
    const cell = { left: share.left * width, right: share.right * width, top, bottom };
    const room = Math.max(8, bottom - top - margins.top - margins.bottom);
    const across = shape ? Math.max(2, Math.min(inner, room / shape)) : inner;
    const down = shape ? Math.max(2, Math.min(room, inner * shape)) : room;
    const x = Math.round(cell.left + margins.left + (inner - across) / 2);
    const y = Math.round(top + margins.top + (room - down) / 2);
    const box = { left: x, top: y, right: x + Math.round(across), bottom: y + Math.round(down) };
    const more = Math.max(0, Math.min(SHORTEST_BAR, room) - down) / 2;
    const beside = { ...box, top: box.top - more, bottom: box.bottom + more };
    return { panel, legend, turned, cell, box, beside };
  });
  return { height: Math.ceil(head + body), frames };
}
