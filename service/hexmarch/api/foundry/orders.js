// Giving an order. A referee's goes straight to Hexmarch. A player's goes by Foundry's socket to
// the referee's browser, and from there to the players' own endpoint, which may refuse it.

import { newKey, Problem } from "./api.js";
import { Board } from "./board.js";
import { pictureOf } from "./chart.js";
import { morningOf } from "./clock.js";
import { isDolmenwood } from "./dolmenwood.js";
import { calendarWeather } from "./dolmenwood-calendar.js";
import { ask, attempt, el, field, select, warn } from "./dom.js";
import { expeditionOf } from "./expedition.js";
import { sheetChanges } from "./members.js";
import { paceOf } from "./pace.js";
import { inTurn, partyIn, partyOf, refereeOf, takeOver, tokenOf } from "./settings.js";
import { gameSystem } from "./systems.js";
import { spaced } from "./words.js";

const CHANNEL = "module.hexmarch";
const ANSWER_MS = 60_000;
const PACED_ORDERS = ["move", "search", "look", "forage", "forced-march"];
const PARTY_ORDERS = [...PACED_ORDERS, "end-day"];

/**
 * @typedef {import("./expedition.js").Expedition} Expedition
 * @typedef {import("./settings.js").Party} Party
 *
 * @typedef {object} Order
 * @property {string} session
 * @property {string} name A command's path.
 * @property {Record<string, unknown>} body
 * @property {number} [seen] The last of the players' events that its giver had been shown.
 * @property {string} [method]
 *
 * @typedef {object} Answer What the referee's browser sends back to a player's.
 * @property {string} [refusal]
 * @property {string} [picture]
 */

/** Sessions for which this user awaits an answer. @type {Set<string>} */
export const busy = new Set();
/** @type {Map<string, (answer: Answer) => void>} */
const awaited = new Map();

/**
 * Give an order as this user, who is told if it fails.
 * @param {Party} party @param {string} name @param {object} [body] @param {string} [method]
 */
export async function give(party, name, body = {}, method = "POST") {
  const { session } = party;
  if (busy.has(session)) return warn("The last order is still being played.");
  const seen = [...PARTY_ORDERS, "undo"].includes(name) ? party.view.last_event : undefined;
  const pace = PACED_ORDERS.includes(name) ? paceOf(party) : undefined;
  const order = { session, name, body: { ...body, ...(pace && { pace }) }, seen, method };
  const send = () => (game.user.isGM ? playAsReferee(order) : relay(party, order));
  await whileBusy(session, () => attempt(send));
}

/**
 * Take no other order for the session until `work` is done.
 * @template T @param {string} session @param {() => Promise<T>} work
 */
export async function whileBusy(session, work) {
  busy.add(session);
  Hooks.callAll("hexmarch.refresh", []);
  try {
    return await work();
  } finally {
    busy.delete(session);
    Hooks.callAll("hexmarch.refresh", []);
  }
}

/**
 * Turn a drag of the party's token into an order. The hook cannot wait for the server, so the drag
 * is rejected, and the token is moved afterwards.
 * @param {TokenDocument} token @param {Movement} movement
 */
export function onPreMoveToken(token, { method, origin, passed, pending }) {
  const party = partyOf(token);
  const board = Board.under(token);
  if (!party || !board || method === "api") return true;
  const path = board.path([origin, ...passed.waypoints, ...pending.waypoints]);
  if (!path.length) return true;
  if (method === "dragging" || method === "keyboard") give(party, "move", { path });
  else warn("Drag the party's token to move it, or press Undo in the Hexmarch window.");
  return false;
}

/** @param {Order} order */
async function playAsReferee(order) {
  const expedition = expeditionOf(order.session);
  try {
    await inTurn(async () => {
      await takeOver(order.session);
      await play(expedition, order, false);
    });
  } catch (error) {
    if (!(error instanceof Problem && error.code === "terrain_needed")) throw error;
    const terrain = await askTerrain(expedition, error.message);
    const seen = partyIn(order.session)?.view.last_event;
    if (terrain) await playAsReferee({ ...order, seen, body: { ...order.body, terrain } });
  }
}

/** @param {Expedition} expedition @param {string} why */
async function askTerrain({ api }, why) {
  /** @type {Api<"Ruleset">} */
  const { terrains } = await api.read("/ruleset");
  const ids = Object.keys(terrains ?? {}).sort();
  const choice = select(
    "terrain",
    ids.map((id) => [id, spaced(id)]),
  );
  const hint = "Every hex of this drag that the map lacks is given it, and keeps it.";
  const content = [el("p", {}, why), field("Terrain", choice, hint)];
  return (await ask("What lies that way?", content, { move: "Move" }))?.form.get("terrain");
}

/** A refusal of the players' own call, whose `detail` they may be told. */
class PlayersProblem extends Problem {}

/** @param {Expedition} expedition @param {Order} order @param {boolean} byPlayer */
async function play(expedition, { session, name, body, seen, method }, byPlayer) {
  const truth = await expedition.catchUp();
  // Or two people who pressed Camp at once would spend two nights.
  if (seen !== undefined && seen !== partyIn(session)?.view.last_event) {
    throw new PlayersProblem("Something else has just been played, so that order was not given.");
  }
  // The server will refuse it, and nothing may be prepared for it: that would resume play.
  const isHeld = byPlayer && (truth.waiting_for_referee || !truth.players_may_order);
  if (gameSystem() && PARTY_ORDERS.includes(name) && !isHeld) {
    if (!(await prepare(expedition, truth, name))) return;
  }
  if (!byPlayer) return void (await command(expedition, name, body, method));
  /** @type {Api<"OrderReport">} */
  const report = await expedition.api.command(`/player/${name}`, body).catch((error) => {
    const isRefusal = error instanceof Problem && [403, 409, 422, 429].includes(error.status ?? 0);
    throw isRefusal ? new PlayersProblem(error.detail) : error;
  });
  await expedition.catchUp(report);
}

/**
 * @param {Expedition} expedition
 * @param {string} name
 * @param {object} body
 * @param {string} [method]
 */
async function command(expedition, name, body, method) {
  /** @type {Api<"Report">} */
  const { referee, player } = await expedition.api.command(`/${name}`, body, method);
  await expedition.catchUp(player);
  return referee;
}

/**
 * Give Hexmarch the sheets' figures, and the Dolmenwood calendar's weather. False if an encounter
 * comes first.
 * @param {Expedition} expedition @param {Api<"RefereeView">} truth @param {string} name
 */
async function prepare(expedition, truth, name) {
  let { phase } = truth;
  if (phase !== "morning" && phase !== "march") {
    if (name === "end-day") return true;
    // Tomorrow's weather and exhaustion are not known until the paused night is over.
    const night = await command(expedition, "end-day", {});
    if (night.stopped_by) return false;
    phase = night.session.phase;
  }
  const party = partyIn(expedition.session);
  if (!party) return true;
  const change = sheetChanges(party, await expedition.rules());
  if (change.length) await command(expedition, "party", { change }, "PATCH");
  const isDue = isDolmenwood() && phase === "morning";
  const weather = isDue && (await calendarWeather(morningOf(party)));
  const morning = { weather, pace: paceOf(party) };
  return !weather || !(await command(expedition, "start-day", morning)).stopped_by;
}

/**
 * The players' map. A player gets it from the referee's browser, by the way that orders go.
 * @param {Party} party @param {boolean} whole
 */
export async function drawChart(party, whole) {
  if (game.user.isGM) return pictureOf(party, whole);
  const order = { session: party.session, name: whole ? "whole-map" : "map", body: {} };
  return (await relay(party, order)).picture ?? "";
}

/** @param {Party} party @param {Order} order */
async function relay(party, order) {
  const referee = refereeOf(party);
  if (!referee) throw new Problem("The party cannot act while its referee is away.");
  const id = newKey();
  /** @type {Answer} */
  const answer = await new Promise((resolve) => {
    awaited.set(id, resolve);
    setTimeout(resolve, ANSWER_MS, { refusal: "The referee's browser has not answered." });
    game.socket.emit(CHANNEL, { id, order }, { recipients: [referee] });
  });
  awaited.delete(id);
  if (answer.refusal) throw new Problem(answer.refusal);
  return answer;
}

export function listenForOrders() {
  game.socket.on(CHANNEL, onMessage);
}

/**
 * @param {{id: string, order?: Order} & Answer} message
 * @param {string} senderId From Foundry's server, so it cannot be forged.
 */
async function onMessage({ id, order, ...answered }, senderId) {
  const sender = game.users.get(senderId);
  if (!order) return void (sender?.isGM && awaited.get(id)?.(answered));
  const party = partyIn(order.session);
  if (!sender || !party || refereeOf(party) !== game.user.id) return;
  const answer = ["map", "whole-map"].includes(order.name)
    ? await drawForPlayer(party, order.name === "whole-map", sender)
    : { refusal: await playForPlayer(party, order, sender) };
  game.socket.emit(CHANNEL, { id, ...answer }, { recipients: [senderId] });
}

/** @param {Party} party @param {User} user */
export const mayLead = (party, user) =>
  party.links.some((link) => tokenOf(link)?.testUserPermission(user, "OWNER"));

/** @param {Party} party @param {boolean} whole @param {User} user @returns {Promise<Answer>} */
async function drawForPlayer(party, whole, user) {
  if (!mayLead(party, user)) return { refusal: "Only an owner of the party's token has its map." };
  try {
    return { picture: await pictureOf(party, whole) };
  } catch (error) {
    warn(`${user.name} cannot see the map. ${error instanceof Error ? error.message : error}`);
    return { refusal: "The map cannot be drawn. The referee has been told why." };
  }
}

/**
 * Resolves to what the player is to be told, if it fails.
 * @param {Party} party
 * @param {Order} order
 * @param {User} user
 */
async function playForPlayer(party, order, user) {
  if (!PARTY_ORDERS.includes(order.name)) return "Only the referee can do that.";
  if (!mayLead(party, user)) return "Only an owner of the party's token can give it orders.";
  if (game.paused) return "The game is paused.";
  try {
    await inTurn(() => play(expeditionOf(party.session), order, true));
  } catch (error) {
    if (error instanceof PlayersProblem) return error.detail;
    warn(`${user.name}'s order has failed. ${error instanceof Error ? error.message : error}`);
    return "That order has run into trouble. The referee has been told why.";
  }
}
