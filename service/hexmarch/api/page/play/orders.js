// The orders that the referee and the players both have. Only those that can be given are shown.

import { html } from "../vendor/lit-html.js";
import { ask, say } from "../lib/dialogs.js";
import { button, when } from "../lib/fields.js";
import { attempt, complain } from "../lib/notices.js";
import { capital, inShort, spaced } from "../lib/words.js";

/** @import { Step } from "./outcome.js" */
/** @import { PlayScreen } from "./screen.js" */

const ARROWS = { n: "↑", ne: "↗", e: "→", se: "↘", s: "↓", sw: "↙", w: "←", nw: "↖" };
// In rows, as they lie on the map, for flat-topped hexes and for pointy ones.
const FLAT = ["nw", "n", "ne", "sw", "s", "se"];
const POINTY = ["nw", "ne", "w", "e", "sw", "se"];

/** @param {AnyView} view */
const isNight = ({ phase }) => phase === "night" || phase === "dawn";

/** @param {PlayScreen} screen @param {AnyOptions} options */
export function compass(screen, options) {
  if (!screen.moves.length) {
    const why = isNight(screen.view) ? "The night is not over." : "The day’s travel is done.";
    return html`<p class="banner halted">${why}</p>`;
  }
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
  const cost = unmapped ? "unmapped" : shut ? "barred" : inShort(owed, screen.view.unit);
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

/**
 * What can be done in the party's hex today. `food` is the ways of finding it to offer.
 * @param {PlayScreen} screen @param {AnyOptions} options @param {string[]} food
 */
export function dayButtons(screen, options, food) {
  if (options.finishes_night_first) return "";
  /** @param {number | null} points */
  const cost = (points) =>
    when(points !== null, () => html`<small>${inShort(points ?? 0, screen.view.unit)}</small>`);
  return [
    when(options.can_search, () => [
      orderButton(screen, html`Search ${cost(options.search_cost)}`, "search"),
      button(html`Climb for a view ${cost(options.look_cost)}`, () => climb(screen)),
    ]),
    foodButtons(screen, options, food),
    when(options.can_force_march, () => orderButton(screen, "Forced march", "forced-march")),
  ];
}

/** @param {PlayScreen} screen */
export const campButton = (screen) =>
  orderButton(screen, isNight(screen.view) ? "Finish the night" : "Camp", "end-day");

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

/** @param {PlayScreen} screen @param {AnyOptions} options @param {string[]} activities */
export const foodButtons = (screen, options, activities) =>
  when(options.can_forage && !options.finishes_night_first, () =>
    activities.map((activity) =>
      orderButton(screen, capital(activity), "forage", "", { activity }),
    ),
  );

/** @param {PlayScreen} screen @param {AnyOptions} options */
export function paceButtons(screen, { offers: { paces } }) {
  const each = paces.map((pace) =>
    screen.toggle(capital(spaced(pace)), pace === screen.pace, () => screen.choosePace(pace)),
  );
  return when(
    paces.length,
    () => html`<div class="paces" role="group" aria-label="Pace"><small>Pace</small>${each}</div>`,
  );
}

/**
 * How play goes on from a pause, or from the end of the march.
 * @param {PlayScreen} screen @returns {Step[]}
 */
export function onward(screen) {
  const { view, options } = screen;
  if (!options) return [];
  if (view.goal) {
    // A paused journey keeps its own pace, unless another has been chosen here.
    const pace = screen.chosenPace ?? view.journey?.pace;
    const how = [view.journey?.forced_march && "forced", pace && spaced(pace)].filter(Boolean);
    const about = when(how.length, () => html` <small>at a ${how.join(", ")} pace</small>`);
    const take = () => screen.order("travel", screen.conditions);
    return [{ label: html`Travel on to ${screen.nameOf(view.goal)}${about}`, take }];
  }
  const label = isNight(view) ? "Finish the night" : "Camp";
  return screen.moves.length ? [] : [{ label, take: () => screen.order("end-day") }];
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
