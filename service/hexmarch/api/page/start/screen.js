// The first screen: choose a map and a party, or carry on with an expedition.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { element } from "../lib/elements.js";
import {
  SECRECIES,
  button,
  choice,
  fields,
  seasonsOf,
  text,
  valuesOf,
  when,
} from "../lib/fields.js";
import { filePicker, takeDrops } from "../lib/file-reading.js";
import { attempt, complain, showConnection } from "../lib/notices.js";
import { newParty, newPartyFields, sightField } from "../lib/party-fields.js";
import { likelyStart } from "../lib/places.js";
import { retryUntilAnswered } from "../lib/retries.js";
import { carryOn } from "./carry-on.js";
import { create } from "./creation.js";
import { MapFile } from "./map-file.js";

export async function open() {
  /** @type {Schema<"Rulesets">} */
  const { rulesets } = await retryUntilAnswered(() => call("GET", "rulesets"));
  showConnection("");
  render(html`<a href="docs">API reference</a>`, element("#links"));
  new StartScreen(rulesets).show();
}

export class StartScreen {
  #rulesets;
  /** @type {MapFile | null} */
  #mapFile = null;
  #starting = false;
  /** What the party's pace comes to, so that a slip of units shows before it sets out. */
  #points = "";

  /** @param {Schema<"Ruleset">[]} rulesets */
  constructor(rulesets) {
    this.#rulesets = rulesets;
    this.rules = rulesets[0];
    takeDrops((file) => this.#take(file));
  }

  show() {
    this.draw();
    this.#countPoints();
  }

  get party() {
    return newParty(this.#values);
  }

  get #values() {
    return valuesOf(element("#party"));
  }

  draw = () =>
    render(
      html`<div id="start">
        <div class="welcome">
          <h1>Which way, how long,<br>and how much food?</h1>
          <p>Run a hex crawl. Hexmarch keeps the points, the weather and the rations, and knows
            where a lost party really is. Your players see only what they have seen.</p>
          <p class="row">
            ${button("Start on the example map", () => this.start(this.#example), this.#mapFile ? "" : "primary")}
            ${button("Start with no map", () => this.start(() => ({})))}
          </p>
          ${filePicker(
            "file",
            "Drop your own map here, or choose a file",
            "Text Mapper, Worldographer, or a hex key from a spreadsheet",
            (file) => this.#take(file),
          )}
          ${when(this.#mapFile, (it) => it.card())}
          ${carryOn(this.draw)}
        </div>
        <form id="party" class="card" @input=${this.#change} @submit=${this.#submit}>
          <h2>The party</h2>
          ${fields(
            newPartyFields(this.rules, "The Lanterns"),
            html`<output>${this.#points}</output>`,
            choice(
              "ruleset",
              "Rules",
              this.#rulesets.map(({ id, name }) => [id, name]),
            ),
            choice("season", "Season", seasonsOf(this.rules), "spring"),
            choice("secrecy", "When they get lost", SECRECIES, "secret", true),
            sightField(0),
            text("seed", "Seed for the dice", "", { hint: "Random", wide: false }),
          )}
          <button hidden></button>
        </form>
      </div>`,
      element("#screen"),
    );

  /**
   * Set out in the `map` and `start` that `world` resolves to. Null gives up.
   * @param {() => Promise<object | null> | object} world
   */
  async start(world) {
    const form = /** @type {HTMLFormElement} */ (element("#party"));
    if (this.#starting || !form.reportValidity()) return;
    this.#starting = true;
    complain("");
    await attempt("Setting out", async () => {
      const { ruleset, season, secrecy, sight, seed } = this.#values;
      const chosen = await world();
      const body = { ...chosen, ruleset, season, secrecy, sight, seed, party: this.party };
      if (chosen) await create("sessions", body);
    });
    this.#starting = false;
  }

  #example = async () => {
    const map = await call("GET", "page/example-map.json");
    return { map, start: likelyStart(map, this.rules, this.party.vehicle) };
  };

  /** @param {Event} event */
  #submit = (event) => {
    event.preventDefault();
    this.start(this.#mapFile?.world ?? this.#example);
  };

  /** @param {EventOn<HTMLInputElement>} event */
  #change = ({ target }) => {
    if (target.name === "ruleset") {
      this.rules = this.#rulesets.find(({ id }) => id === target.value) ?? this.rules;
      this.#mapFile?.read();
    }
    this.draw();
    this.#countPoints();
  };

  async #countPoints() {
    const { members, mounted, vehicle } = this.party;
    const body = { ruleset: this.rules.id, members: members.slice(0, 1), mounted, vehicle };
    const asked = JSON.stringify([this.rules.id, this.party]);
    /** @type {Schema<"TravelPoints"> | null} */
    const answer = await call("POST", "travel-points", { body }).catch(() => null);
    if (asked !== JSON.stringify([this.rules.id, this.party])) return;
    this.#points = answer ? `${answer.travel_points} travel points a day` : "";
    this.draw();
  }

  /** @param {File} file */
  async #take(file) {
    this.#mapFile = new MapFile(file, this);
    await this.#mapFile.read();
    element("#import").scrollIntoView({ block: "nearest" });
  }
}
