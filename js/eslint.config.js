import js from "@eslint/js";
import globals from "globals";

/** A folder may import only from those before it, and main.js from all. */
const FOLDERS = [
  ...["runtime", "offline", "page", "store", "session", "data", "board", "figures"],
  ...["panels", "patterns", "editing", "lab", "experiments", "sensitivity"],
  ...["saves", "code", "course", "gallery", "manual", "embed", "share"],
];

/** So that a new folder is held too, it imports nothing until it is listed. */
const importsOnly = (files, earlier) => {
  const regex = `^(\\.\\./)+(?!\\.\\./|(${earlier.join("|")})/)`;
  const message = "This goes against the order of FOLDERS in eslint.config.js.";
  return {
    files,
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
};

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  importsOnly(["*/**"], []),
  ...FOLDERS.map((name, place) => importsOnly([`${name}/**`], FOLDERS.slice(0, place + 1))),
  importsOnly(["tools/**"], FOLDERS),
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  { files: ["offline/service-worker.js"], languageOptions: { globals: { SITE: "readonly" } } },
  { files: ["runtime/guard.js"], rules: { "no-var": "off" } },
];
