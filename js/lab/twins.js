/** What if? The run beside a twin that is spared one event. */

import { difference } from "../board/view.js";
import { button, row, section, tickBox } from "../page/controls.js";
import { byId, el, show } from "../page/dom.js";
import { grouped, phrase } from "../page/language.js";
import { partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { reading } from "../session/readings.js";
import { runToTheEnd } from "./run-data.js";

const twinNames = partOf(reading, ({ twin }) => twin?.names);

/** Name each pane of the board, or each colour of the picture of differences. */
export function labelTwins() {
  const [names, counts] = [
    [el("i"), el("i")],
    [el("b"), el("b")],
  ];
  const labels = names.map((name, index) => el("p", {}, el("span", {}, name, counts[index])));
  const layer = byId("stage").appendChild(el("div", { class: "twin-labels" }, ...labels));
  twinNames.subscribe((both) => both?.forEach((name, index) => show(names[index], name)));
  reading.subscribe(({ population, twin }) => {
    layer.hidden = !twin;
    if (twin) [population, twin.population].forEach((count, i) => show(counts[i], grouped(count)));
  });
}

export function twinSection() {
  const element = section(
    phrase("What if it had not happened?", "假如它没有发生？"),
    row(
      button(phrase("Run both to the end", "都运行到结局"), () => runToTheEnd(), {
        class: "primary next",
      }),
      button(phrase("Close the twin", "关闭对比"), () => change("events.compare", { event: "0" })),
    ),
    tickBox(phrase("Show the cells that differ", "显示不同的细胞"), difference),
  );
  twinNames.subscribe((both) => (element.hidden = !both));
  return element;
}
