/** For forms that change the rule or the board, and must show what is in force. */

import { confirmed } from "../page/dialog.js";
import { grouped, phrase } from "../page/language.js";
import { dismissOld } from "../page/notices.js";
import { Signal, partOf } from "../page/signal.js";
import { reading } from "../session/readings.js";

/** Counts the changes that the user was asked about and turned down. */
const declined = new Signal(0);

/**
 * Make a change that may shrink the grid, asking first if it would drop cells.
 * @param {(confirmed: boolean) => Promise<{loses?: string}>} make
 */
export async function changeWithCare(make) {
  dismissOld(); // such as what the last rule dropped, which this one may bring back
  const { loses } = await make(false);
  if (!loses) return;
  const count = grouped(loses);
  const agreed = await confirmed(
    phrase("Some cells will not fit", "有些细胞放不下"),
    phrase(
      `Cells outside the new board will be dropped: ${count}. Undo brings them back.`,
      `新棋盘之外的 ${count} 个细胞将被舍去。可以用“撤销”找回。`,
    ),
    phrase("Drop them", "舍去"),
  );
  if (agreed) await make(true);
  else declined.value += 1;
}

/** @param {() => void} display Called whenever a form may be showing what is not in force. */
export function keepInForce(display) {
  const run = partOf(reading, ({ revision, rule, grid }) => [revision, rule, grid]);
  for (const signal of [run, declined]) signal.subscribe(display);
}
