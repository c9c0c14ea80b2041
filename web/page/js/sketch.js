// Draws a graph for the editor, which cannot wait for the engine while a vertex is dragged.

import { svg } from "./dom.js";
import { between, distance } from "./geometry.js";
import { flipped, having, isAllSites, isLink, namesOf } from "./graph.js";

/** @import { Caption } from "./api.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Edge, Graph } from "./graph.js" */

/** How far parallel edges bow apart. */
const GAP = 26;
const LOOP = 36;
/** An edge keeps so far from a vertex that it passes. */
const CLEARANCE = 18;
/** With more pairs of an edge and a vertex, edges stay straight. */
const MOST_PAIRS = 1e6;

/**
 * The least bow that takes some parallel edges clear of the vertices between their ends.
 * @param {Point} a
 * @param {Point} b
 * @param {number[]} offsets Those of the edges from their common middle.
 * @param {Point[]} places
 */
function detour(a, b, offsets, places) {
  const [length, dx, dy] = [distance(a, b), b.x - a.x, b.y - a.y];
  const passed = places.flatMap(({ x, y }) => {
    const along = ((x - a.x) * dx + (y - a.y) * dy) / length ** 2;
    return along > 0.01 && along < 0.99 ? [{ along, aside: ((x - a.x) * dy - (y - a.y) * dx) / length }] : [];
  });
  const isClear = (/** @type {number} */ bow) =>
    passed.every(({ along, aside }) =>
      offsets.every((offset) => Math.abs(aside - 4 * along * (1 - along) * (bow + offset)) >= CLEARANCE),
    );
  return [0, 1, -1, 2, -2, 3, -3, 5, -5].map((steps) => steps * GAP).find(isClear) ?? 0;
}

/**
 * Each edge's ends, and its middle between them.
 * @param {Graph} graph
 * @returns {{ edge: Edge, line: [Point, Point, Point] }[]}
 */
export function courses({ nodes, edges }) {
  const places = new Map(nodes.map((vertex) => [vertex.id, flipped(vertex)]));
  const ends = (/** @type {Edge} */ { source, target }) => [source, target].sort();
  const bundles = Map.groupBy(edges, (edge) => JSON.stringify(ends(edge)));
  const obstacles = nodes.length * edges.length <= MOST_PAIRS ? [...places.values()] : [];
  return [...bundles.values()].flatMap((bundle) => {
    const [a, b] = bundle
      .slice(0, 1)
      .flatMap(ends)
      .map((id) => places.get(id));
    if (!a || !b) return [];
    const [{ x, y }, length] = [between(a, b), distance(a, b)];
    const offsets = bundle.map((_, index) => (index - (bundle.length - 1) / 2) * GAP);
    const shift = detour(a, b, offsets, obstacles);
    return bundle.map((edge, index) => {
      const bow = (shift + (offsets[index] ?? 0)) / length;
      const middle =
        length === 0
          ? { x, y: y + LOOP + (index * GAP) / 2 }
          : { x: x + (b.y - a.y) * bow, y: y - (b.x - a.x) * bow };
      return { edge, line: [a, middle, b] };
    });
  });
}

/**
 * If every vertex is a site, none stands out.
 * @param {Graph} graph
 */
const markedSites = (graph) => (isAllSites(graph) ? [] : having(graph, "connect"));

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
  const sites = new Set(markedSites(graph));
  const vertices = graph.nodes.map((vertex) => {
    const [{ x, y }, { id }] = [flipped(vertex), vertex];
    const role = sources.has(id) ? "S" : targets.has(id) ? "T" : sites.has(id) ? "•" : "";
    const shape = role
      ? [
          svg("g", { class: "terminal" }, [
            svg("rect", { x: -14, y: -14, width: 28, height: 28, rx: 6 }),
            svg("text", {}, [role]),
          ]),
        ]
      : [svg("circle", { r: 10 })];
    const halo = id === selected ? [svg("circle", { class: "halo", r: 24 })] : [];

    return svg("g", { "data-vertex": id, transform: `translate(${x} ${y})` }, [...halo, ...shape]);
  });
  const kinds = Map.groupBy(courses(graph), ({ edge }) => (isLink(edge) ? "link" : "edge"));
  const edges = [...kinds].map(([kind, all]) =>
    svg("path", { class: kind, d: all.map(({ line }) => path(line)).join("") }),
  );
  return svg("g", {}, [...edges, ...vertices]);
}

/**
 * The names of the vertices. Those of the terminals and of the selected one come first.
 * @param {Graph} graph
 * @param {string | undefined} selected
 * @returns {Caption[]}
 */
export function captionsOf(graph, selected) {
  const [names, first] = [
    namesOf(graph),
    new Set([...graph.graph.sources, ...graph.graph.targets, ...markedSites(graph), selected]),
  ];
  const ordered = graph.nodes.toSorted((a, b) => Number(first.has(b.id)) - Number(first.has(a.id)));
  return ordered.map(({ id, x, y }) => ({
    text: names.get(id)?.slice(0, 40) ?? id,
    at: [x, -y],
    kind: first.has(id) ? "terminal" : "vertex",
  }));
}
