// Form fields. Each has a name, under which `valuesOf` gives its value.

import { html, nothing } from "../vendor/lit-html.js";
import { capital, spaced } from "./words.js";

const NAME_LENGTH = 200;

/**
 * @typedef {string[][]} Choices Pairs of a value and its label.
 *
 * @typedef {object} FieldOptions
 * @property {boolean} [required]
 * @property {string} [hint]
 *
 * @typedef {{wide?: boolean, type?: string, list?: string, longest?: number}} TextOptions
 * @typedef {{min?: number, max?: number | null, step?: number | string}} NumberOptions
 */

/** @param {string} label @param {Content} control @param {boolean} [wide] */
const labelled = (label, control, wide) =>
  html`<label class=${wide ? "wide" : ""}>${label}${control}</label>`;

/** @param {...Content} all */
export const fields = (...all) => html`<div class="fields">${all}</div>`;

/** @param {Content} words */
export const aside = (words) => html`<p class="aside wide">${words}</p>`;

/**
 * @param {string} name @param {string} label @param {string | null} [value]
 * @param {FieldOptions & TextOptions} [options]
 */
export function text(name, label, value, options = {}) {
  const { required, hint, wide = true, type = "text", list, longest = NAME_LENGTH } = options;
  const input = html`<input name=${name} type=${type} value=${value ?? ""} maxlength=${longest}
    placeholder=${hint ?? nothing} list=${list ?? nothing} ?required=${required}
    pattern=${required ? ".*\\S.*" : nothing} title=${required ? "Not only spaces" : nothing} autocomplete="off">`;
  return labelled(label, input, wide);
}

/** @param {string} name @param {string} label @param {string | null} [value] */
export const prose = (name, label, value, longest = 20_000) =>
  labelled(
    label,
    html`<textarea name=${name} rows="4" maxlength=${longest} .value=${value ?? ""}></textarea>`,
    true,
  );

/**
 * @param {string} name @param {string} label @param {number | null} [value]
 * @param {FieldOptions & NumberOptions} [options]
 */
export function number(name, label, value, options = {}) {
  const { min = 0, max, step, required, hint } = options;
  const input = html`<input name=${name} type="number" value=${value ?? ""} min=${min}
    max=${max ?? nothing} step=${step ?? nothing} placeholder=${hint ?? nothing} ?required=${required}>`;
  return labelled(label, input);
}

/**
 * @param {string} name @param {string} label @param {boolean | null} [checked]
 * @param {boolean} [wide]
 */
export const check = (name, label, checked, wide) =>
  html`<label class="check ${wide ? "wide" : ""}">
    <input type="checkbox" name=${name} .checked=${Boolean(checked)}>${label}
  </label>`;

/**
 * @param {string} name @param {string} label @param {Choices} choices
 * @param {string | null} [chosen] @param {boolean} [wide]
 */
export function choice(name, label, choices, chosen, wide) {
  const options = choices.map(
    ([value, words]) =>
      html`<option value=${value} .selected=${value === (chosen ?? "")}>${words}</option>`,
  );
  return labelled(label, html`<select name=${name}>${options}</select>`, wide);
}

/**
 * Any number of `choices`. Its value is a list.
 * @param {string} name @param {string} label @param {Choices} choices @param {string[]} [chosen]
 */
export function several(name, label, choices, chosen = []) {
  const boxes = choices.map(
    ([value, words]) => html`<label class="check">
      <input type="checkbox" data-several value=${value} name=${name} .checked=${chosen.includes(value)}>
      ${words}
    </label>`,
  );
  return html`<fieldset class="wide"><legend>${label}</legend><div class="row">${boxes}</div></fieldset>`;
}

/** @param {string[]} ids */
export const named = (ids) => ids.map((id) => [id, capital(spaced(id))]);

/** @param {Schema<"Ruleset">} rules */
export const terrainsOf = (rules) => named(Object.keys(rules.terrains).sort());

/** @param {Schema<"Ruleset">} rules */
export const seasonsOf = (rules) => named(Object.keys(rules.weather));

export const SECRECIES = [
  ["secret", "Keep it secret from the players"],
  ["open", "Tell the players"],
];

/** What is left empty is null. @param {Element} form */
export function valuesOf(form) {
  /** @type {Values} */
  const values = {};
  /** @type {NodeListOf<HTMLInputElement>} */
  const controls = form.querySelectorAll("[name]");
  for (const field of controls) {
    const { name, type, value, checked } = field;
    if ("several" in field.dataset) (values[name] ??= []).push(...(checked ? [value] : []));
    else if (type === "checkbox") values[name] = checked;
    else if (!value.trim()) values[name] = null;
    else values[name] = type === "number" ? field.valueAsNumber : value.trim();
  }
  return values;
}

/**
 * Those of `values` that differ from `before`, so that a form overwrites nothing else.
 * @param {Values} values @param {Values} before
 */
export const changed = (values, before) =>
  Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      const old = before[name] ?? (typeof value === "boolean" ? false : null);
      return JSON.stringify(value) !== JSON.stringify(old);
    }),
  );

/** @param {Content} label @param {() => unknown} press */
export const button = (label, press, kind = "") =>
  html`<button type="button" class=${kind} @click=${press}>${label}</button>`;

/** @param {Content} label @param {() => unknown} press */
export const link = (label, press) => button(label, press, "plain");

/**
 * What `content` makes of `condition`, if that holds. A template would print `false`.
 * @template T
 * @param {T} condition @param {(held: NonNullable<T>) => Content} content
 */
export const when = (condition, content) => (condition ? content(condition) : nothing);
