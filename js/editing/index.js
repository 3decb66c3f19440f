/** Selecting and rearranging cells. */

export function installEditing() {}
