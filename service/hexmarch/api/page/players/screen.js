// The players' screen. It has only their token, and reads only what is under /player.

import { html } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { link, when } from "../lib/fields.js";
import { attempt, showConnection, withdraw } from "../lib/notices.js";
import { Gazetteer } from "../lib/places.js";
import { dotted, listed, spaced, timeLeft } from "../lib/words.js";
import { keyHeading, readAloud, writeNote } from "../play/key.js";
import { RULED, inALine, isDeath, strungTogether } from "../play/log.js";
import { campButton, compass, dayButtons, finder, onward, paceButtons } from "../play/orders.js";
import { askWhatToLeave } from "../play/questions.js";
import { PlayScreen, UNREAD } from "../play/screen.js";

/** @import { Problem } from "../lib/api.js" */
/** @import { Told } from "../play/outcome.js" */
/** @import { Journey } from "../play/planner.js" */

const NOTE = { label: "Your referee sees it too", command: "notes", longest: 1000 };
const NOTHING_SHARED =
  "The common map is still blank. A party adds what it has seen by ending a day in a settlement.";
/** Other parties add to the common map, and no event of this party's says so. */
const COMMON_MAP_MS = 4000;

/** @param {URLSearchParams} place */
export async function open(place) {
  const api = new Api("sessions", place.get("players") ?? "", place.get("token"));
  const screen = new PlayersScreen(api, "/player");
  await screen.run().catch((problem) => {
    if (problem.status === 401) screen.lockOut();
    throw problem;
  });
}

class PlayersScreen extends PlayScreen {
  /** @type {Schema<"PlayerView">} */
  view = UNREAD;
  /** @type {PlayScreen["questions"]} */
  questions = {
    terrain_barred: askWhatToLeave,
    waiting_for_referee: (_, problem) => {
      this.#heldBecause = problem.message;
      throw problem;
    },
  };
  /** The refusal that is to be taken down when the wait ends. @type {string | null} */
  #heldBecause = null;
  /** @type {Pick<Schema<"Chart">, "hexes" | "notes">} */
  #chart = { hexes: {}, notes: {} };
  /** The common map, while it is on show. @type {Schema<"CommonChart"> | null} */
  #common = null;
  #commonReadAt = 0;
  /** The last event as of which everything has been read. */
  #seen = 0;
  /** The reply to this page's last order. @type {{summary: string, events: AnyEvent[]} | null} */
  #report = null;
  #isLockedOut = false;

  get hexes() {
    return this.#common ? { ...this.#chart.hexes, ...this.#common.hexes } : this.#chart.hexes;
  }

  get mayOrder() {
    return this.options !== null && !this.view.waiting_for_referee;
  }

  get #campaignApi() {
    return new Api("campaigns", this.view.campaign, this.api.token);
  }

  lockOut() {
    showConnection("Ended");
    [this.#isLockedOut, this.options] = [true, null];
    this.draw();
  }

  get revision() {
    return this.view.last_event;
  }

  async hasMovedOn() {
    /** @type {Schema<"PlayerLog">} */
    const { last_event: last } = await this.api.get(`/player/events?after=${this.#seen}&limit=1`);
    if (this.#common && performance.now() - this.#commonReadAt > COMMON_MAP_MS) {
      const common = await this.#readCommonMap();
      if (this.#common && JSON.stringify(common) !== JSON.stringify(this.#common))
        this.#show(common);
    }
    return last > this.#seen;
  }

  /** @returns {Promise<Schema<"CommonChart">>} */
  #readCommonMap() {
    this.#commonReadAt = performance.now();
    return this.#campaignApi.load("/player/map");
  }

  /** @param {Schema<"CommonChart"> | null} common Null shows the party's own map. */
  #show(common) {
    this.#common = common;
    this.gazetteer = new Gazetteer(this.hexes);
    this.board.redraw();
    this.draw();
  }

  async read() {
    /** @type {Schema<"PlayerView">} */
    const view = await this.api.get("/player");
    const mayOrder = view.players_may_order && !view.ended;
    /** @type {[Schema<"PlayerOptions"> | null, Schema<"Chart">]} */
    const [options, chart] = await Promise.all([
      mayOrder ? this.readOptions().catch(unlessForbidden) : null,
      this.api.load("/player/map"),
    ]);
    await this.log.catchUp(view.last_event);
    [this.view, this.options, this.#chart, this.#seen] = [view, options, chart, view.last_event];
    this.gazetteer = new Gazetteer(this.hexes);
    if (!view.waiting_for_referee) withdraw(this.#heldBecause);
  }

  picture() {
    if (!this.#common) return this.api.load("/player/map.svg");
    return this.#campaignApi.load(`/player/map.svg?around=${this.view.position}`);
  }

  /** @param {Journey} journey */
  findRoute = (journey) => this.api.load(`/player/route?${new URLSearchParams(journey)}`);

  /** @param {Schema<"OrderReport">} report */
  takeReport({ summary, events, session }) {
    this.#report = { summary, events };
    this.log.take(events);
    this.view = session;
  }

  mapTools() {
    const flip = async () => this.#show(this.#common ? null : await this.#readCommonMap());
    return this.toggle("Common map", this.#common !== null, () => attempt("Reading the map", flip));
  }

  turn() {
    const { view } = this;
    if (this.#isLockedOut || view.ended) return { words: "This link has ended" };
    if (!view.players_may_order) return { words: "The referee’s turn" };
    return this.mayOrder
      ? { words: "Your turn", isDue: true }
      : { words: "Waiting for the referee" };
  }

  /** @param {string} id */
  key(id) {
    const [hex, note] = [this.hexes[id], this.#chart.notes[id]];
    const remark =
      id === this.view.position
        ? "The party is here"
        : this.#common?.hexes[id]
          ? "On the common map"
          : hearsay(hex);
    const left = this.view.left_behind.filter((thing) => thing.hex === id);
    const write = () => attempt("", () => writeNote(this, id, "player", NOTE));
    return html`${keyHeading(
      id,
      hex,
      this.view.unit,
      remark,
      when(this.options, () => link("Write a note", write)),
    )}
      ${readAloud(hex)}
      ${when(hex?.features.length, () => html`<p>${dotted(...hex.features)}</p>`)}
      ${when(left.length, () => html`<p>Left here: ${listed(left.map(({ vehicle, what }) => spaced(vehicle ?? what)))}.</p>`)}
      ${when(note, () => html`<p class="notes">${note}</p>`)}`;
  }

  orders() {
    const { view, options } = this;
    if (view.ended)
      return html`<p class="banner">This party’s travels have ended. Ask your referee for a new link.</p>`;
    if (!options || !this.mayOrder) return finder(this);
    return html`${compass(this, options)}${paceButtons(this, options)}
      <div class="actions usual">${campButton(this)}${dayButtons(this, options, options.offers.activities)}</div>
      ${finder(this)}`;
  }

  /** @returns {Told} */
  told() {
    const events = latestNews(this.log.events);
    // The reply to an order tells its events better than they tell themselves.
    const own = this.#report?.events.map(({ number }) => number) ?? [];
    const isOwn = events.some(({ number }) => number === own.at(-1));
    const since = isOwn ? events.filter(({ number }) => number > (own.at(-1) ?? 0)) : events;
    const account = `${isOwn ? this.#report?.summary : ""} ${strungTogether(since)}`.trim();
    const alarms = events.filter((it) => it.type === "timer_ended" || isDeath(it));
    const isRuled = this.mayOrder && events.some(({ type }) => type === "ruling_awaited");
    const isBare = this.#common && !Object.keys(this.#common.hexes).length;
    const lines = [...alarms.map(inALine), isRuled && RULED, isBare && NOTHING_SHARED];
    return {
      key: this.log.last,
      headlines: lines.filter(Boolean).map((words) => html`<li><span>${words}</span></li>`),
      happened: account && html`<p class="account">${account}</p>`,
      wait: this.options !== null && !this.mayOrder && "Waiting for the referee.",
      steps: this.mayOrder ? onward(this) : [],
    };
  }

  panels() {
    const timers = this.view.timers.map((timer) => `${timer.name}: ${timeLeft(timer)}`);
    return html`${when(timers.length, () => html`<p id="timers">${dotted(...timers)}</p>`)}
      <h2>Log</h2>${this.log.template(this.draw)}`;
  }
}

/**
 * The events of the last moment at which anything befell the party, and all that have followed.
 * @param {AnyEvent[]} log
 */
function latestNews(log) {
  const events = log.filter(({ undone }) => !undone);
  const remarks = ["revealed", "resumed", "record_changed"];
  const last = events.findLast(({ type }) => !remarks.includes(type)) ?? events.at(-1);
  return events.slice(events.findIndex(({ at }) => at === last?.at));
}

/** How a hex came onto the map, unless by being walked. @param {Schema<"Sighting">} [hex] */
function hearsay(hex) {
  if (!hex || hex.visited) return "";
  return hex.copied ? "Copied from another map" : "Seen or told of, not walked";
}

/**
 * The referee may have stopped the players' orders since the view was read.
 * @param {Problem} problem
 */
function unlessForbidden(problem) {
  if (problem.status !== 403) throw problem;
  return null;
}
