/** A phone's keyboard covers the foot of the page, where the row of keys is. */

/** A browser's own bars, which also come and go, are lower than this. */
const LOWEST_KEYBOARD = 120;

/** @param {HTMLElement} element While a keyboard is up, the style sheet fits it to what is left. */
export function fitAboveKeyboard(element) {
  const view = visualViewport;
  if (!view) return;
  let [width, tallest] = [0, 0];
  const follow = () => {
    const [across, height] = [document.documentElement.clientWidth, view.height * view.scale];
    [width, tallest] = [across, Math.max(height, across === width ? tallest : 0)];
    element.classList.toggle("above-keyboard", height < tallest - LOWEST_KEYBOARD);
    element.style.setProperty("--seen-top", `${view.offsetTop}px`);
    element.style.setProperty("--seen-height", `${view.height}px`);
  };
  for (const name of ["resize", "scroll"]) view.addEventListener(name, follow);
  follow();
}
