/** The Rules panel under a model: its title, question, curves and sliders, and the way to its code. */

import { embedded } from "../page/address.js";
import { button, hint, row } from "../page/controls.js";
import { chartPlace } from "../page/dock.js";
import { el, show } from "../page/dom.js";
import { phrase } from "../page/language.js";
import { complain } from "../page/notices.js";
import { computed, partOf } from "../page/signal.js";
import { change } from "../session/actions.js";
import { USUAL_SPEED, speed } from "../session/player.js";
import { reading } from "../session/readings.js";
import { explanation } from "../session/rule.js";
import { ask } from "../session/session.js";
import { codeToEdit, modelControls } from "./model.js";
import { foldedChooser } from "./rule-chooser.js";

function backToLife() {
  speed.value = USUAL_SPEED; // A card of the gallery may have set hundreds.
  return change("rules.choose", { rule: "B3/S23" }, { stop: true });
}

/** @param {import("../page/signal.js").Readable<boolean>} visible */
export function modelView(visible) {
  const [title, question, about, reference] = [el("h2"), el("p"), el("p"), hint()];
  const edit = () => (codeToEdit.value = { source: explanation.value.model?.source ?? "" });
  const { opener, place } = foldedChooser();
  const shown = computed(() => visible.value && Boolean(explanation.value.model));
  const element = el(
    "section",
    { class: "section model-view" },
    el("header", {}, title, button(phrase("Edit this model", "编辑此模型"), edit)),
    question,
    chartPlace(shown),
    ...modelControls(),
    about,
    reference,
    row(button(phrase("Back to Life", "回到生命游戏"), backToLife, { class: "link" }), opener),
    place,
  );
  const describe = async () => {
    const { rule, model } = explanation.value;
    if (!model) return;
    const entry = (await ask("models.gallery")).find(({ id }) => id === rule);
    show(title, model.title);
    show(question, entry?.question);
    show(about, entry?.about ?? model.about);
    show(reference, entry?.reference);
  };
  partOf(explanation, ({ model }) => model?.source).subscribe((source) => {
    element.hidden = source === undefined;
    describe().catch(complain);
  });
  // On a small screen it would begin under the speed and the small buttons.
  const reveal = () => element.scrollIntoView({ block: "start" });
  computed(() => shown.value && !embedded && reading.value.number).subscribe(
    (run) => run !== false && requestAnimationFrame(reveal),
  );
  return element;
}
