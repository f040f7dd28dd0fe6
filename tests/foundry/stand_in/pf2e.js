// What the module meets of the pf2e system: the active party, and its members as actors.

const parties = game.actors.filter((it) => it.type === "party");
Object.defineProperty(game.actors, "party", { get: () => parties[0] ?? null });
for (const party of parties) {
  const idOf = ({ uuid }) => uuid.replace("Actor.", "");
  Object.defineProperty(party, "members", {
    get: () => party.system.details.members.map((it) => game.actors.get(idOf(it))),
  });
}
