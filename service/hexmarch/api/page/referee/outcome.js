// What the last order came to, with the key to where it led and buttons to tell the players.

import { html } from "../vendor/lit-html.js";
import { link, when } from "../lib/fields.js";
import { capital, dotted, spaced } from "../lib/words.js";

/** @import { RefereeScreen } from "./screen.js" */

const MOST_ROLLS = 16;
const HINT =
  "Choose a numbered hex to move there for that many points, or a far one to plan a journey.";

/** @param {RefereeScreen} screen */
export function told(screen) {
  if (!screen.outcome) return when(screen.options, () => html`<p class="aside">${HINT}</p>`);
  const { summary, events, heard, rolls = [] } = screen.outcome;
  const secrets = events.filter((event) => revealing(screen, event));
  const dice = rolls.map(({ purpose, faces }) => `${spaced(purpose)} ${faces.join(", ")}`);
  /** @param {AnyEvent} event */
  const secret = (event) =>
    html`<li><span>${nameOf(event)}</span>${revealButton(screen, event)}</li>`;
  // The buttons come first, since a long summary scrolls.
  return html`${when(secrets.length, () => html`<ul class="rows">${secrets.map(secret)}</ul>`)}
    <p>${summary}</p>
    ${keys(events)}
    ${when(
      heard !== undefined && heard !== summary,
      () => html`<p class="heard"><b>The players hear</b> ${heard || "nothing."}</p>`,
    )}
    ${when(dice.length && dice.length <= MOST_ROLLS, () => html`<p class="aside">Dice: ${dotted(...dice)}</p>`)}`;
}

/** The referee's key to each hex entered, and to what a search found. @param {AnyEvent[]} events */
function keys(events) {
  const keyed = events.filter((it) => !it.undone && (it.notes || it.feature_details?.length));
  const [last, earlier] = [keyed.at(-1), keyed.slice(0, -1)];
  return [
    when(last, keyOf),
    when(
      earlier.length,
      () => html`<details><summary>Your key to the way there</summary>${earlier.map(keyOf)}</details>`,
    ),
  ];
}

/** @param {AnyEvent} event */
function keyOf({ hex, notes, feature_details: features = [] }) {
  const lines = features.map(
    ({ name, description, found }) =>
      html`<li><i>${name}</i>${found ? "" : " (not found)"}${description ? `: ${description}` : ""}</li>`,
  );
  return html`<div class="keyed">
    <p><b>Your key to ${hex}</b> <span class="notes">${notes}</span></p>
    <ul>${lines}</ul>
  </div>`;
}

/**
 * The body that would reveal an event's encounter or roll, if the players have not had it anyway.
 * @param {RefereeScreen} screen @param {AnyEvent} event
 */
function revealing({ view }, { type, encounter_number: encounter, roll_number: roll, undone }) {
  if (undone || type === "revealed") return null;
  if (roll) return { roll };
  return encounter && view.secrecy !== "open" ? { encounter } : null;
}

/** @param {AnyEvent} event */
function nameOf({ day, encounter, what, encounter_number: number, table }) {
  if (!number) return `The roll on ${table}`;
  const met = typeof encounter === "object" ? encounter?.what : what;
  return `Day ${day}: ${capital((typeof met === "object" && met?.text) || `encounter ${number}`)}`;
}

/** @param {RefereeScreen} screen @param {AnyEvent} event */
export function revealButton(screen, event) {
  const body = revealing(screen, event);
  if (!body) return "";
  const number = body.roll ? "roll_number" : "encounter_number";
  const revealed = screen.log.events.some(
    (other) => other.type === "revealed" && other[number] === event[number] && !other.undone,
  );
  return revealed
    ? html`<small class="done">✓ Revealed</small>`
    : link("Reveal to players", () => screen.order("reveal", body));
}
