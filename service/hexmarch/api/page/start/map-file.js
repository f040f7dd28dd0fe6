// A file that holds a map or a hex key: reading it, and settling its doubts.

import { html } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { when } from "../lib/fields.js";
import { FileReading } from "../lib/file-reading.js";
import { Columns } from "./columns.js";
import { TerrainWords } from "./terrain-words.js";

const NO_COLUMNS =
  "It is not clear which column holds what. If this is a hex key, say so under Columns. " +
  "Otherwise it is not a kind of map that can be read.";

export class MapFile {
  /** The grid that the referee has chosen in place of the file's. @type {string | null} */
  layout = null;
  /** Called after each reading. */
  changed = () => {};
  #rules;
  /** @type {FileReading<Schema<"ImportedMap"> & {map: HexMap}>} */
  #reading;
  #columns;
  #words;

  /**
   * `rules` gives the listed ruleset whose terrains the file's words are matched to.
   * @param {File} file @param {() => Schema<"Ruleset">} rules
   */
  constructor(file, rules) {
    this.file = file;
    this.#rules = rules;
    this.#reading = new FileReading(this.#send, this.#takeIn);
    this.#columns = new Columns(file, this.read);
    this.#words = new TerrainWords(this.read);
  }

  read = () => this.#reading.read();

  settled = () => this.#reading.settled();

  /** Null if the file was refused. */
  get result() {
    return this.#reading.result;
  }

  /** Whether it was refused for want of knowing its columns. */
  get needsColumns() {
    return Boolean(this.#reading.problem?.fields.errors?.some(({ pointer }) => pointer === "/columns"));
  }

  /** @param {string[][]} options */
  #send = (options) => {
    const rules = this.#rules();
    const own = [
      ["ruleset", rules.id],
      ["layout", this.layout ?? ""],
      ["columns", this.#columns.option],
      ...this.#words.options(rules).map((meaning) => ["terrain", meaning]),
    ];
    const query = new URLSearchParams([...options, ...own.filter(([, value]) => value)]);
    return call("POST", `maps/import?${query}`, { body: this.file });
  };

  #takeIn = () => {
    const { result, problem } = this.#reading;
    const { option, value } = problem?.fields ?? {};
    if (value && option === "columns") this.#columns.suggest(value);
    if (result) this.#words.note(result);
    this.changed();
  };

  /**
   * What was refused or guessed, and the controls to mend it.
   * @param {{isLaid?: boolean}} [options] A key that is laid on a map need have no terrain.
   */
  doubts({ isLaid = false } = {}) {
    const { problem, result } = this.#reading;
    const noTerrain = result?.warning_details.some(
      ({ option, code }) => option === "columns" && code === "terrains_missing",
    );
    const hasColumns = this.needsColumns || result?.key;
    const fault = problem?.fields.option === "columns" ? NO_COLUMNS : this.#reading.fault;
    /** @param {Schema<"ImportWarningDetail">} warning */
    const isShown = ({ option, code }) =>
      option !== "terrain" && option !== "layout" && !(isLaid && code === "terrains_missing");
    return html`<p class="fault" role="alert">${fault}</p>
      ${this.#reading.warnings(isShown)}
      ${when(hasColumns, () => this.#columns.template(this.needsColumns || Boolean(noTerrain && !isLaid)))}
      ${when(result, () => this.#words.template(this.#rules(), isLaid))}`;
  }
}
