// The referee's own picture under the grid. It is never sent anywhere.

import { ACROSS } from "./grid.js";
import { fetchKept, keep } from "./shelf.js";

/**
 * @import { Point } from "./grid.js"
 * @typedef {{pixel: Point, centre: Point}} Pin A point of the picture, and its hex's centre.
 */

/** Two hexes nearer than this along an axis say too little about the picture's scale along it. */
const LEAST_SPAN = 2 * ACROSS;

export class Tracing {
  /** How much the paint hides of the picture, from 0 to 1. */
  cover = 0.6;
  /** Whether the picture is stretched to its two pins, or turned. @type {"stretch" | "turn"} */
  fit = "stretch";
  /** The pins so far, while the picture is being lined up. @type {Pin[] | null} */
  pinning = null;
  #owner;
  /** @type {Blob | null} */
  #file = null;
  /** @type {ImageBitmap | null} */
  #bitmap = null;
  /** @type {Pin[]} */
  #pins = [];

  /** @param {string} owner What the picture is kept under. */
  constructor(owner) {
    this.#owner = owner;
  }

  async load() {
    const kept = await fetchKept("picture", this.#owner);
    if (!kept) return;
    this.#bitmap = await createImageBitmap(kept.file);
    ({ file: this.#file, pins: this.#pins, fit: this.fit, cover: this.cover } = kept);
  }

  save() {
    const { fit, cover } = this;
    const kept = this.#file && { file: this.#file, pins: this.#pins, fit, cover };
    return keep("picture", this.#owner, kept);
  }

  get isShown() {
    return Boolean(this.#bitmap);
  }

  get isLiningUp() {
    return Boolean(this.pinning);
  }

  /** Lay `file` in the middle of `area`, as large as fits. @param {File} file @param {DOMRect} area */
  async take(file, area) {
    const bitmap = await createImageBitmap(file).catch(() => {
      throw new Error(`${file.name} is not a picture that can be shown. Use a PNG, JPEG or WebP.`);
    });
    const { width, height } = bitmap;
    const scale = Math.min(area.width / width, area.height / height);
    this.#pins = [0, 1].map((end) => ({
      pixel: { x: end * width, y: end * height },
      centre: {
        x: area.x + area.width / 2 + (end - 0.5) * width * scale,
        y: area.y + area.height / 2 + (end - 0.5) * height * scale,
      },
    }));
    // A copy, since the file itself could not be read once it was moved or changed.
    [this.#file, this.#bitmap] = [new Blob([await file.arrayBuffer()]), bitmap];
    await this.save();
  }

  remove() {
    this.#file = this.#bitmap = this.pinning = null;
    return this.save();
  }

  /**
   * Say that what the picture shows at `point` belongs at `centre`. The second pin moves it.
   * @param {Point} point @param {Point} centre
   */
  async pin(point, centre) {
    const { x, y } = this.#placing.inverse().transformPoint(point);
    const [first] = this.pinning ?? [];
    if (!first) return void (this.pinning = [{ pixel: { x, y }, centre }]);
    const isSame = first.centre.x === centre.x && first.centre.y === centre.y;
    if (isSame || Math.hypot(first.pixel.x - x, first.pixel.y - y) < 2) {
      throw new Error("Choose a second hex, as far from the first as you can.");
    }
    [this.#pins, this.pinning] = [[first, { pixel: { x, y }, centre }], null];
    await this.save();
  }

  /** Where the pins so far are on the plane. */
  get pinned() {
    return (this.pinning ?? []).map(({ pixel }) => this.#placing.transformPoint(pixel));
  }

  /** From the picture's pixels to the plane. */
  get #placing() {
    const [one, other] = this.#pins;
    const [across, down] = [other.pixel.x - one.pixel.x, other.pixel.y - one.pixel.y];
    const [east, south] = [other.centre.x - one.centre.x, other.centre.y - one.centre.y];
    const scale = Math.hypot(east, south) / Math.hypot(across, down);
    const placing = new DOMMatrix().translate(one.centre.x, one.centre.y);
    const isSpread = Math.min(Math.abs(east), Math.abs(south)) >= LEAST_SPAN;
    if (this.fit === "stretch" && isSpread && east * across > 0 && south * down > 0) {
      placing.scaleSelf(east / across, south / down);
    } else {
      placing.rotateFromVectorSelf(east, south).rotateFromVectorSelf(across, -down).scaleSelf(scale);
    }
    return placing.translate(-one.pixel.x, -one.pixel.y);
  }

  /** What the picture covers of the plane. */
  get area() {
    const { width = 0, height = 0 } = this.#bitmap ?? {};
    const corners = [[0, 0], [width, 0], [width, height], [0, height]];
    return new DOMQuad(...corners.map(([x, y]) => this.#placing.transformPoint({ x, y }))).getBounds();
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    if (!this.#bitmap) return;
    pen.save();
    pen.setTransform(pen.getTransform().multiply(this.#placing));
    pen.drawImage(this.#bitmap, 0, 0);
    pen.restore();
  }
}
