// A window on a picture: zooms and pans by wheel, drag, pinch and keys, and tells taps from drags.

import { between, boxAround, boxAt, centre, distance, holds } from "./geometry.js";

/** @import { Box, Point } from "./geometry.js" */

/**
 * @typedef {object} Handlers
 * @property {(point: Point, isTouch: boolean) => void} tap
 * @property {() => void} settle Called once the view has come to rest.
 * @property {(point: Point | null) => void} [hover]
 * @property {(point: Point) => ((to: Point) => void) | undefined} [grab] Gives what a drag does, if not to pan.
 */

/** A pointer that moves fewer pixels has tapped. */
const TAP_SLACK = 8;
/** Until a gesture has paused for so long, the picture is only stretched, which is quicker than drawing it. */
const REDRAW_MS = 120;
const ZOOM_STEP = 1.5;
/** Pixels to a unit of the picture. */
const LARGEST_SCALE = 5;
/** The most that is in sight of an endless picture, in its units. */
const WIDEST_SIGHT = 2000;

export class Viewport {
  #element;
  #handlers;
  /** @type {Box} */
  #whole = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Box | undefined} What stands in for the whole of an endless picture. */
  #home;
  /** @type {Box | undefined} What is to fill the window at any size, until the user moves. */
  #fitted;
  #centre = { x: 0, y: 0 };
  /** Pixels to a unit of the picture. */
  scale = 1;
  /** The view that the layers were last drawn for. */
  #drawn = { centre: this.#centre, scale: 1 };
  #timer = 0;
  /** @type {Map<number, Point>} Where each pressed pointer is on the screen. */
  #pointers = new Map();
  #isDragging = false;
  /** @type {((to: Point) => void) | undefined} */
  #drag;

  /**
   * @param {HTMLElement} element Its svg children are layers of one picture. Its stage holds the zoom buttons.
   * @param {Handlers} handlers
   */
  constructor(element, handlers) {
    this.#element = element;
    this.#handlers = handlers;
    element.onpointerdown = (event) => this.#press(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup = element.onpointercancel = (event) => this.#release(event);
    new ResizeObserver(() => this.#resize()).observe(element);
    element.onpointerleave = () => handlers.hover?.(null);
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => ctrlKey || metaKey || this.#obey(key));
    for (const button of element.closest(".stage")?.querySelectorAll(".zoom button") ?? []) {
      button.addEventListener("click", () => this.#obey(button.getAttribute("value") ?? ""));
    }
  }

  /** What is in sight. */
  get visible() {
    const { width, height } = this.#size;
    return boxAt(this.#centre, width / this.scale, height / this.scale);
  }

  get #size() {
    const { width, height } = this.#element.getBoundingClientRect();
    return { width: width || 1, height: height || 1 };
  }

  /**
   * Says what there is to see, and keeps the view as far as it can.
   * @param {Box} whole
   * @param {Box} [home] For an endless picture.
   */
  bound(whole, home) {
    const isChanged = JSON.stringify(whole) !== JSON.stringify(this.#whole);
    if (this.#fitted === this.#whole) this.#fitted = whole;
    [this.#whole, this.#home] = [whole, home];
    if (isChanged) this.#resize();
  }

  /** @param {Box} box */
  fit(box = this.#home ?? this.#whole) {
    this.#lookAt(centre(box), this.scaleFor(box));
    this.#fitted = box;
    this.#draw();
  }

  /**
   * The scale at which a box fills the window.
   * @param {Box} box
   */
  scaleFor(box) {
    const { width, height } = this.#size;
    return Math.min(width / box.width, height / box.height);
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] The point that stays where it is.
   */
  zoomBy(factor, fixed = this.#centre) {
    const scale = this.#allowed(this.scale * factor);
    this.#lookAt(between(fixed, this.#centre, this.scale / scale), scale);
  }

  /**
   * Brings a point into sight, if it is not.
   * @param {Point} point
   * @param {Point[]} [company] What must then be seen with it.
   */
  reveal(point, company = []) {
    const { width, height } = this.visible;
    if (holds(boxAt(this.#centre, 0.92 * width, 0.92 * height), point) || !this.#canPan) return;
    const box = boxAround([point, ...company]);
    this.#lookAt(centre(box), Math.min(this.scale, 0.8 * this.scaleFor(box)));
  }

  get #canPan() {
    return this.#home !== undefined || this.scale > 1.001 * this.#allowed(0);
  }

  /** @param {number} scale */
  #allowed(scale) {
    const { width, height } = this.#size;
    const least = Math.max(
      this.scaleFor(this.#whole),
      this.#home ? Math.max(width, height) / WIDEST_SIGHT : 0,
    );
    return Math.max(least, Math.min(scale, LARGEST_SCALE));
  }

  #resize() {
    if (this.#fitted) return this.fit(this.#fitted);
    this.#lookAt(this.#centre);
    this.#draw();
  }

  /**
   * @param {Point} point
   * @param {number} [scale]
   */
  #lookAt(point, scale = this.scale) {
    this.scale = this.#allowed(scale);
    const [{ width, height }, whole, middle] = [this.visible, this.#whole, centre(this.#whole)];
    /** @type {(at: number, middle: number, room: number) => number} */
    const within = (at, middle, room) =>
      middle + Math.sign(at - middle) * Math.min(Math.abs(at - middle), Math.max(0, room / 2));
    this.#centre = {
      x: within(point.x, middle.x, whole.width - width),
      y: within(point.y, middle.y, whole.height - height),
    };
    this.#fitted = this.#canPan ? undefined : whole;
    this.#element.classList.toggle("zoomed", this.#canPan);
    const [from, to] = [this.#drawn.centre, this.#centre];
    const shift = `translate(${(from.x - to.x) * this.scale}px, ${(from.y - to.y) * this.scale}px)`;
    for (const layer of this.#layers)
      layer.style.transform = `${shift} scale(${this.scale / this.#drawn.scale})`;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#draw(), REDRAW_MS);
  }

  #draw() {
    const { x, y, width, height } = this.visible;
    clearTimeout(this.#timer);
    this.#drawn = { centre: this.#centre, scale: this.scale };
    this.#element.style.setProperty("--pixel", String(1 / this.scale));
    for (const layer of this.#layers) {
      layer.style.transform = "";
      layer.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    }
    this.#handlers.settle();
  }

  get #layers() {
    return [...this.#element.children].filter((layer) => layer instanceof SVGSVGElement);
  }

  /** @param {Point} onScreen */
  #inPicture(onScreen) {
    const [middle, scale] = [centre(this.#element.getBoundingClientRect()), this.scale];
    return {
      x: this.#centre.x + (onScreen.x - middle.x) / scale,
      y: this.#centre.y + (onScreen.y - middle.y) / scale,
    };
  }

  /** @param {string} key */
  #obey(key) {
    if (key === "+" || key === "=") this.zoomBy(ZOOM_STEP);
    if (key === "-") this.zoomBy(1 / ZOOM_STEP);
    if (key === "0") this.fit();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const pageScrolls = document.documentElement.scrollHeight > innerHeight;
    if (pageScrolls && !event.ctrlKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), this.#inPicture(event));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    this.#element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    this.#isDragging = this.#pointers.size > 1;
    this.#drag = this.#isDragging ? undefined : this.#handlers.grab?.(this.#inPicture(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), { x: event.x, y: event.y }];
    if (!from) return this.#handlers.hover?.(this.#inPicture(to));
    this.#isDragging ||= distance(from, to) > TAP_SLACK;
    if (!this.#isDragging) return;
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== to);
    if (other) return this.zoomBy(distance(to, other) / distance(from, other) || 1, this.#inPicture(other));
    if (this.#drag) return this.#drag(this.#inPicture(to));
    const { x, y } = this.#centre;
    this.#lookAt({ x: x + (from.x - to.x) / this.scale, y: y + (from.y - to.y) / this.scale });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const isTap = this.#pointers.delete(event.pointerId) && !this.#isDragging && event.type === "pointerup";
    if (isTap) this.#handlers.tap(this.#inPicture(event), event.pointerType === "touch");
  }
}
