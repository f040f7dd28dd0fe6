// Elements, dialogs and notices, in which text is never read as markup.

import { Problem } from "./api.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | boolean>} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** Text as HTML. @param {string} text */
export const escaped = (text) => el("p", {}, text).innerHTML;

/** @param {string} text */
export const warn = (text) => void ui.notifications.warn(escaped(text));

/** Run what a user asked for, and tell them if it fails. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Problem) return warn(error.message);
    console.error(error);
    ui.notifications.error(escaped(`The Hexmarch module has failed: ${error}`));
  }
}

/** A row of a form. @param {string} label @param {HTMLElement} input @param {string} [hint] */
export function field(label, input, hint) {
  input.id = `hexmarch-${input.getAttribute("name")}`;
  return el(
    "div",
    { class: "form-group" },
    el("label", { for: input.id }, label),
    el("div", { class: "form-fields" }, input),
    hint && el("p", { class: "hint" }, hint),
  );
}

/** @param {string} name @param {Record<string, string | undefined>} values By name. */
export const numberInput = (name, values) =>
  el("input", { name, type: "number", value: values[name] ?? "" });

/** @param {string} name @param {string} label */
export const checkbox = (name, label) =>
  el("label", {}, el("input", { type: "checkbox", name }), label);

/**
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {string} [chosen]
 */
export const select = (name, choices, chosen) =>
  el(
    "select",
    { name },
    ...choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );

/**
 * Show a dialog. Resolves to the button pressed and the form, or to null if it is closed.
 * @param {string} title @param {Child[]} content
 * @param {Record<string, string>} buttons Labels by action. The first is the default.
 * @param {{width?: number, onChange?: (input: HTMLInputElement) => void}} [options]
 * @returns {Promise<{action: string, form: FormData} | null>}
 */
export function ask(title, content, buttons, { width = 480, onChange } = {}) {
  return foundry.applications.api.DialogV2.wait({
    window: { title },
    classes: ["hexmarch"],
    position: { width },
    content: el("div", {}, el("div", { class: "hexmarch-form" }, ...content)),
    buttons: Object.entries(buttons).map(([action, label], place) => ({
      action,
      label,
      default: place === 0,
      callback: (/** @type {Event} */ _, /** @type {HTMLButtonElement} */ button) => ({
        action,
        form: new FormData(button.form ?? undefined),
      }),
    })),
    // Foundry keeps only the markup of `content`, so a listener must be added afterwards.
    render: (_, dialog) =>
      dialog.element.addEventListener("change", ({ target }) =>
        onChange?.(/** @type {HTMLInputElement} */ (target)),
      ),
    rejectClose: false,
  });
}
