// The engine's SVG: reading places from it, and bringing a shown copy up to date.

/** @import { Point } from "./geometry.js" */

/** @param {string} text */
export const parsePicture = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/**
 * The middle of an item or a vertex.
 * @param {Element} element
 * @returns {Point}
 */
export function placeOf(element) {
  const [x = 0, y = 0] = element.getAttribute("data-at")?.split(" ").map(Number) ?? [];
  return { x, y };
}

/**
 * The picture's children, each as its first line and the lines within it. Each shape has a line to itself.
 * @param {string} text
 */
function outline(text) {
  const children = text.matchAll(/^(<g [^\n>]*>)\n(.*?)^<\/g>$|^<(?!\/?svg)[^\n]*/gms);
  return Array.from(children, ([whole, tag = whole, inner = ""]) => ({
    tag,
    lines: inner.split("\n").slice(0, -1),
  }));
}

/**
 * Turns one picture into another. It parses and replaces only the shapes that differ, and a move changes few.
 * @param {Element} shown
 * @param {string} before What it shows now.
 * @param {string} after
 */
export function redraw(shown, before, after) {
  const [olds, news, layers] = [outline(before), outline(after), [...shown.children]];
  const tags = (/** @type {typeof olds} */ children) => children.map(({ tag }) => tag).join();
  if (tags(olds) !== tags(news)) return shown.replaceChildren(...parsePicture(after).children);
  for (const [place, layer] of layers.entries()) {
    const [old = [], lines = [], shapes] = [olds[place]?.lines, news[place]?.lines, [...layer.children]];
    const changed = [...lines.keys()].filter((index) => lines[index] !== old[index]);
    const fresh = [...parsePicture(rootOf(after, changed.map((index) => lines[index]).join(""))).children];
    for (const index of changed) {
      const [shape, next = ""] = [shapes[index], fresh.shift()];
      if (shape) shape.replaceWith(next);
      else layer.append(next);
    }
    for (const shape of shapes.slice(lines.length)) shape.remove();
  }
}

/**
 * A picture's outermost element, with other content.
 * @param {string} text
 * @param {string} [content]
 */
export const rootOf = (text, content = "") => `${text.slice(0, text.indexOf("\n"))}${content}</svg>`;
