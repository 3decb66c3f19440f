/** How far a job has come, with Pause, Resume and Cancel. */

import { button, row } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { grouped, joined, phrase, rounded } from "../page/language.js";
import { announce, showProgress } from "../page/notices.js";

/** @import { Job } from "./job.js" */

/** The first trials to finish are the shortest, so their pace says little. */
const SETTLING_MS = 2000;

// The board has a Pause of its own, so these say whose they are.
const PAUSE = phrase("Pause trials", "暂停试验");
const RESUME = phrase("Resume", "继续");

/** @param {Job} job */
export function progressOf(job) {
  const { count, efforts } = job.plan;
  const whole = (efforts.reduce((sum, effort) => sum + effort, 0) * count) / efforts.length;
  const text = el("p", { class: "hint" });
  const bar = el("progress", { max: count, "aria-label": phrase("Trials done", "已完成的试验") });
  const toggle = button(PAUSE, () => (job.state.value === "running" ? job.pause() : job.resume()));
  const cancel = button(phrase("Cancel", "取消"), () => job.cancel());
  const element = el("div", { class: "job" }, el("div", {}, text, bar), row(toggle, cancel));
  /** @type {{time: number, done: number} | undefined} */
  let paceFrom;

  const timeLeft = () => {
    const [time, done] = [performance.now(), job.effortDone];
    if (!paceFrom || time - paceFrom.time < SETTLING_MS || done === paceFrom.done) return "";
    const left = roughly(
      (((time - paceFrom.time) / 1000) * (whole - done)) / (done - paceFrom.done),
    );
    return phrase(` · about ${left.en} left`, ` · 还需约 ${left.zh}`);
  };
  /** @type {ReturnType<typeof showProgress> | undefined} Stands in while `element` is out of view. */
  let notice;
  let inView = true;
  const update = () => {
    const [state, done] = [job.state.value, job.done.value];
    const ended = state === "finished" || state === "cancelled";
    const share = `${grouped(done)} / ${grouped(count)}`;
    const words = {
      running: done ? joined(share, timeLeft()) : phrase("Starting…", "正在启动…"),
      paused: phrase(`Paused at ${share}`, `已暂停：${share}`),
      cancelled: phrase(`Cancelled after ${share} trials.`, `已取消，完成了 ${share} 次试验。`),
      finished: phrase(
        `All ${grouped(count)} trials are done.`,
        `${grouped(count)} 次试验全部完成。`,
      ),
    }[state];
    show(text, words);
    show(toggle, state === "running" ? PAUSE : RESUME);
    set(bar, { value: done || (state === "running" ? undefined : 0) });
    set(element, { "data-job": state });
    bar.hidden = toggle.hidden = cancel.hidden = ended;
    if (state === "running" && !inView) {
      notice ??= showProgress(words, () => job.cancel());
      notice.update(job.effortDone / whole, joined(phrase("Trials: ", "试验："), words));
    } else notice = void notice?.close();
    return ended && words;
  };
  new IntersectionObserver(
    (entries) => {
      inView = entries.at(-1)?.isIntersecting ?? true;
      update();
    },
    { rootMargin: "-48px 0px 0px" },
  ).observe(element);
  job.state.subscribe(() => {
    paceFrom = undefined;
    const ending = update();
    if (ending) announce(ending);
  });
  job.done.subscribe((done) => {
    if (done) paceFrom ??= { time: performance.now(), done: job.effortDone };
    update();
  });
  return element;
}

/** @param {number} seconds */
function roughly(seconds) {
  /** @type {[number, string, string][]} */
  const units = [
    [86_400, "days", "天"],
    [3600, "hours", "小时"],
    [60, "min", "分钟"],
  ];
  const [length, en, zh] = units.find(([unit]) => seconds >= 1.5 * unit) ?? [1, "s", "秒"];
  const number = rounded(Math.max(1, Math.round(seconds / length)));
  return phrase(`${number} ${en}`, `${number} ${zh}`);
}
