/** The rule on the board, as Python explains it. */

import { complain } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { poster, reading } from "./readings.js";
import { ask } from "./session.js";

/** @type {Signal<import("../runtime/commands.js").RuleView>} */
export const explanation = new Signal(poster.rule);

partOf(reading, ({ ruleKey }) => ruleKey).subscribe((key) => {
  if (key === explanation.value.key) return;
  ask("rules.explain").then((explained) => (explanation.value = explained), complain);
});
