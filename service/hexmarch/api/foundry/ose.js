// The ose system's party sheet and characters.

// The system's base rate is in feet a turn, which is three times Speed.
const BASE_PER_SPEED = 3;

/** @type {import("./systems.js").GameSystem} */
export const ose = {
  roster: "party sheet",
  characterType: "character",

  travellers() {
    /** @type {import("./systems.js").SystemActor[]} */
    const all = game.actors.contents;
    const members = all.filter((it) => it.type === "character" && it.flags?.ose?.party);
    return members.map((actor) => ({ id: actor.id, name: actor.name, actor }));
  },

  sheetOf: ({ system: { movement, scores } }) => ({
    speed: movement?.base / BASE_PER_SPEED,
    // A score that has not been filled in is 0.
    constitution: scores?.con?.value || undefined,
    wisdom: scores?.wis?.value || undefined,
    charisma: scores?.cha?.value || undefined,
  }),
};
