// The first screen: choose a map and a party, or carry on with an expedition.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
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
import { newParty, newPartyFields } from "../lib/party-fields.js";
import { likelyStart } from "../lib/places.js";
import { retryUntilAnswered } from "../lib/retries.js";
import { carryOn } from "./carry-on.js";
import { create } from "./creation.js";
import { MapFile } from "./map-file.js";

export async function open() {
  const { rulesets } = await retryUntilAnswered(() => call("GET", "rulesets"));
  showConnection("");
  render(html`<a href="docs">API reference</a>`, document.querySelector("#links"));
  new StartScreen(rulesets).show();
}

class StartScreen {
  #rulesets;
  #mapFile = null;
  #starting = false;
  /** What the party's pace comes to, so that a slip of units shows before it sets out. */
  #points = "";

  constructor(rulesets) {
    this.#rulesets = rulesets;
    [this.rules] = rulesets;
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
    return valuesOf(document.querySelector("#party"));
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
          ${when(this.#mapFile, () => this.#mapFile.card())}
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
            text("seed", "Seed for the dice", "", { hint: "Random" }),
          )}
          <button hidden></button>
        </form>
      </div>`,
      document.querySelector("#screen"),
    );

  /** Set out in the `map` and `start` that `world` resolves to. Null gives up. */
  async start(world) {
    if (this.#starting || !document.querySelector("#party").reportValidity()) return;
    this.#starting = true;
    complain("");
    await attempt("Setting out", async () => {
      const { ruleset, season, secrecy, seed } = this.#values;
      const chosen = await world();
      const body = { ...chosen, ruleset, season, secrecy, seed, party: this.party };
      if (chosen) await create("sessions", body);
    });
    this.#starting = false;
  }

  #example = async () => {
    const map = await call("GET", "page/example-map.json");
    return { map, start: likelyStart(map, this.rules, this.party.vehicle) };
  };

  #submit = (event) => {
    event.preventDefault();
    this.start(this.#mapFile?.world ?? this.#example);
  };

  #change = ({ target }) => {
    if (target.name === "ruleset") {
      this.rules = this.#rulesets.find(({ id }) => id === target.value);
      this.#mapFile?.read();
    }
    this.draw();
    this.#countPoints();
  };

  async #countPoints() {
    const { members, mounted, vehicle } = this.party;
    const body = { ruleset: this.rules.id, members: members.slice(0, 1), mounted, vehicle };
    const asked = JSON.stringify([this.rules.id, this.party]);
    const answer = await call("POST", "travel-points", { body }).catch(() => null);
    if (asked !== JSON.stringify([this.rules.id, this.party])) return;
    this.#points = answer ? `${answer.travel_points} travel points a day` : "";
    this.draw();
  }

  async #take(file) {
    this.#mapFile = new MapFile(file, this);
    await this.#mapFile.read();
    document.querySelector("#import").scrollIntoView({ block: "nearest" });
  }
}
