// A journey to a far hex: its route and its days, and for the referee how it is likely to go.

import { html } from "../vendor/lit-html.js";
import { element } from "../lib/elements.js";
import { button, check, link, valuesOf, when } from "../lib/fields.js";
import { waiting } from "../lib/notices.js";
import { paceButtons } from "./orders.js";

/** @import { PlayScreen } from "./screen.js" */
/** @typedef {Values & {goal: string}} Journey */

const SHORT_DAYS = 4;
const ASTRAY =
  "This is the way from where the party really is. It will steer from where it thinks it is.";
const FORECAST_TO_COME = html`<p class="aside">Playing the journey many times…</p>`;

export class Planner {
  #screen;
  /** Aborted when the plan is closed or replaced. The server then stops work on its forecast. */
  #wanted = new AbortController();
  /** @type {Journey | null} */
  journey = null;
  /** @type {Schema<"Itinerary"> | null} */
  route = null;
  #fault = "";
  /** @type {Content} */
  #outlook = "";

  /**
   * `screen` has `findRoute`, and may have `outlook`, which resolves to a forecast to show.
   * @param {PlayScreen} screen
   */
  constructor(screen) {
    this.#screen = screen;
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !document.querySelector("dialog")) screen.select(null);
    });
  }

  close() {
    if (document.activeElement?.closest("#plan"))
      this.#screen.board.frame.focus({ preventScroll: true });
    this.#wanted.abort();
    this.journey = this.route = null;
  }

  /** @param {string} goal @param {Values} [choices] */
  async plan(goal, choices = { forced_march: false, safest: false }) {
    const screen = this.#screen;
    const journey = (this.journey = { goal, ...choices, ...screen.conditions, ...screen.paced });
    this.#wanted.abort();
    const { signal } = (this.#wanted = new AbortController());
    const soon = when(screen.outlook, () => FORECAST_TO_COME);
    /** @param {Schema<"Itinerary"> | null} route @param {string} fault @param {Content} outlook */
    const show = (route, fault, outlook) => {
      if (signal.aborted) return false;
      [this.route, this.#fault, this.#outlook] = [route, fault, outlook];
      screen.draw();
      return true;
    };
    // The last route stays meanwhile, so that its checkboxes keep the focus. Its forecast goes.
    if (this.route) show(this.route, "", soon);
    const route = await waiting("Finding the way", () => screen.findRoute(journey)).catch(
      (problem) => void show(null, problem.message, ""),
    );
    if (!route || !show(route, "", soon)) return;
    const card = element("#plan");
    if (!card.contains(document.activeElement)) card.focus({ preventScroll: true });
    element("h2", card).scrollIntoView({ block: "nearest" });
    if (screen.outlook) show(route, "", await screen.outlook(journey, route, signal));
  }

  /** @param {Journey} journey */
  template(journey) {
    const screen = this.#screen;
    /** @param {EventOn<HTMLElement>} event */
    const change = ({ currentTarget }) => this.plan(journey.goal, valuesOf(currentTarget));
    return html`<section id="plan" class="card" tabindex="-1" aria-label="Plan">
      <div class="row">
        <h2 class="grow">To ${screen.nameOf(journey.goal)}</h2>
        ${link("Close", () => screen.select(null))}
      </div>
      <p class="fault">${this.#fault}</p>
      ${when(
        this.route,
        (route) => html`
        <div id="itinerary">
          <p>${route.summary}</p>
          ${when(screen.view.lost, () => html`<p class="fault">${ASTRAY}</p>`)}
          <details ?open=${route.days <= SHORT_DAYS}>
            <summary>Day by day</summary>
            <ul>${route.explanation.map((day) => html`<li>${day}</li>`)}</ul>
          </details>
        </div>
        ${when(screen.options, (options) => paceButtons(screen, options))}
        <div class="row" @change=${change}>
          ${when(!screen.lacks("forced_march"), () => check("forced_march", "Forced", journey.forced_march))}
          ${check("safest", "Safest", journey.safest)}
          ${button("Travel there", () => screen.order("travel", journey), "primary push")}
        </div>
        <div id="forecast">${this.#outlook}</div>`,
      )}
    </section>`;
  }
}
