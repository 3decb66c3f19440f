/** The zoom, the speed and the tab come back after a reload. */

import { difference, lookFrom, standpoint } from "../board/view.js";
import { currentPanel } from "../page/panels.js";
import { speed } from "../session/player.js";
import { status } from "../session/session.js";
import { recallView, rememberView } from "./tab.js";

export function keepView() {
  let view = recallView();
  if (view) [currentPanel.value, difference.value] = [view.panel, view.difference];
  // Opening the run fits the view to it, and may set a speed.
  status.subscribe((now) => {
    if (now !== "ready" || !view) return;
    speed.value = Number(view.speed);
    if (view.standpoint) lookFrom(view.standpoint);
    view = null;
  });
  const save = () =>
    status.value === "ready" &&
    rememberView({
      panel: currentPanel.value,
      difference: difference.value,
      speed: `${speed.value}`,
      standpoint: standpoint(),
    });
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}
