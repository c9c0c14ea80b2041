// Ways out of the page: a link, a saved game, a picture or a graph.

import * as api from "./api.js";
import { button, choose, chosen, dialog, html, input, part, radios, write } from "./dom.js";
import { lessonFragment, toFragment } from "./link.js";
import { cutAt, earliest, isPuzzle, pack, players, shownRecord } from "./match.js";
import { complain } from "./notice.js";
import { setting } from "./record.js";
import { SEARCHED, overlays, settings } from "./settings.js";

/** @import { Table } from "./table.js" */

/** A PNG has so many pixels to a unit of the picture, as far as a browser's canvas can hold them. */
const PNG = { scale: 3, pixels: 16e6, side: 16_000 };

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Table} table */
export function wireSharing(table) {
  const name = () => setting(table.match.record, "board")?.replace(":", "-") ?? "graph";
  button("share").onclick = button("lesson-share").onclick = async () => {
    const { match } = table;
    choose("link-kind", match.exercise?.lesson ? "lesson" : isPuzzle(match) ? "puzzle" : "game");
    radios("link-kind").at(-1)?.parentElement?.toggleAttribute("hidden", !match.exercise?.lesson);
    await showLink(table);
    dialog("sharing").showModal();
  };
  part("link-kinds").onchange = () => showLink(table);
  button("copy").onclick = () => {
    input("link").select();
    // Without HTTPS there is no clipboard, and the selection must do.
    navigator.clipboard?.writeText(input("link").value).then(() => write("copy", "Copied"), complain);
  };
  button("save").onclick = () => {
    const record = shownRecord(table.match).replace("\n", `\n# ${players(table.match)}\n`);
    download(new Blob([record]), `${name()}.game`);
  };
  for (const exporter of part("exports").querySelectorAll("button")) {
    exporter.onclick = () =>
      picture(table, exporter.value).then((file) => download(file, `${name()}.${exporter.value}`), complain);
  }
}

/** @param {Table} table */
async function showLink({ match, view, isOver }) {
  const kind = chosen("link-kind");
  const isWon = isPuzzle(match) || (!isOver && view?.says.winner === view?.to_move);
  const shown = cutAt(match, kind === "puzzle" && isPuzzle(match) ? earliest(match) : match.at);
  const packed = kind === "puzzle" ? { record: shownRecord(shown), puzzle: true } : pack(shown);
  const fragment = kind === "lesson" ? lessonFragment(match.exercise ?? {}) : await toFragment(packed);
  const isRefused = kind === "puzzle" && !isWon;
  input("link").value = isRefused ? "" : location.href.replace(/#.*/, "") + fragment;
  button("copy").disabled = isRefused;
  write("copy", "Copy");
  for (const note of part("link-notes").children) {
    note.toggleAttribute("hidden", note.getAttribute("data-for") !== (isRefused ? "no-puzzle" : kind));
  }
}

/**
 * @param {Table} table
 * @param {string} format
 */
async function picture({ match }, format) {
  const question = { record: shownRecord(match), overlays: overlays(isPuzzle(match)) };
  const seconds = question.overlays.some((name) => SEARCHED.includes(name)) ? settings.seconds : 0;
  const text = await api.draw({ ...question, seconds, format: format === "tex" ? "tex" : "svg" });
  const file = new Blob([text], { type: format === "tex" ? "text/x-tex" : "image/svg+xml" });
  return format === "png" ? toPng(file) : file;
}

/** @param {Blob} svg */
async function toPng(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(
    PNG.scale,
    Math.sqrt(PNG.pixels / (width * height)),
    PNG.side / Math.max(width, height),
  );
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
