// Turning presses, drags and keys into strokes of the tool in hand.

import { fillIn } from "../lib/dialogs.js";
import { changed, check, fields, text } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { shifted, terrainOf } from "../lib/places.js";
import { ACROSS, distance } from "./grid.js";
import { pinAt } from "./picture-controls.js";
import { brushed, erased, flooded, listing, routed } from "./strokes.js";
import { SIZES, TOOLS } from "./toolbox.js";

/**
 * @import { Change } from "./changes.js"
 * @import { Point } from "./grid.js"
 * @import { Painter } from "./painter.js"
 * @import { Tool } from "./toolbox.js"
 */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A line takes in a hex only this near its centre, or it would zigzag through clipped corners. */
const CORE = 0.42 * ACROSS;

export class Hand {
  /** The hex under the mouse or the keyboard's cursor. @type {string | null} */
  pointed = null;
  /** Where the next line of a route starts, if it is drawn by presses. @type {string | null} */
  anchor = null;
  /** What the stroke under way would change. @type {Change} */
  stroke = {};
  /** The hexes of the stroke under way. @type {string[] | null} */
  #path = null;
  /** Where the keyboard's cursor starts once the mouse has left. @type {string | null} */
  #lastPointed = null;
  #usesKeys = false;
  #painter;

  /** @param {Painter} painter */
  constructor(painter) {
    this.#painter = painter;
  }

  get isDrawing() {
    return Boolean(this.#path);
  }

  get #brush() {
    const { tool } = this.#painter.toolbox;
    return tool === "terrain" || tool === "region" ? tool : null;
  }

  get #route() {
    const { tool } = this.#painter.toolbox;
    return /** @type {const} */ (["road", "track", "path", "river"]).find((it) => it === tool);
  }

  /** The hexes that a press would touch. */
  get footprint() {
    const { grid, toolbox } = this.#painter;
    if (!this.pointed) return [];
    if (this.anchor) return [this.anchor, ...grid.line(this.anchor, this.pointed)];
    return grid.within(this.pointed, this.#brush && toolbox.reach < Infinity ? toolbox.reach : 0);
  }

  /** @param {Point | null} point Null once the mouse has left, which leaves the keyboard's cursor. */
  hover = (point) => {
    if (!point && this.#usesKeys) return;
    this.#usesKeys = false;
    this.#point(point && this.#painter.grid.at(point));
  };

  /** @param {Point} point @param {{altKey: boolean}} event */
  press = (point, { altKey }) => {
    const { grid, toolbox, isOnMap } = this.#painter;
    const id = grid.at(point);
    this.#point(id);
    if (altKey) this.#takeUp(id);
    const draws = this.#brush || (isOnMap(id) && (this.#route || toolbox.tool === "erase"));
    if (altKey || !draws) return false;
    this.#follow([id]);
    return true;
  };

  /** @param {Point} point */
  drag = (point) => {
    const { grid, isOnMap } = this.#painter;
    const [id, path] = [grid.at(point), this.#path];
    this.#point(id);
    if (!path || id === path.at(-1)) return;
    const steps = grid.line(path[path.length - 1], id);
    if (this.#brush) return this.#follow([...path, ...steps]);
    if (distance(point, grid.centre(id)) > CORE || !isOnMap(id)) return;
    // Going back over a line takes it up again.
    for (const step of steps) path.at(-2) === step ? path.pop() : path.push(step);
    this.#follow(path);
  };

  release = () => {
    const [path, from] = [this.#path, this.anchor];
    if (!path) return;
    const { grid, map, toolbox } = this.#painter;
    const [kind, field, [first]] = [this.#route, this.#brush, path];
    const isPress = path.length === 1;
    this.anchor = kind && isPress && from !== first ? first : null;
    let change = this.stroke;
    [this.#path, this.stroke] = [null, {}];
    attempt("", () => {
      if (kind && isPress && from) change = routed(map, [from, ...grid.line(from, first)], kind);
      if (field && toolbox.reach === Infinity) {
        if (!this.#painter.isWithinEdge(first)) throw new Error("Fill stops at the map’s edge. Use a brush beyond it.");
        change = this.#brushed(flooded(map, grid, first, field, this.#painter.isWithinEdge), field);
      }
      this.#painter.make(change);
    });
  };

  cancel = () => {
    [this.#path, this.stroke, this.anchor] = [null, {}, null];
    this.#painter.draw();
  };

  /** @param {Point} point */
  tap = (point) => {
    const { tracing, toolbox, grid, isOnMap } = this.#painter;
    if (tracing.isLiningUp) pinAt(this.#painter, point);
    else if (toolbox.tool === "place" && isOnMap(grid.at(point))) this.#markPlace(grid.at(point));
  };

  /** @param {KeyboardEvent} event */
  keyDown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { toolbox, viewport, tracing, grid } = this.#painter;
    const { key } = event;
    const here = this.pointed ?? this.#lastPointed ?? grid.at(viewport.middle);
    const tool = Object.entries(TOOLS).find(([, [, letter]]) => letter === key.toLowerCase())?.[0];
    this.#usesKeys ||= key in ARROWS;
    if (key in ARROWS) this.#step(here, ARROWS[key], event.shiftKey);
    else if (key === " " || key === "Enter") {
      const point = tracing.isLiningUp ? viewport.middle : grid.centre(here);
      if (!event.repeat) this.press(point, event) ? this.release() : this.tap(point);
    } else if (key === "Escape") toolbox.set({});
    else if (tool) toolbox.set({ tool: /** @type {Tool} */ (tool) });
    else if (/^[1-9]$/.test(key)) toolbox.set({ tool: "terrain", terrain: toolbox.terrains[+key - 1] });
    else if (key === "[" || key === "]") {
      const place = SIZES.findIndex(([reach]) => reach === toolbox.reach) + (key === "[" ? -1 : 1);
      toolbox.set({ reach: SIZES[place]?.[0] ?? toolbox.reach });
    } else if (key.toLowerCase() === "i") this.#takeUp(here);
    else if ("+=-".includes(key)) viewport.zoom(key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  };

  /** @param {KeyboardEvent} event */
  keyUp = ({ key }) => key === "Shift" && this.release();

  /** @param {string} from @param {number[]} by @param {boolean} drags */
  #step(from, by, drags) {
    const { grid, viewport, tracing } = this.#painter;
    if (tracing.isLiningUp) {
      const [{ x, y }, stride] = [viewport.middle, (drags ? 2 : 20) / viewport.scale];
      viewport.look({ x: x + by[0] * stride, y: y + by[1] * stride });
      return;
    }
    const to = grid.centre(shifted(from, by));
    if (drags && !this.#path) this.press(grid.centre(from), { altKey: false });
    this.drag(to);
    viewport.follow(to, ACROSS);
  }

  /** @param {string | null} id */
  #point(id) {
    if (id === this.pointed) return;
    [this.pointed, this.#lastPointed] = [id, id ?? this.pointed];
    this.#painter.drawControls();
  }

  /** Show what the stroke along `path` would change. @param {string[]} path */
  #follow(path) {
    const { map, grid, toolbox, isOnMap } = this.#painter;
    const [field, kind] = [this.#brush, this.#route];
    this.#path = path;
    if (field) {
      const touched = toolbox.reach < Infinity ? path.flatMap((id) => grid.within(id, toolbox.reach)) : [];
      this.stroke = this.#brushed(touched.filter(isOnMap), field);
    } else {
      this.stroke = kind ? routed(map, path, kind) : erased(map, path);
    }
    this.#painter.viewport.redraw();
  }

  /** @param {Iterable<string>} ids @param {"terrain" | "region"} field */
  #brushed(ids, field) {
    const { map, toolbox } = this.#painter;
    return brushed(map, ids, field, toolbox[field]?.trim() || null);
  }

  /** Load the brush with what a hex has. @param {string} id */
  #takeUp(id) {
    const { map, toolbox } = this.#painter;
    if (toolbox.tool === "region") toolbox.set({ region: map.hexes[id]?.region ?? "" });
    else toolbox.set({ tool: "terrain", terrain: terrainOf(map, id) ?? null });
  }

  /** @param {string} id */
  #markPlace(id) {
    const hex = this.#painter.map.hexes[id] ?? {};
    const isMarked = hex.name || hex.settlement || hex.landmark;
    const body = fields(
      text("name", "Name", hex.name),
      check("settlement", "A settlement", hex.settlement || !isMarked),
      check("landmark", "A landmark", hex.landmark),
    );
    return fillIn(`Hex ${id}`, body, "Mark it", (given) => {
      const changes = Object.entries(changed(given, hex)).map(([name, it]) => [name, it || null]);
      const marked = listing(this.#painter.map, id, Object.fromEntries(changes));
      if (changes.length) this.#painter.make({ hexes: { [id]: marked } });
    });
  }
}
