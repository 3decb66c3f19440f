/** How the page looks: dark or light, for a lecture or a desk, with or without what few need. */

import { address } from "./address.js";
import { Signal } from "./signal.js";
import { prefer, preference } from "./storage.js";

const root = document.documentElement;

export const light = new Signal((address.theme?.toLowerCase() ?? preference("theme")) === "light");
export const presenting = new Signal(/^(1|true)$/i.test(address.present ?? ""));
export const advanced = new Signal(preference("advanced") === "1");

export function switchTheme() {
  light.value = !light.value;
  prefer("theme", light.value ? "light" : null);
}

light.subscribe((now) => (root.dataset.theme = now ? "light" : "dark"));
presenting.subscribe((now) => root.classList.toggle("presenting", now));
advanced.subscribe((now) => {
  root.classList.toggle("advanced", now);
  prefer("advanced", now ? "1" : null);
});
