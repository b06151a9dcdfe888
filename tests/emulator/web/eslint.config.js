// Run from the repository's root, as `make lint` does.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["crates/**"], languageOptions: { globals: { ...globals.browser, emulators: "readonly" } } },
  // Tests hold functions that run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
