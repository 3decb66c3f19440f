/** Opening, browsing and exporting patterns. */

export function installPatterns() {}
