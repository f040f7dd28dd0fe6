// What to do when a form would overwrite a change that was made while it was open.

import { html } from "../vendor/lit-html.js";
import { ask, say } from "./dialogs.js";
import { changed } from "./fields.js";
import { capital, spaced } from "./words.js";

/** The fields in which two people's words can stand one after the other. */
const PROSE = ["notes", "description", "note"];

/** @param {unknown} value @returns {string} */
function shown(value) {
  if (Array.isArray(value)) return value.map(shown).join(", ") || "none";
  return typeof value === "boolean" ? (value ? "yes" : "no") : `${value ?? "nothing"}`;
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
    <dt>${capital(spaced(name))}: theirs</dt><dd class="notes">${shown(now[name])}</dd>
    <dt>Yours</dt><dd class="notes">${shown(wanted[name])}</dd>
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
