import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Bokeh: "readonly" } },
    rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }], eqeqeq: "error", "prefer-const": "error" },
  },
  { files: ["assets/export/service-worker.js"], languageOptions: { globals: { SITE: "readonly" } } },
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: { lab: "readonly", probe: "readonly" } } },
];
