// The players' screen. It has only their token, and reads only what is under /player.

import { html } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { fillIn } from "../lib/dialogs.js";
import { link, prose, when } from "../lib/fields.js";
import { showConnection, withdraw } from "../lib/notices.js";
import { Gazetteer } from "../lib/places.js";
import { dotted, listed, spaced, timeLeft } from "../lib/words.js";
import { keyHeading, ownNote, readAloud } from "../play/key.js";
import { compass, dayButtons, finder, foodButtons, travelOn } from "../play/orders.js";
import { askWhatToLeave } from "../play/questions.js";
import { PlayScreen, UNREAD } from "../play/screen.js";

/** @import { Problem } from "../lib/api.js" */
/** @import { Journey } from "../play/planner.js" */

const NOTE_LENGTH = 1000;

/** @param {URLSearchParams} place */
export async function open(place) {
  const api = new Api("sessions", place.get("players") ?? "", place.get("token"));
  await new PlayersScreen(api, "/player").run().catch((problem) => {
    if (problem.status !== 401) throw problem;
    showConnection("Ended");
    throw new Error("This link no longer works. Ask your referee for a new one.");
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
  #showsCommonMap = false;
  /** The last event as of which everything has been read. */
  #seen = 0;

  get hexes() {
    return this.#chart.hexes;
  }

  get revision() {
    return this.view.last_event;
  }

  async hasMovedOn() {
    /** @type {Schema<"PlayerLog">} */
    const { last_event: last } = await this.api.get(`/player/events?after=${this.#seen}&limit=1`);
    return last > this.#seen;
  }

  async read() {
    /** @type {Schema<"PlayerView">} */
    const view = await this.api.get("/player");
    const mayOrder = view.players_may_order && !view.ended;
    /** @type {[Schema<"PlayerOptions"> | null, Schema<"Chart">]} */
    const [options, chart] = await Promise.all([
      mayOrder ? this.api.get("/player/options").catch(unlessForbidden) : null,
      this.api.load("/player/map"),
    ]);
    const news = await this.log.catchUp(view.last_event);
    Object.assign(this, { view, options, gazetteer: new Gazetteer(chart.hexes) });
    [this.#chart, this.#seen] = [chart, view.last_event];
    if (!view.waiting_for_referee) withdraw(this.#heldBecause);
    return news;
  }

  picture() {
    const { api, view } = this;
    if (!this.#showsCommonMap) return api.load("/player/map.svg");
    return new Api("campaigns", view.campaign, api.token).load(
      `/player/map.svg?around=${view.position}`,
    );
  }

  /** @param {Journey} journey */
  findRoute = (journey) => this.api.load(`/player/route?${new URLSearchParams(journey)}`);

  /** @param {Schema<"OrderReport">} report */
  takeReport({ summary, events, session }) {
    this.outcome = { summary, events };
    this.view = session;
  }

  mapTools() {
    return this.toggle("Common map", this.#showsCommonMap, () => {
      this.#showsCommonMap = !this.#showsCommonMap;
      this.board.redraw();
      this.draw();
    });
  }

  /** @param {string} id */
  key(id) {
    const [hex, note] = [this.hexes[id], this.#chart.notes[id]];
    const remark = id === this.view.position ? "The party is here" : hearsay(hex);
    const left = this.view.left_behind.filter((thing) => thing.hex === id);
    const write = () =>
      fillIn(
        `A note at ${id}`,
        prose("note", "Your referee sees it too", ownNote(this.#chart, id, "player"), NOTE_LENGTH),
        "Save",
        (given) => this.play("notes", { hex: id, note: given.note ?? "" }),
      );
    return html`${keyHeading(
      id,
      hex,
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
    if (!options) return finder(this);
    if (view.waiting_for_referee) return html`<p class="banner">Waiting for the referee.</p>`;
    return html`${compass(this, options)}
      <div class="actions usual">${dayButtons(this, options)}${foodButtons(this)}</div>
      ${travelOn(this)}${finder(this)}`;
  }

  told() {
    return when(this.options && this.outcome?.summary, (summary) => html`<p>${summary}</p>`);
  }

  panels() {
    const timers = this.view.timers.map((timer) => `${timer.name}: ${timeLeft(timer)}`);
    return html`${when(timers.length, () => html`<p id="timers">${dotted(...timers)}</p>`)}
      <h2>Log</h2>${this.log.template(this.draw)}`;
  }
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
