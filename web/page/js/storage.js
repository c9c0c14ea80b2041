// The browser's storage, as JSON. Every key starts with the version of what it holds.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "shannon.";

/**
 * @template T
 * @param {() => T} use It throws if storage is full, damaged or forbidden.
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} Null if there is nothing readable.
 */
export const load = (area, key) => attempt(() => JSON.parse(window[area].getItem(PREFIX + key) ?? "null"));

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it was stored. If not, the key keeps its old value.
 */
export const store = (area, key, value) =>
  attempt(() => window[area].setItem(PREFIX + key, JSON.stringify(value))) !== null;

/**
 * @param {Area} area
 * @param {string} key
 */
export const forget = (area, key) => attempt(() => window[area].removeItem(PREFIX + key));

/** @param {string} start */
export function localKeys(start) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}
