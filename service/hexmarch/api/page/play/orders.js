// The order buttons that the referee and the players both have, marked with what each would cost.

import { html } from "../vendor/lit-html.js";
import { ask, say } from "../lib/dialogs.js";
import { button, when } from "../lib/fields.js";
import { attempt, complain } from "../lib/notices.js";

/** @import { PlayScreen } from "./screen.js" */

const ARROWS = { n: "↑", ne: "↗", e: "→", se: "↘", s: "↓", sw: "↙", w: "←", nw: "↖" };
// In rows, as they lie on the map, for flat-topped hexes and for pointy ones.
const FLAT = ["nw", "n", "ne", "sw", "s", "se"];
const POINTY = ["nw", "ne", "w", "e", "sw", "se"];

/** @param {PlayScreen} screen @param {AnyOptions} options */
export function compass(screen, options) {
  const moves = Object.fromEntries(options.moves.map((move) => [move.direction, move]));
  return html`<div id="compass" class=${moves.n ? "" : "pointy"} role="group" aria-label="Move">
    ${(moves.n ? FLAT : POINTY).map((direction) => moveButton(screen, moves[direction]))}
  </div>`;
}

/**
 * Never disabled, so that the keyboard keeps its place and a refusal says why.
 * @param {PlayScreen} screen @param {AnyMove} move
 */
function moveButton(screen, move) {
  const { direction, to, true_hex: really = to, allowed, code, owed, route } = move;
  const unmapped = code === "terrain_needed" || (allowed && owed === null);
  const shut = code === "terrain_barred" || code === "blocked" || owed === null;
  const cost = unmapped ? "unmapped" : shut ? "barred" : `${owed} TP`;
  const way = allowed && route && route !== "wild" ? `, ${route}` : "";
  // The variation selector keeps phones from drawing the arrow as an emoji.
  const arrow = `${ARROWS[direction]}\ufe0e ${direction.toUpperCase()}`;
  return html`<button data-direction=${direction} class=${allowed || unmapped ? "" : "barred"}
    title=${move.reason ?? `To ${to}`} @click=${() => screen.move(direction)}>
    <b>${arrow}</b><small>${cost}${way}</small>
    ${when(really !== to, () => html`<small class="truth">really ${really}</small>`)}
  </button>`;
}

/** @param {PlayScreen} screen @param {Content} label @param {string} command */
export const orderButton = (screen, label, command, kind = "", body = {}) =>
  button(label, () => screen.order(command, body), kind);

/** @param {boolean} [possible] */
const unless = (possible) => (possible ? "" : "barred");

/** @param {PlayScreen} screen @param {AnyOptions} options */
export function dayButtons(screen, options) {
  const { view } = screen;
  /** @param {number | null} points */
  const cost = (points) => when(points !== null, () => html`<small>${points} TP</small>`);
  const [search, look] = [cost(options.search_cost), cost(options.look_cost)];
  const isDone = view.travel_points?.remaining === 0 || !["morning", "march"].includes(view.phase);
  const inCamp = ["night", "dawn"].includes(view.phase);
  return [
    orderButton(screen, html`Search ${search}`, "search", unless(options.can_search)),
    button(html`Climb for a view ${look}`, () => climb(screen), unless(options.can_search)),
    orderButton(screen, "Forage", "forage", unless(options.can_forage)),
    orderButton(screen, "Forced march", "forced-march", unless(options.can_force_march)),
    orderButton(screen, inCamp ? "Finish the night" : "Camp", "end-day", isDone ? "primary" : ""),
  ];
}

/**
 * A climb that shows nothing is still paid for, so it is asked about.
 * @param {PlayScreen} screen
 */
async function climb(screen) {
  const { options } = screen;
  const { poor_visibility, darkness } = screen.conditions;
  const isInVain = options?.can_search && (poor_visibility || darkness || options.look_in_vain);
  const warning = say("It will show nothing in poor visibility or darkness.");
  if (isInVain && !(await ask("No view", warning, { go: "Climb anyway" }))) return;
  screen.order("look", { poor_visibility, darkness: darkness || undefined });
}

/** @param {PlayScreen} screen */
export const foodButtons = (screen) =>
  [
    ["Fish", "fish"],
    ["Hunt", "hunt"],
  ].map(([label, activity]) =>
    orderButton(screen, label, "forage", unless(screen.options?.can_forage), { activity }),
  );

/** A paused journey keeps its own pace. @param {PlayScreen} screen */
export function travelOn(screen) {
  const { goal, journey } = screen.view;
  const pace = when(
    journey,
    (it) => html`<small>at a ${it.forced_march ? "forced" : "normal"} pace</small>`,
  );
  return when(goal, (id) =>
    orderButton(
      screen,
      html`Travel on to ${screen.nameOf(id)} ${pace}`,
      "travel",
      "primary",
      screen.conditions,
    ),
  );
}

/**
 * A box that finds a hex by its number or name, shows its key, and plans the way there.
 * @param {PlayScreen} screen
 */
export function finder(screen) {
  /** @param {EventOn<HTMLFormElement>} event */
  function submit(event) {
    event.preventDefault();
    complain("");
    attempt("", async () => {
      const id = await screen.gazetteer.find(event.target.goal.value.trim());
      if (!id) return;
      event.target.reset();
      screen.select(id, { plan: true });
    });
  }
  return html`<form id="find" class="row" role="search" @submit=${submit}>
    <input name="goal" class="grow" aria-label="Hex or place to find" placeholder="Hex or place"
      list="places" required pattern=".*\\S.*" size="6" autocomplete="off">
    <button>Find</button>${screen.gazetteer.list}
  </form>`;
}
