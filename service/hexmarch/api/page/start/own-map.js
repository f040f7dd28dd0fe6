// The referee's own map on the start screen: its preview, and choosing the start on it.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { element } from "../lib/elements.js";
import { aside, button, choice, link, text, when } from "../lib/fields.js";
import { saveMap } from "../lib/file-reading.js";
import { messageOf } from "../lib/notices.js";
import { Gazetteer, likelyStart, terrainFor, unfitStart } from "../lib/places.js";
import { counted } from "../lib/words.js";
import { LAYOUTS } from "../paint/grid.js";
import { Board } from "../play/board.js";
import { MapFile } from "./map-file.js";

/**
 * @import { StartScreen } from "./screen.js"
 * @typedef {{name: string, map: HexMap}} Draft A map that has work of the referee's in it.
 */

const KEPT = "It is kept in this browser until you start on it. Drop a hex key to lay that on it.";

export class OwnMap {
  #screen;
  #board;
  /** Its own, so that nothing typed for an earlier map is left in the fields. */
  #card = Object.assign(document.createElement("section"), { id: "import", className: "card" });
  #gazetteer = new Gazetteer();
  /** @type {string | null} */
  #chosenStart = null;
  #startFault = "";

  /** @param {MapFile | Draft} source @param {StartScreen} screen */
  constructor(source, screen) {
    this.file = source instanceof MapFile ? source : null;
    this.draft = source instanceof MapFile ? null : source;
    this.name = source instanceof MapFile ? source.file.name : source.name;
    this.#screen = screen;
    if (this.file) this.file.changed = this.show;
    this.#board = new Board({
      picture: () => {
        const body = { map: this.#map, ruleset: screen.rules.id, name: "Where do they start?" };
        return call("POST", "maps/preview.svg", { body: { ...body, around: this.#start } });
      },
      choose: (id) => this.#chooseStart(id),
      changed: screen.draw,
      whole: true,
    });
  }

  /** Null if the file was refused. */
  get map() {
    return this.draft?.map ?? this.file?.result?.map ?? null;
  }

  get #map() {
    if (!this.map) throw new Error("The map has not been read.");
    return this.map;
  }

  /** Draw the map as it now is. */
  show = () => {
    if (this.map) {
      this.#gazetteer = new Gazetteer(this.map.hexes);
      this.#board.redraw();
    }
    this.#screen.draw();
  };

  get #start() {
    const { rules, party } = this.#screen;
    return this.#chosenStart ?? likelyStart(this.#map, rules, party.vehicle);
  }

  get #startField() {
    return /** @type {HTMLInputElement} */ (element("input[name=start]", this.#card));
  }

  /** The `map`, `start` and any `terrain` of a new session, or null if they are not settled. */
  world = async () => {
    await this.file?.settled();
    const map = this.#map;
    if (!(await this.#chooseStart(this.#startField.value.trim()))) return null;
    const terrain = await terrainFor(map, this.#screen.rules, this.#start);
    return terrain && { map, start: this.#start, ...terrain };
  };

  /** Resolves to whether `words` name a hex that the party can start in. @param {string} words */
  async #chooseStart(words) {
    const { rules, party } = this.#screen;
    try {
      if (!words) throw new Error("Choose the starting hex on the map.");
      const id = await this.#gazetteer.find(words);
      if (!id) return false;
      if (!this.#map.hexes[id] && !this.#map.default_terrain)
        throw new Error(`${id} is not on the map.`);
      this.#startFault = unfitStart(this.#map, rules, id, party.vehicle);
      if (!this.#startFault) this.#startField.value = this.#chosenStart = id;
      if (!this.#startFault && !this.#board.has(id)) this.#board.redraw();
    } catch (error) {
      this.#startFault = messageOf(error);
    }
    this.#screen.draw();
    return !this.#startFault;
  }

  card() {
    const { map, file, draft } = this;
    const hexes = map && counted(Object.keys(map.hexes).length, "hex", "hexes");
    const screen = this.#screen;
    render(
      html`<h2>${this.name}${hexes ? `: ${hexes}` : ""}</h2>
        ${when(file, (it) => it.doubts())}
        ${when(
          map,
          (it) => html`<p class="row">
              ${button("Paint it", () => screen.paint({ name: this.name, map: it }))}
              ${when(draft, () => [link("Download it", () => saveMap(it)), link("Throw it away", screen.discard)])}
            </p>
            ${aside(draft ? KEPT : "Paint it to mend it or add roads, or drop a hex key to lay that on it.")}
            ${this.#preview()}`,
        )}`,
      this.#card,
    );
    return this.#card;
  }

  #preview() {
    const start = this.#start;
    this.#board.show({ position: start, selected: start });
    /** @param {EventOn<HTMLInputElement>} event */
    const change = ({ target }) => {
      if (target.name === "start") return this.#chooseStart(target.value.trim());
      if (!this.file) return this.#screen.regrid(/** @type {HexMap["layout"]} */ (target.value));
      this.file.layout = target.value;
      return this.file.read();
    };
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      this.#screen.start(this.world);
    };
    // On another grid, a painted route would pass between hexes that do not touch.
    const canRegrid = this.file || !this.#map.routes?.length;
    return html`<div class="board">${this.#board.frame}<p class="tools">${this.#board.zoomButton()}</p></div>
      <form @change=${change} @submit=${submit}>
        ${when(canRegrid, () => choice("layout", "Grid", LAYOUTS, this.#map.layout))}
        <p class="fault" role="alert">${this.#startFault}</p>
        <p class="row">
          ${text("start", "Starting hex: click the map, or type its number or name", start, { list: "places" })}
          <button class="primary">Start on this map</button>
        </p>
        ${this.#gazetteer.list}
      </form>`;
  }
}
