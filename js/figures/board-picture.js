/** Pictures of the board for a report: the view with its labels and legend, or a strip of frames. */

import { Camera, boxOf } from "../board/camera.js";
import { MOST_CHIPS, scaleColours, stateColours } from "../board/legend.js";
import { boardIn, paintPane } from "../board/painter.js";
import { camera, canvas, difference, paint, paneCorners } from "../board/view.js";
import { el } from "../page/dom.js";
import { grouped, phrase, say } from "../page/language.js";
import { currentPanel } from "../page/panels.js";
import { pause } from "../session/player.js";
import { frame, reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask, inTurn, refresh } from "../session/session.js";
import { fontOf } from "./image.js";

/** @import { Drawn } from "./bar.js" */
/** @import { Area } from "../runtime/commands.js" */
/** @import { Words } from "../page/language.js" */
/** @typedef {[colour: string, meaning: Words][]} Key */

const [WIDTH, GAP, LETTERS] = [1536, 16, 28];
const ROW = LETTERS + GAP;
const MOST_IN_ROW = 4;

/** @type {Set<() => Promise<Drawn>>} A figure that is painted over the board, while it is. */
export const overlaid = new Set();

/**
 * A camera that takes in exactly this area.
 * @param {Area} area
 * @param {number} scale
 */
export function cameraOn(area, scale) {
  const [view, box] = [new Camera(), boxOf(area)];
  view.hexagonal = camera.hexagonal;
  view.width = Math.ceil(scale * (Number(box.width) - view.shear * Number(box.height)));
  view.height = Math.ceil(scale * view.rowHeight * Number(box.height));
  view.fit(box);
  return view;
}

/** @returns {string[]} What is in view, as Python takes it. */
export function areaInView() {
  const { x, y, width, height } = camera.visible();
  return [x, y, width, height].map(String);
}

/** @returns {Key} */
function stateKey() {
  const { states } = explanation.value;
  const [least, most] = frame.value?.scale ?? [];
  /** @type {Key} */
  const kinds = (reading.value.model?.kinds ?? []).map(({ colour, title }) => [colour, title]);
  const colours = least === undefined ? stateColours() : scaleColours();
  /** @type {Key} */
  const cells =
    least === undefined || most === undefined
      ? states.map((name, state) => [colours[state], name])
      : [0, 0.25, 0.5, 0.75, 1].map((at) => [
          colours[Math.round(255 * at)],
          `${Number((least + at * (most - least)).toPrecision(6))}`,
        ]);
  return [cells, kinds].filter((key) => key.length <= MOST_CHIPS).flat();
}

/** @type {(height: number, key: Key) => CanvasRenderingContext2D} A sheet with a key below `height`. */
function sheet(height, key) {
  const columns = key.some(([, meaning]) => say(meaning).length > 18) ? 3 : 5;
  const rows = Math.ceil(key.length / columns);
  const picture = el("canvas", { width: WIDTH, height: Math.ceil(height + rows * ROW + GAP) });
  const context = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
  Object.assign(context, { font: fontOf(LETTERS), textBaseline: "top" });
  for (const [index, [colour, meaning]] of key.entries()) {
    const [x, y] = [
      ((index % columns) * WIDTH) / columns + 1,
      height + GAP + ROW * Math.floor(index / columns),
    ];
    context.fillStyle = colour;
    context.fillRect(x, y, LETTERS, LETTERS);
    context.strokeRect(x, y, LETTERS, LETTERS);
    context.fillStyle = "#000";
    context.fillText(say(meaning), x + ROW - 6, y, WIDTH / columns - ROW);
  }
  return context;
}

/** The part of a pane that is board, in CSS pixels. A hexagonal one is slanted, and keeps it all. */
function boardInPane() {
  const box = boardIn(camera.visible(), reading.value, frame.value);
  const [near, far] = [
    camera.pointOf(box),
    camera.pointOf(box, Number(box.width), Number(box.height)),
  ];
  const [x, y] = [Math.max(near.x, 0), Math.max(near.y, 0)];
  const [width, height] = [Math.min(far.x, camera.width) - x, Math.min(far.y, camera.height) - y];
  const whole = camera.hexagonal || width < 1 || height < 1;
  return whole
    ? { x: 0, y: 0, width: camera.width, height: camera.height }
    : { x, y, width, height };
}

/** @param {Key} overKey The view as it is, with whatever is drawn over it, which this explains. */
function viewPicture(overKey) {
  paint();
  const { twin, population, model } = reading.value;
  const [corners, { width }] = [paneCorners(), canvas.getBoundingClientRect()];
  const differences = frame.value?.colouring === "difference";
  const names = twin?.names ?? [];
  /** @type {Key} */
  const twinKey = names.map((name, pane) => [pane ? "#5cb8ff" : "#ff2a2a", name]);
  const key = [...(differences ? twinKey : stateKey()), ...overKey];
  // Twins go side by side, however the window has them.
  const [across, ratio] = [
    (WIDTH - GAP * (corners.length - 1)) / corners.length,
    canvas.width / width,
  ];
  const part = boardInPane();
  const [top, down] = [corners.length > 1 ? ROW : 0, (across * part.height) / part.width];
  const context = sheet(top + down, key);
  for (const [pane, { x, y }] of corners.entries()) {
    const [left, count] = [
      pane * (across + GAP),
      grouped((pane && twin?.population) || population),
    ];
    const from = /** @type {const} */ ([
      (x + part.x) * ratio,
      (y + part.y) * ratio,
      part.width * ratio,
      part.height * ratio,
    ]);
    context.drawImage(canvas, ...from, left, top, across, down);
    const counted = (model?.population ?? true) ? ` (${count})` : "";
    if (top) context.fillText(say(names[pane]) + counted, left, 0, across);
  }
  return context.canvas;
}

/** @type {(inView: string[], listed: string, signal?: AbortSignal) => Promise<HTMLCanvasElement>} */
async function stripPicture(inView, listed, signal) {
  const args = { view: inView, generations: listed };
  const { area, scale, generations } = await ask("export.start_strip", args, { signal });
  const view = cameraOn(area, scale);
  const columns = Math.min(generations.length, MOST_IN_ROW);
  const across = (WIDTH - GAP * (columns - 1)) / columns;
  const down = (across * view.height) / view.width;
  const context = sheet(Math.ceil(generations.length / columns) * (ROW + down + GAP), stateKey());
  const one = el("canvas", { width: view.width, height: view.height });
  try {
    for (const [index, generation] of generations.entries()) {
      const cells = await ask("export.frame_at", { generation }, { signal });
      const painter = /** @type {CanvasRenderingContext2D} */ (one.getContext("2d"));
      paintPane(
        painter,
        view,
        1,
        { ...reading.value, sheet: reading.value.sheet && area },
        cells,
        0,
      );
      const [x, y] = [
        (index % columns) * (across + GAP),
        Math.floor(index / columns) * (ROW + down + GAP),
      ];
      const when = grouped(generation);
      context.fillText(say(phrase(`Generation ${when}`, `第 ${when} 代`)), x, y, across);
      context.drawImage(one, x, y + ROW, across, down);
      context.strokeRect(x, y + ROW, across, down);
    }
  } finally {
    await ask("export.end_animation");
  }
  return context.canvas;
}

/**
 * A picture of an area, now or at some generations side by side.
 * @param {string} listed The generations, as typed.
 * @param {{signal?: AbortSignal, area?: string[]}} [options]
 * @returns {Promise<Drawn>}
 */
export async function boardFigure(listed, { signal, area = areaInView() } = {}) {
  const generations = listed.trim();
  // Paused and in turn, so that the picture, its numbers and the run are of one moment.
  await pause();
  return inTurn(async () => {
    const [over] = generations ? [] : overlaid;
    if (over) {
      const drawn = await over();
      const squares = drawn.drawing.series.filter(({ style }) => style === "squares");
      return { ...drawn, picture: viewPicture(squares.map((one) => [`${one.colour}`, one.label])) };
    }
    await refresh();
    const picture = generations ? await stripPicture(area, generations, signal) : viewPicture([]);
    const drawing = await (generations ? ask("export.of_strip") : ask("export.of_view"));
    const view = { area, generations, difference: difference.value, panel: currentPanel.value };
    const sources = { run: await ask("chart.source") };
    return { figure: { kind: "board", sources, view }, drawing, picture };
  });
}
