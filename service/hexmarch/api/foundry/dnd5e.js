// The dnd5e system's groups and actors, in versions 5.3 and 6.0.

/** @typedef {import("./systems.js").SystemActor} SystemActor */

/**
 * The token's own group, or else the world's primary party.
 * @param {SystemActor} [own] @returns {SystemActor | undefined}
 */
const groupOf = (own) => (own?.type === "group" ? own : Reflect.get(game.actors, "party"));

/** @type {import("./systems.js").GameSystem} */
export const dnd5e = {
  roster: "group",
  characterType: "character",

  travellers(own) {
    /** @type {{actor: SystemActor}[]} */
    const members = groupOf(own)?.system.members ?? [];
    // A group may hold vehicles too.
    const creatures = members.map((it) => it.actor).filter((it) => it?.system.isCreature);
    return creatures.map((actor) => ({ id: actor.id, name: actor.name, actor }));
  },

  paceOf: (own) => groupOf(own)?.system.attributes?.travel?.pace,

  sheetOf({ system, conditionRollReduction }) {
    const { abilities, attributes, skills } = system;
    const movement = attributes?.movement ?? {};
    const feetPerUnit = CONFIG.DND5E.movementUnits[movement.units]?.conversion ?? NaN;
    const speed = Math.round((movement.speeds?.walk ?? movement.walk ?? NaN) * feetPerUnit);
    return {
      speed,
      constitution: abilities?.con?.value,
      wisdom: abilities?.wis?.value,
      charisma: abilities?.cha?.value,
      bonuses: {
        survival: skills?.sur?.total,
        perception: skills?.prc?.total,
        constitution: abilities?.con?.mod,
        constitution_save: abilities?.con?.save?.value,
      },
      // Only from 6.0 is exhaustion in the totals of rolls.
      exhaustion: { speed: feetLost(system, speed), bonus: -(conditionRollReduction ?? 0) },
    };
  },
};

/**
 * What exhaustion has taken off `speed`.
 * @param {SystemActor["system"]} system @param {number} speed
 */
function feetLost({ attributes, traits }, speed) {
  const level = traits?.ci?.value?.has("exhaustion") ? 0 : (attributes?.exhaustion ?? 0);
  // The system's older rules halve Speed from the second level.
  if (game.settings.get("dnd5e", "rulesVersion") === "legacy") return level >= 2 ? speed : 0;
  return level * (CONFIG.DND5E.conditionTypes.exhaustion?.reduction?.speed ?? 0);
}
