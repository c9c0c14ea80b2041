// A graph of the user's own, as node-link JSON, and the changes that the editor makes. Each gives a new graph.

import * as api from "./api.js";
import { boxAround, distance } from "./geometry.js";

/** @import { Point } from "./geometry.js" */

/** @typedef {{ id: string, key?: string, label?: string, x: number, y: number }} Vertex Here y grows upward. */
/** @typedef {{ source: string, target: string, key: string }} Edge */
/** @typedef {"sources" | "targets" | "connect"} Role */
/**
 * @typedef {object} Graph
 * @property {true} multigraph
 * @property {{ sources: string[], targets: string[], connect?: string[], claim: string }} graph
 * @property {Vertex[]} nodes
 * @property {Edge[]} edges
 */

/** The usual length of an edge in the editor. */
const SPAN = 160;

/** @type {Graph} */
export const BLANK = {
  multigraph: true,
  graph: { sources: ["s"], targets: ["t"], claim: "edges" },
  nodes: [
    { id: "s", key: "s", x: -200, y: 0 },
    { id: "t", key: "t", x: 200, y: 0 },
  ],
  edges: [],
};

/** @param {Graph} graph */
export const hasTerminals = ({ graph: { sources, targets, connect = [] } }) =>
  (sources.length > 0 && targets.length > 0) || connect.length > 1;

/**
 * The ids of the vertices that have a role.
 * @param {Graph} graph
 * @param {Role} role
 */
export const having = ({ graph }, role) => graph[role] ?? [];

/** @param {Graph} graph */
export const isAllSites = (graph) =>
  graph.nodes.length > 2 && having(graph, "connect").length === graph.nodes.length;

/**
 * @param {Graph} graph
 * @param {string[]} connect
 * @returns {Graph}
 */
export const withSites = (graph, connect) => ({
  ...graph,
  graph: { ...graph.graph, sources: [], targets: [], connect },
});

/** @param {Edge} edge */
export const isLink = ({ key }) => /^link\d+$/.test(key);

/**
 * Adds edges that stand out as new.
 * @param {Graph} graph
 * @param {[string, string][]} links
 * @returns {Graph}
 */
export function withLinks(graph, links) {
  const taken = new Set(graph.edges.map(({ key }) => key));
  let number = 0;
  const added = links.map(([source, target]) => {
    while (taken.has(`link${++number}`));
    return { source, target, key: `link${number}` };
  });
  return { ...graph, edges: [...graph.edges, ...added] };
}

/**
 * What each vertex is called, by its id. As in the engine, a name that would fit two vertices gets the id.
 * @param {Graph} graph
 */
export function namesOf({ nodes }) {
  /** @type {Map<string, number>} */
  const uses = new Map();
  const hasOwnLabels = new Set(nodes.flatMap(({ label }) => label ?? [])).size === nodes.length;
  for (const { id, label = id } of nodes) {
    for (const name of new Set(hasOwnLabels ? [label] : [label, id]))
      uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const name = (/** @type {Vertex} */ { id, label }) =>
    uses.get(label ?? id) === 1 ? (label ?? id) : label === undefined ? `id:${id}` : `${label} (id ${id})`;
  return new Map(nodes.map((vertex) => [vertex.id, name(vertex)]));
}

/**
 * Between a graph's coordinates and a picture's, either way.
 * @param {Point} point
 */
export const flipped = ({ x, y }) => ({ x, y: -y });

/**
 * @param {string[]} taken
 * @param {(index: number) => string} name
 */
function unused(taken, name) {
  const names = new Set(taken);
  let index = 0;
  while (names.has(name(index))) index++;
  return name(index);
}

/**
 * @param {Graph} graph
 * @param {Point} place
 * @returns {Graph}
 */
export function withVertex(graph, place) {
  const letters = (/** @type {number} */ index) =>
    String.fromCharCode(97 + (index % 26)) + (Math.floor(index / 26) || "");
  const id = unused(
    graph.nodes.flatMap((vertex) => [vertex.id, vertex.label ?? vertex.id]),
    letters,
  );
  return { ...graph, nodes: [...graph.nodes, { id, key: id, ...place }] };
}

/**
 * @param {Graph} graph
 * @param {string} source
 * @param {string} target
 * @returns {Graph}
 */
export function withEdge(graph, source, target) {
  const key = unused(
    graph.edges.map((edge) => edge.key),
    (index) => `e${index + 1}`,
  );
  return { ...graph, edges: [...graph.edges, { source, target, key }] };
}

/**
 * @param {Graph} graph
 * @param {string} id
 * @param {Partial<Vertex>} changes
 * @returns {Graph}
 */
export function withChange(graph, id, changes) {
  return {
    ...graph,
    nodes: graph.nodes.map((vertex) => (vertex.id === id ? { ...vertex, ...changes } : vertex)),
  };
}

/**
 * @param {Graph} graph
 * @param {string} id
 * @param {Role} [role] Without one, the vertex is no terminal. Sites take the place of terminals, and those of sites.
 * @returns {Graph}
 */
export function withRole(graph, id, role) {
  const side = (/** @type {Role} */ own) => [
    ...having(graph, own).filter((other) => other !== id),
    ...(own === role ? [id] : []),
  ];
  if (role === "connect") return withSites(graph, side(role));
  const connect = role ? undefined : graph.graph.connect && side("connect");
  return { ...graph, graph: { ...graph.graph, sources: side("sources"), targets: side("targets"), connect } };
}

/**
 * @param {Graph} graph
 * @param {string} id
 * @returns {Graph}
 */
export function withoutVertex(graph, id) {
  return {
    ...withRole(graph, id),
    nodes: graph.nodes.filter((vertex) => vertex.id !== id),
    edges: graph.edges.filter(({ source, target }) => source !== id && target !== id),
  };
}

/** @param {Graph} graph */
export const isPlaced = ({ nodes }) => nodes.every(({ x, y }) => Number.isFinite(x + y));

/**
 * Places the vertices as the engine's picture does.
 * @param {Graph} graph
 * @returns {Promise<Graph>}
 */
export async function laidOut(graph) {
  const { places } = graph.nodes.length > 0 ? await api.layout(graph) : { places: [] };
  const nodes = graph.nodes.map((vertex, at) => ({
    ...vertex,
    x: places[at]?.[0] ?? 0,
    y: places[at]?.[1] ?? 0,
  }));
  return { ...graph, nodes };
}

/**
 * The same drawing, at the editor's scale.
 * @param {Graph} graph
 * @returns {Graph}
 */
export function rescaled(graph) {
  const byId = new Map(graph.nodes.map((vertex) => [vertex.id, vertex]));
  const lengths = graph.edges.flatMap(({ source, target }) => {
    const [a, b] = [byId.get(source), byId.get(target)];
    return a && b && distance(a, b) > 0 ? [distance(a, b)] : [];
  });
  const median = lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? SPAN;
  const corner = boxAround(graph.nodes);
  const scaled = (/** @type {number} */ length) => Math.round((length * SPAN) / median);
  const nodes = graph.nodes.map((vertex) => ({
    ...vertex,
    x: scaled(vertex.x - corner.x),
    y: scaled(vertex.y - corner.y),
  }));
  return { ...graph, nodes };
}
