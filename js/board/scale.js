/** Fixing the ends of a colour scale, which otherwise follows the data. */

import { button, field, form, hint, input, row, submit } from "../page/controls.js";
import { openDialog } from "../page/dialog.js";
import { phrase } from "../page/language.js";
import { change } from "../session/actions.js";
import { frame, reading } from "../session/readings.js";

export function askForScale() {
  const [least, most] = frame.value?.scale ?? [0, 1];
  /** @param {Record<string, string>} ends */
  const fix = (ends) =>
    change("models.fix_scale", { least: ends.least, most: ends.most }).then(() => dialog.close());
  const release = () => fix({ least: "", most: "" });
  const dialog = openDialog(
    phrase("Colour scale", "色标"),
    form(
      fix,
      hint(
        phrase(
          "The scale follows the numbers, unless RANGES or you fix its ends.",
          "色标随数值变化，除非 RANGES 或你固定了它的两端。",
        ),
      ),
      row(
        field(phrase("Bottom", "下限"), input("least", least)),
        field(phrase("Top", "上限"), input("most", most)),
      ),
      row(
        submit(phrase("Fix the scale", "固定色标"), { class: "primary" }),
        reading.value.model?.fixed && button(phrase("Release it", "取消固定"), release),
      ),
    ),
  );
}
