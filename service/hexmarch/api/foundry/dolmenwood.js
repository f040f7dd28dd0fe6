// The Dolmenwood game system: whether the world uses it, and its dungeon tracker.

export const isDolmenwood = () => game.system.id === "dolmenwood";

/**
 * Run `work` with the dungeon tracker paused. A running tracker counts any time that passes as
 * dungeon turns, and rolls for wandering monsters in chat.
 * @param {() => Promise<unknown>} work
 */
export async function withTrackerPaused(work) {
  if (game.settings.get("dolmenwood", "trackerPaused")) return work();
  await game.settings.set("dolmenwood", "trackerPaused", true);
  try {
    return await work();
  } finally {
    await game.settings.set("dolmenwood", "trackerPaused", false);
  }
}
