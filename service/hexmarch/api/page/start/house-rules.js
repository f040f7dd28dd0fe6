// The common house rules as a form, for the start screen and for a session in play.

import { call } from "../lib/api.js";
import { check, choice, fields, number, when } from "../lib/fields.js";

/**
 * Two rulesets meet here: `listed` is one that the server offers by id, and `rules` is that one
 * with any house rules that it has already.
 * @typedef {Schema<"Ruleset">} Rules
 */

/** The procedures that can be turned off, if the listed rules have them. */
const PROCEDURES = {
  encounters: "Check for encounters",
  weather: "Roll the weather",
  hunger: "Hunger weakens and slows",
  camp: "Fires, watches and sleep in camp",
};
/** Each switch: its section, its field, its words, and what the field is when off and on. */
const SWITCHES = /** @type {[string, string, string, unknown[]?][]} */ ([
  ["encounters", "on_rest_days", "Encounters on days of rest too"],
  ["lost", "bearings_at_road", "A road gives a lost party its bearings"],
  ["points", "credit", "Progress toward a hex counts for any other", ["same_hex", "any_hex"]],
]);
/** @type {Record<string, string>} */
const LOST_CHECKS = {
  day: "Once a day",
  hex: "In every hex",
  watch: "In every watch",
  hour: "At set hours",
};

/** The listed ruleset that a session's `rules` were made from. @param {Rules} rules */
export async function listedFor(rules) {
  /** @type {Schema<"Rulesets">} */
  const { rulesets } = await call("GET", "rulesets");
  return rulesets.find(({ id }) => id === rules.id) ?? rulesets[0];
}

/** @param {Values | null | undefined} section */
const isOn = (section) => Object.keys(section ?? {}).length > 0;

/** What the form shows of `rules`. @param {Rules} listed @param {Rules} rules @returns {Values} */
export function houseRuleValues(listed, rules) {
  /** @param {string} name @returns {Values} */
  const section = (name) => sectionOf(listed, rules, name);
  const values = [
    ["lost", "lost", rules.lost?.at ?? "never"],
    ...Object.keys(PROCEDURES).map((name) => [name, name, isOn(/** @type {Values} */ (rules)[name])]),
    ...SWITCHES.map(([name, field, , [, on] = [false, true]]) => [name, field, section(name)?.[field] === on]),
  ].filter(([name]) => isOn(section(`${name}`)));
  return { hex_miles: rules.points.hex_miles, ...Object.fromEntries(values.map((it) => it.slice(1))) };
}

/** @param {Rules} listed @param {Rules} [rules] */
export function houseRuleFields(listed, rules = listed) {
  const values = houseRuleValues(listed, rules);
  const times = [...new Set(["day", "hex", listed.lost?.at ?? "day", rules.lost?.at ?? "day"])];
  const checks = [...times.map((at) => [at, LOST_CHECKS[at]]), ["never", "Never"]];
  return fields(
    number("hex_miles", "Miles across a hex", values.hex_miles, { min: 1, max: 100, required: true }),
    when(values.lost, () => choice("lost", "Check for getting lost", checks, values.lost)),
    [...Object.entries(PROCEDURES), ...SWITCHES.map(([, field, words]) => [field, words])]
      .filter(([name]) => name in values)
      .map(([name, words]) => check(name, words, values[name], true)),
  );
}

/**
 * A section as it is, or as it would be if it were turned on again.
 * @param {Values} listed @param {Values} rules @param {string} name
 */
const sectionOf = (listed, rules, name) => (isOn(rules[name]) ? rules[name] : listed[name]);

/**
 * The `ruleset` of a request: `rules`, with the values of `houseRuleFields`.
 * @param {Values} values @param {Rules} listed @param {Rules} [rules]
 */
export function rulesetChoice(values, listed, rules = listed) {
  /** @type {Values} */
  const wanted = structuredClone(rules);
  /** @param {string} name */
  const turnedOn = (name) => structuredClone(sectionOf(listed, rules, name));
  for (const name of Object.keys(PROCEDURES).filter((it) => it in values)) {
    wanted[name] = values[name] ? turnedOn(name) : null;
  }
  if (values.lost) wanted.lost = values.lost === "never" ? null : { ...turnedOn("lost"), at: values.lost };
  for (const [name, field, , [off, on] = [false, true]] of SWITCHES) {
    if (wanted[name]) wanted[name][field] = values[field] ? on : off;
  }
  if (values.hex_miles && values.hex_miles !== rules.points.hex_miles) {
    // Without `cost_miles`, which the rules of older sessions lack, no cost would change.
    wanted.points.cost_miles ??= rules.points.hex_miles;
    wanted.points.hex_miles = values.hex_miles;
  }
  const patch = difference(listed, wanted);
  return patch ? { extends: listed.id, patch } : listed.id;
}

/**
 * The JSON Merge Patch that makes `to` of `from`, or undefined if they are the same.
 * @param {any} from @param {any} to @returns {any}
 */
function difference(from, to) {
  if (JSON.stringify(from ?? null) === JSON.stringify(to ?? null)) return undefined;
  if (from?.constructor !== Object || to?.constructor !== Object) return to ?? null;
  // The server drops a table's old rows when its dice change, so the patch must have them all.
  if (to.rows && to.dice !== from.dice) return to;
  const changes = Object.keys({ ...from, ...to })
    .map((key) => [key, difference(from[key], to[key])])
    .filter(([, change]) => change !== undefined);
  return changes.length ? Object.fromEntries(changes) : undefined;
}
