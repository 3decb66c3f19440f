/** What a name in the code stands for, as far as its syntax tells. None of the code is run. */

import { syntaxTree } from "@codemirror/language";
import { Facet } from "@codemirror/state";

/** @import { EditorState } from "@codemirror/state" */
/** @typedef {ReturnType<typeof syntaxTree>["topNode"]} Node */
/** @typedef {{parameters?: string[], gives?: string}} Entry See py/tools/names.py. */
/** @typedef {Record<string, Record<string, Entry>>} Scopes */

/** @type {Facet<Scopes, Scopes>} The names of Python, NumPy and lifelab, once they have come. */
export const knownNames = Facet.define({ combine: ([scopes = {}]) => scopes });

/** @type {Record<string, string>} */
const LITERALS = {
  ArrayExpression: "list",
  ArrayComprehensionExpression: "list",
  DictionaryExpression: "dict",
  DictionaryComprehensionExpression: "dict",
  SetExpression: "set",
  String: "str",
  FormatString: "str",
};
/** Of assignments that lead to others, which may go round in a circle. */
const LONGEST_CHAIN = 12;

/** @param {Node} list Of parameters or arguments. Gives the commas that part them. */
export const commasIn = (list) => list.getChildren(",");

export class Meanings {
  /** The names that the file uses: alone, and after a dot. */
  variables = new Set(/** @type {string[]} */ ([]));
  attributes = new Set(/** @type {string[]} */ ([]));
  /** @type {Map<string, Entry>} A model is handed its `rng`. */
  #defined = new Map([["rng", { gives: "Generator" }]]);
  /** @type {Map<string, Entry>} */
  #methods = new Map();
  /** @type {Map<string, Node>} */
  #assigned = new Map();
  #state;

  /** @param {EditorState} state */
  constructor(state) {
    this.#state = state;
    const { head } = state.selection.main;
    syntaxTree(state).iterate({
      enter: ({ name, node, from, to }) => {
        const typing = from <= head && head <= to;
        if (name === "ImportStatement") return (this.#noteImport(this.text(node)), false);
        if (name === "FunctionDefinition") this.#noteFunction(node);
        else if (name === "AssignStatement") this.#noteAssignment(node);
        else if (name === "VariableName" && !typing) this.variables.add(this.text(node));
        else if (name === "PropertyName" && !typing) this.attributes.add(this.text(node));
      },
    });
  }

  /** @param {Node | null} node */
  text(node) {
    return node ? this.#state.sliceDoc(node.from, node.to) : "";
  }

  /** @param {string} scope */
  members(scope) {
    return new Map(Object.entries(this.#state.facet(knownNames)[scope] ?? {}));
  }

  /** @param {string} name */
  named(name) {
    const builtIn = this.#assigned.has(name) ? undefined : this.members("builtins").get(name);
    return this.#defined.get(name) ?? builtIn;
  }

  /**
   * @param {Node | null} node An expression.
   * @returns {Entry | undefined}
   */
  of(node, depth = 0) {
    if (!node || depth > LONGEST_CHAIN) return undefined;
    if (node.name in LITERALS) return { gives: LITERALS[node.name] };
    if (node.name === "CallExpression")
      return { gives: this.of(node.firstChild, depth + 1)?.gives };
    if (node.name === "VariableName") {
      const name = this.text(node);
      return this.named(name) ?? this.of(this.#assigned.get(name) ?? null, depth + 1);
    }
    if (node.name !== "MemberExpression") return undefined;
    const scope = this.of(node.firstChild, depth + 1)?.gives;
    const name = this.text(node.getChild("PropertyName"));
    // In a model, what is not known to be something else is most likely an array.
    return (!scope && this.#methods.get(name)) || this.members(scope ?? "ndarray").get(name);
  }

  /** @param {string} statement */
  #noteImport(statement) {
    const [, source, list = ""] =
      /^(?:from\s+(\S+)\s+)?import\b([^]*)/.exec(statement.replace(/#.*|[()\\]/g, " ")) ?? [];
    const offered = this.members(source);
    /** @type {(name: string, entry: Entry) => unknown} */
    const define = (name, entry) => (this.#defined.set(name, entry), this.variables.add(name));
    for (const item of list.split(",")) {
      const [name, alias] = item.trim().split(/\s+as\s+/);
      const [whole, top] = [`${source}.${name}`, name.split(".")[0]];
      if (name === "*") offered.forEach((entry, one) => define(one, entry));
      else if (name && source) define(alias ?? name, offered.get(name) ?? { gives: whole });
      else if (name) define(alias ?? top, { gives: alias ? name : top });
    }
  }

  /** @param {Node} node */
  #noteFunction(node) {
    const [name, list] = [this.text(node.getChild("VariableName")), node.getChild("ParamList")];
    if (!list) return;
    const cuts = [list.from, ...commasIn(list).map(({ from }) => from), list.to - 1];
    const parameters = cuts
      .slice(1)
      .map((to, place) => this.#state.sliceDoc(cuts[place] + 1, to).trim())
      .filter((one) => one && one !== "self" && one !== "/");
    const owner = node.parent?.parent;
    if (owner?.name !== "ClassDefinition") this.#defined.set(name, { parameters });
    else if (name !== "__init__") this.#methods.set(name, { parameters });
    else this.#defined.set(this.text(owner.getChild("VariableName")), { parameters });
    if (this.#methods.has(name)) this.attributes.add(name);
  }

  /** @param {Node} node */
  #noteAssignment({ firstChild: target, lastChild: value, parent }) {
    if (target?.name !== "VariableName" || !value) return;
    if (parent?.parent?.name === "ClassDefinition") this.attributes.add(this.text(target));
    else if (target.nextSibling?.nextSibling?.from === value.from)
      this.#assigned.set(this.text(target), value);
  }
}
