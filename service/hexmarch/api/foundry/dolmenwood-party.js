// The Dolmenwood system's party viewer and actors, as Hexmarch's members.

import { parties, tokenOf } from "./settings.js";

/** @typedef {{id: string, name: string, actor: Actor}} Traveller One person in the party viewer. */

/** An actor's figures, after load and effects. @param {Actor} actor */
function sheetOf(actor) {
  const system = /** @type {DolmenwoodActor} */ (/** @type {unknown} */ (actor.system));
  const sheet = { ...system, ...system.final };
  return { ...sheet, speed: Math.clamp(Math.floor(sheet.speed), 0, 100) };
}

/**
 * The linked tokens of one actor are one traveller. Each unlinked token is a traveller of its own,
 * though its actor has the base actor's id.
 * @returns {Traveller[]}
 */
function viewerTravellers() {
  const all = game.settings.get("dolmenwood", "partyMembers").flatMap(({ sceneId, tokenId }) => {
    const token = tokenOf({ scene: sceneId, token: tokenId });
    if (!token?.actor?.id) return [];
    const id = token.actorLink ? token.actor.id : `${sceneId}.${tokenId}`;
    // The viewer shows players the token's name, and the actor's may be a secret.
    return [{ id, name: token.name, actor: token.actor }];
  });
  return [...new Map(all.map((it) => [it.id, it])).values()];
}

/** @param {Traveller} traveller */
function toMember({ id, name, actor }) {
  const { speed, abilities, skills } = sheetOf(actor);
  return {
    id,
    name,
    speed,
    // Effects can take these scores past the ends of their scales.
    survival: skills && Math.clamp(skills.survival, 1, 6),
    constitution: abilities && Math.clamp(abilities.constitution.score, 3, 18),
    wisdom: abilities && Math.clamp(abilities.wisdom.score, 3, 18),
    charisma: abilities && Math.clamp(abilities.charisma.score, 3, 18),
  };
}

export const viewerMembers = () => viewerTravellers().map(toMember);

/**
 * The actor that a member's id names, or else the one adventurer of its name.
 * @param {Api<"Member">} member
 */
function actorOf({ id, name }) {
  const [scene, token] = (id ?? "").split(".");
  const named = game.actors.filter((it) => `${it.type}` === "Adventurer" && it.name === name);
  const byId = tokenOf({ scene, token })?.actor ?? game.actors.get(id ?? "");
  return byId ?? (named.length === 1 ? named[0] : undefined);
}

/**
 * Find each member's actor and its place in the viewer. The `newcomers` are those in the viewer who
 * are in neither this party nor another of its campaign.
 * @param {Api<"PlayerView">} view
 */
function matchViewer({ id, campaign, party }) {
  const others = parties()
    .filter((it) => it.campaign === campaign && it.session !== id && !it.view.ended)
    .flatMap((it) => it.view.party.members);
  const [viewer, everyone] = [viewerTravellers(), [...party.members, ...others]];
  const unmatched = new Set(viewer.filter((it) => !everyone.some(({ id }) => id === it.id)));
  const matches = everyone.map((member) => {
    const actor = actorOf(member);
    // A member that names a base actor is the first spare token of that actor.
    const fits = (/** @type {Traveller} */ it) =>
      actor ? game.actors.get(it.actor.id ?? "") === actor : it.name === member.name;
    const traveller = viewer.find((it) => it.id === member.id) ?? [...unmatched].find(fits);
    if (traveller) unmatched.delete(traveller);
    return { member, actor: traveller?.actor ?? actor, isInViewer: Boolean(traveller) };
  });
  return { matches: matches.slice(0, party.members.length), newcomers: [...unmatched] };
}

/** The `change` that gives members their actors' Speeds. @param {Api<"PlayerView">} view */
export function speedChanges(view) {
  return matchViewer(view).matches.flatMap(({ member, actor }) => {
    const speed = actor && sheetOf(actor).speed;
    const agrees = speed === undefined || (speed === member.speed && member.load === null);
    // The actor's Speed already counts its load.
    return agrees ? [] : [{ id: member.id, speed, load: null }];
  });
}

/** The change that brings the party into line with the viewer. @param {Api<"PlayerView">} view */
export function viewerChanges(view) {
  const { matches, newcomers } = matchViewer(view);
  return {
    join: newcomers.map(toMember),
    leave: matches.filter((it) => !it.isInViewer).map((it) => it.member.id),
  };
}
