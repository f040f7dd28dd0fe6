// The referee's key to one hex: its notes and features, and what the players know of them.

import { html } from "../vendor/lit-html.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import { link, prose, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { terrainOf } from "../lib/places.js";
import { dotted } from "../lib/words.js";
import { keyHeading, ownNote } from "../play/key.js";
import { editFeature, editHex } from "./hex-forms.js";

/** @import { RefereeScreen } from "./screen.js" */

const KNOWN = html`<small class="done">✓ On their map</small>`;

/** @param {Schema<"Feature">} feature */
const needsSearch = ({ hidden, chance }) => Boolean(hidden || chance);

/** @param {RefereeScreen} screen @param {string} id */
export function hexKey(screen, id) {
  const { view, chart } = screen;
  const hex = { features: [], ...screen.hexes[id], terrain: terrainOf(screen.map, id) };
  // A lost party draws what it sees where it thinks it is.
  const drawnAt = id === view.position ? view.believed_position : id;
  const [seen, note] = [chart?.hexes[drawnAt], chart?.notes[drawnAt]];
  /** @param {string} label @param {() => unknown} work */
  const act = (label, work) => when(!view.ended, () => link(label, () => attempt("", work)));
  /** @param {Values} body */
  const offer = (body) => when(chart, () => act("Reveal", () => reveal(screen, id, body)));
  // What was revealed outright is at its true place all the same.
  const drawings = [seen, chart?.hexes[id]].filter((it) => it !== undefined);
  /** Of namesakes, those in plain sight are found first. @param {Schema<"Feature">} feature */
  const isKnown = (feature) => {
    const namesakes = hex.features.filter(({ name }) => name === feature.name);
    const place = namesakes.sort((a, b) => +needsSearch(a) - +needsSearch(b)).indexOf(feature);
    return drawings.some(({ features }) => features.filter((it) => it === feature.name)[place]);
  };
  const isRight = drawings.some(
    ({ terrain, name }) => terrain && terrain === hex.terrain && name === (hex.name ?? null),
  );
  const actions = [
    when(seen?.terrain && !isRight, () => html`<small class="fault">Their map differs</small>`),
    isRight ? KNOWN : when(hex.terrain, () => offer({})),
    act("Edit", () => editHex(screen, id)),
    act("Add a feature", () => editFeature(screen, id)),
    act("Note for players", () => noteForPlayers(screen, drawnAt, ownNote(chart, drawnAt, "referee"))),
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
  return html`${keyHeading(id, { ...hex, impassable }, remark(screen, id), actions)}
    ${when(hex.notes, () => html`<p class="notes">${hex.notes}</p>`)}
    ${when(features.length, () => html`<ul class="rows">${features}</ul>`)}
    ${when(note, () => html`<p class="notes"><small>Noted on their map:</small> ${note}</p>`)}`;
}

/** @param {RefereeScreen} screen @param {string} id */
function remark({ view, options, campaign }, id) {
  const move = id !== view.position && options?.moves.find(({ to }) => to === id);
  const others = campaign.sessions.filter((it) => it.position === id && it.id !== view.id);
  return dotted(
    id === view.position && "The party is here",
    id !== view.position && id === view.believed_position && "They think they are here",
    move && move.true_hex !== id && `An order to go here really leads to ${move.true_hex}`,
    ...others.map(({ party, day }) => `${party.name}: here on day ${day}`),
  );
}

/** @param {RefereeScreen} screen @param {string} id @param {Values} body */
async function reveal(screen, id, body) {
  const { position, believed_position: believed } = screen.view;
  if (body.feature && id === position)
    return screen.play("reveal", { hex: id, ...body, where_believed: true });
  const warning = say(
    `The party thinks it is at ${believed}. This is drawn at ${id}, its true place, and may show them that they are lost.`,
  );
  if (position !== believed && !(await ask("They are lost", warning, { reveal: "Reveal it" })))
    return null;
  return screen.play("reveal", { hex: id, ...body });
}

/** @param {RefereeScreen} screen @param {string} id @param {string} [note] */
const noteForPlayers = (screen, id, note) =>
  fillIn(
    `A note at ${id}`,
    prose("note", "It goes on the players’ map, without revealing the hex", note),
    "Save",
    (given) => screen.play("reveal", { hex: id, note: given.note ?? "" }),
  );
