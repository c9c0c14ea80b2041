// The board on the screen: shows the picture, and finds the item that a pointer or the arrow keys mean.

import { setCaptions } from "./captions.js";
import { fill, find, part, svg, write } from "./dom.js";
import { ARROWS, boxAt, centre, distance, distanceToLine, holds, least } from "./geometry.js";
import { parsePicture, placeOf, redraw, rootOf } from "./picture.js";
import { Viewport } from "./viewport.js";
import { capital } from "./words.js";

/** @import { Caption, Rectangle, View } from "./api.js" */
/** @import { Box, Point } from "./geometry.js" */

/** @typedef {{ name: string, at: Point, owner: string, element: Element }} Item */

/** How far from an item a click may land, in the picture's units. */
const REACH = 30;
/** A finger cannot aim at items that are fewer pixels apart, so a tap zooms in. */
const FINGER = 15;
/** How far apart items lie, in the picture's units. */
const SPACING = { cells: 48, other: 34 };
/** A graph that fits only at a smaller scale opens on its focus, and at no more than the second. */
const [LEGIBLE_SCALE, CLOSE_SCALE] = [0.6, 1.2];
/** With more items than this, a graph is crowded at any scale below the close one. */
const CROWD = 200;
/** Of an endless board, so many times the width and the height of the view are fetched. */
const RESERVE = 1.5;

/** @type {(rectangle: Rectangle) => Box} */
const boxOf = ([x, y, width, height]) => ({ x, y, width, height });

export class Board {
  #element = part("board");
  #picture = find("picture", SVGSVGElement);
  #viewport;
  #handlers;
  /** @type {View | undefined} */
  #view;
  #game = -1;
  /** @type {Caption[]} */
  #captions = [];
  /** @type {Box | undefined} The part of an endless board that was last asked for. */
  #fetched;
  /** @type {Item[]} */
  #items = [];
  /** Whether edges are of any length and shape, so that the nearest middle may be another edge's. */
  #isIrregular = false;
  /** @type {WeakMap<Element, Point[]>} */
  #lines = new WeakMap();
  /** @type {Item | undefined} */
  #cursor;
  /** Where a run of presses of one arrow key began. The cursor keeps to the line from there. */
  #run = { key: "", from: { x: 0, y: 0 } };

  /** @param {{ claim: (name: string) => void, pan: (window: Rectangle) => void }} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#viewport = new Viewport(this.#element, {
      tap: (point, isTouch) => this.#tap(point, isTouch),
      hover: (point) => this.#pointAt(point ? this.#claimableAt(point) : undefined),
      settle: () => this.#settle(),
    });
    this.#element.onkeydown = (event) => this.#press(event);
    this.#element.onfocus = () => this.#isSteered && this.#stepTo(this.#here());
    this.#element.onblur = () => this.#pointAt(undefined);
  }

  get #isSteered() {
    return this.#element.matches(":focus-visible");
  }

  /**
   * @param {View} view
   * @param {{ game: number, hint: string | undefined, named: string[] }} more A new `game` gets a new first look.
   */
  show(view, { game, hint, named }) {
    const [before, isNew] = [this.#view, game !== this.#game];
    [this.#view, this.#game] = [view, game];
    if (view.svg !== before?.svg) this.#draw(before?.svg ?? "", view.svg);
    const mentions = named.flatMap((name) => this.#named(name) ?? []);
    this.#captions = [
      ...mentions.map(
        ({ name, at, owner }) =>
          /** @type {Caption} */ ({ text: name, at: [at.x, at.y], way: [1, -1], kind: `mentioned ${owner}` }),
      ),
      ...view.captions,
    ];

    const [whole, focus] = [boxOf(view.bounds), boxOf(view.focus)];
    if (isNew) {
      this.#fetched = undefined;
      this.#element.parentElement?.style.setProperty(
        "--shape",
        view.is_endless || this.#isIrregular ? "1" : `${whole.width} / ${whole.height}`,
      );
    }
    this.#viewport.bound(whole, view.is_endless ? focus : undefined);
    const last = this.#named(view.last ?? undefined);
    if (isNew) this.#viewport.fit(view.is_endless ? focus : this.#firstLook(whole, focus));
    else if ((last || view.is_endless) && view.at !== before?.at) this.#reveal(last, focus);
    this.#showHint(hint, focus);
    this.#settle();
    if (view.svg !== before?.svg)
      this.#pointAt(this.#isSteered ? this.#named(this.#cursor?.name) : undefined);
  }

  /**
   * @param {Box} whole
   * @param {Box} focus
   */
  #firstLook(whole, focus) {
    const legible = this.#items.length > CROWD ? CLOSE_SCALE : LEGIBLE_SCALE;
    if (!this.#isIrregular || this.#viewport.scaleFor(whole) >= legible) return whole;
    const wider = Math.max(1.15, this.#viewport.scaleFor(focus) / CLOSE_SCALE);
    return boxAt(centre(focus), wider * focus.width, wider * focus.height);
  }

  /**
   * @param {string} before
   * @param {string} text
   */
  #draw(before, text) {
    redraw(this.#picture, before, text);
    for (const { name, value } of parsePicture(rootOf(text)).attributes) {
      if (!["xmlns", "viewBox", "width", "height"].includes(name)) this.#picture.setAttribute(name, value);
    }
    this.#isIrregular = this.#picture.querySelector("[data-vertex]") !== null;
    this.#element.classList.toggle("irregular", this.#isIrregular);
    this.#items = Array.from(this.#picture.querySelectorAll("[data-item]"), (element) => ({
      name: element.getAttribute("data-item") ?? "",
      at: placeOf(element),
      owner: ["maker", "breaker"].find((side) => element.classList.contains(side)) ?? "",
      element,
    }));
  }

  /**
   * @param {string | undefined} name
   * @param {Box} focus
   */
  #showHint(name, focus) {
    const item = this.#named(name);
    const isNews = name && find("hint-ring", SVGElement).classList.contains("off");
    if (isNews) this.#reveal(item, focus);
    ring("hint-ring", item);
  }

  /**
   * @param {Item | undefined} item It may lie outside the part of an endless board that has been fetched.
   * @param {Box} focus
   */
  #reveal(item, focus) {
    this.#viewport.reveal(item?.at ?? centre(focus), item && this.#lineOf(item));
  }

  /** Sets the names for what is now in sight, and asks for more of an endless board. */
  #settle() {
    const { visible } = this.#viewport;
    const terminals = this.#captions.filter(({ kind }) => kind === "terminal" && this.#isIrregular);
    find("tags", SVGElement).replaceChildren(
      ...terminals.map(({ at: [cx, cy] }) => svg("circle", { cx, cy })),
      ...setCaptions(this.#captions, this.#viewport, this.#view?.items === "edges" ? 7 : 15),
    );
    const [fetched, corner] = [
      this.#fetched,
      { x: visible.x + visible.width, y: visible.y + visible.height },
    ];
    if (!this.#view?.is_endless || (fetched && holds(fetched, visible) && holds(fetched, corner))) return;
    const { x, y, width, height } = (this.#fetched = boxAt(
      centre(visible),
      RESERVE * visible.width,
      RESERVE * visible.height,
    ));
    this.#handlers.pan([x, y, width, height]);
  }

  /** @param {string | undefined} name */
  #named(name) {
    return name ? this.#items.find((item) => item.name === name) : undefined;
  }

  /** @param {Item} item */
  #lineOf({ element, at }) {
    if (!this.#isIrregular || !(element instanceof SVGPathElement)) return [at];
    const end = (/** @type {number} */ share) => element.getPointAtLength(share * element.getTotalLength());
    const line = this.#lines.get(element) ?? [end(0), at, end(1)];
    this.#lines.set(element, line);
    return line;
  }

  /** @param {Point} point */
  #claimableAt(point) {
    const cost = (/** @type {Item} */ item) =>
      this.#isIrregular ? distanceToLine(point, this.#lineOf(item)) : distance(point, item.at);
    const item = least(this.#items, cost, REACH);
    return this.#mayClaim(item) ? item : undefined;
  }

  /** @param {Item | undefined} item */
  #mayClaim(item) {
    return item?.owner === "" || (item?.owner === "maker" && this.#view?.may_retake === true);
  }

  /**
   * @param {Point} point
   * @param {boolean} isTouch
   */
  #tap(point, isTouch) {
    const spacing = this.#viewport.scale * (this.#view?.items === "cells" ? SPACING.cells : SPACING.other);
    if (isTouch && spacing < FINGER) return this.#viewport.zoomBy((2 * FINGER) / spacing, point);
    const item = this.#claimableAt(point);
    if (item) this.#handlers.claim(item.name);
  }

  /** @param {Item | undefined} item */
  #pointAt(item) {
    this.#cursor = item;
    this.#element.classList.toggle("aiming", this.#mayClaim(item));
    ring("cursor-ring", item);
    write("cursor-name", item ? `${item.name}: ${item.owner ? `${capital(item.owner)}'s` : "free"}` : "");
  }

  #here() {
    return this.#cursor ?? least(this.#items, ({ at }) => distance(at, centre(this.#viewport.visible)));
  }

  /** @param {Item | undefined} item */
  #stepTo(item) {
    if (!item) return;
    this.#pointAt(item);
    this.#viewport.reveal(item.at);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ key }, here] = [event, this.#here()];
    if (!here || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key !== this.#run.key) this.#run = { key, from: here.at };
    const arrow = ARROWS[key];
    if (arrow) {
      this.#stepTo(this.#cursor ? this.#toward(here.at, arrow) : here);
    } else if (key === "PageDown" || key === "PageUp") {
      const at = this.#items.indexOf(here);
      const free = [...this.#items.slice(at + 1), ...this.#items.slice(0, at)].filter((item) =>
        this.#mayClaim(item),
      );
      this.#stepTo(free.at(key === "PageDown" ? 0 : -1));
    } else if (key === "Enter" || key === " ") {
      if (this.#cursor) this.#handlers.claim(here.name);
      else this.#stepTo(here);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * A step aside costs a little less than one ahead, so that on a grid the cursor visits both kinds of edge.
   * @param {Point} from
   * @param {Point} arrow
   */
  #toward(from, arrow) {
    const start = this.#run.from;
    return least(this.#items, ({ at }) => {
      const ahead = (at.x - from.x) * arrow.x + (at.y - from.y) * arrow.y;
      const aside = Math.abs((at.x - start.x) * arrow.y - (at.y - start.y) * arrow.x);
      return ahead > 1 ? ahead + 0.9 * aside : Infinity;
    });
  }
}

/**
 * @param {string} id
 * @param {Item | undefined} item
 */
function ring(id, item) {
  const circle = find(id, SVGElement);
  circle.classList.toggle("off", !item);
  if (item) fill(circle, { cx: item.at.x, cy: item.at.y });
}
