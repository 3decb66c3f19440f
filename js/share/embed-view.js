/** The Embed view of the Share dialog: an iframe snippet for the current run, and its preview. */

import { lessonFileButton, lessonInHand } from "../course/lessons.js";
import { field, hint, row, select, tickBox } from "../page/controls.js";
import { el, show } from "../page/dom.js";
import { CONTROLS } from "../page/embed-choices.js";
import { language, phrase, say } from "../page/language.js";
import { TABS } from "../page/panels.js";
import { THIS_PAGE, site } from "../page/site.js";
import { Signal } from "../page/signal.js";
import { copyable, runCode, siteNote, tooLong } from "../saves/links.js";
import { speed } from "../session/player.js";
import { ask } from "../session/session.js";

/** @import { ShownLesson } from "../runtime/commands.js" */
/** @import { Phrase } from "../page/language.js" */

const TITLE = phrase("Life Lab: Conway's Game of Life", "生命实验室：康威生命游戏");
const OPEN = phrase("Open in Life Lab", "在生命实验室中打开");
const LONG_LESSON = phrase(
  "The open lesson is too long for an embed, so this holds only the board. To embed the lesson, put its file on a web site and use ?embed=1&lesson= with the file's address.",
  "当前课程太长，放不进嵌入代码，因此这里只有棋盘。要嵌入课程，请把课程文件放到网站上，再使用 ?embed=1&lesson= 加上文件的网址。",
);
const AFRESH = phrase(
  "Students start afresh: neither your board nor your answers go along, though the preview may show your answers.",
  "学生会从头开始：你的棋盘和答案都不会带上，不过预览里可能显示你的答案。",
);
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

/** @type {(which: ShownLesson, chosen: string) => string} */
const panelsFor = (which, chosen) =>
  ["lessons", ...which.panels, chosen !== "none" && chosen].filter(Boolean).join(",");

/** @type {(src: string, height: string) => HTMLIFrameElement} */
function iframe(src, height) {
  const style = "border:0;border-radius:10px";
  return el("iframe", { src, title: say(TITLE), width: "100%", height, loading: "lazy", style });
}

export async function embedView() {
  const [code, poster] = await Promise.all([runCode(), ask("sharing.poster")]);
  const open = await lessonInHand();
  const lessonCode = open && (await ask("lessons.to_link", { source: open.source }));
  const lessonPoster = lessonCode && (await ask("sharing.poster", { lesson: open.source }));
  const longLesson =
    open &&
    !lessonCode &&
    el(
      "div",
      { class: "section" },
      el("p", { class: "caution" }, LONG_LESSON),
      row(lessonFileButton(open)),
    );
  if (!code && !lessonCode) return [longLesson, ...tooLong()];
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

  const afresh = hint(AFRESH);
  const content = () => (withLesson.value ? `lesson=${lessonCode}` : `run=${code}`);
  const firstTask = () => {
    const text =
      withLesson.value && open && !open.name && open.preview[lang.value === "zh" ? "zh" : "en"];
    return text ? `&${new URLSearchParams({ task: text })}` : "";
  };
  const settings = () => {
    const query = Object.entries({
      lang: lang.value,
      speed: speed.value === Infinity ? "max" : speed.value,
      autoplay: autoplay.value && 1,
      controls: controls.value(),
      panels: open && withLesson.value ? panelsFor(open, panels.value()) : panels.value(),
    }).flatMap(([name, value]) => (value ? `&${name}=${value}` : []));
    return `?embed=1${query.join("")}#poster=${withLesson.value ? lessonPoster : poster}${firstTask()}&${content()}`;
  };
  const write = () => {
    result.hidden = !site.value;
    afresh.hidden = !withLesson.value;
    // Some editors sandbox a pasted iframe so that it stays black. The link works even then.
    const href = `${site.value}${lang.value && `?lang=${lang.value}`}#${content()}`;
    const words = lang.value === "zh" ? OPEN.zh : lang.value ? OPEN.en : say(OPEN);
    const link = el("p", {}, el("a", { href, target: "_blank", rel: "noopener" }, words));
    snippet.value = `${iframe(site.value + settings(), height.value).outerHTML}\n${link.outerHTML}`;
  };
  const update = () => (write(), show(preview, iframe(THIS_PAGE + settings(), height.value)));
  const options = el(
    "div",
    { class: "section", onchange: update },
    lessonCode &&
      code &&
      tickBox(
        phrase("The open lesson, in place of the board", "嵌入当前课程，而不是棋盘"),
        withLesson,
      ),
    afresh,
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
  return [
    el("div", { class: "section" }, siteNote(write), longLesson, hint(how), result, preview),
    options,
  ];
}
