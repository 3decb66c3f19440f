/** How an experiment of one's own is shown. */

import { phrase } from "../page/language.js";
import { plotOfMeans, unsettledNote } from "./plots.js";

/** @import { Plan } from "../runtime/commands.js" */
/** @import { Presentation } from "./result.js" */

const ABOUT_RECOVERY = phrase(
  "The lifespan counts from the start, and the recovery time from the end of the event.",
  "寿命从开局算起，恢复时间从事件结束时算起。",
);

/** @type {(plan: Plan) => Presentation} */
export function ownPresentation({ recovers, measure }) {
  const recovery = recovers ? ["recovery"] : [];
  return {
    title: phrase("Your experiment", "你的实验"),
    columns: ["fate", "lifespan", ...recovery],
    measures(summary) {
      const usual = ["final_density", "lifespan", ...recovery, "final_population"];
      const all = [...Object.keys(summary.measures), ...usual];
      return all.sort((one, other) => Number(other === measure) - Number(one === measure));
    },
    plot: plotOfMeans,
    notes: (summary) => [
      ...(summary.doubt ? [summary.doubt] : []),
      unsettledNote(summary),
      ...recovery.map(() => ABOUT_RECOVERY),
    ],
  };
}
