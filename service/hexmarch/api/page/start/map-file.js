// The referee's own map: reading it, and choosing its grid and the start on a preview.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { element } from "../lib/elements.js";
import { choice, text, when } from "../lib/fields.js";
import { FileReading } from "../lib/file-reading.js";
import { messageOf } from "../lib/notices.js";
import { Gazetteer, likelyStart, terrainFor, unfitStart } from "../lib/places.js";
import { counted } from "../lib/words.js";
import { Board } from "../play/board.js";
import { Columns } from "./columns.js";
import { TerrainWords } from "./terrain-words.js";

/** @import { StartScreen } from "./screen.js" */

const LAYOUTS = [
  ["even_q", "Flat tops: 0201 is south-east of 0101"],
  ["odd_q", "Flat tops: 0201 is north-east of 0101"],
  ["even_r", "Pointed tops: 0102 is south-east of 0101"],
  ["odd_r", "Pointed tops: 0102 is south-west of 0101"],
];
const NO_COLUMNS =
  "It is not clear which column holds what. If this is a hex key, say so under Columns. " +
  "Otherwise it is not a kind of map that can be read.";

export class MapFile {
  #file;
  #screen;
  /** @type {FileReading<Schema<"ImportedMap"> & {map: HexMap}>} */
  #reading;
  #columns;
  #words;
  #board;
  /** Its own, so that nothing typed for an earlier file is left in the fields. */
  #card = Object.assign(document.createElement("section"), { id: "import", className: "card" });
  #gazetteer = new Gazetteer();
  /** @type {string | null} */
  #layout = null;
  /** @type {string | null} */
  #chosenStart = null;
  #startFault = "";

  /**
   * `screen` has the `rules` and the `party` that are chosen, and can `draw` and `start`.
   * @param {File} file @param {StartScreen} screen
   */
  constructor(file, screen) {
    this.#file = file;
    this.#screen = screen;
    this.#reading = new FileReading(this.#send, this.#takeIn);
    this.#columns = new Columns(file, this.read);
    this.#words = new TerrainWords(this.read);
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

  read = () => this.#reading.read();

  get #map() {
    if (!this.#reading.result) throw new Error("The map has not been read.");
    return this.#reading.result.map;
  }

  get #start() {
    const { rules, party } = this.#screen;
    return this.#chosenStart ?? likelyStart(this.#map, rules, party.vehicle);
  }

  get #startField() {
    return /** @type {HTMLInputElement} */ (element("input[name=start]", this.#card));
  }

  /** The `map`, `start` and any `terrain` of a new session, or null if they are not settled. */
  world = async () => {
    await this.#reading.settled();
    const map = this.#map;
    if (!(await this.#chooseStart(this.#startField.value.trim()))) return null;
    const terrain = await terrainFor(map, this.#screen.rules, this.#start);
    return terrain && { map, start: this.#start, ...terrain };
  };

  /** @param {string[][]} options */
  #send = (options) => {
    const { rules } = this.#screen;
    const own = [
      ["ruleset", rules.id],
      ["layout", this.#layout ?? ""],
      ["columns", this.#columns.option],
      ...this.#words.options(rules).map((meaning) => ["terrain", meaning]),
    ];
    const query = new URLSearchParams([...options, ...own.filter(([, value]) => value)]);
    return call("POST", `maps/import?${query}`, { body: this.#file });
  };

  #takeIn = () => {
    const { result, problem } = this.#reading;
    const { option, value } = problem?.fields ?? {};
    if (value && option === "columns") this.#columns.suggest(value);
    if (result) {
      this.#words.note(result);
      this.#gazetteer = new Gazetteer(result.map.hexes);
      this.#board.redraw();
    }
    this.#screen.draw();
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
    const { problem, result } = this.#reading;
    const hexes = result && counted(Object.keys(result.map.hexes).length, "hex", "hexes");
    const refused = problem?.fields.errors?.some(({ pointer }) => pointer === "/columns");
    const noTerrain = result?.warning_details.some(
      ({ option, code }) => option === "columns" && code === "terrains_missing",
    );
    const isKey = refused || ["csv", "xlsx"].includes(result?.format ?? "");
    const fault = problem?.fields.option === "columns" ? NO_COLUMNS : problem?.message;
    render(
      html`<h2>${this.#file.name}${hexes ? `: ${hexes}` : ""}</h2>
        <p class="fault" role="alert">${fault}</p>
        ${this.#reading.warnings(["terrain", "layout"])}
        ${when(isKey, () => this.#columns.template(Boolean(refused || noTerrain)))}
        ${when(result, () => [this.#words.template(this.#screen.rules), this.#preview()])}`,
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
      this.#layout = target.value;
      return this.read();
    };
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      this.#screen.start(this.world);
    };
    return html`<div class="board">${this.#board.frame}<p class="tools">${this.#board.zoomButton()}</p></div>
      <form @change=${change} @submit=${submit}>
        ${choice("layout", "Grid", LAYOUTS, this.#map.layout)}
        <p class="fault" role="alert">${this.#startFault}</p>
        <p class="row">
          ${text("start", "Starting hex: click the map, or type its number or name", start, { list: "places" })}
          <button class="primary">Start on this map</button>
        </p>
        ${this.#gazetteer.list}
      </form>`;
  }
}
