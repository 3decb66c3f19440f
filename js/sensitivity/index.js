/** The sensitivity map. */

export function installSensitivity() {}
