// The fields that make a new party, and those for a member's speed.

import { html } from "../vendor/lit-html.js";
import { choice, number, text } from "./fields.js";
import { spaced } from "./words.js";

/**
 * @typedef {"speed" | "movement_inches" | "movement_feet"} Unit
 * @typedef {{label: string, max: number, step: number | "any", write(rate: unknown): string}} Scale
 */

const MOST_SIGHT = 6;

/** A member's rate is in one of these. @type {Record<Unit, Scale>} */
export const UNITS = {
  speed: { label: "Speed (as 40)", max: 100, step: 1, write: (rate) => `Speed ${rate}` },
  movement_inches: { label: "Inches (as 12″)", max: 30, step: "any", write: (rate) => `${rate}″` },
  movement_feet: { label: "Feet (as 120′)", max: 300, step: 1, write: (rate) => `${rate}′` },
};

/** @param {Partial<Schema<"Member">>} member */
export const unitOf = (member) =>
  /** @type {Unit[]} */ (Object.keys(UNITS)).find((unit) => member[unit] != null);

/** @param {string} label @param {Partial<Schema<"Member">>} member @param {boolean} required */
export function rateFields(label, member, required) {
  const unit = unitOf(member) ?? "speed";
  const units = Object.entries(UNITS).map(([id, { label }]) => [id, label]);
  /** @param {Unit} id */
  const bounds = (id) => ({ max: UNITS[id].max, step: UNITS[id].step });
  /** @param {EventOn<{form: HTMLFormElement, value: Unit}>} event */
  const limit = ({ target }) => Object.assign(target.form.rate, bounds(target.value));
  return html`<div class="fields wide">
    ${number("rate", label, member[unit], { ...bounds(unit), required })}
    <div @change=${limit}>${choice("unit", "Measured in", units, unit)}</div>
  </div>`;
}

/** @param {Schema<"Ruleset">} rules */
function goingField(rules) {
  const vehicles = Object.keys(rules.vehicles).map((id) => [id, `By ${spaced(id)}`]);
  return choice("going", "Going", [["on_foot", "On foot"], ["mounted", "Mounted"], ...vehicles]);
}

/** @param {Schema<"Ruleset">} rules @param {string} name */
export const newPartyFields = (rules, name) => [
  text("party", "Name", name, { required: true }),
  number("travellers", "Travellers", 4, { min: 1, max: 200, required: true }),
  number("rations", "Rations", 40, { max: 1_000_000, hint: "Not counted" }),
  rateFields("Slowest pace", { speed: 30 }, true),
  goingField(rules),
];

/** @param {number} sight */
export const sightField = (sight) =>
  number("sight", "Sight (hexes off)", sight, { max: MOST_SIGHT, required: true });

/** The `party` of a new session, from the values of `newPartyFields`. @param {Values} values */
export function newParty({ party: name, travellers, rations, rate, unit, going }) {
  /** @param {unknown} _ @param {number} place */
  const member = (_, place) => ({ name: `Traveller ${place + 1}`, [unit]: rate });
  return {
    name,
    members: Array.from({ length: travellers }, member),
    mounted: going === "mounted",
    vehicle: ["on_foot", "mounted"].includes(going) ? null : going,
    rations,
  };
}
