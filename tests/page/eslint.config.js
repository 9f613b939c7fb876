// Run from the repository's root, which the paths below start from.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/web/page/*.js", "bindings/wasm/{site,package}/*.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["tests/page/*.js", "benches/*.js", "bindings/wasm/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
