/**
 * A study being done: its trials are dealt out to spare workers, and their rows kept here.
 *
 * A trial counts only when its rows are in the tally. Until then it is held by a worker, and goes
 * back to be dealt again if that worker dies or the job is paused.
 */

import { complain, isCancellation } from "../page/notices.js";
import { Signal } from "../page/signal.js";
import { ask } from "../session/session.js";
import { MOST_WORKERS, withWorker } from "./workers.js";

/** @import { Plan } from "../runtime/commands.js" */
/** @import { Python } from "../runtime/python.js" */
/** @import { Args, Result } from "../runtime/calls.js" */
/** @typedef {(request: Args<"experiments.tally">) => Promise<Result<"experiments.tally">>} Tallier */
/** @typedef {any[]} Row */
/** @typedef {[number: number, rows: Row[]]} Trial */
/** @typedef {"running" | "paused" | "finished" | "cancelled"} JobState */

const MOST_FAILURES = 3;
/** Few enough for the board's worker to add up between two frames. */
const TALLIED_AT_ONCE = 1000;
const SILENT_SECONDS = 20;

/** @type {Job | undefined} One job has the workers at a time. */
let latest;

/** @param {Plan} plan */
const workersFor = ({ count, batch }) => Math.min(MOST_WORKERS, Math.ceil(count / batch));

export class Job {
  /** @type {(Row[] | undefined)[]} By trial number. */
  results;
  state = new Signal(/** @type {JobState} */ ("paused"));
  done = new Signal(0);
  /** The sum of `effortOf` over those. */
  effortDone = 0;
  /** @type {Signal<any>} What the rows so far come to; null before the first. */
  summary = new Signal(null);
  /** Those that finished last. */
  finished = new Signal(/** @type {Trial[]} */ ([]));

  #control = new AbortController();
  /** @type {number[]} The trials that no worker holds; the last is dealt next. */
  #waiting;
  /** @type {number[]} Those that wait for the next Resume. */
  #later = [];
  /** @type {Uint8Array | undefined} */
  #order;
  #tally = "";
  /** @type {Promise<unknown>} */
  #tallying = Promise.resolve();
  #failures = 0;

  /** @param {Plan} plan */
  constructor(plan) {
    this.plan = plan;
    this.results = new Array(plan.count);
    // The longest go first, so that the pace so far is a fair guide to the rest.
    this.#waiting = [...this.results.keys()].reverse();
    if (plan.efforts.length > 1) this.#waiting.sort((a, b) => this.effortOf(a) - this.effortOf(b));
  }

  /** @returns {[string, boolean][]} A model's curves, as far as its trials have shown them. */
  get curves() {
    return this.summary.value?.curves ?? [];
  }

  /** The trials in the order of their rows. */
  async order() {
    this.#order ??= (await ask("experiments.order", { recipe: this.plan.recipe })).slice();
    return new Int32Array(this.#order.buffer);
  }

  /** @param {number} point Gives the trials at that point of an experiment, or else all. */
  async trialsAt(point) {
    const trials = this.plan.count / (this.plan.points.length || 1);
    return (await this.order()).subarray(point * trials, (point + 1) * trials);
  }

  /** @param {number} number About how long this trial takes, relative to the others. */
  effortOf(number) {
    const { efforts, count } = this.plan;
    return efforts[Math.floor((number * efforts.length) / count)];
  }

  /** @returns {[start: number, stop: number][]} Which trials are done, as a figure's value says it. */
  get doneRanges() {
    /** @type {[number, number][]} */
    const ranges = [];
    this.results.forEach((_, number) => {
      const last = ranges.at(-1);
      if (last?.[1] === number) last[1] += 1;
      else ranges.push([number, number + 1]);
    });
    return ranges;
  }

  /**
   * A job that goes on from these finished trials. It is paused, unless they are all or it is closed.
   * @param {object} recipe
   * @param {Trial[]} stored Each once.
   */
  static async restore(recipe, stored) {
    const { plan, closed } = await ask("experiments.restore", { recipe });
    const job = new Job(plan);
    stored = stored.filter(
      ([number]) => Number.isInteger(number) && number >= 0 && number < plan.count,
    );
    for (let start = 0; start < stored.length; start += TALLIED_AT_ONCE) {
      const trials = stored.slice(start, start + TALLIED_AT_ONCE);
      const some = closed ? await ask("experiments.upgrade", { recipe, trials }) : trials;
      await job.#record(some, (request) => ask("experiments.tally", request));
    }
    if (closed) job.cancel();
    job.#waiting = job.#waiting.filter((number) => !job.results[number]);
    return job;
  }

  /** @param {[start: number, stop: number][]} [only] Do these trials, and then pause. */
  async resume(only) {
    if (this.state.value !== "paused") return;
    if (Array.isArray(only)) {
      const wanted = new Uint8Array(this.plan.count);
      for (const [start, stop] of only) wanted.fill(1, start, stop);
      this.#later = this.#waiting.filter((number) => !wanted[number]);
      this.#waiting = this.#waiting.filter((number) => wanted[number]);
    }
    latest?.pause();
    latest = this;
    const { signal } = (this.#control = new AbortController());
    this.#failures = 0;
    this.state.value = "running";
    const shifts = Array.from({ length: workersFor(this.plan) }, () => this.#employ(signal));
    const failed = (await Promise.allSettled(shifts)).find((end) => end.status === "rejected");
    if (this.state.value !== /** @type {JobState} */ ("running") || signal.aborted) return;
    if (!failed) [this.#waiting, this.#later] = [this.#later, []];
    this.pause();
    if (failed) complain(failed.reason);
  }

  pause() {
    if (this.state.value === "running") this.state.value = "paused";
    this.#control.abort();
  }

  /** What has been found so far stays. */
  cancel() {
    if (this.state.value !== "finished") this.state.value = "cancelled";
    this.#control.abort();
  }

  /** @param {AbortSignal} signal */
  async #employ(signal) {
    let silences = 0;
    do {
      try {
        await withWorker(this, (python) => this.#shift(python, signal));
      } catch (error) {
        // What a model's code did once, it will do again. One silence may be the browser's doing.
        const code = /** @type {any} */ (error)?.code;
        if (isCancellation(error)) throw error; // Its code was not allowed.
        const certain = code === "code_fault" || (code === "silent" && ++silences > 1);
        if ((certain && this.plan.ofModel) || ++this.#failures >= MOST_FAILURES) throw error;
      }
    } while (this.#waiting.length && !signal.aborted);
  }

  /**
   * @param {Python} python
   * @param {AbortSignal} signal
   */
  async #shift(python, signal) {
    const { recipe, batch } = this.plan;
    /** @type {Set<number>} */
    const held = new Set();
    python.watch(SILENT_SECONDS);
    /** @type {Tallier} */
    const add = (request) => python.call("experiments.tally", request, { signal });
    try {
      await python.call("experiments.clear", {}, { signal });
      for (let wants = batch; held.size || this.#waiting.length;) {
        const dealt = this.#waiting.splice(Math.max(0, this.#waiting.length - wants)).reverse();
        for (const number of dealt) held.add(number);
        const request = { recipe, dealt, more: this.#waiting.length > 0 };
        const reply = await python.call("experiments.work", request, { signal });
        const recorded = this.#tallying.then(() => this.#record(reply.finished, add));
        this.#tallying = recorded.catch(() => {});
        await recorded;
        for (const [number] of reply.finished) held.delete(number);
        wants = reply.wants;
      }
    } catch (error) {
      this.#waiting.push(...held);
      if (!isCancellation(error)) throw error;
    }
  }

  /**
   * @param {Trial[]} finished
   * @param {Tallier} add
   */
  async #record(finished, add) {
    const rows = finished.flatMap(([, some]) => some);
    const request = { recipe: this.plan.recipe, earlier: this.#tally, rows };
    const { tally, summary } = await add(request);
    for (const [number, some] of finished) {
      this.results[number] = some;
      this.effortDone += this.effortOf(number);
    }
    [this.#tally, this.#failures] = [tally, 0];
    this.finished.value = finished;
    this.summary.value = summary;
    this.done.value += finished.length;
    if (this.done.value === this.plan.count) this.state.value = "finished";
  }
}
