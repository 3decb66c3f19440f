/** Running and pausing. The next frame is asked for only when the last is about to be painted. */

import { complain, isCancellation } from "../page/notices.js";
import { Signal, computed } from "../page/signal.js";
import { enqueue, ignore } from "./queue.js";
import { reading } from "./readings.js";
import { ask, catchUp, onChangeWaiting, present, status, viewer } from "./session.js";

/** Up to this speed every generation is drawn, even if the screen then sets the pace. */
const SCREEN_RATE = 60;
/** A slow frame is made up for, but not a long absence. */
const MOST_OWED_MS = 100;
/** A frame that is nearly done is not worth cancelling. */
const GRACE_MS = 25;

export const USUAL_SPEED = 10;
/** Generations a second; Infinity is as fast as possible. */
export const speed = new Signal(USUAL_SPEED);
export const pauseOnSettling = new Signal(false);
/** It turns false only once the board has really stopped. */
export const running = new Signal(false);
export const state = computed(() => {
  if (status.value !== "ready") return status.value;
  return running.value ? "running" : reading.value.blank ? "reset" : "paused";
});

/** @type {symbol | null} The spell of play that should go on. One that was paused never resumes. */
let wanted = null;
/** How often it has been told to pause. */
export const pauses = new Signal(0);
let holds = 0;
let playing = Promise.resolve();
/** @type {AbortController | undefined} */
let inFlight;

export function play() {
  if (wanted) return;
  const spell = (wanted = Symbol());
  const lasts = () => wanted === spell;
  playing = playing.then(async () => {
    running.value = wanted !== null;
    await loop(lasts).catch((error) => status.value === "ready" && complain(error));
    if (lasts()) wanted = null;
    running.value = wanted !== null;
  });
}

/** Resolves when the board has stopped. */
export function pause() {
  pauses.value++;
  wanted = null;
  interrupt();
  return status.value === "ready" ? playing : Promise.resolve();
}

/** @param {Promise<unknown>} change Play when it is done, unless the user has paused meanwhile. */
export async function playAfter(change) {
  const paused = pauses.value;
  await change;
  if (pauses.value === paused) play();
}

export function toggle() {
  return wanted ? pause() : play();
}

/** Keep the board still without pausing, as during a stroke. Returns the release. */
export function hold() {
  let held = true;
  holds += 1;
  return () => {
    if (held) holds -= 1;
    held = false;
  };
}

function interrupt() {
  const frame = inFlight;
  if (frame) setTimeout(() => frame.abort(), GRACE_MS);
}

/** @returns {Promise<number>} */
const nextPaint = () => new Promise(requestAnimationFrame);

/**
 * A paint never comes in a hidden tab, and Pause must answer there too.
 * @param {() => boolean} lasts
 */
function nextPaintOrPause(lasts) {
  return new Promise((resolve) => {
    const check = setInterval(() => lasts() || finish(), 50);
    const finish = () => (clearInterval(check), resolve(undefined));
    nextPaint().then(finish);
  });
}

/** @param {() => boolean} lasts */
async function loop(lasts) {
  let [owed, then] = [1, performance.now()];
  /** @type {Promise<unknown>} */
  let painted = Promise.resolve();
  while (lasts()) {
    const [now, rate] = [performance.now(), speed.value];
    const most = rate <= SCREEN_RATE ? 1.99 : Math.max(2, (rate * MOST_OWED_MS) / 1000);
    owed = rate === Infinity ? 1 : Math.min(owed + (rate * (now - then)) / 1000, most);
    then = now;
    if (holds || owed < 1) {
      await nextPaintOrPause(lasts);
      continue;
    }
    const generations = Math.floor(owed);
    owed -= generations;
    const scene = await enqueue(
      async () => lasts() && !holds && advance(generations, rate, painted),
    );
    if (scene && scene.settled) return;
    // At top speed Python works on the next frame while this one is painted.
    painted = nextPaintOrPause(lasts);
    if (rate !== Infinity) await painted;
  }
}

/**
 * @param {number} generations
 * @param {number} rate
 * @param {Promise<unknown>} painted
 */
async function advance(generations, rate, painted) {
  const pace = rate === Infinity ? {} : { generations, speed: rate };
  const args = { ...pace, stop_on_settling: pauseOnSettling.value, view: viewer.request() };
  inFlight = new AbortController();
  try {
    const { signal } = inFlight;
    const scene = await ask("board.play", args, { signal });
    await painted;
    present(scene);
    return scene;
  } catch (error) {
    if (status.value === "ready") await catchUp().catch(ignore);
    if (!isCancellation(error)) throw error;
  } finally {
    inFlight = undefined;
  }
}

onChangeWaiting.add(interrupt);
state.subscribe((now) => (document.documentElement.dataset.state = now));
