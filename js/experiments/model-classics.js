/** The classics of the gallery's models, each drawn beside its published value. */

import { grouped, phrase } from "../page/language.js";
import { LOGARITHMIC, THEIRS, YOURS } from "./classics.js";
import { OURS, PUBLISHED, plotOfMeans } from "./plots.js";

/** @import { Classic } from "./classics.js" */
/** @import { Plot } from "../page/chart.js" */

/** @param {number} figure */
const spell = (figure) => figure.toFixed(3);

/** @type {(summary: any, measure: string) => Plot} Our means, and the exact curve. */
function besideCurve(summary, measure) {
  const plot = plotOfMeans(summary, measure, YOURS);
  const data = summary.curve.map((/** @type {number[]} */ [x, y]) => ({ x, y }));
  return { ...plot, series: [...plot.series, { label: THEIRS, data, ...PUBLISHED, colour: 2 }] };
}

/** @type {Classic} */
const FIRE = {
  title: phrase("The fire's threshold", "火灾的阈值"),
  question: phrase("How dense must a forest be to burn through?", "森林要多密才会被烧穿？"),
  sketch: "M2 20h7c4 0 2-16 6-16h7",
  columns: ["fate", "lifespan", "final_crossed"],
  measure: "final_crossed",
  comparison: {
    of: phrase("The density at which half of the fires cross", "一半的火能烧到对边时的密度"),
    spell,
  },
  plot: (summary, measure) => ({
    ...besideCurve({ ...summary, curve: [0, 1].map((y) => [summary.published[0], y]) }, measure),
    x: phrase("Density of trees", "树木密度"),
    y: phrase("Share of fires that cross", "烧到对边的比例"),
  }),
  notes: () => [
    phrase(
      "Below a sharp threshold a fire nearly always dies out, and above it nearly always crosses (percolation). Published by Newman and Ziff (2000).",
      "密度低于某个明确的阈值时，火几乎总会熄灭；高于它时，几乎总能烧到对边（渗流）。文献值来自 Newman 和 Ziff（2000）。",
    ),
  ],
};

/** @type {Classic} */
const TRAFFIC = {
  title: phrase("Traffic's flow", "交通流量"),
  question: phrase("Do more cars carry more people?", "车越多，通过的就越多吗？"),
  sketch: "M2 20 7 5l15 15",
  columns: ["mean_flow"],
  measure: "mean_flow",
  comparison: {
    of: phrase("Flow at density 0.5 and top speed 1", "密度 0.5、最高速度 1 时的流量"),
    spell,
    index: 6,
  },
  plot: (summary, measure) => ({
    ...besideCurve(summary, measure),
    x: phrase("Density of cars", "车辆密度"),
    y: phrase("Cars passing a point, per generation", "每代通过某点的车数"),
  }),
  notes: () => [
    phrase(
      "For a top speed of 1 the curve is known exactly (Schadschneider and Schreckenberg, 1993). Faster cars flow best on a nearly empty road, and then jam.",
      "最高速度为 1 时，这条曲线有精确解（Schadschneider 和 Schreckenberg，1993）。车速更高时，道路接近空旷时流量最大，之后就会堵车。",
    ),
  ],
};

/** @type {Classic} */
const SANDPILE = {
  title: phrase("The sandpile", "沙堆"),
  question: phrase("How high does it stand, and how does it slide?", "它能堆多高，又如何滑落？"),
  sketch: "M2 20 12 6l10 14z",
  columns: ["generation", "avalanche"],
  comparison: { of: phrase("Mean height in the middle", "中部的平均高度"), spell },
  plot: ({ sizes, shares }) => ({
    x: phrase("Avalanche size (topplings)", "雪崩规模（坍塌次数）"),
    y: phrase("Chance of this size", "该规模出现的概率"),
    xScale: LOGARITHMIC,
    yScale: LOGARITHMIC,
    series: [
      {
        label: YOURS,
        data: sizes.map((/** @type {number} */ x, /** @type {number} */ at) => ({
          x,
          y: shares[at],
        })),
        ...OURS,
      },
    ],
  }),
  notes: ({ grains }) => [
    phrase(
      `${grouped(grains)} grains were dropped. The histogram's straight stretch is a power law: avalanches have no typical size. The mean height of 17/8 was proven by Poghosyan, Priezzhev and Ruelle (2011) and by Kenyon and Wilson (2015).`,
      `共落下 ${grouped(grains)} 粒沙。直方图中笔直的一段是幂律：雪崩没有典型的大小。平均高度 17/8 由 Poghosyan、Priezzhev 和 Ruelle（2011）以及 Kenyon 和 Wilson（2015）证明。`,
    ),
  ],
};

/** @type {Classic} */
const MAGNET = {
  title: phrase("The magnet", "磁体"),
  question: phrase("How much heat does order survive?", "秩序能承受多高的温度？"),
  sketch: "M2 5c9 0 12 2 13 15h7",
  columns: ["mean_magnetisation"],
  measure: "mean_magnetisation",
  comparison: {
    of: phrase("Magnetisation at temperature 2", "温度为 2 时的磁化强度"),
    spell,
    index: 2,
  },
  plot: besideCurve,
  notes: () => [
    phrase(
      "Onsager's curve, proven by Yang (1952), is for an endless magnet, whose order vanishes at 2.269. A small board keeps a little beyond that.",
      "Onsager 曲线由杨振宁（1952）证明，描述的是无限大的磁体，其秩序在 2.269 时消失。小棋盘在此之后仍会残留一些。",
    ),
  ],
};

/** @type {Classic} */
const COOPERATION = {
  title: phrase("Cooperation", "合作"),
  question: phrase(
    "Can cooperators survive where cheating pays?",
    "背叛有利可图时，合作者能存活吗？",
  ),
  sketch: "M2 4h6v3h6v8h4v5h4",
  columns: ["mean_cooperation"],
  measure: "mean_cooperation",
  comparison: {
    of: phrase("Share of cooperators at a temptation of 1.85", "诱惑为 1.85 时合作者的比例"),
    spell,
  },
  plot: (summary, measure) => ({
    ...besideCurve({ ...summary, curve: [1.8, 2].map((x) => [x, summary.published[0]]) }, measure),
    x: phrase("Temptation to defect", "背叛的诱惑"),
    y: phrase("Share of cooperators", "合作者的比例"),
  }),
  notes: () => [
    phrase(
      "In a well-mixed crowd the defectors would take over. On a board, cooperators survive in clusters, and between 1.8 and 2 the two sides invade each other without end. Published by Nowak and May (1992).",
      "在充分混合的人群中，背叛者会占据一切。在棋盘上，合作者靠抱团存活；诱惑在 1.8 到 2 之间时，双方不停地相互入侵。文献值来自 Nowak 和 May（1992）。",
    ),
  ],
};

/** By their names in lifelab.experiments.classics. */
export const MODEL_CLASSICS = {
  fire: FIRE,
  traffic: TRAFFIC,
  sandpile: SANDPILE,
  magnet: MAGNET,
  cooperation: COOPERATION,
};
