// Points in a picture's own units, with y growing downward.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} share From 0 at a to 1 at b.
 */
export const between = (a, b, share = 0.5) => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/**
 * @param {Point} point
 * @param {Point[]} line Its corners. One alone is a point.
 */
export function distanceToLine(point, line) {
  const distances = line.map((a, index) => {
    const b = line[index + 1] ?? a;
    const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2;
    return distance(point, between(a, b, Math.min(1, Math.max(0, along || 0))));
  });
  return Math.min(...distances);
}

/**
 * The thing with the least cost, if that is below the limit.
 * @template T
 * @param {Iterable<T>} things
 * @param {(thing: T) => number} cost
 * @param {number} [limit]
 */
export function least(things, cost, limit = Infinity) {
  let best;
  for (const thing of things) {
    const own = cost(thing);
    if (own < limit) [best, limit] = [thing, own];
  }
  return best;
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boxAround(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @param {Box} box */
export const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * @param {Point} middle
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export const boxAt = ({ x, y }, width, height) => ({ x: x - width / 2, y: y - height / 2, width, height });

/**
 * @param {Box} box
 * @param {Point} point
 */
export const holds = (box, { x, y }) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/**
 * @param {Box} a
 * @param {Box} b
 */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
