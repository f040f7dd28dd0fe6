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
import { Log, strungTogether } from "./log.js";
import { OutcomeBox } from "./outcome.js";
import { Planner } from "./planner.js";
import { showTurn } from "./turn.js";

/** @import { Api, CallOptions } from "../lib/api.js" */

/** The value of a field until the first `read()`, before which nothing is drawn or ordered. */
export const UNREAD = /** @type {never} */ (null);

const MOST_TOLD = 12;
const MOVED_ON = "Play had moved on, so that order was not given.";

/** The orders that take a pace. */
const PACED = ["move", "search", "look", "forage", "spend", "forced-march", "travel"];

/**
 * A subclass has:
 * - `read()`, which sets `view` and `options`, and `hasMovedOn()`, which says when to read again
 * - `picture()`, `hexes`, `findRoute(journey)`, `revision` and `takeReport(report)`
 * - `questions`, by the code of the refusal that each answers
 * - `askToRepeat(body, news)`, if its orders can hold entered dice
 * - `turn()` and `told()`, for the header and the outcome
 * - the templates `mapTools()`, `key(id)`, `orders()` and `panels()`
 */
export class PlayScreen {
  /** @type {AnyView} */
  view = UNREAD;
  /** Null while no order can be given. @type {AnyOptions | null} */
  options = null;
  gazetteer = new Gazetteer();
  /** The hex whose key is on show, in place of the party's own. @type {string | null} */
  selected = null;
  busy = false;
  /** Once it is closed, a late reply or a resize does not bring it back. */
  isClosed = false;
  #looking = false;
  #reading = Promise.resolve();
  #outcome = new OutcomeBox(() => this.draw());

  /**
   * `prefix` is what the paths of this side's orders and log start with.
   * @param {Api} api @param {string} prefix
   */
  constructor(api, prefix) {
    this.api = api;
    this.prefix = prefix;
    /** The pace that this tab's orders ask for. With none, the day's own holds. */
    this.chosenPace = sessionStorage.getItem(`pace:${api.id}`);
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
      await this.read();
      if (this.revision !== revision) this.planner.close();
      this.draw();
      this.board.redraw();
    });
    this.#reading = reading.catch(() => {});
    return reading;
  }

  /** @returns {Promise<any>} */
  async readOptions() {
    const path = `${this.prefix}/options`;
    if (!this.chosenPace) return this.api.get(path);
    return this.api
      .get(`${path}?${new URLSearchParams({ pace: this.chosenPace })}`)
      .catch((problem) => {
        if (problem.status !== 422) throw problem;
        // The rules have changed, and have no such pace.
        this.chosenPace = null;
        return this.api.get(path);
      });
  }

  /** Whether the rules have no use for a field of a member, a party or an order. @param {string} field */
  lacks = (field) => Boolean(this.options?.offers.lacks.includes(field));

  /** The pace of the next order. */
  get pace() {
    const today = !this.options?.finishes_night_first && this.view.pace;
    return this.chosenPace ?? (today || this.options?.offers.default_pace);
  }

  /** @returns {Values} */
  get paced() {
    return this.chosenPace ? { pace: this.chosenPace } : {};
  }

  /** @param {string} pace */
  choosePace(pace) {
    this.chosenPace = pace;
    sessionStorage.setItem(`pace:${this.api.id}`, pace);
    this.draw();
    const { journey } = this.planner;
    if (journey) this.planner.plan(journey.goal, journey);
    return attempt("", () => this.refresh());
  }

  get mayOrder() {
    return this.options !== null;
  }

  /** The ways that the party can be sent today. In camp, the server's are tomorrow's. */
  get moves() {
    const { options, view } = this;
    const hasHalted = options?.finishes_night_first || view.travel_points?.remaining === 0;
    return options && this.mayOrder && !hasHalted ? options.moves : [];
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
    if (id && plan && this.mayOrder && id !== this.view.position) this.planner.plan(id);
    else if (id) element("#key").scrollIntoView({ block: "nearest" });
  }

  /**
   * Neighbours are those of the believed position, since that is what the party steers by.
   * @param {string} id
   */
  #choose(id) {
    const move = !this.#looking && this.moves.find(({ to }) => to === id);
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
      const paced = PACED.includes(command) ? { ...this.paced, ...body } : body;
      const report = await this.#send(method, `${this.prefix}/${command}`, paced);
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
      // The button that was pressed may have gone, since its order can no longer be given.
      if (document.activeElement === document.body)
        element("#outcome").focus({ preventScroll: true });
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
        // An edit that says what it `was` has a closer check of its own.
        const headers = body.was ? undefined : { "If-Match": `"${revision}"` };
        return await waiting("Playing", () => once(send, headers));
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        if (problem.code === "stale_revision") {
          await this.refresh().catch(() => {});
          if (!body.entered_rolls || !this.askToRepeat) throw new Error(MOVED_ON);
          const news = this.log.events.filter(({ number }) => number > lastSeen);
          // Taken before asking, so that what is played meanwhile is asked about in its turn.
          [revision, lastSeen] = [this.revision, this.view.last_event];
          body = await this.askToRepeat(body, strungTogether(news.slice(-MOST_TOLD)));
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
    if (!view || this.isClosed) return;
    showTurn(this.turn(), view);
    const plan = this.mayOrder && planner.journey;
    const brief = html`<span class="grow">${inBrief(view)}</span>${link("Key", () => this.select(view.position))}`;
    render(
      html`<div class="play">
        <div class="land">
          <section class="board">${board.frame}<p class="tools">${this.#tools()}</p></section>
          ${this.#outcome.template(this.told(), brief, this.busy)}
        </div>
        <div class="side">
          ${standing(view, options?.moves ?? [])}
          <section id="orders" aria-label="Orders" aria-busy=${this.busy}>${this.orders()}</section>
          ${when(plan, () => planner.journey && planner.template(planner.journey))}
          <section id="key" class=${board.pointed ? "pointed" : ""} aria-live="polite">${this.key(board.pointed ?? this.selected ?? view.position)}</section>
          <section id="panels">${this.panels()}</section>
        </div>
      </div>`,
      element("#screen"),
    );
    this.#outcome.fit();
    board.show({
      position: view.believed_position ?? view.position,
      moves: this.#looking ? [] : this.moves,
      unit: view.unit,
      route: planner.route,
      selected: this.selected,
    });
  };

  /**
   * A button that stays down.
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
      when(this.mayOrder, () => this.toggle("Look only", this.#looking, look)),
      this.board.zoomButton(),
    ];
  }
}
