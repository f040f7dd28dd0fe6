// The pf2e system's party and actors.

/** @type {import("./systems.js").GameSystem} */
export const pf2e = {
  roster: "party sheet",
  characterType: "character",

  travellers(own) {
    const party = own?.type === "party" ? own : Reflect.get(game.actors, "party");
    /** @type {import("./systems.js").SystemActor[]} */
    const members = party?.members ?? [];
    return members.map((actor) => ({ id: actor.id, name: actor.name, actor }));
  },

  sheetOf: ({ system, skills }) => ({
    speed: system.movement?.speeds?.travel?.value,
    bonuses: { survival: skills?.survival?.mod, constitution: system.abilities?.con?.mod },
  }),
};
