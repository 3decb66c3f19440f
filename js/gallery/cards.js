/** The gallery's cards: the user's own models, and those that py/tools/gallery.py made. */

import { runStored } from "../code/index.js";
import { KIND } from "../code/files.js";
import { el } from "../page/dom.js";
import { openDrawer } from "../page/drawer.js";
import { phrase } from "../page/language.js";
import { dismissOld } from "../page/notices.js";
import { showPanel } from "../page/panels.js";
import { readJson } from "../runtime/assets.js";
import { change } from "../session/actions.js";
import { USUAL_SPEED, playAfter, speed } from "../session/player.js";
import { ask } from "../session/session.js";
import { store, textOf } from "../store/index.js";

/** @import { Phrase, Words } from "../page/language.js" */
/**
 * @typedef {object} Card
 * @property {Words} name
 * @property {Words} question
 * @property {Words} [family] What kind of rule it is.
 * @property {Words[]} keywords More that a search finds it by.
 * @property {HTMLElement} picture
 * @property {() => Promise<unknown>} play
 */
/** @typedef {{name: Phrase, cards: Card[]}} Group */
/** @typedef {Omit<Card, "picture" | "play"> & {picture: string, start: Record<string, string>, speed: number}} Built */

function showRules() {
  openDrawer.value = ""; // An embed may have no Rules panel.
  showPanel("rules");
}

/** @param {Built} card */
function playBuilt(card) {
  showRules();
  dismissOld();
  const opened = change("models.open_card", { start: card.start }, { stop: true });
  return playAfter(opened.then(() => (speed.value = card.speed)));
}

/** @returns {Promise<Group[]>} They can be looked at before Python is ready. */
export async function builtGroups() {
  /** @type {{name: Phrase, cards: Built[]}[]} */
  const groups = await readJson("gallery");
  return groups.map(({ name, cards }) => ({
    name,
    cards: cards.map((card) => ({
      ...card,
      picture: el("img", { src: card.picture, alt: "" }),
      play: () => playBuilt(card),
    })),
  }));
}

/** @returns {Promise<Group>} Listing them runs no code, so their step stands for a picture. */
export async function ownGroup() {
  const labels = await store.list(KIND);
  const texts = await Promise.all(labels.map(async ({ id }) => (await textOf(id)) ?? ""));
  const found = texts.length ? await ask("programs.models_among", { texts }) : [];
  const cards = found.map(({ place, title, about, step }) => {
    const label = labels[place];
    const file = label.name ?? label.title;
    return {
      name: title ?? file,
      question: about,
      family: title ? file : undefined,
      keywords: [],
      picture: el("code", { "aria-hidden": true }, step),
      play: () => (showRules(), (speed.value = USUAL_SPEED), runStored(label.id)),
    };
  });
  return { name: phrase("Your models", "你的模型"), cards };
}
