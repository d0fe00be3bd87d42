// The camera pans, zooms and frames the layers of the board together.

import { reducedMotion } from "../dom.js";
import { apart, corners } from "../geometry.js";

const [FARTHEST, NEAREST, FRAMED] = [0.16, 3, 1.25];

export class Camera {
  x = 0;
  y = 0;
  /** This many screen pixels show one unit of the map. */
  scale = 0;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  #dragged = 0;
  #glide = 0;
  /** This is true from when the camera frames something until the player moves it. */
  isFraming = false;
  /** The key to the board covers this many pixels at the bottom. */
  footer = 20;
  /** The size on the screen is kept here, because to measure it would lay the page out again. */
  #size = { width: 0, height: 0 };

  /**
   * @param {SVGSVGElement[]} layers are given from the bottom to the top.
   * @param {Point[]} extent has the corners between which it may look.
   * @param {{onTap(point: Point, target: Element): void, onMove(): void, onResize(): void}} listener
   */
  constructor(layers, extent, listener) {
    this.layers = layers;
    this.extent = extent;
    this.listener = listener;
    this.surface = layers[layers.length - 1];
    this.#listen();
    this.#size = this.surface.getBoundingClientRect();
    new ResizeObserver(() => {
      this.#size = this.surface.getBoundingClientRect();
      if (this.isFraming) listener.onResize();
      else this.#show();
    }).observe(this.surface);
  }

  get box() {
    const [across, down] = [this.#size.width / this.scale, this.#size.height / this.scale];
    return { left: this.x - across / 2, top: this.y - down / 2, across, down };
  }

  /**
   * @param {Point[]} points
   * @param {number} margin is how many pixels they must be from the edge.
   */
  sees(points, margin = 18) {
    const { left, top, across, down } = this.box;
    const [gap, bottom] = [margin / this.scale, top + down - this.footer / this.scale];
    return points.every(([x, y]) => x > left + gap && x < left + across - gap && y > top + gap && y < bottom - gap);
  }

  /** @param {Point[]} points */
  fit(points, nearest = FRAMED) {
    const [width, height] = [this.#size.width, this.#size.height - this.footer];
    const [[left, top], [right, bottom]] = corners(points);
    // A small board has no room to spare, and a large one has some for labels.
    const margin = Math.max(70, Math.min(150, Math.min(width, height) / 5));
    const fitting = Math.min(width / (right - left + margin), height / (bottom - top + margin), nearest);
    const scale = Math.max(fitting, FARTHEST);
    return { x: (left + right) / 2, y: (top + bottom + this.footer / scale) / 2, scale };
  }

  /** @param {Point[]} points */
  frame(points, atOnce = false) {
    this.isFraming = true;
    this.#glideTo(this.fit(points), atOnce);
  }

  /**
   * Show points that the player has asked to see.
   * @param {Point[]} points
   */
  lookAt(points, nearest = FRAMED) {
    this.isFraming = false;
    this.#glideTo(this.fit(points, nearest), false);
  }

  /**
   * @param {{x: number, y: number, scale: number}} to
   * @param {boolean} atOnce
   */
  #glideTo(to, atOnce) {
    const from = { x: this.x, y: this.y, scale: this.scale };
    const duration = atOnce || reducedMotion.matches || !this.scale ? 0 : 320;
    const began = performance.now();
    const advance = () => {
      const done = duration ? Math.min(1, (performance.now() - began) / duration) : 1;
      const eased = done * (2 - done);
      for (const key of /** @type {const} */ (["x", "y", "scale"]))
        this[key] = from[key] + (to[key] - from[key]) * eased;
      this.#show();
      if (done < 1) this.#glide = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.#glide);
    advance();
  }

  /**
   * @param {number} factor
   * @param {Point} about is the point of the map that stays still.
   */
  zoom(factor, about = [this.x, this.y]) {
    const scale = Math.min(NEAREST, Math.max(FARTHEST, this.scale * factor));
    const drawn = 1 - this.scale / scale;
    this.scale = scale;
    this.#pan((about[0] - this.x) * drawn, (about[1] - this.y) * drawn);
  }

  /**
   * @param {number} east
   * @param {number} south
   */
  #pan(east, south) {
    cancelAnimationFrame(this.#glide);
    this.isFraming = false;
    this.x = Math.min(this.extent[1][0], Math.max(this.extent[0][0], this.x + east));
    this.y = Math.min(this.extent[1][1], Math.max(this.extent[0][1], this.y + south));
    this.#show();
  }

  #show() {
    if (!this.scale) return;
    const { left, top, across, down } = this.box;
    for (const layer of this.layers) layer.setAttribute("viewBox", `${left} ${top} ${across} ${down}`);
    this.listener.onMove();
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #onMap(event) {
    const screen = this.surface.getBoundingClientRect();
    const { left, top } = this.box;
    return [left + (event.clientX - screen.left) / this.scale, top + (event.clientY - screen.top) / this.scale];
  }

  #listen() {
    const { surface } = this;
    surface.addEventListener("pointerdown", (event) => {
      this.#dragged = this.#pointers.size ? Number.POSITIVE_INFINITY : 0;
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    addEventListener("pointermove", (event) => {
      const before = this.#pointers.get(event.pointerId);
      if (!before) return;
      /** @type {Point} */
      const now = [event.clientX, event.clientY];
      const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
      this.#pointers.set(event.pointerId, now);
      this.#dragged += apart(before, now);
      if (other) this.zoom(apart(now, other) / (apart(before, other) || 1));
      else if (this.#dragged > 8) this.#pan((before[0] - now[0]) / this.scale, (before[1] - now[1]) / this.scale);
    });
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    surface.addEventListener("click", (event) => {
      if (this.#dragged <= 8) this.listener.onTap(this.#onMap(event), /** @type {Element} */ (event.target));
    });
    const wheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), this.#onMap(event));
    };
    surface.addEventListener("wheel", wheel, { passive: false });
  }
}
