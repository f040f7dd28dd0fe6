// The start screen's form: the game, its house rules, and the party.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { sourceOf } from "../lib/elements.js";
import { SECRECIES, aside, choice, fields, seasonsOf, text, valuesOf, when } from "../lib/fields.js";
import { newParty, newPartyFields, sightField } from "../lib/party-fields.js";
import { inUnit } from "../lib/words.js";
import { houseRuleFields, rulesetChoice } from "./house-rules.js";

export class PartyForm {
  form = Object.assign(document.createElement("form"), { id: "party", className: "card" });
  #rulesets;
  #offers;
  /** A fresh element for each game, so that one's house rules are not left in another's fields. */
  #houseRules = document.createElement("div");
  /** What the party's Speed comes to, so that a slip of units shows before it sets out. */
  #aDay = "";

  /**
   * @param {Schema<"Rulesets">} listing
   * @param {{changed: (isNewGame: boolean) => void, submit: () => void}} listeners
   */
  constructor({ rulesets, offers }, { changed, submit }) {
    this.#rulesets = rulesets;
    this.#offers = offers;
    /** The game that is chosen, as the server lists it. */
    this.rules = rulesets[0];
    this.#choose(this.rules.id);
    this.form.oninput = ({ target }) => {
      const isNewGame = target === this.form.ruleset;
      if (isNewGame) this.#choose(this.form.ruleset.value);
      else this.#countTheDay();
      changed(isNewGame);
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      submit();
    };
    // A browser cannot point at a fault in a field that is folded away.
    const unfold = (/** @type {Event} */ event) => sourceOf(event, "details")?.setAttribute("open", "");
    this.form.addEventListener("invalid", unfold, { capture: true });
  }

  get party() {
    return newParty(valuesOf(this.form));
  }

  /** The game with its house rules, as a request names it. */
  get ruleset() {
    return rulesetChoice(valuesOf(this.#houseRules), this.rules);
  }

  /** All of a new session but its map. */
  get setup() {
    const { season, secrecy, sight, seed } = valuesOf(this.form);
    return { ruleset: this.ruleset, party: this.party, season, secrecy, sight, seed };
  }

  /** @param {string} id */
  #choose(id) {
    const before = valuesOf(this.form);
    this.rules = this.#rulesets.find((it) => it.id === id) ?? this.rules;
    this.#houseRules = document.createElement("div");
    render(houseRuleFields(this.rules), this.#houseRules);
    this.#aDay = "";
    this.#draw();
    // A field that is drawn again keeps what it holds, though it may now be for something else.
    for (const field of this.form.querySelectorAll("input")) {
      if (/^(bonus|supply)_/.test(field.name)) field.value = before[field.name] ?? "";
    }
    const { going } = this.form;
    going.value = before.going;
    going.selectedIndex = Math.max(going.selectedIndex, 0);
    this.#countTheDay();
  }

  #draw() {
    const { rules } = this;
    const games = this.#rulesets.map(({ id, name }) => [id, name]);
    const seasons = seasonsOf(rules);
    render(
      html`<h2>The game and the party</h2>
        ${fields(
          choice("ruleset", "Rules", games, rules.id, true),
          aside(rules.description),
          html`<details id="house-rules" class="wide">
            <summary>Hex size and house rules</summary>${this.#houseRules}
          </details>`,
          newPartyFields(rules, "The Lanterns", this.#offers[rules.id]),
          html`<output class="wide">${this.#aDay}</output>`,
          when(seasons.length, () => choice("season", "Season", seasons, "spring")),
          sightField(0),
          html`<div class="wide" ?hidden=${!rules.lost}>
            ${choice("secrecy", "When they get lost", SECRECIES, "secret")}
          </div>`,
          text("seed", "Seed for the dice", "", { hint: "Random", wide: false }),
        )}
        <button hidden></button>`,
      this.form,
    );
  }

  async #countTheDay() {
    const question = () => {
      const { members, mounted, vehicle } = this.party;
      return { ruleset: this.rules.id, members: members.slice(0, 1), mounted, vehicle };
    };
    const body = question();
    /** @type {Schema<"TravelPoints"> | null} */
    const answer = await call("POST", "travel-points", { body }).catch(() => null);
    if (JSON.stringify(body) !== JSON.stringify(question())) return;
    this.#aDay = answer ? `${inUnit(answer.travel_points, answer.unit)} a day` : "";
    this.#draw();
  }
}
