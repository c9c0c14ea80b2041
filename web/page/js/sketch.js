// Draws a graph for the editor, which cannot wait for the server while a vertex is dragged.

import { svg } from "./dom.js";
import { between, distance } from "./geometry.js";
import { flipped, namesOf } from "./graph.js";

/** @import { Point } from "./geometry.js" */
/** @import { Edge, Graph } from "./graph.js" */

/** How far parallel edges bow apart. */
const GAP = 26;
const LOOP = 36;

/**
 * Each edge's ends, and its middle between them.
 * @param {Graph} graph
 * @returns {{ edge: Edge, line: [Point, Point, Point] }[]}
 */
export function courses({ nodes, edges }) {
  const places = new Map(nodes.map((vertex) => [vertex.id, flipped(vertex)]));
  const ends = (/** @type {Edge} */ { source, target }) => [source, target].sort();
  const bundles = Map.groupBy(edges, (edge) => JSON.stringify(ends(edge)));
  return [...bundles.values()].flatMap((bundle) =>
    bundle.flatMap((edge, index) => {
      const [a, b] = ends(edge).map((id) => places.get(id));
      if (!a || !b) return [];
      const [{ x, y }, bow] = [between(a, b), ((index - (bundle.length - 1) / 2) * GAP) / distance(a, b)];
      const isLoop = distance(a, b) === 0;
      const middle = isLoop
        ? { x, y: y + LOOP + (index * GAP) / 2 }
        : { x: x + (b.y - a.y) * bow, y: y - (b.x - a.x) * bow };
      return [{ edge, line: [a, middle, b] }];
    }),
  );
}

/** @param {[Point, Point, Point]} line */
function path([a, middle, b]) {
  if (distance(a, b) === 0) {
    const [reach, y] = [middle.y - a.y, between(a, middle, 4 / 3).y];
    return `M${a.x} ${a.y}C${a.x - reach} ${y} ${a.x + reach} ${y} ${a.x} ${a.y}`;
  }
  const control = between(between(a, b), middle, 2);
  return `M${a.x} ${a.y}Q${control.x} ${control.y} ${b.x} ${b.y}`;
}

/**
 * @param {Graph} graph
 * @param {string | undefined} selected
 */
export function sketch(graph, selected) {
  const [sources, targets] = [new Set(graph.graph.sources), new Set(graph.graph.targets)];
  const names = namesOf(graph);
  const vertices = graph.nodes.map((vertex) => {
    const [{ x, y }, { id }] = [flipped(vertex), vertex];
    const role = sources.has(id) ? "S" : targets.has(id) ? "T" : "";
    const shape = role
      ? [
          svg("rect", { x: -14, y: -14, width: 28, height: 28, rx: 6 }),
          svg("text", { class: "role" }, [role]),
        ]
      : [svg("circle", { r: 10 })];
    const halo = id === selected ? [svg("circle", { class: "halo", r: 24 })] : [];
    const name = svg("text", { y: role ? -22 : -18 }, [names.get(id) ?? id]);
    return svg("g", { "data-vertex": id, transform: `translate(${x} ${y})` }, [...halo, ...shape, name]);
  });
  const edges = svg("path", {
    d: courses(graph)
      .map(({ line }) => path(line))
      .join(""),
  });
  return svg("g", {}, [edges, ...vertices]);
}
