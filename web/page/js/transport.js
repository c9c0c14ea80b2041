// Carries the page's calls to `shannon serve`. The static page has another file in this place.

/**
 * @callback Transport
 * @param {string} route
 * @param {object} question With a file, it has only strings.
 * @param {{ file?: Blob, signal?: AbortSignal }} [more]
 * @returns {Promise<Response>}
 */

/** @type {Transport} */
export function call(route, question, { file, signal } = {}) {
  const query = file ? `?${new URLSearchParams(Object.entries(question))}` : "";
  const body = file ?? new Blob([JSON.stringify(question)], { type: "application/json" });
  return fetch(`api/1/${route}${query}`, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Error("the server does not answer: is shannon serve still running? Your game is kept");
  });
}
