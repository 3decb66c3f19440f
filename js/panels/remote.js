/** Start, Step and the generation, for when a phone pins the board and the controls scroll away. */

import { iconButton } from "../page/controls.js";
import { byId, el, show } from "../page/dom.js";
import { ICONS, icon } from "../page/icons.js";
import { grouped, phrase } from "../page/language.js";
import { step } from "../session/actions.js";
import { running, toggle } from "../session/player.js";
import { reading } from "../session/readings.js";

export function installRemote() {
  const label = phrase("Start or pause", "开始或暂停");
  const go = iconButton(ICONS.play, label, toggle);
  running.watch((now) => show(go, icon(now ? ICONS.pause : ICONS.play)));
  const next = iconButton(ICONS.step, phrase("Next generation", "下一代"), () => step(1));
  const count = el("b", { title: phrase("Generation", "代数") });
  reading.part(({ generation }) => generation).watch((now) => show(count, grouped(now)));
  byId("toolbar").lastChild?.before(el("div", { class: "remote" }, go, next, count));
}
