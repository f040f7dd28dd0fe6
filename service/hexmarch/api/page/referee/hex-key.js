// The referee's key to one hex: its notes and features, and what the players know of them.

import { html } from "../vendor/lit-html.js";
import { link, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { terrainOf } from "../lib/places.js";
import { dotted } from "../lib/words.js";
import { keyHeading, readAloud } from "../play/key.js";
import { editFeature, editHex } from "./hex-forms.js";
import { noteForPlayers, reveal } from "./reveals.js";

/** @import { RefereeScreen } from "./screen.js" */

/** @param {string} words */
const tick = (words) => html`<small class="done">✓ ${words}</small>`;
const KNOWN = tick("On their map");
const SHOWN = /** @type {const} */ (["terrain", "name", "settlement", "landmark"]);

/** @param {Schema<"Feature">} feature */
const needsSearch = ({ hidden, chance }) => Boolean(hidden || chance);

/** @param {RefereeScreen} screen @param {string} id @returns {Content} */
export function hexKey(screen, id) {
  const { view, chart } = screen;
  if (!screen.map.layout) return html`<h2>${id}</h2><p class="aside">Reading the map…</p>`;
  const hex = { features: [], ...screen.hexes[id], terrain: terrainOf(screen.map, id) };
  // A lost party draws what it sees where it thinks it is.
  const drawnAt = id === view.position ? view.believed_position : id;
  const [seen, note] = [chart?.hexes[drawnAt], chart?.notes[drawnAt]];
  /** @param {string} label @param {() => unknown} work */
  const act = (label, work) => when(!view.ended, () => link(label, () => attempt("", work)));
  /** @param {Values} body */
  const offer = (body) =>
    when(chart, () => act("Reveal", () => reveal(screen, { hex: id, ...body })));
  // What was revealed outright is at its true place all the same.
  const drawings = [seen, chart?.hexes[id]].filter((it) => it !== undefined);
  /** Of namesakes, those in plain sight are found first. @param {Schema<"Feature">} feature */
  const isKnown = (feature) => {
    const namesakes = hex.features.filter(({ name }) => name === feature.name);
    const place = namesakes.sort((a, b) => +needsSearch(a) - +needsSearch(b)).indexOf(feature);
    return drawings.some(({ features }) => features.filter((it) => it === feature.name)[place]);
  };
  const right = drawings.filter((it) => agrees(it, hex));
  const whole = right.find((it) => it.visited || !lacksAny(it, hex, isOnRoute(screen.map, id)));
  const misplaced = whole === seen && drawnAt !== id ? ` as ${drawnAt}` : "";
  const differs = seen?.terrain && !right.length;
  const actions = [
    when(hex.assumed, () => [
      html`<small class="fault">The terrain is a guess</small>`,
      act("Keep it", () => screen.play(`hexes/${id}`, { terrain: hex.terrain }, "PATCH")),
    ]),
    when(differs, () => html`<small class="fault">Their map differs</small>`),
    whole
      ? tick(`On their map${misplaced}${whole.visited ? "" : ", not walked"}`)
      : [when(right[0], inPart), when(hex.terrain, () => offer({}))],
    act("Edit", () => editHex(screen, id)),
    act("Add a feature", () => editFeature(screen, id)),
    act("Note for players", () => noteForPlayers(screen, drawnAt)),
  ];
  const features = hex.features.map((feature, place) => {
    const { name, description, hidden, chance } = feature;
    const about = dotted(hidden && "hidden", chance && `found on ${chance.x}-in-${chance.sides}`);
    return html`<li>
      <span><b>${name}</b>${when(about, () => html` <small>(${about})</small>`)}${description ? `: ${description}` : ""}</span>
      ${isKnown(feature) ? KNOWN : offer({ feature: name })}
      ${act("Edit", () => editFeature(screen, id, place, name))}
    </li>`;
  });
  const impassable = hex.impassable ?? screen.rules.terrains[hex.terrain ?? ""]?.impassable;
  return html`${keyHeading(id, { ...hex, impassable }, view.unit, remark(screen, id), actions)}
    ${readAloud(hex)}
    ${when(hex.notes, () => html`<p class="notes"><small>For you alone:</small> ${hex.notes}</p>`)}
    ${when(features.length, () => html`<ul class="rows">${features}</ul>`)}
    ${when(note, () => html`<p class="notes"><small>Noted on their map:</small> ${note}</p>`)}`;
}

/**
 * Whether a drawing is true as far as it goes. One that was made from afar has no name.
 * @param {Schema<"Sighting">} drawn @param {Partial<Schema<"Hex">>} hex
 */
function agrees({ terrain, name, landmark, visited }, hex) {
  if (!terrain) return landmark && hex.landmark;
  return terrain === hex.terrain && (name === (hex.name ?? null) || !(name || visited));
}

/**
 * Whether revealing the hex would add to a drawing of it.
 * @param {Schema<"Sighting">} drawn @param {Partial<Schema<"Hex">>} hex @param {boolean} hasRoute
 */
const lacksAny = (drawn, hex, hasRoute) =>
  SHOWN.some((it) => hex[it] && !drawn[it]) ||
  hex.features?.some((it) => !needsSearch(it) && !drawn.features.includes(it.name)) ||
  (hasRoute && !drawn.exits.length);

/** @param {HexMap} map @param {string} id */
const isOnRoute = ({ routes = [] }, id) => routes.some(({ hexes }) => hexes.includes(id));

/** @param {Schema<"Sighting">} drawn */
const inPart = ({ terrain }) =>
  tick(`${terrain ? "Terrain" : "Landmark"} on their map, not walked`);

/** @param {RefereeScreen} screen @param {string} id */
function remark({ view, moves, campaign }, id) {
  const move = id !== view.position && moves.find(({ to }) => to === id);
  const others = campaign.sessions.filter((it) => it.position === id && it.id !== view.id);
  return dotted(
    id === view.position && "The party is here",
    id !== view.position && id === view.believed_position && "They think they are here",
    move && move.true_hex !== id && `An order to go here really leads to ${move.true_hex}`,
    ...others.map(({ party, day }) => `${party.name}: here on day ${day}`),
  );
}
