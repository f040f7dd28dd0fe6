// The window on the plane: moving and zooming it, and turning mouse and touch into drags.

import { render } from "../vendor/lit-html.js";
import { penOf } from "./art.js";
import { between, distance } from "./grid.js";

/**
 * @import { Point } from "./grid.js"
 *
 * @typedef {object} Hand What is done with the pointer. Points are on the plane.
 * @property {(point: Point, event: PointerEvent) => boolean} press False to move the map instead.
 * @property {(point: Point) => void} drag
 * @property {() => void} release
 * @property {() => void} cancel
 * @property {(point: Point) => void} tap A press that did not move the map after all.
 * @property {(point: Point | null) => void} hover
 */

const LEAST_SCALE = 0.025;
const MOST_SCALE = 4;
const TAP_PIXELS = 6;

export class Viewport {
  frame = Object.assign(document.createElement("div"), { className: "easel", tabIndex: 0 });
  /** Pixels to each unit of the plane. */
  scale = 1;
  #middle = { x: 0, y: 0 };
  #canvas = document.createElement("canvas");
  /** What follows the pointer is drawn here, so that the map need not be drawn again. */
  #marks = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** Where each pointer that is down is, on the screen. @type {Map<number, Point>} */
  #pointers = new Map();
  #isDrawing = false;
  #moved = 0;
  #isDue = false;
  #paint;
  #hand;

  /** @param {(pen: CanvasRenderingContext2D, view: DOMRect) => void} paint @param {Hand} hand */
  constructor(paint, hand) {
    this.#paint = paint;
    this.#hand = hand;
    const { frame } = this;
    frame.append(this.#canvas, this.#marks);
    frame.onpointerdown = this.#down;
    frame.onpointermove = this.#move;
    frame.onpointerup = frame.onpointercancel = this.#up;
    frame.onpointerleave = () => hand.hover(null);
    frame.oncontextmenu = (event) => event.preventDefault();
    frame.addEventListener("wheel", this.#wheel, { passive: false });
    new ResizeObserver(this.redraw).observe(frame);
  }

  get #view() {
    const [width, height] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    return new DOMRect(this.#middle.x - width / 2, this.#middle.y - height / 2, width, height);
  }

  /** Draw the map at the next frame, however often this is called before it. */
  redraw = () => {
    const view = this.#view;
    this.#marks.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const [view, density] = [this.#view, this.scale * devicePixelRatio];
      this.#canvas.width = Math.round(view.width * density);
      this.#canvas.height = Math.round(view.height * density);
      const pen = penOf(this.#canvas);
      pen.setTransform(density, 0, 0, density, -view.x * density, -view.y * density);
      this.#paint(pen, view);
    });
  };

  /** @param {Content} marks SVG, in the plane's measures. */
  mark = (marks) => render(marks, this.#marks);

  /** Bring the whole of `area` into view, at no more than `most`. @param {DOMRect} area */
  fit({ x, y, width, height }, most = 1) {
    const scale = Math.min(this.frame.clientWidth / width, this.frame.clientHeight / height, most);
    this.look({ x: x + width / 2, y: y + height / 2 }, scale);
  }

  /** @param {Point} middle */
  look(middle, scale = this.scale) {
    this.#middle = middle;
    this.scale = Math.min(Math.max(scale, LEAST_SCALE), MOST_SCALE);
    this.redraw();
  }

  /** Move as little as keeps `point` a `margin` from the edges. @param {Point} point @param {number} margin */
  follow({ x, y }, margin) {
    const { left, right, top, bottom } = this.#view;
    this.look({
      x: this.#middle.x + Math.min(x - margin - left, 0) + Math.max(x + margin - right, 0),
      y: this.#middle.y + Math.min(y - margin - top, 0) + Math.max(y + margin - bottom, 0),
    });
  }

  /** @param {number} by @param {Point} [about] The point that stays where it is. */
  zoom(by, about = this.#middle) {
    const before = this.scale;
    this.look(this.#middle, before * by);
    this.look(between(about, this.#middle, before / this.scale));
  }

  get middle() {
    return this.#middle;
  }

  /** @param {Point} onScreen */
  #onPlane({ x, y }) {
    const [box, view] = [this.frame.getBoundingClientRect(), this.#view];
    return { x: view.x + (x - box.x) / this.scale, y: view.y + (y - box.y) / this.scale };
  }

  /** @param {WheelEvent} event */
  #wheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
    const turn = Math.max(-100, Math.min(event.deltaY * (event.ctrlKey ? 5 : 1), 100));
    this.zoom(Math.exp(-turn / 500), this.#onPlane(event));
  };

  /** @param {PointerEvent} event */
  #down = (event) => {
    this.frame.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, { x: event.x, y: event.y });
    // A second finger means that the first was the start of a pinch.
    if (this.#isDrawing) this.#hand.cancel();
    const isAlone = this.#pointers.size === 1 && event.button === 0;
    this.#moved = isAlone ? 0 : Infinity;
    this.#isDrawing = isAlone && this.#hand.press(this.#onPlane(event), event);
  };

  /** @param {PointerEvent} event */
  #move = (event) => {
    const was = this.#pointers.get(event.pointerId);
    if (!was) return this.#hand.hover(this.#onPlane(event));
    const now = { x: event.x, y: event.y };
    const other = [...this.#pointers.values()].find((it) => it !== was);
    this.#pointers.set(event.pointerId, now);
    if (this.#isDrawing) return this.#hand.drag(this.#onPlane(now));
    this.#moved += distance(was, now);
    const share = (other ? 0.5 : 1) / this.scale;
    const { x, y } = this.#middle;
    this.look({ x: x - (now.x - was.x) * share, y: y - (now.y - was.y) * share });
    if (!other) return;
    const spread = Math.max(distance(now, other), 1) / Math.max(distance(was, other), 1);
    this.zoom(spread, this.#onPlane(between(now, other)));
  };

  /** @param {PointerEvent} event */
  #up = (event) => {
    if (!this.#pointers.delete(event.pointerId)) return;
    const isLifted = event.type === "pointerup";
    if (this.#isDrawing) this.#hand[isLifted ? "release" : "cancel"]();
    else if (isLifted && this.#moved < TAP_PIXELS) this.#hand.tap(this.#onPlane(event));
    this.#isDrawing = false;
  };
}
