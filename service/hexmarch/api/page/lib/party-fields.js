// The fields that make a new party, and those for a member's speed and bonuses.

import { html } from "../vendor/lit-html.js";
import { choice, fields, number, text, when } from "./fields.js";
import { capital, spaced } from "./words.js";

/**
 * @typedef {"speed" | "movement_inches" | "movement_feet"} Unit
 * @typedef {{label: string, max: number, step: number | "any", write(rate: unknown): string}} Scale
 */

const MOST_SIGHT = 6;
const MOST_BONUS = 100;
export const MOST_RATIONS = 1_000_000;

/** A member's rate is in one of these. @type {Record<Unit, Scale>} */
export const UNITS = {
  speed: { label: "Speed (as 40)", max: 100, step: 1, write: (rate) => `Speed ${rate}` },
  movement_inches: { label: "Inches (as 12″)", max: 30, step: "any", write: (rate) => `${rate}″` },
  movement_feet: { label: "Feet (as 120′)", max: 300, step: 1, write: (rate) => `${rate}′` },
};

/** @param {Partial<Schema<"Member">>} member */
export const unitOf = (member) =>
  /** @type {Unit[]} */ (Object.keys(UNITS)).find((unit) => member[unit] != null);

/**
 * @param {string} label @param {Partial<Schema<"Member">>} member @param {boolean} required
 * @param {Schema<"Offers">} offers
 */
export function rateFields(label, member, required, offers) {
  const unit = unitOf(member) ?? "speed";
  /** @param {Unit} id */
  const bounds = (id) => ({ max: UNITS[id].max, step: UNITS[id].step });
  if (offers.speed_in_feet && unit !== "movement_inches") {
    return html`${number("rate", `${label}, in feet`, member[unit], { ...bounds(unit), required })}
      <input type="hidden" name="unit" value=${unit}>`;
  }
  const units = Object.entries(UNITS).map(([id, { label }]) => [id, label]);
  /** @param {EventOn<{form: HTMLFormElement, value: Unit}>} event */
  const limit = ({ target }) => Object.assign(target.form.rate, bounds(target.value));
  return html`<div class="fields wide">
    ${number("rate", label, member[unit], { ...bounds(unit), required })}
    <div @change=${limit}>${choice("unit", "Measured in", units, unit)}</div>
  </div>`;
}

/** @param {Schema<"Offers">} offers @param {Record<string, number>} [bonuses] */
export const bonusFields = ({ skills }, bonuses = {}) =>
  skills.map((skill) =>
    number(`bonus_${skill}`, `${capital(spaced(skill))} bonus`, bonuses[skill], {
      min: -MOST_BONUS,
      max: MOST_BONUS,
      hint: "By ability",
    }),
  );

/**
 * The filled-in fields whose names start with `prefix`, by the rest of their names.
 * @param {string} prefix @param {Values} values @returns {Values}
 */
export const prefixed = (prefix, values) =>
  Object.fromEntries(
    Object.entries(values)
      .filter(([name, value]) => name.startsWith(prefix) && value !== null)
      .map(([name, value]) => [name.slice(prefix.length), value]),
  );

/** @param {Schema<"Ruleset">} rules */
function goingField(rules) {
  const vehicles = Object.keys(rules.vehicles).map((id) => [id, `By ${spaced(id)}`]);
  return choice("going", "Going", [["on_foot", "On foot"], ["mounted", "Mounted"], ...vehicles]);
}

/** @param {Schema<"Offers">} offers */
function suppliesAndSkills(offers) {
  const supplies = offers.supplies.map((name) =>
    number(`supply_${name}`, capital(spaced(name)), null, {
      max: MOST_RATIONS,
      hint: "Not counted",
    }),
  );
  return html`<details class="wide">
    <summary>${offers.skills.length ? "Supplies, and each traveller’s skills" : "Supplies"}</summary>
    ${fields(supplies, bonusFields(offers))}
  </details>`;
}

/**
 * `offers` is what `GET /rulesets` or a session's options say of `rules`.
 * @param {Schema<"Ruleset">} rules @param {string} name @param {Schema<"Offers">} offers
 */
export const newPartyFields = (rules, name, offers) => [
  text("party", "Name", name, { required: true }),
  number("travellers", "Travellers", 4, { min: 1, max: 200, required: true }),
  number("rations", "Rations", 40, { max: MOST_RATIONS, hint: "Not counted" }),
  when(offers.needs_speed, () => rateFields("Slowest Speed", { speed: 30 }, true, offers)),
  goingField(rules),
  suppliesAndSkills(offers),
];

/** @param {number} sight */
export const sightField = (sight) =>
  number("sight", "Sight, in hexes", sight, { max: MOST_SIGHT, required: true });

/**
 * The `party` of a new session, from the values of `newPartyFields`.
 * @param {Values} values @param {number} [first] The number in the first traveller's name.
 */
export function newParty(values, first = 1) {
  const { party: name, travellers, rations, rate, unit, going } = values;
  const bonuses = prefixed("bonus_", values);
  /** @param {unknown} _ @param {number} place */
  const member = (_, place) => ({
    name: `Traveller ${first + place}`,
    ...(unit && { [unit]: rate }),
    bonuses,
  });
  return {
    name,
    members: Array.from({ length: travellers }, member),
    mounted: going === "mounted",
    vehicle: ["on_foot", "mounted"].includes(going) ? null : going,
    rations,
    supplies: prefixed("supply_", values),
  };
}
