// Links to a game, a puzzle or a lesson. The first two are a version, such as "#1.", and then JSON, deflated, in
// base64url. The part after # reaches no server.

/** @import { Packed } from "./match.js" */

/** @typedef {Packed & { puzzle?: boolean }} Linked Only a puzzle needs version 2. */

const MOST_BYTES = 8 << 20;

/** @param {Linked} packed */
export async function toFragment(packed) {
  const deflated = new Blob([JSON.stringify(packed)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return (
    (packed.puzzle ? "#2." : "#1.") + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

/** @param {string} fragment */
export const holdsGame = (fragment) => /^#\d+\./.test(fragment);

/**
 * @param {string} fragment
 * @returns {Promise<Linked>}
 */
export async function fromFragment(fragment) {
  if (!/^#[12]\./.test(fragment)) throw new Error("this link needs a later version of shannon");
  try {
    const binary = atob(fragment.slice(3).replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited());
    const { record, at, engine, level, puzzle } = await new Response(inflated).json();
    if (typeof record === "string") return { record, at, engine, level, puzzle: puzzle === true };
  } catch {
    // Every cause calls for the same advice.
  }
  throw new Error("this link is damaged or cut short: copy it again, whole");
}

/** @returns {TransformStream<Uint8Array, Uint8Array>} */
function limited() {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
}

/** @param {{ lesson?: string, step?: number }} place */
export const lessonFragment = ({ lesson, step = 0 }) =>
  `#lesson=${lesson}${step > 0 ? `&step=${step + 1}` : ""}`;

/** @param {string} fragment */
export function lessonIn(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  return { lesson: fields.get("lesson"), step: Number(fields.get("step") ?? 1) - 1 };
}
