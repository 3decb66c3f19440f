import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
  { files: ["offline/service-worker.js"], languageOptions: { globals: { SITE: "readonly" } } },
  { files: ["runtime/guard.js"], rules: { "no-var": "off" } },
];
