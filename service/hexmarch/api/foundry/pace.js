// The pace that this user's orders carry, in rules that have paces.

import { el, field, select } from "./dom.js";
import { actorOfParty } from "./roster.js";
import { gameSystem } from "./systems.js";
import { capitalised, spaced } from "./words.js";

/** @typedef {import("./settings.js").Party} Party */

/** What has been chosen in this browser, by session. @type {Map<string, string>} */
const chosen = new Map();

/** @param {Party} party @param {string | null | undefined} pace */
const ifOffered = ({ offers }, pace) => offers?.paces.find((it) => it === pace);

/** @param {Party} party */
const paceOnSheet = (party) =>
  ifOffered(party, gameSystem()?.paceOf?.(actorOfParty(party) ?? undefined));

/** Undefined leaves the party at the pace that it has. @param {Party} party */
export const paceOf = (party) => paceOnSheet(party) ?? ifOffered(party, chosen.get(party.session));

/** @param {Party} party */
export function paceControl(party) {
  const { offers, session, view } = party;
  if (!offers?.paces.length) return null;
  const onSheet = paceOnSheet(party);
  if (onSheet) {
    const where = `the ${gameSystem()?.roster}'s sheet`;
    return el("p", { class: "hint" }, `Orders go at a ${spaced(onSheet)} pace, as on ${where}.`);
  }
  const choice = select(
    `pace:${session}`,
    offers.paces.map((it) => [it, capitalised(it)]),
    paceOf(party) ?? ifOffered(party, view.pace) ?? offers.default_pace ?? undefined,
  );
  choice.addEventListener("change", () => chosen.set(session, choice.value));
  return field("Pace", choice);
}
