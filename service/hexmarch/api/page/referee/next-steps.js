// What the referee has to do next, after an order.

import { fillIn } from "../lib/dialogs.js";
import { aside, choice, fields, terrainsOf } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { terrainOf } from "../lib/places.js";
import { counted, midSentence } from "../lib/words.js";
import { onward } from "../play/orders.js";
import { openParty } from "./campaign.js";
import { sharePlayersLink } from "./links.js";
import { orderParty } from "./party.js";
import { addRations } from "./provisions.js";
import { isRevealed, revealing, secretsOf, showPooled } from "./secrets.js";

/** @import { Step } from "../play/outcome.js" */
/** @import { RefereeScreen } from "./screen.js" */

/** @param {RefereeScreen} screen @param {AnyEvent[]} events Those of the outcome. @returns {Step[]} */
export function nextSteps(screen, events) {
  const { view, options } = screen;
  if (!options) return [];
  /** @type {Step[]} */
  const steps = [];
  /** @param {unknown} condition @param {string} label @param {() => unknown} take */
  const offer = (condition, label, take, isOptional = false) =>
    condition && steps.push({ label, take, isOptional });

  const waits = view.waiting_for_referee;
  const needsRuling =
    waits && screen.history.lastPlayed.some(({ type }) => type === "ruling_needed");
  offer(needsRuling && unmapped(screen).size, "Say what lies there", () => mapNeighbour(screen));
  const secret = secretsOf(screen, events).find((event) => !isRevealed(screen, event));
  const reveal = () => secret && screen.order("reveal", revealing(screen, secret) ?? {});
  offer(secret, "Reveal to players", reveal);
  const hasMeat = events.findLast((it) =>
    it.type === "party_changed" ? it.rations !== null : it.activity === "hunt" && it.success,
  );
  offer(hasMeat?.success, "Add the meat…", () => addRations(screen, "Rations from the hunt"));
  const dead = options.members.filter((it) => it.dead).map(({ id }) => id);
  const bury = () => orderParty(screen, { leave: dead });
  offer(dead.length && dead.length < options.members.length, "Go on without the dead", bury);
  const share = () => attempt("", () => sharePlayersLink(screen));
  // A split is in the logs of both parties, and begins that of the new one.
  const split = events.find((it) => it.type === "split");
  const isNew = split?.number === 1;
  offer(isNew || events.some(({ type }) => type === "merged"), "Give them the link", share);
  const visit = () => openParty(screen, split?.session ?? "");
  offer(split && !isNew, `Go to ${midSentence(split?.party)}`, visit, true);
  const pooled = events.find((it) => it.type === "encounters_pooled");
  offer(pooled, "See what they met", () => pooled && showPooled(screen, pooled), true);
  offer(waits, "Let them go on", () => screen.order("resume"));

  // Players cannot order a rest. Anything else is theirs to order, if they give the orders.
  const rest = screen.history.lastPlayed.find((it) => it.type === "rest_paused");
  if (!rest) return view.players_may_order ? steps : [...steps, ...onward(screen)];
  const restOn = () =>
    screen.order("rest", { days: rest.days_left, forage: screen.saved.restingTo });
  offer(true, `Rest on, ${counted(rest.days_left, "day")}`, restOn);
  return steps;
}

/** @param {RefereeScreen} screen */
const lastRuling = ({ log }) =>
  log.events.findLast(({ type, undone }) => type === "ruling_needed" && !undone);

/**
 * Labels by hex. The one that an order waits for may lie further off than a neighbour.
 * @param {RefereeScreen} screen
 */
function unmapped(screen) {
  const awaited = lastRuling(screen)?.hex;
  /** @type {[string, string][]} */
  const ways = (screen.options?.moves ?? [])
    .filter(({ code }) => code === "terrain_needed")
    .map(({ true_hex: id, direction }) => [id, `${direction.toUpperCase()}, ${id}`]);
  return new Map(awaited && !terrainOf(screen.map, awaited) ? [[awaited, awaited], ...ways] : ways);
}

/**
 * The players' order waits until the referee says what the hex ahead is.
 * @param {RefereeScreen} screen
 */
function mapNeighbour(screen) {
  const { rules } = screen;
  const ruling = lastRuling(screen);
  const body = fields(
    aside(ruling?.summary),
    choice("id", "Which way", [...unmapped(screen)], ruling?.hex),
    choice("terrain", "Terrain", terrainsOf(rules), rules.start_terrain),
  );
  return fillIn("What lies there?", body, "Let them go on", async ({ id, terrain }) => {
    await screen.play(`hexes/${id}`, { terrain }, "PATCH");
    return screen.play("resume");
  });
}
