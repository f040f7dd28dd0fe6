// What the module meets of the dnd5e system, in 5.3 or 6.0: actors as it prepares them.

const isSix = game.system.version.startsWith("6.");
const config = {
  conditionTypes: { exhaustion: { reduction: { rolls: 2, speed: 5 } } },
  movementUnits: { ft: { conversion: 1 }, m: { conversion: 10 / 3 } },
};
const isLegacy = () => game.settings.get("dnd5e", "rulesVersion") === "legacy";
const levelOf = (source) => (source.immune ? 0 : (source.exhaustion ?? 0));
const rollReduction = (source) => (isLegacy() ? 0 : -2 * levelOf(source));

function creature(source) {
  const { walk, units = "ft", con = 10, sur = 0, exhaustion = 0, immune } = source;
  const speed = isLegacy()
    ? walk / (levelOf(source) >= 2 ? 2 : 1)
    : Math.max(0, walk - (5 * levelOf(source)) / config.movementUnits[units].conversion);
  // 5.3 takes exhaustion off a roll only as it is made.
  const less = isSix ? rollReduction(source) : 0;
  const ability = (value) => {
    const mod = Math.floor((value - 10) / 2);
    return { value, mod, save: { value: mod + less } };
  };
  const movement = isSix ? { speeds: { walk: speed }, units } : { walk: speed, units };
  return {
    isCreature: true,
    abilities: { con: ability(con), wis: ability(10), cha: ability(10) },
    attributes: { exhaustion, movement },
    skills: { sur: { total: sur + less }, prc: { total: less } },
    traits: { ci: { value: new Set(immune ? ["exhaustion"] : []) } },
  };
}

const group = ({ members, pace }) => ({
  attributes: { travel: { pace } },
  members: members.map((id) => ({ actor: game.actors.get(id) })),
});
const PREPARE = { character: creature, npc: creature, group, vehicle: () => ({ attributes: {} }) };

CONFIG.DND5E = config;
game.settings.register("dnd5e", "rulesVersion", { scope: "world", default: "modern" });
game.settings.register("dnd5e", "primaryParty", { scope: "world", default: {} });
Object.defineProperty(game.actors, "party", {
  get: () => game.actors.get(game.settings.get("dnd5e", "primaryParty").actor) ?? null,
});
for (const actor of game.actors.contents) {
  let source = actor.system;
  Object.defineProperty(actor, "system", {
    get: () => PREPARE[actor.type](source),
    set: (changed) => (source = changed),
  });
  if (isSix) {
    Object.defineProperty(actor, "conditionRollReduction", { get: () => rollReduction(source) });
  }
}
