// The painter: a map that fills the window, and the tools to paint it with.

import { html, render, svg } from "../vendor/lit-html.js";
import { element, sourceOf } from "../lib/elements.js";
import { button, text, valuesOf, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { Gazetteer, terrainOf } from "../lib/places.js";
import { counted, dotted, spaced } from "../lib/words.js";
import { Art } from "./art.js";
import { Drawing } from "./drawing.js";
import { Grid, boundsOf, holds } from "./grid.js";
import { Hand } from "./hand.js";
import { PINNING_STEPS, pictureControls } from "./picture-controls.js";
import { TOOLS, Toolbox, repeatable } from "./toolbox.js";
import { Tracing } from "./tracing.js";
import { Viewport } from "./viewport.js";

/**
 * @import { Change } from "./changes.js"
 * @import { History } from "./history.js"
 *
 * @typedef {object} Job What is to be painted.
 * @property {History} history
 * @property {Schema<"Ruleset">} rules
 * @property {Schema<"Ruleset">} listed The ruleset on the server that `rules` are made from.
 * @property {string} owner What the picture is kept under.
 * @property {() => unknown} done
 * @property {string} [party] The party's hex, in play.
 * @property {string} [notice] What has become of the strokes, or of play meanwhile.
 */

/** The furthest column or row that a map can have. */
const FURTHEST = 9999;
const GRID_EDGE = { west: -FURTHEST, north: -FURTHEST, east: FURTHEST, south: FURTHEST };
/** A map that would be drawn smaller than this opens on the party, if there is one. */
const LEGIBLE = 0.3;
const ANCHORED = "Press the next bend, or the same hex again to stop.";

export class Painter {
  /** The regions that the map has. @type {string[]} */
  regions = [];
  #root = Object.assign(document.createElement("section"), { id: "painter", ariaLabel: "Paint the map" });
  #job;
  #drawing;
  #bounds = GRID_EDGE;
  #tally = "";

  /** Paint over the whole page, until `close`. @param {Job} job */
  static async open(job) {
    const tracing = new Tracing(job.owner);
    const [art] = await Promise.all([Art.of(job.rules, job.listed), attempt("", () => tracing.load())]);
    return new Painter(job, art, tracing);
  }

  /** @param {Job} job @param {Art} art @param {Tracing} tracing */
  constructor(job, art, tracing) {
    this.#job = job;
    this.art = art;
    this.tracing = tracing;
    this.rules = job.rules;
    this.grid = new Grid(this.map.layout);
    this.#drawing = new Drawing(this.grid, art);
    this.toolbox = new Toolbox(this);
    this.hand = new Hand(this);
    this.viewport = new Viewport(this.#paint, this.hand);
    const { frame } = this.viewport;
    frame.role = "application";
    frame.ariaLabel = "The map. Arrow keys point at a hex, Space presses it, and Shift with an arrow drags.";
    frame.onkeydown = this.hand.keyDown;
    frame.onkeyup = this.hand.keyUp;
    frame.onblur = this.hand.release;
    this.#root.onkeydown = this.#undoByKey;
    element("#screen").hidden = true;
    element("#screen").after(this.#root);
    // A map that play has made up as it went has no edge to speak of.
    const hexes = Object.values(this.map.hexes);
    const isSketch = job.party && hexes.length < 20;
    this.toolbox.passesEdge = Boolean(this.map.default_terrain || isSketch);
    this.mapChanged();
    this.showAll();
    const { party } = job;
    const missesParty = party && (this.viewport.scale < LEGIBLE || !this.isWithinEdge(party));
    if (missesParty) this.viewport.look(this.grid.centre(party), 0.5);
    this.focus();
  }

  close() {
    this.#root.remove();
    element("#screen").hidden = false;
  }

  get map() {
    return this.#job.history.map;
  }

  /** What the map covers of the plane, with a margin. */
  get area() {
    const { west, north, east, south } = this.#bounds;
    const { x, y } = this.grid.pitch;
    return new DOMRect((west - 1) * x, (north - 1) * y, (east - west + 2.5) * x, (south - north + 2.5) * y);
  }

  /** @param {string} id */
  isWithinEdge = (id) => holds(this.#bounds, id);

  /** Whether a hex may be painted. @param {string} id */
  isOnMap = (id) => holds(this.toolbox.passesEdge ? GRID_EDGE : this.#bounds, id);

  focus = () => this.viewport.frame.focus();

  showAll = () => this.viewport.fit(this.area);

  /** @param {Change} change */
  make(change) {
    this.#job.history.make(change);
    this.mapChanged();
  }

  mapChanged() {
    const [ids, hexes] = [Object.keys(this.map.hexes), Object.values(this.map.hexes)];
    this.#bounds = boundsOf(ids.length ? ids : [this.#job.party ?? "5050"]);
    this.regions = [...new Set(hexes.flatMap(({ region }) => region ?? []))].sort();
    const blank = hexes.filter(({ terrain }) => !terrain).length;
    this.#tally = dotted(counted(ids.length, "hex", "hexes"), blank && `${blank} blank`);
    this.draw();
  }

  toolChanged() {
    this.tracing.pinning = null;
    this.hand.cancel();
  }

  draw = () => {
    this.drawControls();
    this.viewport.redraw();
  };

  drawControls() {
    const { history, done, notice } = this.#job;
    const { viewport, toolbox, tracing, hand } = this;
    const hint = tracing.pinning ? PINNING_STEPS[tracing.pinning.length] : TOOLS[toolbox.tool][2];
    render(
      html`<div class="bar">
          ${repeatable("Undo", () => this.#step("undo"), { isOn: history.canUndo })}
          ${repeatable("Redo", () => this.#step("redo"), { isOn: history.canRedo })}
          <p class="grow"><span role="status">${notice}</span> <small>${this.#tally}</small></p>
          ${button("Done", done, "primary")}
        </div>
        ${toolbox.template(pictureControls(this), this.#finder())}
        <div class="stage ${toolbox.tool} ${tracing.isLiningUp ? "pinning" : ""}">
          <p class="hint" aria-live="polite">
            ${hand.anchor ? ANCHORED : hint}
            <span class="fingers" ?hidden=${toolbox.tool !== "terrain"}>Two fingers move and zoom.</span>
          </p>
          <p class="zoom">
            ${repeatable("−", () => viewport.zoom(0.7), { name: "Zoom out" })}
            ${repeatable("+", () => viewport.zoom(1 / 0.7), { name: "Zoom in" })}
            ${repeatable("All", this.showAll, { name: "Whole map" })}
          </p>
          ${viewport.frame}
          <p class="pointed" aria-live="polite">${when(!tracing.isLiningUp && hand.pointed, this.#describe)}</p>
        </div>`,
      this.#root,
    );
    viewport.mark(this.#marks());
  }

  /** @param {string | false} id */
  #describe = (id) => {
    const { name, region, settlement } = this.map.hexes[`${id}`] ?? {};
    return dotted(id, name, spaced(terrainOf(this.map, `${id}`) ?? "blank"), settlement && "settlement", region);
  };

  #marks() {
    const { grid, hand, tracing } = this;
    if (tracing.isLiningUp) {
      return tracing.pinned.map(({ x, y }) => svg`<path class="pin" d="M${x},${y}h0.01"></path>`);
    }
    /** @param {string} kind @param {(string | null | undefined)[]} ids */
    const outlined = (kind, ids) => {
      const outlines = ids.map((id) => (id ? grid.outline(grid.centre(id)) : ""));
      return svg`<path class=${kind} d=${outlines.join("")}></path>`;
    };
    return [
      outlined("party", [this.#job.party]),
      outlined("anchor", [hand.anchor]),
      outlined("footprint", hand.footprint),
    ];
  }

  #finder() {
    /** @param {EventOn<HTMLFormElement>} event */
    const find = (event) => {
      event.preventDefault();
      attempt("", async () => {
        const id = await new Gazetteer(this.map.hexes).find(valuesOf(event.target).sought);
        if (!id) return;
        this.viewport.look(this.grid.centre(id), Math.max(this.viewport.scale, 0.6));
        this.hand.hover(this.grid.centre(id));
        this.focus();
      });
    };
    return html`<form class="row" @submit=${find}>
      ${text("sought", "Go to a hex or place", "", { required: true })}<button>Go</button>
    </form>`;
  }

  /** @param {CanvasRenderingContext2D} pen @param {DOMRect} view */
  #paint = (pen, view) => {
    const { map, tracing, toolbox } = this;
    this.#drawing.draw(pen, view, this.viewport.scale, {
      map,
      tracing,
      stroke: this.hand.stroke,
      edge: toolbox.passesEdge ? null : this.#bounds,
      showsRegions: toolbox.tool === "region",
    });
  };

  /** @param {"undo" | "redo"} way */
  #step(way) {
    this.hand.cancel();
    this.#job.history[way]();
    this.mapChanged();
  }

  /** @param {KeyboardEvent} event */
  #undoByKey = (event) => {
    const key = event.key.toLowerCase();
    const isTyping = sourceOf(event, "input[name=region], input[name=sought]");
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || isTyping) return;
    event.preventDefault();
    this.#step(key === "z" && !event.shiftKey ? "undo" : "redo");
  };
}
