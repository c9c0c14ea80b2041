// How the user likes to see games.

import { load, store } from "./storage.js";

/** The overlays behind each answer to "why". The engine draws those that apply. */
export const WHYS = /** @type {Record<string, string[]>} */ ({
  none: [],
  trees: ["trees", "forests"],
  pairs: ["pairs"],
  brackets: ["brackets"],
  winning: ["winning"],
  carrier: ["carrier"],
  blocks: ["clumps", "blocks"],
  critical: ["critical"],
  links: ["links"],
});

/** The answers and overlays that may take a search. */
export const SEARCHED = ["winning", "carrier"];

const DEFAULTS = { why: "none", labels: "none", dual: false, verdict: true, seconds: 2, theme: "auto" };

/** @typedef {typeof DEFAULTS} Settings */

const stored = load("localStorage", "1.settings") ?? {};
const sound = Object.entries(DEFAULTS).map(([key, value]) => [
  key,
  typeof stored[key] === typeof value ? stored[key] : value,
]);

/** @type {Settings} */
export const settings = Object.fromEntries(sound);

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  store("localStorage", "1.settings", Object.assign(settings, changes));
}

/** @param {boolean} isPuzzle A puzzle shows no strategy. */
export function overlays(isPuzzle) {
  const labels = ["names", "numbers"].filter((overlay) => overlay === settings.labels);
  return [
    "last",
    "result",
    ...((!isPuzzle && WHYS[settings.why]) || []),
    ...labels,
    ...(settings.dual ? ["dual"] : []),
  ];
}
