// The party as the world's game system lists it, and which actor each of Hexmarch's members is.

import { parties, tokenOf } from "./settings.js";
import { gameSystem } from "./systems.js";

/**
 * @typedef {import("./settings.js").Party} Party
 * @typedef {import("./systems.js").SystemActor} SystemActor
 * @typedef {import("./systems.js").Traveller} Traveller
 */

/** The actor of a party's token, which may be its group. @param {Party} party */
export const actorOfParty = ({ links }) => links.map((it) => tokenOf(it)?.actor).find(Boolean);

/** @param {SystemActor | null} [own] The actor of the party's token. */
export const travellers = (own) => gameSystem()?.travellers(own ?? undefined) ?? [];

/** With no actor, every figure is missing. @param {SystemActor} [actor] */
export const sheetOf = (actor) => (actor && gameSystem()?.sheetOf(actor)) ?? {};

/**
 * The actor that a member's id names, or else the one character of its name.
 * @param {Api<"Member">} member @returns {SystemActor | undefined}
 */
function actorOf({ id, name }) {
  const [scene, token] = (id ?? "").split(".");
  const type = gameSystem()?.characterType;
  const named = game.actors.filter((it) => `${it.type}` === type && it.name === name);
  const byId = tokenOf({ scene, token })?.actor ?? game.actors.get(id ?? "");
  return byId ?? (named.length === 1 ? named[0] : undefined);
}

/**
 * Find each member's actor and its place in the roster. The `newcomers` are those in the roster who
 * are in neither this party nor another of its campaign.
 * @param {Party} party
 */
export function matchRoster(party) {
  const { members } = party.view.party;
  const others = parties()
    .filter((it) => it.campaign === party.campaign && it.session !== party.session)
    .flatMap((it) => (it.view.ended ? [] : it.view.party.members));
  const [roster, everyone] = [travellers(actorOfParty(party)), [...members, ...others]];
  const unmatched = new Set(roster.filter((it) => !everyone.some(({ id }) => id === it.id)));
  const matches = everyone.map((member) => {
    const actor = actorOf(member);
    // A member that names a base actor is the first spare token of that actor.
    const fits = (/** @type {Traveller} */ it) =>
      actor ? game.actors.get(it.actor.id) === actor : it.name === member.name;
    const traveller = roster.find((it) => it.id === member.id) ?? [...unmatched].find(fits);
    if (traveller) unmatched.delete(traveller);
    return { member, sheet: sheetOf(traveller?.actor ?? actor), isListed: Boolean(traveller) };
  });
  return { matches: matches.slice(0, members.length), newcomers: [...unmatched] };
}
