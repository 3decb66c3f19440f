/** The timeline, fate, census, events and twins. */

export function installLab() {}
