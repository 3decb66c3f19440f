/** What the editor says, by CodeMirror's own keys. The Chinese is model-written. */

const WORDS = {
  "Python code": ["Python code", "Python 代码"],
  Completions: ["Names", "可补全的名称"],
  "Control character": ["Control character", "控制字符"],
  "Selection deleted": ["Selection deleted", "已删除所选内容"],
  Find: ["Find", "查找"],
  Replace: ["Replace with", "替换为"],
  next: ["Next", "下一个"],
  previous: ["Previous", "上一个"],
  "match case": ["Match case", "区分大小写"],
  "by word": ["Whole words", "全词匹配"],
  replace: ["Replace", "替换"],
  "replace all": ["Replace all", "全部替换"],
  close: ["Close", "关闭"],
  "current match": ["Found", "当前匹配"],
  "on line": ["on line", "所在行"],
  "replaced match on line $": ["Replaced on line $", "已替换第 $ 行的匹配项"],
  "replaced $ matches": ["Replacements: $", "已替换 $ 处"],
};

/** @param {"en" | "zh"} language */
export const wordsIn = (language) =>
  Object.fromEntries(Object.entries(WORDS).map(([key, [en, zh]]) => [key, { en, zh }[language]]));
