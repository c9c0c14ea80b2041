import js from "@eslint/js";
import globals from "globals";

// Names and labels come from users' files, so nothing may be parsed as HTML.
const parsers = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...parsers.map((property) => ({ property }))],
    },
  },
  { files: ["page/**", "static/js/transport.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["static/offline.js", "static/js/worker.js"],
    languageOptions: { globals: { ...globals.serviceworker, ...globals.worker } },
  },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
