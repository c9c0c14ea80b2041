// The graph editor: what each tool does to the point that a pointer or the keyboard picks.

import { setCaptions } from "./captions.js";
import { button, choose, chosen, fill, find, html, input, part, write } from "./dom.js";
import { ARROWS, boxAround, boxAt, centre, distance, distanceToLine, least } from "./geometry.js";
import * as graphs from "./graph.js";
import { drawings } from "./keeping.js";
import { notify } from "./notice.js";
import { wirePicker } from "./picker.js";
import { wireReinforcing } from "./reinforcing.js";
import { newId } from "./shelf.js";
import { captionsOf, courses, sketch } from "./sketch.js";
import { Viewport } from "./viewport.js";
import { count } from "./words.js";

/** @import { Point } from "./geometry.js" */
/** @import { Graph, Role, Vertex } from "./graph.js" */
/** @import { Drawing } from "./keeping.js" */

/** New and dragged vertices keep to a grid of this width, and an arrow key goes two steps. */
const GRID = 20;
/** How far from a vertex or an edge a click may land, in pixels. */
const REACH = 22;
const MARGIN = 60;
/** No vertex may come closer to another. */
const APART = 30;
/** @type {Role[]} */
const ROLES = ["sources", "targets", "connect"];

/** @type {Record<string, string>} */
const ADVICE = {
  draw: "Click to add a vertex. Click two vertices to join them. Drag to move one.",
  sources: "Click the vertex that Maker starts from. There may be several.",
  targets: "Click the vertex that Maker must reach. There may be several.",
  connect: "Click each site that Maker must join to all the others.",
  erase: "Click a vertex or an edge to remove it.",
};

export class Editor {
  /** @type {Drawing} */
  #drawing = drawings.last() ?? { id: newId(), graph: graphs.BLANK };
  /** @type {Drawing[]} After a reload, Undo can still bring back the drawing that this one has replaced. */
  #history = [drawings.get(this.#drawing.replaces) ?? []].flat();
  /** @type {Drawing[]} What Undo has taken back. */
  #future = [];
  /** @type {string | undefined} */
  #selected;
  /** The keyboard's pointer. */
  #pen = { x: 0, y: 0 };
  #viewport = new Viewport(part("canvas"), {
    tap: (point) => this.#apply(point),
    grab: (point) => this.#grab(point),
    settle: () => this.#showNames(),
  });

  constructor() {
    part("canvas").onkeydown = (event) => this.#press(event);
    part("tools").onchange = () => this.#select(undefined);
    button("editor-undo").onclick = () => this.#travel(this.#history, this.#future);
    button("editor-redo").onclick = () => this.#travel(this.#future, this.#history);
    button("editor-clear").onclick = () => this.load({ id: newId(), graph: graphs.BLANK }, []);
    input("vertex-name").onchange = () => this.#rename(input("vertex-name").value.trim());
    wirePicker(
      "find",
      () => this.graph,
      (vertex) => this.#pick(vertex, () => this.#applyTo(vertex, chosen("tool"))),
    );
    for (const role of ROLES) {
      const add = (/** @type {Vertex} */ { id }) => this.#change(graphs.withRole(this.graph, id, role));
      wirePicker(
        `add-${role}`,
        () => this.graph,
        (vertex) => this.#pick(vertex, () => add(vertex)),
      );
    }
    button("connect-all").onclick = () => {
      const all = this.graph.nodes.map(({ id }) => id);
      choose("tool", "draw");
      this.#change(graphs.withSites(this.graph, all));
    };
    wireReinforcing(
      () => this.graph,
      (graph) => this.#change(graph),
    );
    this.#keep(this.#drawing);
  }

  get graph() {
    return this.#drawing.graph;
  }

  /**
   * Takes up another drawing. The present one stays on the shelf.
   * @param {Drawing} drawing
   * @param {string[]} notes On how its file was read.
   */
  load(drawing, notes) {
    const [{ graph }, present] = [drawing, this.#drawing];
    if (!drawings.mayLeave()) return;
    const isKept = present.isEdited && present.id !== drawing.id && !drawings.isBehind;
    write(
      "editor-notes",
      [...notes, ...(isKept ? ["Your earlier drawing is kept: use Undo, or Open."] : [])].join("\n"),
    );
    choose("tool", graphs.hasTerminals(graph) ? "draw" : graph.graph.sources.length ? "targets" : "sources");
    this.#selected = undefined;
    this.#remember();
    this.#keep({ ...drawing, replaces: present.isEdited ? present.id : present.replaces });
    this.fit();
  }

  /** Leaves room round the graph to draw in. */
  fit() {
    const box = boxAround(this.graph.nodes.length ? this.graph.nodes.map(graphs.flipped) : [{ x: 0, y: 0 }]);
    const [width, height] = [Math.max(box.width, 400) + 2 * MARGIN, Math.max(box.height, 360) + 2 * MARGIN];
    const middle = centre(box);
    this.#viewport.bound(boxAt(middle, width, height));
    this.#viewport.fit();
    this.#pen = snapped(middle);
    this.#show();
  }

  /** @param {Graph} graph */
  #change(graph) {
    this.#remember();
    this.#set(graph);
  }

  #remember() {
    this.#history.push(this.#drawing);
    this.#future = [];
  }

  /** @param {Graph} graph */
  #set(graph) {
    this.#keep({ ...this.#drawing, graph, isEdited: true });
    this.#show();
  }

  /** @param {Drawing} drawing */
  #keep(drawing) {
    const id = drawings.keep(drawing, drawing.isEdited === true);
    // Where another tab has taken the old id, this tab's history goes with the new one.
    const moved = (/** @type {Drawing} */ it) => (it.id === drawing.id ? { ...it, id } : it);
    if (id !== drawing.id)
      [this.#history, this.#future] = [this.#history.map(moved), this.#future.map(moved)];
    this.#drawing = { ...drawing, id };
  }

  /**
   * Undoes or redoes a change.
   * @param {Drawing[]} from
   * @param {Drawing[]} to
   */
  #travel(from, to) {
    const drawing = from.pop();
    if (!drawing) return;
    const isAnother = drawing.id !== this.#drawing.id;
    to.push(this.#drawing);
    this.#selected = undefined;
    this.#keep(isAnother ? drawing : { ...drawing, isEdited: true });
    if (!isAnother) return this.#show();
    write("editor-notes", "");
    this.fit();
  }

  /** @param {string} label */
  #rename(label) {
    const [{ graph }, id] = [this, this.#selected];
    if (!id || !label) return;
    if (graph.nodes.some((other) => other.id !== id && (other.label ?? other.id) === label)) {
      notify(`Another vertex is called “${label}”.`);
      return this.#show();
    }
    this.#selected = undefined;
    this.#change(graphs.withChange(graph, id, { label }));
  }

  /**
   * Whether a vertex could lie at a point without covering another.
   * @param {Point} point
   * @param {Vertex} [vertex]
   */
  #hasRoom(point, vertex) {
    return this.graph.nodes.every(
      (other) => other.id === vertex?.id || distance(point, graphs.flipped(other)) >= APART,
    );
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
    write("reinforced", "");
    const names = graphs.namesOf(graph);
    const joining = selected && `Click another vertex to join it to ${names.get(selected.id)}.`;
    write("editor-advice", joining ?? ADVICE[chosen("tool")] ?? "");
    write(
      "editor-size",
      `${count(graph.nodes.length, "vertex", "vertices")}, ${count(graph.edges.length, "edge")}`,
    );
    for (const role of ROLES) {
      const chips =
        role === "connect" && graphs.isAllSites(graph)
          ? [this.#chip("All vertices", () => graphs.withSites(this.graph, []))]
          : graphs
              .having(graph, role)
              .map((id) => this.#chip(names.get(id) ?? id, () => graphs.withRole(this.graph, id)));
      part(role).replaceChildren(...chips);
    }
    this.#showNames();
    input("vertex-name").disabled = !selected;
    input("vertex-name").value = selected?.label ?? selected?.id ?? "";
    button("editor-undo").disabled = this.#history.length === 0;
    button("editor-redo").disabled = this.#future.length === 0;
    button("editor-play").disabled = !graphs.hasTerminals(graph);
  }

  /**
   * @param {string} name
   * @param {() => Graph} without
   */
  #chip(name, without) {
    const chip = html("button", { type: "button", "aria-label": `Remove ${name}` }, [name]);
    chip.onclick = () => this.#change(without());
    return chip;
  }

  #showNames() {
    find("sketch-names", SVGElement).replaceChildren(
      ...setCaptions(captionsOf(this.graph, this.#selected), this.#viewport, 11),
    );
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
    if (tool === "draw" && this.#hasRoom(snapped(point)))
      return this.#change(graphs.withVertex(graph, graphs.flipped(snapped(point))));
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
    if (tool === "sources" || tool === "targets" || tool === "connect") {
      const next = graphs.withRole(graph, id, graphs.having(graph, tool).includes(id) ? undefined : tool);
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

  /**
   * @param {Vertex} vertex
   * @param {() => void} use
   */
  #pick(vertex, use) {
    this.#viewport.reveal(graphs.flipped(vertex));
    use();
  }

  /** @param {Point} point */
  #grab(point) {
    const [before, vertex] = [this.graph, this.#vertexAt(point)];
    if (!vertex) return undefined;
    return (/** @type {Point} */ to) => {
      if (!this.#hasRoom(snapped(to), vertex)) return;
      if (this.graph === before) this.#remember();
      this.#set(graphs.withChange(before, vertex.id, graphs.flipped(snapped(to))));
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ key }, { nodes }] = [event, this.graph];
    const [arrow, vertex] = [ARROWS[key], this.#vertexAt(this.#pen)];
    if (arrow && !event.altKey) {
      const to = snapped({ x: this.#pen.x + 2 * GRID * arrow.x, y: this.#pen.y + 2 * GRID * arrow.y });
      const dragged = event.shiftKey ? vertex : undefined;
      if (!dragged || this.#hasRoom(to, dragged)) this.#pen = to;
      if (dragged && this.#pen === to)
        this.#change(graphs.withChange(this.graph, dragged.id, graphs.flipped(to)));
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
