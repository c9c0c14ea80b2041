// Sets names on a picture at a fixed size on the screen: as many as fit, the most important first.

import { svg } from "./dom.js";
import { boxAt, holds, overlap } from "./geometry.js";

/** @import { Caption } from "./api.js" */
/** @import { Box } from "./geometry.js" */

/** In rem. */
const SIZES = /** @type {Record<string, number>} */ ({ terminal: 1.05, vertex: 0.88, mentioned: 1.1 });
const ITEM_SIZE = 0.8;
/** Where more than this is in sight, the rest would hardly find room. */
const MOST_TRIED = 600;
const COMPASS = [0, 2, 4, 6, 1, 3, 5, 7].map((eighth) => ({
  x: Math.round(Math.sin((eighth * Math.PI) / 4)),
  y: -Math.round(Math.cos((eighth * Math.PI) / 4)),
}));

const ruler = new OffscreenCanvas(1, 1).getContext("2d");
if (ruler) ruler.font = `600 100px ${getComputedStyle(document.documentElement).fontFamily}`;

/**
 * @param {Caption[]} captions
 * @param {{ visible: Box, scale: number }} viewport
 * @param {number} radius Of a vertex, in the picture's units.
 */
export function setCaptions(captions, { visible, scale }, radius) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const inSight = captions.filter(({ at: [x, y] }) => holds(visible, { x, y })).slice(0, MOST_TRIED);
  const reach = (/** @type {string} */ kind) =>
    kind === "terminal" ? Math.max(1.7 * radius, 11 / scale) : kind === "vertex" ? radius : 6;
  const vertices = inSight.filter(({ kind }) => kind === "terminal" || kind === "vertex");
  const taken = vertices.map(({ at: [x, y], kind }) => boxAt({ x, y }, 2 * reach(kind), 2 * reach(kind)));
  /** @type {Box[]} */
  const texts = [];

  return inSight.flatMap(({ text, at: [x, y], way: [across, down] = [0, -1], kind }) => {
    const [type = "", side = ""] = kind.split(" ");
    const size = (rem * (SIZES[type] ?? ITEM_SIZE)) / scale;
    const [width, height] = [((ruler?.measureText(text).width ?? 0) / 100 + 0.3) * size, 1.2 * size];
    const gap = reach(type) + 2 / scale;
    const likeness = (/** @type {{ x: number, y: number }} */ way) =>
      (way.x * across + way.y * down) / Math.hypot(way.x, way.y);
    const ways = type in SIZES ? COMPASS.toSorted((a, b) => likeness(b) - likeness(a)) : [{ x: 0, y: 0 }];
    const places = ways.map((way) =>
      boxAt({ x: x + way.x * (gap + width / 2), y: y + way.y * (gap + height / 2) }, width, height),
    );
    const whole = places.filter(
      (box) => holds(visible, box) && holds(visible, { x: box.x + width, y: box.y + height }),
    );
    const isClear = (/** @type {Box[]} */ others) => (/** @type {Box} */ box) =>
      !others.some((other) => overlap(box, other));
    const isVital = type === "terminal" || type === "mentioned";
    const place =
      whole.find(isClear(taken)) ??
      (isVital ? (whole.find(isClear(texts)) ?? places.find(isClear(texts))) : undefined);
    if (!place) return [];
    taken.push(place);
    texts.push(place);
    const attributes = {
      x: place.x + width / 2,
      y: place.y + height / 2,
      "font-size": size,
      class: `${type} ${side}`,
    };
    return [svg("text", attributes, [text])];
  });
}
