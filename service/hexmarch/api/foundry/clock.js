// Foundry has one clock, which follows the party that is furthest ahead. It is moved by
// differences, so time that the referee adds by hand is kept.

import { isDolmenwood, withTrackerPaused } from "./dolmenwood.js";
import { DAY, weatherRoll } from "./dolmenwood-calendar.js";
import { parties } from "./settings.js";

/** @typedef {import("./settings.js").Party} Party */

/** @param {Party} party */
const timeOf = (party) => party.epoch + party.view.clock_seconds;

/** A party that has ended stands still, and would keep undo from rewinding. @param {Party[]} all */
function latest(all) {
  const going = all.filter((it) => !it.view.ended);
  return Math.max(...(going.length ? going : all).map(timeOf));
}

/**
 * For a party that is being linked. Those of one campaign count the same days.
 * @param {Api<"PlayerView">} view
 */
export function epochFor(view) {
  const fellow = parties().find((it) => it.campaign === view.campaign);
  return fellow?.epoch ?? (parties().length ? latest(parties()) : 0) - view.clock_seconds;
}

/** @param {Party} party */
export const isFurthest = (party) => timeOf(party) >= latest(parties());

/** The world time at which a party's present day began. @param {Party} party */
export const morningOf = (party) =>
  game.time.worldTime - (latest(parties()) - timeOf(party)) - (party.view.clock_seconds % DAY);

/** @param {number} seconds Negative to go back. */
export async function advanceClock(seconds) {
  if (!seconds) return;
  if (!isDolmenwood()) return game.time.advance(seconds);
  // A roll that is still under way would otherwise be taken for the next day's.
  await weatherRoll;
  return withTrackerPaused(() => game.time.advance(seconds));
}

/** How far the clock moves when the parties come to be these. @param {Party[]} all */
export const secondsUntil = (all) => latest(all) - latest(parties());

/**
 * As `secondsUntil`, when one is linked or unlinked. That moves the clock only if its campaign has
 * another party here, which counts the same days.
 * @param {Party[]} all @param {Party} party
 */
export const secondsOnLinking = (all, { session, campaign }) =>
  parties().some((it) => it.campaign === campaign && it.session !== session)
    ? secondsUntil(all)
    : 0;
