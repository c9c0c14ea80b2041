// The graph editor: what each tool does to the point that a pointer or the keyboard picks.

import { button, choose, chosen, fill, find, input, part, write } from "./dom.js";
import { ARROWS, boxAround, centre, distance, distanceToLine, least } from "./geometry.js";
import * as graphs from "./graph.js";
import { notify } from "./notice.js";

import { courses, sketch } from "./sketch.js";
import { load, store } from "./storage.js";
import { Viewport } from "./viewport.js";
import { count } from "./words.js";

/** @import { Point } from "./geometry.js" */
/** @import { Graph, Vertex } from "./graph.js" */

/** New and dragged vertices keep to a grid of this width, and an arrow key goes two steps. */
const GRID = 20;
/** How far from a vertex or an edge a click may land, in pixels. */
const REACH = 22;
const MARGIN = 60;

/** @type {Record<string, string>} */
const ADVICE = {
  draw: "Click to add a vertex. Click two vertices to join them. Drag to move one.",
  sources: "Click the vertex that Maker starts from. There may be several.",
  targets: "Click the vertex that Maker must reach. There may be several.",
  erase: "Click a vertex or an edge to remove it.",
};

export class Editor {
  graph = storedGraph() ?? graphs.BLANK;
  /** @type {Graph[]} */
  #history = [];
  /** @type {string | undefined} */
  #selected;
  /** The keyboard's pointer. */
  #pen = { x: 0, y: 0 };
  #viewport = new Viewport(part("canvas"), {
    tap: (point) => this.#apply(point),
    grab: (point) => this.#grab(point),
  });

  constructor() {
    part("canvas").onkeydown = (event) => this.#press(event);
    part("tools").onchange = () => this.#select(undefined);
    button("editor-undo").onclick = () => this.#undo();
    button("editor-clear").onclick = () => this.load(graphs.BLANK, []);
    input("vertex-name").onchange = () => {
      const label = input("vertex-name").value.trim();
      if (this.#selected && label) this.#change(graphs.withChange(this.graph, this.#selected, { label }));
    };
    find("find-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#applyByName(input("find").value.trim());
    };
  }

  /**
   * @param {Graph} graph
   * @param {string[]} notes On how its file was read.
   */
  load(graph, notes) {
    this.#selected = undefined;
    write("editor-notes", notes.join("\n"));
    choose("tool", graphs.hasTerminals(graph) ? "draw" : graph.graph.sources.length ? "targets" : "sources");
    this.#change(graph);
    this.fit();
  }

  /** Leaves room round the graph to draw in. */
  fit() {
    const box = boxAround(this.graph.nodes.length ? this.graph.nodes.map(graphs.flipped) : [{ x: 0, y: 0 }]);
    const [width, height] = [Math.max(box.width, 400) + 2 * MARGIN, Math.max(box.height, 360) + 2 * MARGIN];
    const middle = centre(box);
    this.#viewport.fit({ x: middle.x - width / 2, y: middle.y - height / 2, width, height });
    this.#pen = snapped(middle);
    this.#show();
  }

  /** @param {Graph} graph */
  #change(graph) {
    this.#history.push(this.graph);
    this.#set(graph);
  }

  /** @param {Graph} graph */
  #set(graph) {
    this.graph = graph;
    store("localStorage", "graph", graph);
    this.#show();
  }

  #undo() {
    const [graph, now] = [this.#history.pop(), this.graph];
    if (!graph) return;
    this.#selected = undefined;
    this.#set(graph);
    const isAnotherGraph = !graph.nodes.some((vertex) => now.nodes.includes(vertex));
    if (isAnotherGraph) this.fit();
  }

  /** @param {string | undefined} id */
  #select(id) {
    this.#selected = id;
    this.#show();
  }

  #show() {
    const { graph } = this;
    const selected = graph.nodes.find(({ id }) => id === this.#selected);
    find("sketch", SVGElement).replaceChildren(sketch(graph, this.#selected));
    fill(find("pen", SVGElement), { transform: `translate(${this.#pen.x} ${this.#pen.y})` });
    const names = graphs.namesOf(graph);
    const joining = selected && `Click another vertex to join it to ${names.get(selected.id)}.`;
    write("editor-advice", joining ?? ADVICE[chosen("tool")] ?? "");
    write(
      "editor-size",
      `${count(graph.nodes.length, "vertex", "vertices")}, ${count(graph.edges.length, "edge")}`,
    );
    for (const role of /** @type {const} */ (["sources", "targets"])) {
      const ids = new Set(graph.graph[role]);
      write(
        role,
        graph.nodes
          .filter(({ id }) => ids.has(id))
          .map(({ id }) => names.get(id))
          .join(", ") || "none yet",
      );
    }
    input("vertex-name").disabled = !selected;
    input("vertex-name").value = selected?.label ?? selected?.id ?? "";
    button("editor-undo").disabled = this.#history.length === 0;
    button("editor-play").disabled = !graphs.hasTerminals(graph);
  }

  /** @param {Point} point */
  #vertexAt(point) {
    const reach = Math.max(GRID, REACH / this.#viewport.scale);
    return least(this.graph.nodes, (vertex) => distance(point, graphs.flipped(vertex)), reach);
  }

  /**
   * @param {Point} point
   * @param {string} [tool]
   */
  #apply(point, tool = chosen("tool")) {
    const [{ graph }, vertex] = [this, this.#vertexAt(point)];
    if (vertex) return this.#applyTo(vertex, tool);
    if (this.#selected) return this.#select(undefined);
    if (tool === "draw") return this.#change(graphs.withVertex(graph, graphs.flipped(snapped(point))));
    if (tool !== "erase") return;
    const hit = least(
      courses(graph),
      ({ line }) => distanceToLine(point, line),
      REACH / this.#viewport.scale,
    );
    if (hit) this.#change({ ...graph, edges: graph.edges.filter((edge) => edge !== hit.edge) });
  }

  /**
   * @param {Vertex} vertex
   * @param {string} tool
   */
  #applyTo({ id }, tool) {
    const [{ graph }, from] = [this, this.#selected];
    this.#selected = undefined;
    if (tool === "sources" || tool === "targets") {
      const next = graphs.withRole(graph, id, graph.graph[tool].includes(id) ? undefined : tool);
      if (next.graph.sources.length && !next.graph.targets.length) choose("tool", "targets");
      this.#change(next);
    } else if (tool === "erase") {
      this.#change(graphs.withoutVertex(graph, id));
    } else if (from && from !== id) {
      this.#change(graphs.withEdge(graph, from, id));
    } else {
      this.#select(from ? undefined : id);
    }
  }

  /** @param {string} name */
  #applyByName(name) {
    const [vertex, ...others] = graphs.called(this.graph, name);
    if (!vertex || others.length > 0)
      return notify(`${vertex ? "Several vertices are" : "No vertex is"} called “${name}”.`);
    input("find").value = "";
    this.#viewport.reveal(graphs.flipped(vertex));
    this.#applyTo(vertex, chosen("tool"));
  }

  /** @param {Point} point */
  #grab(point) {
    const [before, vertex] = [this.graph, this.#vertexAt(point)];
    if (!vertex) return undefined;
    return (/** @type {Point} */ to) => {
      if (this.graph === before) this.#history.push(before);
      this.#set(graphs.withChange(before, vertex.id, graphs.flipped(snapped(to))));
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ key }, { nodes }] = [event, this.graph];
    const [arrow, vertex] = [ARROWS[key], this.#vertexAt(this.#pen)];
    if (arrow && !event.altKey) {
      this.#pen = snapped({ x: this.#pen.x + 2 * GRID * arrow.x, y: this.#pen.y + 2 * GRID * arrow.y });
      if (vertex && event.shiftKey)
        this.#change(graphs.withChange(this.graph, vertex.id, graphs.flipped(this.#pen)));
    } else if (key === "PageDown" || key === "PageUp") {
      const index = vertex ? nodes.indexOf(vertex) + (key === "PageDown" ? 1 : -1) : 0;
      this.#pen = graphs.flipped(nodes.at(index % nodes.length) ?? { x: 0, y: 0 });
    } else if (key === "Enter" || key === " ") {
      this.#apply(this.#pen);
    } else if (key === "Delete" || key === "Backspace") {
      this.#apply(this.#pen, "erase");
    } else {
      return;
    }
    event.preventDefault();
    this.#viewport.reveal(this.#pen);
    this.#show();
    const under = this.#vertexAt(this.#pen);
    write("pen-name", (under && graphs.namesOf(this.graph).get(under.id)) ?? "");
  }
}

/** @param {Point} point */
const snapped = ({ x, y }) => ({ x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID });

/** @returns {Graph | undefined} */
function storedGraph() {
  const graph = load("localStorage", "graph");
  const lists = [graph?.nodes, graph?.edges, graph?.graph?.sources, graph?.graph?.targets];
  return lists.every(Array.isArray) ? graph : undefined;
}
