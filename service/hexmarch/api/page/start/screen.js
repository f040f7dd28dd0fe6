// The first screen: choose a game, a party and a map, or carry on with an expedition.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { element } from "../lib/elements.js";
import { button, when } from "../lib/fields.js";
import { filePicker, isDownload, takeDrops } from "../lib/file-reading.js";
import { attempt, complain, showConnection } from "../lib/notices.js";
import { likelyStart } from "../lib/places.js";
import { retryUntilAnswered } from "../lib/retries.js";
import { carryOn } from "./carry-on.js";
import { create, restore } from "./creation.js";
import { MapFile } from "./map-file.js";
import { PartyForm } from "./party-form.js";

export async function open() {
  /** @type {Schema<"Rulesets">} */
  const listing = await retryUntilAnswered(() => call("GET", "rulesets"));
  showConnection("");
  render(html`<a href="docs">API reference</a>`, element("#links"));
  new StartScreen(listing).draw();
}

export class StartScreen {
  #form;
  /** @type {MapFile | null} */
  #mapFile = null;
  #starting = false;

  /** @param {Schema<"Rulesets">} listing */
  constructor(listing) {
    this.#form = new PartyForm(listing, {
      changed: (isNewGame) => (isNewGame ? this.#mapFile?.read() : this.draw()),
      submit: () => this.start(this.#mapFile?.world ?? this.#example),
    });
    takeDrops(this.#take);
  }

  get rules() {
    return this.#form.rules;
  }

  get party() {
    return this.#form.party;
  }

  draw = () =>
    render(
      html`<div id="start">
        <div class="welcome">
          <h1>Which way, how long,<br>and how much food?</h1>
          <p>Run a hex crawl. Hexmarch keeps the time, the weather and the rations, and knows
            where a lost party really is. Your players see only what they have seen.</p>
        </div>
        ${carryOn(this.draw)}
        ${this.#form.form}
        <div id="maps">
          <p class="row">
            ${button("Start on the example map", () => this.start(this.#example), this.#mapFile ? "" : "primary")}
            ${button("Start with no map", () => this.start(() => ({})))}
          </p>
          ${filePicker(
            "file",
            "Drop your own map here, or choose a file",
            "Text Mapper, Worldographer, or a hex key from a spreadsheet",
            this.#take,
          )}
          ${when(this.#mapFile, (it) => it.card())}
        </div>
      </div>`,
      element("#screen"),
    );

  /**
   * Set out in the `map` and `start` that `world` resolves to. Null gives up.
   * @param {() => Promise<object | null> | object} world
   */
  async start(world) {
    if (this.#starting || !this.#form.form.reportValidity()) return;
    this.#starting = true;
    complain("");
    await attempt("Setting out", async () => {
      const chosen = await world();
      if (chosen) await create("sessions", { ...chosen, ...this.#form.setup });
    });
    this.#starting = false;
  }

  #example = async () => {
    const map = await call("GET", "page/example-map.json");
    return { map, start: likelyStart(map, this.rules, this.party.vehicle) };
  };

  /** @param {File} file */
  #take = async (file) => {
    if (await isDownload(file)) return attempt("Restoring", () => restore(file));
    this.#mapFile = new MapFile(file, this);
    await this.#mapFile.read();
    element("#import").scrollIntoView({ block: "nearest" });
  };
}
