/** Opening, browsing and exporting patterns. */

import "./patterns.css";

import { listenToArrivals } from "./arrivals.js";

export function installPatterns() {
  listenToArrivals();
}
