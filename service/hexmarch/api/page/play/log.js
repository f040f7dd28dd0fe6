// The log, newest first, under a heading for each day. What was undone is folded under its undo.

import { html } from "../vendor/lit-html.js";
import { link, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { isPagesOwn } from "../lib/tokens.js";
import { listed } from "../lib/words.js";

export const RULED = "The order that waited for a ruling can now be given again.";
const PAGE = 500;
const STRIKING = [
  "encountered",
  "encounter",
  "mishap",
  "mishap_suffered",
  "strayed",
  "bearings_regained",
  "ruling_needed",
  "timer_ended",
];

/** @typedef {{event: AnyEvent, takenBack: AnyEvent[]}} Entry */
/** @typedef {(event: AnyEvent) => Content} Action */

export class Log {
  /** @type {AnyEvent[]} */
  events = [];
  #read;
  /** The number before the first that is kept. */
  #after = 0;
  #hasBegun = false;

  /**
   * `read` is given a query, and fetches that page of the log.
   * @param {(query: string) => Promise<Schema<"RefereeLog" | "PlayerLog">>} read
   */
  constructor(read) {
    this.#read = read;
  }

  get last() {
    return this.events.at(-1)?.number ?? this.#after;
  }

  /**
   * Resolves to the events that are new. At first it goes back one page from `lastEvent`.
   * @param {number} lastEvent
   */
  async catchUp(lastEvent) {
    if (!this.#hasBegun) this.#after = Math.max(lastEvent - PAGE, 0);
    this.#hasBegun = true;
    const isFirst = !this.events.length;
    const news = lastEvent > this.last ? await this.#since(this.last) : [];
    // An undo changes earlier events, and takes the words out of some.
    const undid = !isFirst && news.some(({ type }) => type === "undone");
    // A reply may have brought some of them meanwhile.
    const more = news.filter(({ number }) => number > this.last);
    this.events = undid ? await this.#since(this.#after) : [...this.events, ...more];
    return isFirst ? [] : news;
  }

  /**
   * Take a command's events from its reply, if they follow straight on, to show them at once.
   * @param {AnyEvent[]} events
   */
  take(events) {
    const isPlain = events.every(({ type }) => type !== "undone");
    if (isPlain && events[0]?.number === this.last + 1) this.events = [...this.events, ...events];
  }

  /** @param {number} after @returns {Promise<AnyEvent[]>} */
  async #since(after, until = Infinity) {
    const { events, last_event: last } = await this.#read(`?after=${after}&limit=${PAGE}`);
    const reached = events.at(-1)?.number ?? last;
    const more = reached < Math.min(last, until) ? await this.#since(reached, until) : [];
    return [...events.filter(({ number }) => number <= until), ...more];
  }

  async #goBack() {
    const after = Math.max(this.#after - PAGE, 0);
    const earlier = await this.#since(after, this.#after);
    this.events = [...earlier, ...this.events];
    this.#after = after;
  }

  /**
   * `action` may give an event something to press. `redraw` shows earlier events once read.
   * @param {() => void} redraw @param {Action} [action]
   */
  template(redraw, action = () => "") {
    const days = byDay(this.events).map(
      ({ day, entries }) => html`<h3>Day ${day}</h3>
        <ul>${entries.toReversed().map((entry) => line(entry, action))}</ul>`,
    );
    const goBack = () => attempt("Reading the log", () => this.#goBack()).then(redraw);
    return html`<div id="log">
      ${days.toReversed()}${when(this.#after, () => link("Earlier events", goBack))}
    </div>`;
  }
}

/** Each entry has an `event`, and the events that it has `takenBack`. @param {AnyEvent[]} events */
function byDay(events) {
  const undos = events.filter(({ type }) => type === "undone");
  /** @type {Map<AnyEvent, AnyEvent[]>} */
  const takenBack = new Map(undos.map((undo) => [undo, []]));
  /** @type {{day: number, entries: Entry[]}[]} */
  const days = [];
  for (const event of events) {
    /** @param {AnyEvent} undo */
    const covers = ({ first_event: first, last_event: last }) =>
      first && last && first <= event.number && event.number <= last;
    const undo = event.undone && undos.find(covers);
    if (undo) {
      takenBack.get(undo)?.push(event);
      continue;
    }
    // An undo is dated to the day that it goes back to, which would put the days out of order.
    const standsAlone = !event.undone && event.type !== "undone";
    if (!days.length || (standsAlone && days.at(-1)?.day !== event.day)) {
      days.push({ day: event.day, entries: [] });
    }
    days.at(-1)?.entries.push({ event, takenBack: takenBack.get(event) ?? [] });
  }
  return days;
}

/** The heading has the day. @param {AnyEvent} event */
const wordsOf = ({ summary, day }) => summary.replace(`Day ${day}. `, "");

/** @param {Entry} entry @param {Action} action */
function line({ event, takenBack }, action) {
  if (takenBack.length) {
    const struck = takenBack
      .toReversed()
      .map((each) => html`<li class="undone">${each.summary}</li>`);
    return html`<li class="undo"><details><summary>${event.summary}</summary><ul>${struck}</ul></details></li>`;
  }
  const by = when(event.by && !isPagesOwn(event.by), () => html`<small>(${event.by})</small>`);
  return html`<li class=${weight(event)}>${wordsOf(event)} ${by} ${action(event)}</li>`;
}

/** @param {AnyEvent} event */
export const isDeath = (event) => event.type === "tired" && event.members.some(({ died }) => died);

/** An event in a line. A death is told among everyone's exhaustion. @param {AnyEvent} event */
export function inALine(event) {
  const dead = event.type === "tired" ? event.members.filter(({ died }) => died) : [];
  if (!dead.length) return event.summary;
  return `${listed(dead.map(({ name }) => name))} ${dead.length > 1 ? "die" : "dies"} of exhaustion.`;
}

/** @param {AnyEvent} event */
export const isStriking = (event) =>
  Boolean(event.lost || event.signs) || STRIKING.includes(event.type) || isDeath(event);

/** @param {AnyEvent} event */
const isRoutine = (event) => !isStriking(event) && /_checked$|^hazard_rolled$/.test(event.type);

/** Events one after another, where there is no summary of them. @param {AnyEvent[]} events */
export const strungTogether = (events) =>
  events
    .filter((event) => !isRoutine(event))
    .map(({ summary }) => summary)
    .join(" ");

/** @param {AnyEvent} event */
function weight(event) {
  if (event.undone) return "undone";
  if (event.type === "undone") return "undo";
  return isStriking(event) ? "striking" : isRoutine(event) ? "routine" : "";
}
