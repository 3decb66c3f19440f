/** The Code tab. Run puts a model on the board, and runs any other file as a script. */

import { dataList } from "../data/index.js";
import { button, hint, section } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { computed } from "../page/signal.js";
import { modelControls } from "../panels/model.js";
import { reading } from "../session/readings.js";
import { ask } from "../session/session.js";
import { attachCode, bundled, openAsFile } from "./arrivals.js";
import { fileActions, fileBar } from "./file-bar.js";
import { code, edit, followStore, foreign, importable, openName } from "./files.js";
import formula from "./formula.py";
import { addRace } from "./race.js";
import { sandbox } from "./sandbox.js";
import { Script } from "./script.js";
import { windowView } from "./window.js";
import { Workbench } from "./workbench.js";

const FOREIGN = phrase(
  "This code came with a link or file. Read it first: it runs only when you press a button.",
  "这段代码来自链接或文件。请先阅读：只有你点击按钮，它才会运行。",
);
const ABOUT = phrase(
  "Run puts a file with next_generation(world) on the board, as a model: Check compares it with Life, and Time races it. Any other Python runs as a script, with numpy, lifelab and matplotlib.pyplot. One file can import another.",
  "“运行”会把含有 next_generation(world) 的文件作为模型放到棋盘上：“检查”把它与生命游戏对比，“测速”比较快慢。其他 Python 代码则作为脚本运行，可以使用 numpy、lifelab 和 matplotlib.pyplot。文件之间可以互相导入。",
);

/** @param {import("../page/signal.js").Signal<boolean>} visible */
export function buildCode(visible) {
  const listed = followStore();
  const script = new Script((line) => bench.blame(line));
  const source = () => (attachCode(), bundled());
  const asScript = async () => script.run(openName.value, await source());
  const run = async () => {
    await listed;
    foreign.value = false;
    attachCode();
    const name = openName.value;
    const prepared = await ask("programs.prepare", { text: code.value, files: await importable() });
    if (prepared.kind === "model") await bench.runModel(prepared.source);
    else if (prepared.kind === "script") script.run(name, prepared.source);
    else bench.present(windowView(prepared, () => bench.attempt(run)));
    prepared.notices.forEach(script.note);
  };
  /** @type {Workbench} */
  const bench = new Workbench(code, (text) => (edit(text), attachCode()), {
    run,
    source,
    output: script,
  });

  const check = bench.addButton(phrase("Check", "检查"), async () => {
    const { trial } = await bench.call((code) => sandbox.tryOut(code));
    bench.report(await ask("student.judge", { trial }));
  });
  const link = { class: "link" };
  const plainly = button(
    phrase("Run as a script", "作为脚本运行"),
    () => bench.attempt(asScript),
    link,
  );
  const forModels = [check, addRace(bench), plainly];
  code.subscribe((text) => {
    for (const each of forModels) each.hidden = !text.includes("next_generation");
  });
  const stop = bench.buttons.appendChild(button(phrase("Stop", "停止"), () => script.stop()));
  script.busy.subscribe((busy) => (stop.hidden = !busy));

  const warning = el(
    "div",
    { class: "caution foreign" },
    el("p", {}, FOREIGN),
    button(phrase("Run this code", "运行这段代码"), () => bench.attempt(run)),
  );
  foreign.subscribe((now) => (warning.hidden = !now));
  const again = () => openAsFile("life.py", formula);
  bench.element.classList.add("code-tab");
  bench.element.prepend(fileBar(), warning);
  bench.element.append(
    ...modelControls(),
    fileActions(),
    section(phrase("Data files", "数据文件"), dataList()),
    hint(ABOUT),
    el(
      "div",
      { class: "links" },
      button(phrase("Back to the formula", "恢复为公式"), again, link),
      plainly,
    ),
  );
  const modelled = computed(() => visible.value && Boolean(reading.value.model));
  return [bench.element, chartPlace(modelled)];
}
