// The players' log, as chat. Foundry sends even a whisper to every browser, so nothing of the
// referee's is ever posted.

import { el } from "./dom.js";

/**
 * @typedef {Api<"PlayerEvent">} PlayerEvent
 * @typedef {Pick<Api<"PlayerReport">, "summary" | "events">} Account A command's, told as a whole.
 */

// Foundry makes rolls and links of [[…]], @UUID[…] and addresses, even in escaped text. An
// invisible word joiner round each bracket, and in each address, stops it.
const inert = (/** @type {string} */ text) =>
  text.replace(/[[\]]|:(?=\/\/)/g, "\u2060$&\u2060");

/** A hex's description may have several. @param {string} text */
const paragraphs = (text) =>
  text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => el("p", {}, inert(line)).outerHTML)
    .join("");

/** Each day starts a paragraph. @param {PlayerEvent[]} events */
const inFull = (events) =>
  [...Map.groupBy(events, (it) => it.day).values()]
    .map((day) => paragraphs(day.map((it) => it.summary).join(" ")))
    .join("");

/**
 * Post a message for each command, and take out of chat what has been undone.
 * @param {import("./settings.js").Party} party @param {import("./api.js").Session} api
 * @param {PlayerEvent[]} events Those that the world has not been shown.
 * @param {Account} [account] Of the command that this browser has just given.
 */
export async function tell(party, api, events, account) {
  const shown = party.view.last_event;
  for (const event of events) {
    if (event.type === "undone" && event.first_event && event.first_event <= shown) {
      await takeBack(party.session, api, event.first_event, event.last_event ?? 0);
    }
  }
  const isWorthTelling = (/** @type {PlayerEvent} */ it) =>
    it.type === "undone" ? (it.first_event ?? 0) <= shown : it.type !== "record_changed";
  const own = new Set(account?.events.map((it) => it.number));
  // A browser that was closed while it posted has left some of them in chat.
  const newest = game.messages.contents
    .map((it) => it.getFlag("hexmarch", "told"))
    .findLast((it) => it?.session === party.session);
  const posted = events.findIndex((it) => it.number === newest?.last && it.at === newest.at) + 1;
  const told = events.slice(posted).filter((it) => !it.undone && isWorthTelling(it));
  // The events of one command share their time.
  const commands = Map.groupBy(told, (it) => (own.has(it.number) ? "own" : it.at));
  for (const [key, group] of commands) {
    const words = key === "own" && account?.summary;
    const [{ number: first }, { number: last, at }] = [group[0], group[group.length - 1]];
    await ChatMessage.create({
      speaker: { alias: party.view.party.name },
      content: words ? paragraphs(words) : inFull(group),
      flags: { hexmarch: { told: { session: party.session, first, last, at } } },
    });
  }
}

/**
 * @param {string} session @param {import("./api.js").Session} api
 * @param {number} first @param {number} last
 */
async function takeBack(session, api, first, last) {
  for (const message of game.messages.contents) {
    const told = message.getFlag("hexmarch", "told");
    if (told?.session !== session || told.last < first || told.first > last) continue;
    // Commands given elsewhere in one instant share a message, so some of it may still stand.
    /** @type {Api<"PlayerLog">} */
    const { events } = await api.read(`/player/events?after=${told.first - 1}`);
    const standing = events.filter((it) => it.number <= told.last && !it.undone);
    await (standing.length ? message.update({ content: inFull(standing) }) : message.delete());
  }
}
