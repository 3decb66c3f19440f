/** Building elements whose texts follow the language. Text is never parsed as markup. */

import { createModel } from "@preact/signals-core";

import { language, say } from "./language.js";

/** @import { Words } from "./language.js" */
/** @typedef {Node | Words | null | undefined | false} Child */
/** @typedef {Record<string, Words | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Node, Map<string, Words>>} Per node: attribute name ("" for its text) to words. */
const spoken = new WeakMap();

/**
 * @param {Node} node
 * @param {string} attribute
 * @param {Words} words
 */
function speak(node, attribute, words) {
  spoken.set(node, (spoken.get(node) ?? new Map()).set(attribute, words));
  if (node instanceof Element) node.setAttribute(attribute, say(words));
  else if (node.nodeValue !== say(words)) node.nodeValue = say(words);
  return node;
}

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flatMap((child) => {
    if (!child) return [];
    return child instanceof Node ? child : speak(document.createTextNode(""), "", child);
  });
}

/**
 * Set attributes. `onclick` and the like are listeners; false and undefined remove the attribute.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value === "object") speak(element, name, value);
    else {
      spoken.get(element)?.delete(name);
      const absent = value === undefined || (value === false && !name.startsWith("aria-"));
      if (absent) element.removeAttribute(name);
      else
        element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
    }
  }
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  element.append(...nodesOf(children));
  return element;
}

/** @type {WeakMap<Element, () => void>} Ends the subscriptions of an element that is `owned`. */
const endings = new WeakMap();

/**
 * Build an element that will not last as long as the page. What subscribes to a signal during
 * `build` stops when `show` or `remove` takes the element, or one around it, away.
 * @template {Element} Built
 * @param {() => Built} build
 */
export function owned(build) {
  /** @type {Built[]} */
  const built = [];
  const owner = new (createModel(() => (built.push(build()), {})))();
  endings.set(built[0], owner[Symbol.dispose]);
  built[0].toggleAttribute("data-owned", true);
  return built[0];
}

/** @param {Element} element Take it off the page for good. */
export function remove(element) {
  element.remove();
  for (const gone of [element, ...element.querySelectorAll("[data-owned]")]) endings.get(gone)?.();
}

/**
 * Replace what an element holds.
 * @param {Element} element
 * @param {...Child} children
 */
export function show(element, ...children) {
  const [child] = children;
  const text = element.childNodes.length === 1 && element.firstChild;
  const onlyWords = children.length === 1 && child && !(child instanceof Node);
  if (onlyWords && text instanceof Text) return void speak(text, "", child);
  const before = element.querySelectorAll("[data-owned]");
  element.replaceChildren(...nodesOf(children));
  for (const one of before) if (!element.contains(one)) endings.get(one)?.();
}

/** @param {string} id An element of index.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Node} root Say its words again. One that was off the page missed any change of language. */
export function retell(root) {
  const walker = document.createTreeWalker(root);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const [attribute, words] of spoken.get(node) ?? []) speak(node, attribute, words);
  }
}

language.subscribe((code) => {
  document.documentElement.lang = code === "zh" ? "zh-CN" : "en";
  retell(document.documentElement);
});
