/** The names of what experiments vary and measure, and numbers as they are shown. */

import { phrase } from "../page/language.js";

/** @import { Phrase } from "../page/language.js" */

/** @type {Record<string, Phrase>} By the name of a setting or column. */
const TITLES = {
  density: phrase("Start density", "初始密度"),
  size: phrase("Board size", "棋盘边长"),
  generation: phrase("Event's generation", "事件发生的代数"),
  radius: phrase("Radius", "半径"),
  share: phrase("Share of cells", "细胞比例"),
  rate: phrase("Chance of a flip", "翻转概率"),
  final_density: phrase("Final density", "最终密度"),
  final_population: phrase("Final population", "最终细胞数"),
  lifespan: phrase("Lifespan", "寿命"),
  recovery: phrase("Recovery time", "恢复时间"),
  rule: phrase("Rule", "规则"),
  height: phrase("Mean height", "平均高度"),
  avalanche: phrase("Largest avalanche", "最大的雪崩"),
  trial: phrase("Trial", "试验"),
  fate: phrase("Fate", "结局"),
  objects: phrase("Objects", "物体数"),
  duration: phrase("Longest avalanche", "最长的雪崩"),
};

/** @type {Record<string, Phrase>} */
export const FATES = {
  dies: phrase("dies", "灭绝"),
  still: phrase("still", "静止"),
  oscillates: phrase("repeats", "振荡"),
  moves: phrase("travels", "移动"),
  escapes: phrase("ships leave", "飞船飞离"),
  grows: phrase("grows", "永远增长"),
  finished: phrase("finished", "结束"),
  settled: phrase("settled", "已稳定"),
  unsettled: phrase("unsettled", "未稳定"),
};

/**
 * @param {string} name
 * @param {Record<string, Phrase>} [own] A model's titles, which come first.
 */
export const titleOf = (name, own) => own?.[name] ?? TITLES[name] ?? phrase(name, name);
