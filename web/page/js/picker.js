// A field that completes the name of a vertex.

import { fill, html, input } from "./dom.js";
import { namesOf } from "./graph.js";

/** @import { Graph, Vertex } from "./graph.js" */

const MOST_SHOWN = 8;
/** Suggestions from this rank on are guesses, which Enter does not take unasked. */
const GUESS = 5;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Whether a name starts with what was typed, but for one letter that is wrong, missing, extra or swapped.
 * @param {string} name
 * @param {string} typed
 */
function isNearly(name, typed) {
  let same = 0;
  while (same < typed.length && name[same] === typed[same]) same++;
  const goesOn = (/** @type {[number, number]} */ [a, b]) => name.startsWith(typed.slice(same + b), same + a);
  const isSwapped = name[same] === typed[same + 1] && name[same + 1] === typed[same] && goesOn([2, 2]);
  return typed.length > 3 && (isSwapped || goesOn([1, 1]) || goesOn([1, 0]) || goesOn([0, 1]));
}

/**
 * The vertices that fit a typed name, best first. What is shown goes before a hidden id.
 * @param {Graph} graph
 * @param {string} text
 */
function suggestions(graph, text) {
  const [names, typed] = [namesOf(graph), folded(text)];
  const ranked = graph.nodes.flatMap((vertex) => {
    const name = names.get(vertex.id) ?? "";
    const [shown, label] = [folded(name), folded(vertex.label ?? vertex.id)];
    const fits = [
      name === text,
      shown === typed || label === typed,
      shown.startsWith(typed),
      shown.includes(typed),
      `id:${vertex.id}` === text,
      vertex.id === text,
      isNearly(shown, typed),
    ];
    return fits.includes(true) ? [{ vertex, name, rank: fits.indexOf(true) }] : [];
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name)).slice(0, MOST_SHOWN);
}

/**
 * Some neighbours, which tell equal labels apart.
 * @param {Graph} graph
 * @param {Map<string, string>} names
 * @param {string} id
 */
function neighbours({ edges }, names, id) {
  const ids = new Set(
    edges.flatMap(({ source, target }) => (source === id ? target : target === id ? source : [])),
  );
  return ids.size > 0
    ? `next to ${[...ids]
        .slice(0, 3)
        .map((other) => names.get(other))
        .join(", ")}`
    : "";
}

/**
 * @param {string} id Of a plain field, which gets its list here.
 * @param {() => Graph} graph
 * @param {(vertex: Vertex) => void} pick
 */
export function wirePicker(id, graph, pick) {
  const [field, list] = [input(id), html("ul", { id: `${id}-list`, role: "listbox", hidden: "" })];
  fill(field, {
    role: "combobox",
    "aria-controls": list.id,
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  }).after(list);
  /** @type {ReturnType<typeof suggestions>} */
  let found = [];
  let active = -1;

  /** @param {number} index */
  function highlight(index) {
    active = index;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === index)));
    fill(field, { "aria-activedescendant": list.children[index]?.id ?? "" });
  }

  /** @param {boolean} isOpen */
  function show(isOpen) {
    list.hidden = !isOpen;
    field.ariaExpanded = String(isOpen);
  }

  /** @param {Vertex | undefined} vertex */
  function take(vertex) {
    if (!vertex) return;
    field.value = "";
    show(false);
    pick(vertex);
  }

  field.oninput = field.onclick = () => {
    const names = namesOf(graph());
    found = suggestions(graph(), field.value.trim());
    const options = found.map(({ vertex, name }, at) => {
      const near = html("small", {}, [neighbours(graph(), names, vertex.id)]);
      const option = html("li", { role: "option", id: `${id}-${at}` }, [name, near]);
      option.onclick = () => take(vertex);
      return option;
    });
    list.replaceChildren(
      ...(options.length > 0 ? options : [html("li", { class: "muted" }, ["No vertex has such a name."])]),
    );
    const [best, next] = found;
    highlight(best && best.rank < GUESS && best.rank !== next?.rank ? 0 : -1);
    show(true);
    list.scrollIntoView({ block: "nearest" });
  };
  // A press on the list must not take the focus, which would close it.
  list.onmousedown = (event) => event.preventDefault();
  field.onblur = () => show(false);
  field.onkeydown = (event) => {
    if (list.hidden) return;
    if (event.key === "ArrowDown") highlight(Math.min(active + 1, found.length - 1));
    else if (event.key === "ArrowUp") highlight(Math.max(active - 1, 0));
    else if (event.key === "Enter") take(found[active]?.vertex);
    else if (event.key === "Escape") show(false);
    else return;
    event.preventDefault();
  };
}
