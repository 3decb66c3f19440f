/** What is left, by object. Choosing a row lights those objects on the board. */

import { thumbnail } from "../board/thumbnail.js";
import { camera, fit, overlays, repaint } from "../board/view.js";
import { figureBar } from "../figures/bar.js";
import { figureKind } from "../figures/opening.js";
import { button, hint, row, section } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { Signal, computed } from "../page/signal.js";
import { change, goTo } from "../session/actions.js";
import { pause, state } from "../session/player.js";
import { latestOnly } from "../session/queue.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask, inTurn } from "../session/session.js";

/** @import { Census, CensusRow } from "../runtime/commands.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { Picture } from "../board/thumbnail.js" */
/** @typedef {{apgcode: string, generation: string, origin: Cell, offsets: Float64Array}} Lit */

/** A larger world is counted only when asked. */
const MOST_COUNTED_UNASKED = 50_000;
const SMALLEST_LIGHT = 4;
const TITLE = phrase("What is left (census)", "留下了什么（普查）");

const census = new Signal(/** @type {Census | null} */ (null));
const served = computed(() => explanation.value.lifeLike && !reading.value.model);
const wanted = figureKind("census", "timeline");
const lit = new Signal(/** @type {Lit | null} */ (null));

/** @param {string} generation */
function inFinalCycle(generation) {
  const lifespan = reading.value.outcome?.lifespan;
  return Boolean(lifespan && BigInt(generation) >= BigInt(lifespan));
}

/** @param {Census} counted Whether the board has these very objects. */
function describesBoard({ revision, generation }) {
  const now = reading.value;
  const alike = generation === now.generation || [generation, now.generation].every(inFinalCycle);
  return revision === now.revision && alike;
}

async function count() {
  const counted = await ask("timeline.census", {}, { title: phrase("Counting…", "正在清点…") });
  census.value = describesBoard(counted) ? counted : null;
}

/**
 * @param {string} apgcode
 * @param {string} generation
 */
async function light(apgcode, generation) {
  if (lit.value?.apgcode === apgcode) return void (lit.value = null);
  await goTo(generation);
  const { x, y, offsets: bytes } = await ask("timeline.cells_of", { apgcode });
  const [origin, offsets] = [
    { x: BigInt(x), y: BigInt(y) },
    new Float64Array(bytes.slice().buffer),
  ];
  lit.value = { apgcode, generation, origin, offsets };
  if (!camera.shows(origin)) await fit();
}

/** @type {import("../board/view.js").Overlay} */
function paintLit(context, _, pane) {
  if (!lit.value || pane) return;
  const { origin, offsets } = lit.value;
  const side = Math.max(camera.scale, SMALLEST_LIGHT);
  context.fillStyle = "#00000090";
  context.fillRect(0, 0, camera.width, camera.height);
  context.fillStyle = "#ffd166";
  for (let i = 0; i < offsets.length; i += 2) {
    const { x, y } = camera.pointOf(origin, offsets[i] + 0.5, offsets[i + 1] + 0.5);
    context.fillRect(x - side / 2, y - side / 2, side, side);
  }
}

/**
 * @param {CensusRow} kind
 * @param {string} generation
 */
function rowOf({ apgcode, name, sort, count: number, picture }, generation) {
  const words = name ?? sort;
  const other = name && el("span", { lang: phrase("zh-CN", "en") }, phrase(name.zh, name.en));
  const code = /^(x|ov_)/.test(apgcode) && el("code", { class: "for-experts" }, apgcode); // a gun has none
  const parts = [
    thumbnail(picture, 36),
    el("span", { class: "census-name" }, words, " ", other, code),
    el("b", {}, grouped(number)),
  ];
  const choose = button(parts, () => light(apgcode, generation), { "data-apgcode": apgcode });
  return el("li", {}, choose);
}

/** @param {Census} counted */
function summaryOf({ generation, rows, uncounted }) {
  const [when, rest] = [grouped(generation), grouped(uncounted)];
  const objects = grouped(rows.reduce((sum, kind) => sum + kind.count, 0));
  const unrest = uncounted
    ? [` Cells in no listed object: ${rest}.`, `另有 ${rest} 个细胞不属于所列物体。`]
    : ["", ""];
  const [name] = reading.value.twin?.names ?? [];
  const which = name ? [` (${name.en})`, `${name.zh}时，`] : ["", ""];
  return phrase(
    `Objects at generation ${when}${which[0]}: ${objects}.${unrest[0]}`,
    `${which[1]}第 ${when} 代共有 ${objects} 个物体。${unrest[1]}`,
  );
}

/** The board may have gone round its final cycle since the count, so the view has its generation. */
const drawn = () =>
  inTurn(async () => {
    const { drawing, generation } = census.value ?? (await ask("timeline.census"));
    const sources = { run: await ask("chart.source") };
    return { figure: { kind: "census", sources, view: { generation } }, drawing };
  });

/** @param {import("../runtime/commands.js").Figure} figure It is counted as it was, settled or not. */
async function reopen({ view: { generation } }) {
  if (generation) await change("board.go_to", { generation: `${generation}` }, { stop: true });
  await inTurn(async () =>
    ask("rules.explain").then(({ lifeLike }) => (lifeLike ? count() : undefined)),
  );
}

/** @param {Signal<boolean>} visible */
export function censusSection(visible) {
  const [summary, list] = [hint(), el("ul", { class: "census" })];
  const actions = figureBar(drawn);
  census.subscribe((counted) => {
    lit.value = null;
    actions.hidden = !counted?.rows.length;
    show(summary, counted && summaryOf(counted));
    show(list, ...(counted?.rows ?? []).map((kind) => rowOf(kind, counted?.generation ?? "")));
  });
  lit.subscribe((now) => {
    for (const choice of list.querySelectorAll("button")) {
      set(choice, { "aria-pressed": choice.dataset.apgcode === now?.apgcode });
    }
    repaint();
  });
  overlays.add(paintLit);
  reading.subscribe(() => census.value && !describesBoard(census.value) && (census.value = null));
  reading.subscribe(({ generation }) => generation !== lit.value?.generation && (lit.value = null));

  const countAtTheEnd = latestOnly(async () => {
    const { outcome, generation, population } = reading.value;
    const atTheEnd = generation === outcome?.generation || inFinalCycle(generation);
    const due =
      served.value && visible.value && state.value === "paused" && atTheEnd && !census.value;
    if (due && Number(population) <= MOST_COUNTED_UNASKED) await count().catch(complain);
  });
  for (const signal of [visible, state, reading]) signal.subscribe(countAtTheEnd);
  visible.subscribe((now) => now || (lit.value = null));

  const now = button(phrase("Count what is here now", "清点当前的物体"), () => pause().then(count));
  wanted.subscribe((figure) => figure && reopen(figure).catch(complain));
  const element = section(TITLE, summary, actions, list, row(now));
  computed(() => !served.value && !census.value).subscribe((hidden) => (element.hidden = hidden));
  return element;
}
