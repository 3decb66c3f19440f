/** The Embed view of the Share dialog: an iframe snippet for the current run, and its preview. */

import { lesson } from "../course/progress.js";
import { THIS_PAGE, copyable, runCode, site, siteNote, tooLong } from "../keeping/sharing.js";
import { field, hint, row, select, tickBox } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { language, phrase, say } from "../page/language.js";
import { TABS } from "../page/panels.js";
import { Signal } from "../page/signal.js";
import { speed } from "../session/player.js";
import { ask } from "../session/session.js";
import { CONTROLS } from "./choices.js";

/** @import { Phrase } from "../page/language.js" */

const TITLE = phrase("Life Lab: Conway's Game of Life", "生命实验室：康威生命游戏");
const HEIGHTS = ["420", "520", "640", "760"];

/**
 * Tick boxes for a list parameter.
 * @param {Phrase} legend
 * @param {Record<string, Phrase>} choices
 * @param {boolean} ticked
 */
function tickList(legend, choices, ticked) {
  const ticks = Object.keys(choices).map((name) => ({ name, on: new Signal(ticked) }));
  const boxes = ticks.map(({ name, on }) => tickBox(choices[name], on));
  return {
    element: el("fieldset", {}, el("legend", {}, legend), el("div", { class: "ticks" }, ...boxes)),
    value() {
      const chosen = ticks.filter(({ on }) => on.value).map(({ name }) => name);
      return chosen.length === ticks.length ? "all" : chosen.join(",") || "none";
    },
  };
}

/** @param {string} panels */
const withLessons = (panels) => (panels === "none" ? "lessons" : `lessons,${panels}`);

/** @type {(src: string, height: string) => HTMLIFrameElement} */
function iframe(src, height) {
  const style = "border:0;border-radius:10px";
  return el("iframe", { src, title: say(TITLE), width: "100%", height, loading: "lazy", style });
}

export async function embedView() {
  const [code, poster] = await Promise.all([runCode(), ask("sharing.poster")]);
  if (!code) return tooLong();
  const open = lesson.value;
  const lessonCode = open && (await ask("lessons.to_link", { source: open.source }));
  const withLesson = new Signal(Boolean(lessonCode));
  const controls = tickList(phrase("Controls", "控件"), CONTROLS, true);
  const panels = tickList(phrase("Panels", "面板"), TABS, false);
  const autoplay = new Signal(false);
  const height = select(
    "height",
    HEIGHTS.map((pixels) => [pixels, `${pixels} px`]),
  );
  if (lessonCode) height.value = "760";
  const lang = select("lang", [
    ["en", "English"],
    ["zh", "中文"],
    ["", phrase("The reader's", "跟随读者")],
  ]);
  lang.value = language.value;
  const snippet = el("textarea", { name: "snippet", rows: 2 });
  const result = copyable(phrase("Code to paste into your page", "要粘贴到网页中的代码"), snippet);
  const preview = el("div", { class: "preview" });

  const settings = () => {
    const query = Object.entries({
      lang: lang.value,
      speed: speed.value === Infinity ? "max" : speed.value,
      autoplay: autoplay.value && 1,
      controls: controls.value(),
      panels: withLesson.value ? withLessons(panels.value()) : panels.value(),
    }).flatMap(([name, value]) => (value ? `&${name}=${value}` : []));
    const brought = withLesson.value ? `&lesson=${lessonCode}` : "";
    return `?embed=1${query.join("")}#poster=${poster}&run=${code}${brought}`;
  };
  const write = () => {
    result.hidden = !site.value;
    snippet.value = iframe(site.value + settings(), height.value).outerHTML;
  };
  const update = () => (write(), show(preview, iframe(THIS_PAGE + settings(), height.value)));
  const options = el(
    "div",
    { class: "section", onchange: update },
    lessonCode && tickBox(phrase("With the open lesson", "带上当前课程"), withLesson),
    controls.element,
    panels.element,
    row(field(phrase("Height", "高度"), height), field(phrase("Language", "语言"), lang)),
    tickBox(phrase("Start when scrolled into view", "滚动到可见时自动开始"), autoplay),
  );
  update();
  const how = phrase(
    "Paste this into the HTML of your course page.",
    "把这段代码粘贴到课程页面的 HTML 中。",
  );
  return [el("div", { class: "section" }, siteNote(write), hint(how), result, preview), options];
}
