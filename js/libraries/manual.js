/** The manual's reader. js/manual/ loads it, with the Markdown library and the manual's text. */

import "./manual/reader.css";

export { openReader } from "./manual/reader.js";
