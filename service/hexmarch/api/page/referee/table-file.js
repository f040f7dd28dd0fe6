// A file of tables: seeing when each would be rolled, and changing that, before they are kept.

import { html, render } from "../vendor/lit-html.js";
import { untilSaved } from "../lib/clashes.js";
import { ask, fillIn } from "../lib/dialogs.js";
import { aside, link, when } from "../lib/fields.js";
import { FileReading } from "../lib/file-reading.js";
import { messageOf } from "../lib/notices.js";
import { counted, listed } from "../lib/words.js";
import { useFields, usualUseOf, usualUses, withUse, withUsualUse } from "./table-use.js";

/**
 * @import { RefereeScreen } from "./screen.js"
 * @import { Table } from "./table-use.js"
 */

const MOST_NAMED = 5;
const NAME_LENGTH = 190;

/** Play finds a table by its name in any letter case, with any spaces or hyphens. @param {{name: string}} table */
const idOf = ({ name }) => name.trim().toLowerCase().replace(/[\s_-]+/g, "_");

/** @param {RefereeScreen} screen @returns {Promise<Table[]>} */
export const ownTables = async (screen) => (await screen.api.load("/tables")).tables;

/**
 * Save what `edit` makes of the tables as they are now. It may give null, to go back.
 * @param {RefereeScreen} screen @param {(now: Table[]) => Table[] | null | Promise<Table[] | null>} edit
 */
export const saveTables = (screen, edit) =>
  untilSaved(async () => {
    const now = await ownTables(screen);
    const tables = await edit(now);
    return tables && screen.play("tables", { tables, was: { tables: now } }, "PUT");
  });

/**
 * The tables of these names, under new names and out of play. They still roll on one another.
 * @param {Table[]} tables @param {Set<string>} names @returns {Table[]}
 */
function setAside(tables, names) {
  let mark = "(old)";
  for (let n = 2; tables.some(({ name }) => name.endsWith(mark)); n++) mark = `(old ${n})`;
  const ids = new Set([...names].map((name) => idOf({ name })));
  /** @param {string} name */
  const renamed = (name) => (ids.has(idOf({ name })) ? `${name.slice(0, NAME_LENGTH)} ${mark}` : name);
  /** @param {string} text */
  const relinked = (text) => text.replace(/(?<=\[\[)[^[\]]+(?=\]\])/g, renamed);
  /** @param {Table["rows"][number]} row */
  const moved = ({ text, secret, table, ...row }) => ({
    ...row,
    text: relinked(text ?? ""),
    secret: secret && relinked(secret),
    table: table && renamed(table),
  });
  return tables
    .filter(({ name }) => names.has(name))
    .map((old) => ({ ...old, name: renamed(old.name), use: "nested", rows: old.rows.map(moved) }));
}

export class TableFile {
  #screen;
  #file;
  #preview = Object.assign(document.createElement("div"), { className: "stack", id: "found-tables" });
  /** @type {FileReading<Schema<"ImportedTables">>} */
  #reading;
  /** The session's tables. @type {Table[]} */
  #old = [];
  /** The file's tables, with the referee's changes. @type {Table[]} */
  #added = [];
  /** When each of those would be rolled, among all the tables. @type {Schema<"TableUsage">[]} */
  #usage = [];
  #keepsBoth = false;
  #fault = "";
  #weighed = Promise.resolve();

  /** @param {RefereeScreen} screen @param {File} file */
  constructor(screen, file) {
    this.#screen = screen;
    this.#file = file;
    this.#reading = new FileReading(this.#send, this.#takeIn);
  }

  async read() {
    this.#old = await ownTables(this.#screen);
    await this.#reading.read();
    await this.#weighed;
  }

  /** Null if the file was refused. */
  get result() {
    return this.#reading.result;
  }

  /** Show them, and keep them if the referee agrees. @param {Record<string, string>} others More answers. */
  offer(others) {
    /** @param {Values} given */
    const act = async ({ answer }) => {
      if (answer !== "add") return true;
      await this.#reading.settled();
      return this.result && saveTables(this.#screen, this.#among);
    };
    return ask(this.#file.name, this.#preview, { add: "Add them", ...others }, { act });
  }

  /** All the tables, unless one that would be replaced has changed unseen. @param {Table[]} now */
  #among = (now) => {
    const replaced = () => JSON.stringify(this.#old.filter(({ name }) => this.#clashes.has(name)));
    const seen = replaced();
    this.#old = now;
    if (replaced() === seen) return this.#all;
    this.#weigh();
    throw new Error("Someone else has just changed a table that these would replace. Check, and add them again.");
  };

  /** @param {Blob} file @param {string[][]} [options] @returns {Promise<Schema<"ImportedTables">>} */
  #import = (file, options) => this.#screen.api.post(`/tables/import?${new URLSearchParams(options)}`, file);

  /**
   * A lone table with no heading takes the file's name. Named after its column, as "Encounter",
   * it would replace the table of the last such file. So do a sheet's, if that name is a place.
   * @param {string[][]} options
   */
  #send = async (options) => {
    const read = await this.#import(this.#file, options);
    const name = this.#file.name.replace(/( \(\d+\))?\.\w+$/, "").slice(0, NAME_LENGTH).trim();
    const isLone = read.tables.length === 1;
    if (!(isLone || read.format === "csv") || !name || options.some(([option]) => option === "name")) return read;
    const named = await this.#import(this.#file, [...options, ["name", name]]);
    const isPlaced = named.tables.some((it, place) => it.when?.terrains?.length && !read.tables[place].when?.terrains?.length);
    return isLone || isPlaced ? named : read;
  };

  #takeIn = () => {
    this.#added = this.result?.tables ?? [];
    this.#usage = this.result?.usage ?? [];
    this.#weigh();
  };

  /** The names of the session's tables that would be replaced. */
  get #clashes() {
    const names = new Set(this.#added.map(idOf));
    return new Set(this.#old.filter((old) => names.has(idOf(old))).map(({ name }) => name));
  }

  /** All the tables that there would be. Of equals the first is rolled, so a new one takes its namesake's place. */
  get #all() {
    const clashes = this.#clashes;
    const inPlace = this.#old.flatMap((old) =>
      clashes.has(old.name) ? this.#added.filter((it) => idOf(it) === idOf(old)) : [old],
    );
    const spare = this.#keepsBoth ? setAside(this.#old, clashes) : [];
    return [...new Set([...inPlace, ...this.#added]), ...spare];
  }

  /** Ask the server when each table would be rolled, since one may outrank another. */
  #weigh() {
    const [added, all] = [this.#added, this.#all];
    if (!added.length) return this.#draw();
    const weigh = async () => {
      const outcome = await this.#import(new Blob([JSON.stringify(all)])).catch(messageOf);
      if (added !== this.#added) return;
      this.#fault = typeof outcome === "string" ? outcome : "";
      if (typeof outcome !== "string") this.#usage = added.map((it) => outcome.usage[all.indexOf(it)]);
      this.#draw();
    };
    this.#weighed = weigh();
  }

  /** @param {number} place @param {Table} table */
  #change(place, table) {
    this.#added = this.#added.with(place, table);
    this.#weigh();
  }

  #draw() {
    const about = `${counted(this.#added.length, "table")}. Check when each will be rolled.`;
    /** @param {Schema<"ImportWarningDetail">} warning Those on use are in each table's own line. */
    const isShown = ({ code }) => code !== "tables_not_for_travel" && code !== "tables_outranked";
    render(
      html`<p class="fault">${this.#reading.fault || this.#fault}</p>
        ${when(
          this.#added.length,
          () => html`${aside(about)}${this.#namesakes()}<ul class="rows">${this.#added.map(this.#row)}</ul>`,
        )}
        ${this.#reading.warnings(isShown)}`,
      this.#preview,
    );
  }

  #namesakes() {
    const names = [...this.#clashes].map((name) => `“${name}”`);
    const named = names.length > MOST_NAMED ? counted(names.length, "table") + " of the same names" : listed(names);
    /** @param {EventOn<HTMLInputElement>} event */
    const flip = ({ target }) => (this.#keepsBoth = target.checked);
    return when(
      names.length,
      () => html`<div>
        <p>They replace your ${named}.</p>
        <label class="check">
          <input type="checkbox" name="keep_both" .checked=${this.#keepsBoth} @change=${flip}>
          Keep both: the old are marked “(old)”, and rolled only by hand
        </label>
      </div>`,
    );
  }

  /** @param {Table} table @param {number} place */
  #row = (table, place) => {
    const { use, summary, sample } = this.#usage[place];
    const chosen = usualUseOf(table, table.use ?? use);
    /** @param {EventOn<HTMLSelectElement>} event */
    const choose = ({ target }) => this.#change(place, withUsualUse(this.#added[place], target.value));
    const inFull = () =>
      fillIn(table.name, useFields(this.#screen, this.#added[place], use), "Set", async (given) => {
        const changed = await withUse(this.#screen, this.#added[place], given);
        return changed && this.#change(place, changed);
      });
    return html`<li>
      <span><bdi>${table.name}</bdi><small>${summary}</small>
        ${when(sample, () => html`<small class="sample">For example: ${sample}</small>`)}
      </span>
      <select aria-label="When to roll ${table.name}" @change=${choose}>
        ${usualUses().map(([id, label]) => html`<option value=${id} .selected=${id === chosen}>${label}</option>`)}
      </select>
      ${link("More…", inFull)}
    </li>`;
  };
}
