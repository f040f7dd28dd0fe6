// What the last order came to, and the buttons that reveal its encounters.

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
  const met = events.filter((event) => isEncounter(event) && screen.view.secrecy !== "open");
  const dice = rolls.map(({ purpose, faces }) => `${spaced(purpose)} ${faces.join(", ")}`);
  /** @param {AnyEvent} event */
  const encounter = (event) =>
    html`<li><span>${nameOf(event)}</span>${revealButton(screen, event)}</li>`;
  // The buttons come first, since a long summary scrolls.
  return html`${when(met.length, () => html`<ul class="rows">${met.map(encounter)}</ul>`)}
    <p>${summary}</p>
    ${when(
      heard !== undefined && heard !== summary,
      () => html`<p class="heard"><b>The players hear</b> ${heard || "nothing."}</p>`,
    )}
    ${when(dice.length && dice.length <= MOST_ROLLS, () => html`<p class="aside">Dice: ${dotted(...dice)}</p>`)}`;
}

/** @param {AnyEvent} event */
const isEncounter = ({ type, encounter_number: number, undone }) =>
  number && type !== "revealed" && !undone;

/** @param {AnyEvent} event */
function nameOf({ day, encounter, what, encounter_number: number }) {
  const met = typeof encounter === "object" ? encounter?.what : what;
  return `Day ${day}: ${capital((typeof met === "object" && met?.text) || `encounter ${number}`)}`;
}

/** @param {RefereeScreen} screen @param {AnyEvent} event */
export function revealButton(screen, event) {
  if (!isEncounter(event) || screen.view.secrecy === "open") return "";
  const { encounter_number: encounter } = event;
  const revealed = screen.log.events.some(
    (other) => other.type === "revealed" && other.encounter_number === encounter && !other.undone,
  );
  return revealed
    ? html`<small class="done">✓ Revealed</small>`
    : link("Reveal to players", () => screen.order("reveal", { encounter }));
}
