/** The gallery: a picture of each model and named rule, which a click plays. */

import "./gallery.css";

import { embedded } from "../page/address.js";
import { button, hint, input, uniqueId } from "../page/controls.js";
import { el, set, show } from "../page/dom.js";
import { addDrawer, openDrawer } from "../page/drawer.js";
import { phrase } from "../page/language.js";
import { whenLoaded } from "../page/libraries.js";
import { mastheadActions } from "../page/masthead.js";
import { complain } from "../page/notices.js";
import { matcherOf } from "../page/search.js";
import { GALLERY, MODELS } from "../panels/rule-chooser.js";
import { latestOnly } from "../session/queue.js";
import { builtGroups, ownGroup } from "./cards.js";

/** @import { Card, Group } from "./cards.js" */

const SEARCH = phrase("Search", "搜索模型与规则");
const NOTHING = phrase(
  "Nothing here matches. Under Rules → Other rules you can type any rule, and under Code you can write a model.",
  "没有找到。在“规则 → 其他规则”里可以输入任何规则，在“代码”里可以编写自己的模型。",
);

/** @type {(card: Card, group: Group) => {element: HTMLElement, matches: (query: string) => boolean}} */
function cardView({ name, question, picture, family, keywords, play }, group) {
  const about = uniqueId();
  return {
    element: el(
      "li",
      {},
      el("div", { class: "picture" }, picture, family && el("small", {}, family)),
      button(name, play, { "aria-describedby": about }),
      el("p", { id: about }, question),
    ),
    matches: matcherOf([name, question, family ?? "", group.name, ...keywords]),
  };
}

/** @param {Group} group */
function groupView(group) {
  const cards = group.cards.map((card) => cardView(card, group));
  const list = el("ul", {}, ...cards.map(({ element }) => element));
  const element = el("section", {}, el("h3", {}, group.name), list);
  /** @param {string} query */
  const filter = (query) => {
    const found = cards.filter((card) => !(card.element.hidden = !card.matches(query))).length;
    element.hidden = !found;
    element.style.setProperty("--cards", `${found}`);
    return found;
  };
  return { element, filter };
}

function build() {
  const [body, status] = [el("div", { class: "groups" }), hint()];
  /** @type {Record<"own" | "built", ReturnType<typeof groupView>[]>} */
  const views = { own: [], built: [] };
  const filter = () => {
    const counts = [...views.own, ...views.built].map((view) => view.filter(search.value));
    show(status, views.built.length > 0 && !counts.some(Boolean) && NOTHING);
  };
  const listOwn = latestOnly(async () => {
    const group = groupView(await ownGroup());
    views.own[0]?.element.remove();
    views.own = [group];
    body.prepend(group.element);
    filter();
  });
  const listBuilt = async () => {
    views.built = (await whenLoaded(body, builtGroups)).map(groupView);
    body.append(...views.built.map(({ element }) => element));
    filter();
  };
  const search = input("search", "", { type: "search", oninput: filter, "data-first": true });
  set(search, { placeholder: SEARCH, "aria-label": SEARCH });
  set(status, { role: "status" });
  listBuilt().catch(complain);
  openDrawer.subscribe((name) => name === GALLERY && listOwn());
  return { tools: [search], body: [body, status] };
}

export function installGallery() {
  addDrawer(GALLERY, MODELS, build);
  if (embedded) return;
  const toggle = () => (openDrawer.value = openDrawer.value === GALLERY ? "" : GALLERY);
  const opener = button(MODELS, toggle, { id: "models", "aria-controls": GALLERY });
  openDrawer.subscribe((name) => set(opener, { "aria-expanded": name === GALLERY }));
  mastheadActions.prepend(opener);
}
