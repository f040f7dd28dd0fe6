// Drawing the part of the map that is in view. A canvas stays quick where 50,000 elements do not.

import { INK, PAPER } from "./art.js";
import { routesAfter } from "./changes.js";
import { ACROSS, SIDE, between, hexId } from "./grid.js";

/**
 * @import { Art } from "./art.js"
 * @import { Change, Painting, Way } from "./changes.js"
 * @import { Bounds, Grid, Point } from "./grid.js"
 * @import { Tracing } from "./tracing.js"
 *
 * @typedef {object} Scene
 * @property {Painting} map
 * @property {Change} stroke What the stroke under way would change.
 * @property {Bounds | null} edge Where painting stops, if it does.
 * @property {Tracing} tracing
 * @property {boolean} showsRegions
 *
 * @typedef {Point & {id: string, hex?: Schema<"Hex">}} Cell
 */

// The least scale at which each thing is drawn.
const OUTLINES = 0.14;
const MOTIFS = 0.22;
const NAMES = 0.2;
const NUMBERS = 0.42;

/** Each kind's lines, lowest first: colour, width and dashes. A road bridges a river. */
const WAYS = /** @type {Record<string, [string, number, number[]][]>} */ ({
  river: [["#3c6f8f", 9, []], ["#a9cede", 6, []]],
  track: [[PAPER, 7, []], ["#5b3d1e", 4, [0.1, 7]]],
  path: [[PAPER, 7, []], ["#5b3d1e", 3, [8, 7]]],
  road: [["#5b3d1e", 7.5, []], ["#f6e3b4", 4, []]],
});

/** @param {string} region */
export const hueOf = (region) =>
  [...region].reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0) * 47) % 360, 0);

export class Drawing {
  #grid;
  #art;
  #outline;
  /** Each terrain at `#tileScale`. @type {Map<string | null, HTMLCanvasElement>} */
  #tiles = new Map();
  #tileScale = 0;

  /** @param {Grid} grid @param {Art} art */
  constructor(grid, art) {
    this.#grid = grid;
    this.#art = art;
    this.#outline = new Path2D(grid.outline({ x: 0, y: 0 }));
  }

  /**
   * @param {CanvasRenderingContext2D} pen Set to draw in the grid's measures.
   * @param {DOMRect} view What is in view, in those measures.
   * @param {number} scale @param {Scene} scene
   */
  draw(pen, view, scale, scene) {
    const { map, stroke, tracing } = scene;
    tracing.draw(pen);
    if (tracing.isLiningUp) return;
    const cells = this.#cellsIn(view, scene);
    pen.lineCap = pen.lineJoin = "round";
    this.#drawLand(pen, scale, cells, scene);
    this.#drawRegions(pen, scale, cells, scene);
    this.#drawWays(pen, view, scale, routesAfter(map.routes, stroke));
    this.#drawPlaces(pen, scale, cells);
  }

  /** @param {DOMRect} view @param {Scene} scene */
  #cellsIn(view, scene) {
    const { pitch } = this.#grid;
    const { edge } = scene;
    const west = Math.max(Math.floor(view.left / pitch.x) - 1, edge?.west ?? -Infinity);
    const east = Math.min(Math.ceil(view.right / pitch.x), edge?.east ?? Infinity);
    const north = Math.max(Math.floor(view.top / pitch.y) - 1, edge?.north ?? -Infinity);
    const south = Math.min(Math.ceil(view.bottom / pitch.y), edge?.south ?? Infinity);
    /** @type {Cell[]} */
    const cells = [];
    for (let col = west; col <= east; col++) {
      for (let row = north; row <= south; row++) {
        const [id, { x, y }] = [hexId(col, row), this.#grid.place(col, row)];
        cells.push({ x, y, id, hex: hexIn(scene, id) });
      }
    }
    return cells;
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} scale @param {Cell[]} cells @param {Scene} scene */
  #drawLand(pen, scale, cells, { map, tracing }) {
    const { pitch, corners } = this.#grid;
    const density = pen.getTransform().a;
    if (density !== this.#tileScale) this.#tiles.clear();
    this.#tileScale = density;
    const empty = new Path2D();
    let inked = "";
    pen.globalAlpha = tracing.isShown ? tracing.cover : 1;
    for (const { x, y, hex } of cells) {
      const terrain = (hex ? hex.terrain : map.default_terrain) ?? null;
      if (!terrain && (!hex || tracing.isShown)) {
        if (scale < OUTLINES) continue;
        for (const [n, it] of corners.entries()) empty[n ? "lineTo" : "moveTo"](x + it.x, y + it.y);
        empty.lineTo(x + corners[0].x, y + corners[0].y);
      } else if (scale < OUTLINES) {
        const { colour } = this.#art.look(terrain);
        if (colour !== inked) pen.fillStyle = inked = colour;
        pen.fillRect(x - pitch.x / 2, y - pitch.y / 2, pitch.x + 1 / density, pitch.y + 1 / density);
      } else {
        const isBare = scale < MOTIFS;
        const tile = this.#tiles.get(terrain) ?? this.#art.tile(terrain, this.#outline, density, isBare);
        this.#tiles.set(terrain, tile);
        const size = tile.width / density;
        pen.drawImage(tile, x - size / 2, y - size / 2, size, size);
      }
    }
    pen.globalAlpha = 1;
    line(pen, empty, tracing.isShown ? "#a5251d99" : "#c9bda2", 1 / scale);
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} scale @param {Cell[]} cells @param {Scene} scene */
  #drawRegions(pen, scale, cells, scene) {
    if (!scene.showsRegions) return;
    const { corners, pitch } = this.#grid;
    for (const [region, inside] of Map.groupBy(cells, ({ hex }) => hex?.region)) {
      if (!region) continue;
      const border = new Path2D();
      pen.fillStyle = `hsl(${hueOf(region)} 70% 50% / 30%)`;
      for (const { id, x, y } of inside) {
        if (scale < OUTLINES) {
          pen.fillRect(x - pitch.x / 2, y - pitch.y / 2, pitch.x, pitch.y);
          continue;
        }
        pen.beginPath();
        for (const it of corners) pen.lineTo(x + it.x, y + it.y);
        pen.fill();
        for (const [face, other] of this.#grid.neighbours(id).entries()) {
          if (hexIn(scene, other)?.region === region) continue;
          border.moveTo(x + corners[face].x, y + corners[face].y);
          border.lineTo(x + corners[(face + 1) % 6].x, y + corners[(face + 1) % 6].y);
        }
      }
      line(pen, border, `hsl(${hueOf(region)} 70% 30%)`, 2.5 / scale);
      const middle = inside.reduce((mean, it, n) => between(mean, it, 1 / (n + 1)), { x: 0, y: 0 });
      label(pen, region, middle, 17 / scale, `hsl(${hueOf(region)} 70% 22%)`);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {DOMRect} view @param {number} scale @param {Way[]} routes */
  #drawWays(pen, view, scale, routes) {
    const weight = Math.max(1, 0.3 / scale);
    /** @param {Point} point */
    const isNear = ({ x, y }) =>
      Math.abs(x - view.x - view.width / 2) < view.width / 2 + ACROSS &&
      Math.abs(y - view.y - view.height / 2) < view.height / 2 + ACROSS;
    for (const [kind, lines] of Object.entries(WAYS)) {
      const [path, arrows] = [new Path2D(), new Path2D()];
      // A river runs off centre, so that a road can run along its bank.
      const aside = kind === "river" ? 9 : 0;
      for (const { hexes } of routes.filter((it) => it.kind === kind)) {
        const points = hexes
          .map((id) => this.#grid.centre(id))
          .map(({ x, y }) => ({ x: x - aside, y: y + aside }));
        for (const [place, here] of points.entries()) {
          if (!isNear(here)) continue;
          const from = between(points[place - 1] ?? here, here);
          const to = between(here, points[place + 1] ?? here);
          const pull = between(between(from, to), here, 1.5);
          path.moveTo(from.x, from.y);
          path.quadraticCurveTo(pull.x, pull.y, to.x, to.y);
          if (aside && place % 2 && scale >= MOTIFS) addArrow(arrows, from, here);
        }
      }
      for (const [colour, width, dashes] of lines) {
        pen.setLineDash(scale < OUTLINES ? [] : dashes.map((it) => it * weight));
        line(pen, path, colour, width * weight);
      }
      pen.setLineDash([]);
      line(pen, arrows, "#24506b", 2.5);
    }
  }

  /** @param {CanvasRenderingContext2D} pen @param {number} scale @param {Cell[]} cells */
  #drawPlaces(pen, scale, cells) {
    const size = Math.min(Math.max(13, 10 / scale), 40);
    Object.assign(pen, { font: `${size * 0.8}px Vollkorn, serif`, textAlign: "center" });
    pen.fillStyle = "#33291db0";
    if (scale >= NUMBERS) for (const { id, x, y } of cells) pen.fillText(id, x, y - SIDE / 2 - 1);
    for (const cell of cells) {
      const { x, y, hex } = cell;
      const icon = (hex?.settlement && "settlement") || (hex?.landmark && "landmark");
      if (icon && scale >= MOTIFS) this.#art.stamp(pen, icon, cell);
      else if (icon) pen.fillRect(x - 2.5 / scale, y - 2.5 / scale, 5 / scale, 5 / scale);
    }
    for (const { x, y, hex } of scale >= NAMES ? cells : []) {
      const isShown = hex?.settlement || hex?.landmark || scale >= NUMBERS;
      if (hex?.name && isShown) label(pen, hex.name, { x, y: y + 14 + size }, size * 1.15, INK);
    }
  }
}

/** @param {Scene} scene @param {string} id @returns {Schema<"Hex"> | undefined} */
const hexIn = ({ map, stroke }, id) =>
  stroke.hexes?.[id] ? { ...map.hexes[id], ...stroke.hexes[id] } : map.hexes[id];

/** @param {CanvasRenderingContext2D} pen @param {Path2D} path @param {string} colour @param {number} width */
function line(pen, path, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.stroke(path);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string} words @param {Point} at
 * @param {number} size @param {string} colour
 */
function label(pen, words, { x, y }, size, colour) {
  const short = words.length > 22 ? `${words.slice(0, 21)}…` : words;
  Object.assign(pen, { font: `${size}px Vollkorn, serif`, textAlign: "center" });
  Object.assign(pen, { strokeStyle: PAPER, lineWidth: size / 3, fillStyle: colour });
  pen.strokeText(short, x, y);
  pen.fillText(short, x, y);
}

/** An arrowhead at `at` that points at `toward`. @param {Path2D} path @param {Point} at @param {Point} toward */
function addArrow(path, at, toward) {
  const [x, y] = [(toward.x - at.x) / 6, (toward.y - at.y) / 6];
  path.moveTo(at.x - x - y, at.y - y + x);
  path.lineTo(at.x + x, at.y + y);
  path.lineTo(at.x - x + y, at.y - y - x);
}
