// What to do when a form would overwrite a change that was made while it was open.

import { html } from "../vendor/lit-html.js";
import { Problem } from "./api.js";
import { ask, say } from "./dialogs.js";
import { changed } from "./fields.js";
import { capital, spaced } from "./words.js";

/** The fields in which two people's words can stand one after the other. */
const PROSE = ["notes", "description", "note"];

/**
 * Resolves as `save` does, which reads afresh and says what its edit replaces. If another edit gets
 * in between, the server refuses, and `save` is run again.
 * @template T
 * @param {() => Promise<T>} save @returns {Promise<T>}
 */
export const untilSaved = (save) =>
  save().catch((problem) => {
    if (problem instanceof Problem && problem.code === "edit_conflict") return untilSaved(save);
    throw problem;
  });

/** A field of the form that is open. @param {string} name @returns {HTMLElement | null} */
const fieldOf = (name) => document.querySelector(`dialog[open] [name="${CSS.escape(name)}"]`);

/** A field's name as its form gives it. @param {string} name */
function labelOf(name) {
  const field = fieldOf(name);
  const label = field?.closest("fieldset")?.querySelector("legend") ?? field?.closest("label");
  const words = [...(label?.childNodes ?? [])].filter((it) => it instanceof Text);
  return words.map(({ data }) => data).join("").trim() || capital(spaced(name));
}

/** A value as its form gives it. @param {string} name @param {unknown} value @returns {string} */
function shown(name, value) {
  if (Array.isArray(value)) return value.map((it) => shown(name, it)).join(", ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  const options = [...(fieldOf(name)?.querySelectorAll("option") ?? [])];
  return options.find((it) => it.value === value)?.text ?? `${value ?? "nothing"}`;
}

/**
 * Resolves to the changes to make to `now`, or to null to go back to the form, which was opened on
 * `before`. A field that someone else has changed too is shown both ways, and asked about.
 * @param {Values} changes @param {Values} before @param {Values} now
 * @returns {Promise<Values | null>}
 */
export async function settleClashes(changes, before, now) {
  const wanted = changed(changes, now);
  const clashes = Object.keys(wanted).filter(
    (name) => JSON.stringify(now[name] || null) !== JSON.stringify(before[name] || null),
  );
  if (!clashes.length) return wanted;
  /** @param {string} name */
  const bothWays = (name) => html`<dl class="clash">
    <dt>${labelOf(name)}: theirs</dt><dd class="notes">${shown(name, now[name])}</dd>
    <dt>Yours</dt><dd class="notes">${shown(name, wanted[name])}</dd>
  </dl>`;
  const canJoin = clashes.every((name) => PROSE.includes(name) && now[name] && wanted[name]);
  const given = await ask(
    "Changed elsewhere",
    [say("Someone else changed this while you were editing it."), clashes.map(bothWays)],
    { ...(canJoin && { both: "Keep both" }), theirs: "Keep theirs", mine: "Use mine" },
    { cancel: "Go back" },
  );
  if (!given) return null;
  for (const name of clashes) {
    if (given.answer === "theirs") delete wanted[name];
    if (given.answer === "both") wanted[name] = `${now[name]}\n\n${wanted[name]}`;
  }
  return wanted;
}
