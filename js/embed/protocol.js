/** What an embed and the custom element must agree on. */

/** Every message carries this version in its field `lifeLab`. */
export const PROTOCOL = 1;
