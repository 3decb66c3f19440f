/** Experiments and the four classics. */

export function installExperiments() {}
