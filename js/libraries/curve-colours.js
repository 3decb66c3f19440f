/**
 * Colours in which curves can be read and told apart, as near as may be to those that are wished for.
 * A colour is red, green and blue from 0 to 255. Nearness is measured in Björn Ottosson's Oklab.
 */

/** @typedef {number[]} Colour */

/** WCAG asks 3 of a graphic. */
const CONTRAST = 3.1;
/** Between any two curves, for every reader. Black is 1 from white. */
const APART = 0.1;
/** What a full turn of hue costs, against a change of lightness: the hue names it on the board. */
const TURN_COST = 8;
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 8, -8, 10, -10, 12].map((n) => n / 24);
const LIGHTNESSES = Array.from({ length: 33 }, (_, step) => 0.2 + step / 40);
/** The room's light on a screen, which makes all very dark colours alike. */
const GLARE = 0.03;
/** Below this chroma a colour is a grey. */
const GREY = 0.03;

// prettier-ignore
const [TO_CONES, TO_LAB, FROM_LAB, FROM_CONES] = [
  [[0.412221, 0.536333, 0.051446], [0.211903, 0.6807, 0.107397], [0.088302, 0.281719, 0.629979]],
  [[0.210454, 0.793618, -0.004072], [1.977998, -2.428592, 0.450594], [0.025904, 0.782772, -0.808676]],
  [[1, 0.396338, 0.215804], [1, -0.105561, -0.063854], [1, -0.089484, -1.291486]],
  [[4.076742, -3.307712, 0.23097], [-1.268438, 2.609757, -0.341319], [-0.004196, -0.703419, 1.707615]],
];
/** Full colour vision, and the lack of each cone (Machado, Oliveira and Fernandes, 2009). */
// prettier-ignore
const VISIONS = [
  [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]],
  [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
  [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];

/** @type {(matrix: number[][], vector: number[]) => number[]} */
const times = (matrix, [x, y, z]) => matrix.map(([a, b, c]) => a * x + b * y + c * z);
const clamped = (/** @type {number} */ part) => Math.min(Math.max(part, 0), 1);

/** @param {Colour} colour As amounts of light. */
const linear = (colour) =>
  colour.map((part) => (part > 10 ? ((part / 255 + 0.055) / 1.055) ** 2.4 : part / 255 / 12.92));

/** @param {number[]} light */
const labOf = (light) => times(TO_LAB, times(TO_CONES, light.map(clamped)).map(Math.cbrt));

/** @type {(lightness: number, chroma: number, hue: number) => Colour} Duller, if no screen has it. */
function colourAt(lightness, chroma, hue) {
  const lab = [lightness, chroma * Math.cos(hue), chroma * Math.sin(hue)];
  const light = times(
    FROM_CONES,
    times(FROM_LAB, lab).map((cone) => cone ** 3),
  );
  if (chroma > 0.005 && light.some((part) => Math.abs(part - clamped(part)) > 0.002))
    return colourAt(lightness, chroma * 0.9, hue);
  return light
    .map(clamped)
    .map((part) => (part > 0.0031308 ? 1.055 * part ** (1 / 2.4) - 0.055 : 12.92 * part))
    .map((part) => Math.round(255 * part));
}

/** @type {(one: Colour, other: Colour) => number} */
function contrast(one, other) {
  const [a, b] = [one, other].map((each) => times([[0.2126, 0.7152, 0.0722]], linear(each))[0]);
  return (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);
}

/** @param {Colour} colour As each reader sees it. */
function sightsOf(colour) {
  const light = linear(colour).map((part) => GLARE + (1 - GLARE) * part);
  return VISIONS.map((vision) => labOf(times(vision, light)));
}

/** @type {(one: number[], other: number[]) => number} */
const between = ([l, a, b], other) => Math.hypot(l - other[0], a - other[1], b - other[2]);

/** @type {(wish: Colour, surface: Colour) => Generator<Colour>} It, and then ever less like it. */
function* alternatives(wish, surface) {
  yield wish;
  const [[lightness, a, b], [paper]] = [wish, surface].map((one) => labOf(linear(one)));
  const [chroma, hue] = [Math.hypot(a, b), Math.atan2(b, a)];
  // On a light page the board shows its whitish states dark.
  const wanted = chroma < GREY && paper > 0.5 && lightness > 0.8 ? 0.25 : lightness;
  const ways = LIGHTNESSES.flatMap((to) => [
    { to, chroma, turn: 0, cost: Math.abs(to - wanted) },
    ...TURNS.map((turn) => {
      const cost = Math.abs(to - wanted) + 0.5 + TURN_COST * Math.abs(turn);
      return { to, chroma: Math.max(chroma, 0.15), turn, cost };
    }),
  ]);
  for (const way of ways.sort((one, other) => one.cost - other.cost))
    yield colourAt(way.to, way.chroma, hue + 2 * Math.PI * way.turn);
}

/**
 * Those that come first have the first claim to their wish. Where there is no room left for a
 * colour that is apart from all the others, it is the one that is furthest from them.
 * @param {Colour[]} wishes
 * @param {Colour} surface
 */
export function curveColours(wishes, surface) {
  /** @type {number[][][]} */
  const taken = [];
  return wishes.map((wish) => {
    let best = { colour: wish, gap: -1 };
    for (const colour of alternatives(wish, surface)) {
      if (contrast(colour, surface) < CONTRAST) continue;
      const sights = sightsOf(colour);
      const gap = Math.min(...taken.flatMap((one) => one.map((s, at) => between(s, sights[at]))));
      if (gap > best.gap) best = { colour, gap };
      if (gap >= APART) break;
    }
    taken.push(sightsOf(best.colour));
    return best.colour;
  });
}
