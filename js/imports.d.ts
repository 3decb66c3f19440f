/** What the bundler lets a script import, beside scripts and JSON. */

declare module "*.css";

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

/** It comes without types. */
declare module "gifenc";
