// How each terrain looks. It is read from a picture of the server's, so that the two agree.

import { call } from "../lib/api.js";
import { capital, spaced } from "../lib/words.js";
import { ACROSS, hexId } from "./grid.js";

/**
 * @import { Point } from "./grid.js"
 * @typedef {{path: Path2D, fill: string | null, stroke: string | null, width: number}} Shape
 * @typedef {{colour: string, motifs: (Point & {name: string})[], badge?: string}} Look
 */

const SAMPLER_COLUMNS = 24;
const PREFIX = "hexmarch-";
export const INK = "#33291d";
export const PAPER = "#f7efdc";
/** @type {Look} */
const BLANK = { colour: "#fffaf0", motifs: [] };

export class Art {
  /** @type {Map<string, Look>} */
  #looks = new Map();
  /** @type {Map<string, Shape[]>} */
  #motifs = new Map();

  /**
   * `listed` is the ruleset on the server that `rules` are made from.
   * @param {Schema<"Ruleset">} rules @param {Schema<"Ruleset">} listed
   */
  static async of(rules, listed) {
    const places = Object.keys(listed.terrains).map((terrain, place) => [
      hexId(place % SAMPLER_COLUMNS, 1 + Math.floor(place / SAMPLER_COLUMNS)),
      terrain,
    ]);
    const hexes = {
      ...Object.fromEntries(places.map(([id, terrain]) => [id, { terrain }])),
      "0000": { terrain: listed.start_terrain, settlement: true },
      "0100": { terrain: listed.start_terrain, landmark: true },
    };
    const body = { map: { hexes }, ruleset: listed.id };
    const text = await call("POST", "maps/preview.svg", { body });
    return new Art(new DOMParser().parseFromString(text, "image/svg+xml"), places, rules);
  }

  /** @param {Document} picture @param {string[][]} places @param {Schema<"Ruleset">} rules */
  constructor(picture, places, rules) {
    for (const motif of picture.querySelectorAll("defs > g")) {
      const shapes = [...motif.querySelectorAll("path")].map(shapeOf);
      this.#motifs.set(motif.id.slice(PREFIX.length), shapes);
    }
    const stamps = [...picture.querySelectorAll("[pointer-events=none] > use")].map((use) => ({
      name: use.getAttribute("href")?.slice(PREFIX.length + 1) ?? "",
      x: Number(use.getAttribute("x")),
      y: Number(use.getAttribute("y")),
    }));
    for (const [id, terrain] of places) {
      const hex = /** @type {SVGPolygonElement} */ (picture.querySelector(`[data-hex="${id}"]`));
      const [near, far] = [hex.points[0], hex.points[3]];
      const motifs = stamps
        .map(({ name, x, y }) => ({ name, x: x - (near.x + far.x) / 2, y: y - (near.y + far.y) / 2 }))
        .filter(({ x, y }) => Math.hypot(x, y) < ACROSS / 2);
      this.#looks.set(terrain, { colour: hex.getAttribute("fill") ?? BLANK.colour, motifs });
    }
    for (const [id, terrain] of Object.entries(rules.terrains)) {
      if (this.#looks.has(id)) continue;
      const like = [terrain.kind, terrain.class, "moderate"].find((it) => this.#looks.has(it ?? ""));
      this.#looks.set(id, { ...this.look(like), badge: capital(spaced(id)).slice(0, 8) });
    }
  }

  /** @param {string | null} [terrain] */
  look = (terrain) => this.#looks.get(terrain ?? "") ?? BLANK;

  /** @param {CanvasRenderingContext2D} pen @param {string} name @param {Point} at */
  stamp(pen, name, { x, y }) {
    pen.save();
    pen.translate(x, y);
    pen.lineCap = pen.lineJoin = "round";
    for (const { path, fill, stroke, width } of this.#motifs.get(name) ?? []) {
      Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width });
      if (fill) pen.fill(path);
      if (stroke) pen.stroke(path);
    }
    pen.restore();
  }

  /**
   * One hex of a terrain, in the middle of a square canvas of its own.
   * @param {string | null} terrain @param {Path2D} outline @param {number} scale
   * @param {boolean} [bare] Whether to leave the motifs out.
   */
  tile(terrain, outline, scale, bare = false) {
    const size = 2 * Math.ceil(46 * scale);
    const tile = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const pen = penOf(tile);
    const { colour, motifs, badge } = this.look(terrain);
    pen.setTransform(scale, 0, 0, scale, size / 2, size / 2);
    pen.fillStyle = colour;
    pen.fill(outline);
    Object.assign(pen, { strokeStyle: "#a2957a", lineWidth: Math.max(1, 0.6 / scale) });
    pen.stroke(outline);
    if (bare) return tile;
    for (const motif of motifs) this.stamp(pen, motif.name, motif);
    Object.assign(pen, { fillStyle: INK, font: "11px Vollkorn, serif", textAlign: "center" });
    if (badge) pen.fillText(badge, 0, 33);
    return tile;
  }
}

/** @param {HTMLCanvasElement} canvas */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {Element} path @returns {Shape} */
function shapeOf(path) {
  /** @param {string} name */
  const paint = (name) => (path.getAttribute(name) === "none" ? null : path.getAttribute(name));
  return {
    path: new Path2D(path.getAttribute("d") ?? ""),
    fill: paint("fill"),
    stroke: paint("stroke"),
    width: Number(path.getAttribute("stroke-width") ?? 1),
  };
}
