// A file of the referee's, read by the server, and read again as its doubts are answered.

import { html } from "../vendor/lit-html.js";
import { fillIn } from "./dialogs.js";
import { link, text, when } from "./fields.js";
import { waiting } from "./notices.js";

/** @import { Problem } from "./api.js" */

/**
 * For each option that a warning may name: the words for taking the value that it suggests.
 * @type {Record<string, (value: string) => string>}
 */
const OFFERS = {
  sheet: (sheet) => `Read “${sheet}”`,
  coordinates: (kind) => `Read them as ${kind}`,
  route: () => "Travel on them",
  results: (way) => (way === "join" ? "Join the columns" : "Make a table of each column"),
  terrain: () => "It is no terrain",
  bare_dice: () => "Keep them as words",
  name: (name) => `Call it “${name}”`,
};
/** And for those with no suggestion, what to ask for. @type {Record<string, string>} */
const QUESTIONS = {
  sheet: "Sheet, by name or number",
  level: "Level",
  encoding: "Encoding, such as windows-1251",
  format: "Kind of file, such as markdown, csv or xlsx",
  dice: "Dice, such as 2d6",
  name: "The table’s name",
  note: "The note’s name",
};

/** An option as the server's advice writes it, such as `dice=`. */
const OPTION = /\b([a-z_]+)=/;

/** @template {Schema<"ImportedMap" | "ImportedTables">} Result */
export class FileReading {
  #send;
  #redraw;
  #options = new URLSearchParams();
  /** @type {Promise<void> | null} */
  #latest = null;
  /** The server's reply, or else its `problem`. @type {Result | null} */
  result = null;
  /** @type {Problem | null} */
  problem = null;

  /**
   * `send` is given pairs of options, and posts the file. `redraw` follows each reading.
   * @param {(options: string[][]) => Promise<Result>} send @param {() => void} redraw
   */
  constructor(send, redraw) {
    this.#send = send;
    this.#redraw = redraw;
  }

  read() {
    const sent = this.#send([...this.#options]);
    /** @type {Promise<void>} */
    const reading = waiting("Reading the file", async () => {
      const outcome = await sent.then(
        (result) => ({ result, problem: null }),
        (problem) => ({ result: null, problem }),
      );
      if (reading !== this.#latest) return void (await this.#latest);
      ({ result: this.result, problem: this.problem } = outcome);
      this.#redraw();
    });
    return (this.#latest = reading);
  }

  /** Why the file was refused, without any advice on the options that a program would send. */
  get fault() {
    const sentences = this.problem?.message.split(/(?<=\.) (?=[A-Z])/) ?? [];
    return sentences.filter((it, place) => !place || !OPTION.test(it)).join(" ");
  }

  /** Resolves once the latest reading has come back. */
  settled = () => this.#latest;

  /**
   * The warnings, of which the caller may hide those that it has controls for.
   * @param {(warning: Schema<"ImportWarningDetail">) => boolean} isShown
   */
  warnings(isShown) {
    const shown = this.result?.warning_details.filter(isShown);
    const items = shown?.map(
      (warning) => html`<li>${warning.detail} ${this.#remedy(warning)}</li>`,
    );
    // A refusal may name an option that would get past it.
    const named = [this.problem?.fields.errors?.[0].pointer.slice(1), this.problem?.message.match(OPTION)?.[1]];
    const option = named.find((it) => it && it in QUESTIONS) ?? "";
    return html`${when(option in QUESTIONS, () => html`<p>${this.#remedy({ option })}</p>`)}
      ${when(items?.length, () => html`<ul class="warnings">${items}</ul>`)}
      ${when(this.#options.size, () => html`<p>${link("Read it as at first", () => this.#reset())}</p>`)}`;
  }

  /** @param {{option: string | null, value?: string | null}} warning */
  #remedy({ option, value }) {
    if (!option) return "";
    if (value && OFFERS[option]) return link(OFFERS[option](value), () => this.#set(option, value));
    const question = text("value", QUESTIONS[option], "", { required: true });
    const change = () =>
      fillIn("Read it another way", question, "Read again", (given) =>
        this.#set(option, given.value),
      );
    return when(QUESTIONS[option], () => link(`Give the ${option === "note" ? "note’s name" : option}…`, change));
  }

  /** @param {string} option @param {string} value */
  #set(option, value) {
    this.#options[["route", "terrain"].includes(option) ? "append" : "set"](option, value);
    this.read();
  }

  #reset() {
    this.#options = new URLSearchParams();
    this.read();
  }
}

/**
 * A place to choose a file.
 * @param {string} id @param {string} title @param {string} hint
 * @param {(file: File) => unknown} take
 */
export function filePicker(id, title, hint, take) {
  /** @param {EventOn<HTMLInputElement>} event */
  function chosen({ target }) {
    if (target.files?.[0]) take(target.files[0]);
    // So that the same file can be chosen again once it is mended.
    target.value = "";
  }
  return html`<label class="drop">
    <b>${title}</b><small>${hint}</small>
    <input id=${id} type="file" class="unseen" @change=${chosen}>
  </label>`;
}

/**
 * Take files dropped anywhere, since a near miss would make the browser leave for the file.
 * @param {(file: File) => unknown} take
 */
export function takeDrops(take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
    });
  }
}

/** Whether a file is an expedition or a campaign that was downloaded. @param {File} file */
export const isDownload = async (file) =>
  /^\s*\{.*"format"\s*:\s*"hexmarch(_campaign)?"/s.test(await file.slice(0, 200).text());

/** @param {File} file */
export const isPicture = (file) => file.type.startsWith("image/");

/** Download a map, as a file that the start screen reads. @param {HexMap} map */
export function saveMap(map) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(map)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "map.json" }).click();
}
