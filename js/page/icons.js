/** Line icons on a 24×24 grid. */

export const ICONS = {
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  reset: "M6 6h12v12H6z",
  step: "M6 6v12l9-6zM18 6v12",
  stepBack: "M18 6v12l-9-6zM6 6v12",
  rewind: "M4 6v12M13 7v10l-6-5zM21 7v10l-6-5z",
  dice: "M5 4h14l1 1v14l-1 1H5l-1-1V5zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  undo: "M8 5 3 10l5 5M3 10h12a5 5 0 0 1 0 10h-3",
  redo: "m16 5 5 5-5 5M21 10H9a5 5 0 0 0 0 10h3",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  move: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  why: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.5-2 3.1M12 19h.01",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  present: "M3 4h18v12H3zM12 16v4M8 20h8",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8h7M12 12h9M12 16h7",
  book: "M12 6c-2-1.5-5-2-8-2v14c3 0 6 .5 8 2 2-1.5 5-2 8-2V4c-3 0-6 .5-8 2v14",
  up: "m6 14 6-6 6 6",
  down: "m6 10 6 6 6-6",
  close: "m6 6 12 12M18 6 6 18",
};

/** @param {string} outline SVG path data. */
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}
