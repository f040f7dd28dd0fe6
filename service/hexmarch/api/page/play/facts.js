// How the party stands, from the referee's view or the players'.

import { html } from "../vendor/lit-html.js";
import { when } from "../lib/fields.js";
import { bare, capital, counted, dated, dotted, inShort, spaced, unitsOf } from "../lib/words.js";

const MOST_PIPS = 24;

export const WEATHER_EFFECTS = /** @type {const} */ ([
  "impeded",
  "poor_visibility",
  "wet",
  "severe",
]);

/** @param {AnyView} view @param {AnyMove[]} moves */
export function standing(view, moves) {
  const { party, weather, date } = view;
  const supplies = Object.entries(party.supplies);
  const rations = [
    party.rations ?? note("Not counted"),
    note(party.days_unfed && `${counted(party.days_unfed, "day")} unfed`),
  ];
  /** @param {[string, number]} supply */
  const supply = ([name, left]) =>
    html`<span class=${left ? "" : "fault"}>${capital(spaced(name))} ${left}</span> `;
  const tired = party.exhaustion > 0;
  return html`<section class="standing">
    <h1 id="title">
      <bdi>${party.name}</bdi>
      <small>${dotted(`Day ${view.day}, ${spaced(view.season)}`, date && dated(date))}</small>
    </h1>
    <dl id="facts">
      ${fact("points", capital(unitsOf(view.unit)), points(view))}
      ${fact("rations", "Rations", rations, party.rations === 0)}
      ${fact("exhaustion", "Exhaustion", tired ? `Level ${party.exhaustion}` : "None", tired)}
      ${fact("position", view.lost ? "Lost" : "Position", position(view, moves), view.lost || view.off_course)}
      ${fact("weather", "Weather", weather ? sky(weather) : note("Rolled when the day starts"))}
    </dl>
    ${when(supplies.length, () => html`<p id="supplies">${supplies.map(supply)}</p>`)}
  </section>`;
}

/**
 * The same in one line, for a phone, where the rest may have scrolled away.
 * @param {AnyView} view
 */
export const inBrief = ({ day, travel_points: today, unit, party, position, lost }) =>
  dotted(
    `Day ${day}`,
    today ? `${inShort(today.remaining, unit)} left` : "not begun",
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
function points({ travel_points: today, unit, forced_march: forced, pace }) {
  if (!today) return note("Day not begun");
  const count = Math.ceil(today.total / unit.points);
  /** @param {unknown} _ @param {number} place */
  const pip = (_, place) =>
    html`<i class=${place * unit.points < today.remaining ? "" : "spent"}></i>`;
  const pips = Array.from({ length: count <= MOST_PIPS ? count : 0 }, pip);
  return html`${bare(today.remaining, unit)} of ${bare(today.total, unit)}<span class="pips">${pips}</span>${note(dotted(forced && "forced", pace && `${spaced(pace)} pace`))}`;
}

/** @param {AnyView} view @param {AnyMove[]} moves */
function position(view, moves) {
  const { believed_position: believed = view.position, progress, unit } = view;
  // Credit goes with the order, which after a veer may lead to another hex tomorrow.
  const begun = moves.filter(({ cost, owed }) => cost !== owed);
  const way = begun.length === 1 && `going ${begun[0].direction.toUpperCase()}`;
  const toward = progress?.toward && way;
  return [
    view.position,
    note(believed !== view.position && `they think ${believed}`),
    note(dotted(view.off_course && "off course", view.consequence?.kind === "slowed" && "slowed by poor paths")),
    note(progress && `${inShort(progress.paid, unit)} paid ${toward || ""}`.trim()),
  ];
}

/** @param {Schema<"Weather">} weather */
function sky(weather) {
  const effects = WEATHER_EFFECTS.filter((effect) => weather[effect]);
  return [weather.description, note(effects.map(spaced).join(", "))];
}
