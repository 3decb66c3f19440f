/** The Python tab: write the rule, then run it, check it or time it. */

import { button, hint, row } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { chartPlace } from "../page/dock.js";
import { el } from "../page/dom.js";
import { download, filePicker } from "../page/files.js";
import { grouped, phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { modelControls } from "../panels/model.js";
import { openFiles } from "../patterns/open.js";
import { documentList } from "../saves/list.js";
import { halt } from "../session/actions.js";
import { ask } from "../session/session.js";
import { attachCode, code, edit, foreign, startAgain } from "./own-code.js";
import { sandbox } from "./sandbox.js";
import { Workbench } from "./workbench.js";

/** @import { Race } from "../runtime/commands.js" */

/** @type {Record<string, import("../page/language.js").Phrase>} */
const RACERS = {
  yours: phrase("Your function", "你的函数"),
  loops: phrase("Plain loops", "普通循环"),
  formula: phrase("np.roll formula", "np.roll 公式"),
  engine: phrase("Life Lab's engine", "本站引擎"),
};

/** @param {number} value */
const rounded = (value) =>
  value < 100 ? value.toPrecision(2) : grouped(Number(value.toPrecision(3)));

/** @param {Race} race */
function raceTable({ rates, side }) {
  const length = (/** @type {number} */ rate) => Math.log10(1 + rate);
  const longest = Math.max(...Object.values(rates).map(length));
  const lines = Object.entries(rates).map(([who, rate]) => {
    const bar = el("i", { class: "bar" });
    bar.style.width = `${(100 * length(rate)) / longest}%`;
    const cells = [rounded(rate), `${rounded(rate / rates.loops)}×`].map((text) =>
      el("td", {}, text),
    );
    return el("tr", { "data-who": who }, el("th", { scope: "row" }, RACERS[who], bar), ...cells);
  });
  const headings = [
    phrase(`${side} × ${side} cells`, `${side} × ${side} 格`),
    phrase("Gen./s", "代/秒"),
    phrase("vs loops", "相对循环"),
  ].map((words) => el("th", { scope: "col" }, words));
  return el(
    "table",
    { class: "race" },
    el(
      "caption",
      {},
      phrase(
        "Measured here just now. The bars are logarithmic.",
        "刚刚在本机测得。条形为对数刻度。",
      ),
    ),
    el("thead", {}, el("tr", {}, ...headings)),
    el("tbody", {}, ...lines),
  );
}

/** @param {Workbench} bench */
export function addRace(bench) {
  bench.addButton(phrase("Time", "测速"), async () => {
    await halt(); // so that the race has the processor to itself
    const reply = await bench.call((code) => sandbox.race(code));
    if (reply.fault) bench.report(reply.fault);
    else bench.present(raceTable(reply));
  });
}

async function showEarlier() {
  const list = await documentList(() => dialog.close(), { only: "code" });
  const dialog = openDialog(phrase("My earlier code", "我之前的代码"), list);
}

/** @param {import("../page/signal.js").Signal<boolean>} visible */
export function buildPython(visible) {
  const bench = new Workbench(code, edit, attachCode);
  bench.addButton(phrase("Check", "检查"), async () => {
    const { trial } = await bench.call((code) => sandbox.tryOut(code));
    bench.report(await ask("student.judge", { trial }));
  });
  addRace(bench);
  const warning = el(
    "p",
    { class: "caution" },
    phrase(
      "This code came with a link or file. Read it first: it runs only when you press a button.",
      "这段代码来自链接或文件。请先阅读：只有你点击按钮，它才会运行。",
    ),
  );
  const back = button(phrase("My earlier code…", "我之前的代码…"), showEarlier, { class: "link" });
  foreign.subscribe((now) => (warning.hidden = !now));
  const about = phrase(
    "Run makes your code the board's rule, with the whole lab. Name its STATES, give it a start, and keyword defaults become sliders: Rules has a gallery of models to learn from. Check compares it with Life on a board that wraps round. Time races it.",
    "“运行”让你的代码成为棋盘的规则，整个实验室都可以用。可以用 STATES 给状态命名、用 start 给出开局，关键字参数的默认值会变成滑块：“规则”页里有模型库可供参考。“检查”把它与首尾相接棋盘上的生命游戏对比。“测速”比较快慢。",
  );
  const again = button(phrase("Back to the formula", "恢复为公式"), startAgain, { class: "link" });
  bench.element.prepend(warning);
  const open = (/** @type {File[]} */ files) => openFiles(files).catch(complain);
  const save = () => download("model.py", code.value, "text/x-python");
  bench.element.append(
    ...modelControls(),
    row(
      filePicker(phrase("Open .py…", "打开 .py…"), open),
      button(phrase("Save .py", "保存 .py"), save),
    ),
    hint(about),
    el("div", { class: "links" }, again, back),
  );
  return [bench.element, chartPlace(visible)];
}
