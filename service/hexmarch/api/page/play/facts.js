// How the party stands, from the referee's view or the players'.

import { html } from "../vendor/lit-html.js";
import { when } from "../lib/fields.js";
import { counted, dated, dotted, spaced } from "../lib/words.js";

const MOST_PIPS = 24;

export const WEATHER_EFFECTS = /** @type {const} */ ([
  "impeded",
  "poor_visibility",
  "wet",
  "severe",
]);

/** @param {AnyView} view */
export function standing(view) {
  const { party, weather, date } = view;
  const rations = [
    party.rations ?? note("Not counted"),
    note(party.days_unfed && `${counted(party.days_unfed, "day")} unfed`),
  ];
  const tired = party.exhaustion > 0;
  return html`<section class="standing">
    <h1 id="title">
      <bdi>${party.name}</bdi>
      <small>${dotted(`Day ${view.day}, ${spaced(view.season)}`, date && dated(date))}</small>
    </h1>
    <dl id="facts">
      ${fact("points", "Travel points", points(view))}
      ${fact("rations", "Rations", rations, party.rations === 0)}
      ${fact("exhaustion", "Exhaustion", tired ? `−${party.exhaustion}` : "None", tired)}
      ${fact("position", view.lost ? "Lost" : "Position", position(view), view.lost || view.off_course)}
      ${fact("weather", "Weather", weather ? sky(weather) : note("Rolled when the day starts"))}
    </dl>
  </section>`;
}

/**
 * The same in one line, for a phone, where the rest may have scrolled away.
 * @param {AnyView} view
 */
export const inBrief = ({ day, travel_points: today, party, position, lost }) =>
  dotted(
    `Day ${day}`,
    today ? `${today.remaining} of ${today.total} points` : "not begun",
    party.rations !== null && counted(party.rations, "ration"),
    lost ? `lost at ${position}` : position,
  );

/** @param {Content} words */
const note = (words) => when(words, () => html`<small>${words}</small>`);

/**
 * @param {string} id @param {string} name @param {Content} value @param {boolean | null} [alarming]
 */
const fact = (id, name, value, alarming) =>
  html`<div id=${id} class=${alarming ? "alarm" : ""}><dt>${name}</dt><dd>${value}</dd></div>`;

/** @param {AnyView} view */
function points({ travel_points: today, forced_march: forced, pace }) {
  if (!today) return note("Day not begun");
  /** @param {unknown} _ @param {number} place */
  const pip = (_, place) => html`<i class=${place < today.remaining ? "" : "spent"}></i>`;
  const pips = Array.from({ length: today.total <= MOST_PIPS ? today.total : 0 }, pip);
  return html`${today.remaining} of ${today.total}${note(dotted(forced && "forced", pace))}<span class="pips">${pips}</span>`;
}

/** @param {AnyView} view */
function position(view) {
  const { believed_position: believed = view.position, progress } = view;
  return [
    view.position,
    note(believed !== view.position && `they think ${believed}`),
    note(view.off_course && "off course"),
    note(progress && `${progress.paid} paid${progress.toward ? ` toward ${progress.toward}` : ""}`),
  ];
}

/** @param {Schema<"Weather">} weather */
function sky(weather) {
  const effects = WEATHER_EFFECTS.filter((effect) => weather[effect]);
  return [weather.description, note(effects.map(spaced).join(", "))];
}
