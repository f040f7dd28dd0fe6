// What the referee's screen and the players' share: keeping up with play, and giving orders.

import { html, render } from "../vendor/lit-html.js";
import { Problem } from "../lib/api.js";
import { element } from "../lib/elements.js";
import { link, when } from "../lib/fields.js";
import { attempt, complain, waiting } from "../lib/notices.js";
import { Gazetteer } from "../lib/places.js";
import { once, poll, retryUntilAnswered } from "../lib/retries.js";
import { Board } from "./board.js";
import { inBrief, standing } from "./facts.js";
import { Log, wordsOf } from "./log.js";
import { Planner } from "./planner.js";

/** @import { Api, CallOptions } from "../lib/api.js" */

/**
 * @typedef {object} Outcome What happened last.
 * @property {string} summary
 * @property {AnyEvent[]} events
 * @property {string} [heard] The players' account of it.
 * @property {Schema<"Roll">[]} [rolls]
 */

/** The value of a field until the first `read()`, before which nothing is drawn or ordered. */
export const UNREAD = /** @type {never} */ (null);

const MOST_TOLD = 12;
const MOVED_ON = "Play had moved on, so that order was not given.";

/** @param {AnyEvent[]} events */
const inShort = (events) => events.slice(-MOST_TOLD).map(wordsOf).join(" ");

/**
 * A subclass has:
 * - `read()`, which sets `view` and `options`, and `hasMovedOn()`, which says when to read again
 * - `picture()`, `hexes`, `findRoute(journey)`, `revision` and `takeReport(report)`
 * - `questions`, by the code of the refusal that each answers
 * - `askToRepeat(body, news)`, if its orders can hold entered dice
 * - the templates `mapTools()`, `key(id)`, `orders()`, `told()` and `panels()`
 */
export class PlayScreen {
  /** @type {AnyView} */
  view = UNREAD;
  /** Null while no order can be given. @type {AnyOptions | null} */
  options = null;
  gazetteer = new Gazetteer();
  /** The hex whose key is on show, in place of the party's own. @type {string | null} */
  selected = null;
  /** @type {Outcome | null} */
  outcome = null;
  busy = false;
  #looking = false;
  #reading = Promise.resolve();
  /** @type {string | undefined} */
  #summaryShown;

  /**
   * `prefix` is what the paths of this side's orders and log start with.
   * @param {Api} api @param {string} prefix
   */
  constructor(api, prefix) {
    this.api = api;
    this.prefix = prefix;
    this.log = new Log((query) => api.get(`${prefix}/events${query}`));
    this.planner = new Planner(this);
    this.board = new Board({
      picture: () => this.picture(),
      choose: (id) => this.#choose(id),
      changed: this.draw,
    });
  }

  /** Show the screen and keep it up to date. It ends only by rejecting, when a read is refused. */
  async run() {
    await retryUntilAnswered(() => this.refresh());
    await poll(async () => (await this.hasMovedOn()) && this.refresh());
  }

  /** One reading at a time, so that an earlier one cannot overwrite a later. */
  refresh() {
    const reading = this.#reading.then(async () => {
      const revision = this.view && this.revision;
      const news = await this.read();
      const untold = news.filter(
        ({ number }) => number > (this.outcome?.events.at(-1)?.number ?? 0),
      );
      if (untold.length) {
        this.outcome = { summary: inShort(untold), events: untold };
      }
      if (this.revision !== revision) this.planner.close();
      this.draw();
      this.board.redraw();
    });
    this.#reading = reading.catch(() => {});
    return reading;
  }

  /** What holds for every move and journey, such as a guide. @returns {Values} */
  get conditions() {
    return {};
  }

  /** @param {string} id */
  nameOf(id) {
    const name = this.hexes[id]?.name;
    return name ? `${name} (${id})` : id;
  }

  /**
   * Show a hex's key, or with null the party's own.
   * @param {string | null} id @param {{plan?: boolean}} [options]
   */
  select(id, { plan } = {}) {
    this.selected = id;
    this.planner.close();
    this.board.point(null);
    this.draw();
    this.board.centreOn(id, 1);
    if (id && plan && this.options && id !== this.view.position) this.planner.plan(id);
    else if (id) element("#key").scrollIntoView({ block: "nearest" });
  }

  /**
   * Neighbours are those of the believed position, since that is what the party steers by.
   * @param {string} id
   */
  #choose(id) {
    const move = !this.#looking && this.options?.moves.find(({ to }) => to === id);
    if (move) this.move(move.direction);
    else this.select(id, { plan: !this.#looking });
  }

  /** @param {string} direction */
  move = (direction) => this.order("move", { direction, ...this.conditions });

  /**
   * An order from a button. A refusal is shown.
   * @param {string} command @param {Values} [body] @param {string} [method]
   */
  order(command, body, method) {
    if (this.busy) return null;
    return attempt("", async () => {
      if (await this.play(command, body, method)) this.select(null);
    });
  }

  /**
   * Resolves to the server's report, or to null if a question was left unanswered.
   * @param {string} command @param {Values} [body]
   */
  async play(command, body = {}, method = "POST") {
    if (this.busy) throw new Error("The last order has not been answered yet.");
    this.busy = true;
    complain("");
    this.draw();
    try {
      const report = await this.#send(method, `${this.prefix}/${command}`, body);
      if (!report) return null;
      this.takeReport(report);
      this.planner.close();
      this.draw();
      // The order is played, whatever becomes of this. The poll makes up for a failure.
      await this.refresh().catch(() => {});
      return report;
    } finally {
      this.busy = false;
      this.draw();
    }
  }

  /** @param {string} method @param {string} path @param {Values | null} body */
  async #send(method, path, body) {
    // So that an order meant for one state of play is not given in another.
    let { revision } = this;
    let lastSeen = this.view.last_event;
    while (body) {
      try {
        /** @param {CallOptions} options */
        const send = (options) => this.api.call(method, path, { body, ...options });
        return await waiting("Playing", () => once(send, { "If-Match": `"${revision}"` }));
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        if (problem.code === "stale_revision") {
          await this.refresh().catch(() => {});
          if (!body.entered_rolls || !this.askToRepeat) throw new Error(MOVED_ON);
          const news = this.log.events.filter(({ number }) => number > lastSeen);
          // Taken before asking, so that what is played meanwhile is asked about in its turn.
          [revision, lastSeen] = [this.revision, this.view.last_event];
          body = await this.askToRepeat(body, inShort(news));
          continue;
        }
        const question = problem.code && this.questions[problem.code];
        if (!question) throw problem;
        body = await question(body, problem, this);
      }
    }
    return null;
  }

  draw = () => {
    const { view, board, planner, options } = this;
    if (!view) return;
    document.title = `${view.party.name}, day ${view.day} · Hexmarch`;
    const plan = options && planner.journey;
    const readKey = () => this.select(view.position);
    render(
      html`<div class="play">
        <div class="land">
          <section class="board">${board.frame}<p class="tools">${this.#tools()}</p></section>
          <section id="key" aria-live="polite">${this.key(board.pointed ?? this.selected ?? view.position)}</section>
        </div>
        <div class="side">
          ${standing(view)}
          <section id="orders" aria-label="Orders" aria-busy=${this.busy}>${this.orders()}</section>
          ${when(plan, (journey) => planner.template(journey))}
          <section id="outcome" aria-live="polite">
            <p class="brief">${inBrief(view)} ${link("Key", readKey)}</p>
            ${this.told()}
          </section>
          <section id="panels">${this.panels()}</section>
        </div>
      </div>`,
      element("#screen"),
    );
    // The last outcome may have been scrolled through.
    if (this.outcome?.summary !== this.#summaryShown)
      element("#outcome").scroll(0, 0);
    this.#summaryShown = this.outcome?.summary;
    board.show({
      position: view.believed_position ?? view.position,
      moves: this.#looking ? [] : options?.moves,
      route: planner.route,
      selected: this.selected,
    });
  };

  /**
   * A button on the map that stays down.
   * @param {string} label @param {boolean | undefined} isOn @param {() => void} flip
   */
  toggle = (label, isOn, flip) =>
    html`<button aria-pressed=${Boolean(isOn)} @click=${flip}>${label}</button>`;

  #tools() {
    const look = () => {
      this.#looking = !this.#looking;
      this.select(null);
    };
    return [
      this.mapTools(),
      when(this.options, () => this.toggle("Look only", this.#looking, look)),
      this.board.zoomButton(),
    ];
  }
}
