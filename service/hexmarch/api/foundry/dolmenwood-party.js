// The Dolmenwood system's party viewer and actors.

import { tokenOf } from "./settings.js";

/** @type {import("./systems.js").GameSystem} */
export const dolmenwood = {
  roster: "party viewer",
  characterType: "Adventurer",

  // The linked tokens of one actor are one traveller. Each unlinked token is a traveller of its
  // own, though its actor has the base actor's id.
  travellers() {
    const all = game.settings.get("dolmenwood", "partyMembers").flatMap(({ sceneId, tokenId }) => {
      const token = tokenOf({ scene: sceneId, token: tokenId });
      if (!token?.actor?.id) return [];
      const id = token.actorLink ? token.actor.id : `${sceneId}.${tokenId}`;
      // The viewer shows players the token's name, and the actor's may be a secret.
      return [{ id, name: token.name, actor: token.actor }];
    });
    return [...new Map(all.map((it) => [it.id, it])).values()];
  },

  sheetOf({ system }) {
    // `final` has the figures after load and effects.
    const { speed, abilities, skills } = { ...system, ...system.final };
    return {
      speed: Math.floor(speed),
      survival: skills?.survival,
      constitution: abilities?.constitution.score,
      wisdom: abilities?.wisdom.score,
      charisma: abilities?.charisma.score,
    };
  },
};
