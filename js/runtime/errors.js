/** How a call to Python, or Python itself, can fail. */

/** @typedef {{ en: string, zh: string }} Phrase */

export class PythonError extends Error {
  /**
   * @param {string} code
   * @param {Phrase} phrase what to tell the user
   * @param {{ field?: string | null, brief?: Phrase, details?: any, cause?: unknown }} [more] `field`
   *   is the setting at fault, and `brief` what to say under it
   */
  constructor(code, phrase, { field = null, brief = phrase, details, cause } = {}) {
    super(phrase.en, { cause });
    this.name = "PythonError";
    this.code = code;
    this.phrase = phrase;
    this.field = field;
    this.brief = brief;
    this.details = details;
  }
}

const PHRASES = {
  download: {
    en: "Part of Life Lab could not be downloaded. Check the connection and try again.",
    zh: "生命实验室的部分文件下载失败。请检查网络连接后重试。",
  },
  "no-single-file": {
    en: "The single file could not be downloaded. It is not kept offline, so it needs a connection.",
    zh: "单文件版下载失败。它不在离线副本之中，需要联网才能下载。",
  },
  "no-library": {
    en: "Part of Life Lab could not start. This site may forbid it to run.",
    zh: "生命实验室的部分功能无法启动。可能是此网站禁止其运行。",
  },
  "old-browser": {
    en: "This browser is too old for Life Lab, or has WebAssembly turned off. Use Chrome 112, Firefox 121, Safari 16.4 or newer.",
    zh: "此浏览器版本过旧，或已关闭 WebAssembly，无法运行生命实验室。请使用 Chrome 112、Firefox 121、Safari 16.4 或更新的版本。",
  },
  "dead-worker": {
    en: "Python has stopped unexpectedly.",
    zh: "Python 意外停止了。",
  },
  silent: {
    en: "Python did not finish a step in time. Either the step takes too long, or the browser ended Python to free memory.",
    zh: "Python 未能及时完成一步。可能是这一步耗时过长，也可能是浏览器为释放内存而结束了 Python。",
  },
  killed: {
    en: "The browser ended Python, perhaps to free memory. No code was running at the time.",
    zh: "浏览器结束了 Python，可能是为了释放内存。当时没有代码在运行。",
  },
  "no-start": {
    en: "Python could not start. Memory may be short, or this site may forbid it to run.",
    zh: "Python 无法启动。可能是内存不足，或此网站禁止其运行。",
  },
  "second-source": {
    en: "This needs the code of two models of your own. A run or an experiment can hold only one.",
    zh: "这需要用到两个自编模型的代码，而一次运行或一个实验只能包含一个。",
  },
  terminated: {
    en: "Python was stopped.",
    zh: "Python 已被停止。",
  },
};

/** @typedef {keyof typeof PHRASES} Fault */

/** @param {string} code Whether it is one that only the page may give. */
export const isFault = (code) => code in PHRASES;

/**
 * @param {Fault} code
 * @param {unknown} [cause]
 */
export function fault(code, cause) {
  return new PythonError(code, PHRASES[code], { cause });
}
