// The referee's orders: the usual ones as buttons, and the rest folded away.

import { html } from "../vendor/lit-html.js";
import { ask, fillIn } from "../lib/dialogs.js";
import {
  aside,
  button,
  check,
  choice,
  fields,
  named,
  number,
  terrainsOf,
  text,
  valuesOf,
  when,
} from "../lib/fields.js";
import { terrainOf } from "../lib/places.js";
import { dotted, spaced } from "../lib/words.js";
import { compass, dayButtons, finder, foodButtons, orderButton, travelOn } from "../play/orders.js";
import { campTonight } from "./camp.js";
import { orderParty } from "./party.js";

/** @import { RefereeScreen } from "./screen.js" */

/** @type {[string, string][]} */
const GUIDES = [
  ["", "Nothing"],
  ["guide", "A guide"],
  ["river", "A river"],
  ["landmark", "A landmark"],
  ["own_map", "Their own map"],
];
const SIGHTS = {
  poor_visibility: "Poor visibility",
  darkness: "Darkness",
  vantage: "A vantage point",
};
const FOOD = [
  ["forage", "Forage"],
  ["fish", "Fish"],
  ["hunt", "Hunt"],
];
const TIMES = [
  ["", "As it is now"],
  ["false", "Day"],
  ["true", "Night"],
];
const SURPRISES = [
  ["", "As the dice say"],
  ["party", "The party"],
  ["foes", "What it meets"],
  ["neither", "Neither side"],
];

/** @param {RefereeScreen} screen */
export function refereeOrders(screen) {
  const { view, options } = screen;
  if (!options) {
    return html`<p class="banner">This party has ended. Those that go on are under Campaign.</p>`;
  }
  const rest = options.rest_ends_today
    ? html`Rest a day <small>ends today first</small>`
    : "Rest a day";
  /** @param {string} name */
  const takeUp = (name) =>
    button(`Take up the ${spaced(name)}`, () => orderParty(screen, { take_up: [name] }));
  const sayWhat = () => button("Say what lies there", () => mapNeighbour(screen));
  /** @param {EventOn<HTMLInputElement>} event */
  const realDice = ({ target }) => screen.prefer({ realDice: target.checked });
  return html`${compass(screen, options)}
    <div class="actions usual">
      ${dayButtons(screen, options)}
      ${orderButton(screen, rest, "rest", options.rest_due ? "primary" : "")}
      ${orderButton(screen, "Undo", "undo")}
    </div>
    <div class="row">
      <span @change=${realDice}>${check("real_dice", "Real dice", screen.saved.realDice)}</span>
      ${finder(screen)}
    </div>
    ${moreOrders(screen)}${travelOn(screen)}${options.can_take_up.map(takeUp)}
    ${when(
      view.waiting_for_referee,
      () => html`<p class="banner row">
      <span class="grow">The players are waiting for you.</span>
      ${when(unmapped(screen).size, sayWhat)}
      ${orderButton(screen, "Let them go on", "resume", "primary")}
    </p>`,
    )}`;
}

/** @param {RefereeScreen} screen */
const lastRuling = ({ log }) =>
  log.events.findLast(({ type, undone }) => type === "ruling_needed" && !undone);

/**
 * Labels by hex. The one that an order waits for may lie further off than a neighbour.
 * @param {RefereeScreen} screen
 */
function unmapped(screen) {
  const awaited = lastRuling(screen)?.hex;
  /** @type {[string, string][]} */
  const ways = (screen.options?.moves ?? [])
    .filter(({ code }) => code === "terrain_needed")
    .map(({ true_hex: id, direction }) => [id, `${direction.toUpperCase()}, ${id}`]);
  return new Map(awaited && !terrainOf(screen.map, awaited) ? [[awaited, awaited], ...ways] : ways);
}

/**
 * The players' order waits until the referee says what the hex ahead is.
 * @param {RefereeScreen} screen
 */
function mapNeighbour(screen) {
  const { rules } = screen;
  const ruling = lastRuling(screen);
  const body = fields(
    aside(ruling?.summary),
    choice("id", "Which way", [...unmapped(screen)], ruling?.hex),
    choice("terrain", "Terrain", terrainsOf(rules), rules.start_terrain),
  );
  return fillIn("What lies there?", body, "Let them go on", async ({ id, terrain }) => {
    await screen.play(`hexes/${id}`, { terrain }, "PATCH");
    return screen.play("resume");
  });
}

/** @param {RefereeScreen} screen */
function moreOrders(screen) {
  const { conditions, rules } = screen;
  /** @param {EventOn<HTMLElement>} event */
  const change = ({ currentTarget }) => screen.prefer({ conditions: valuesOf(currentTarget) });
  // Said on the fold, since they go on holding when it is shut.
  const holding = dotted(
    conditions.guided_by && `guided by ${new Map(GUIDES).get(conditions.guided_by)}`,
    ...Object.entries(SIGHTS).map(([name, label]) => conditions[name] && label),
  );
  return html`<details id="more">
    <summary>More orders <span class="fault">${holding.toLowerCase()}</span></summary>
    <div class="actions">
      ${foodButtons(screen)}
      ${button("All day for food…", () => allDayForFood(screen))}
      ${button("Rest for days…", () => restForDays(screen))}
      ${button("Spend points…", () => spendPoints(screen))}
      ${button("Encounter now…", () => encounterNow(screen))}
      ${when(rules.camp, () => button("Camp otherwise…", () => campTonight(screen)))}
      ${when(
        rules.pushing.allowed && screen.view.party.mounted && screen.options?.can_start_day,
        () => button("Push the mounts…", () => pushMounts(screen)),
      )}
    </div>
    <fieldset @change=${change}>
      <legend>On every move, journey and climb, until changed</legend>
      ${fields(
        choice("guided_by", "Guided by", GUIDES, conditions.guided_by),
        Object.entries(SIGHTS).map(([name, label]) => check(name, label, conditions[name])),
      )}
    </fieldset>
  </details>`;
}

/** @param {RefereeScreen} screen */
const allDayForFood = (screen) =>
  fillIn(
    "Give the day to finding food",
    fields(
      aside("The party does not travel, and is likelier to find some."),
      choice("activity", "How", FOOD),
    ),
    "Look for food",
    (given) => screen.play("forage", { ...given, all_day: true }),
  );

/** @param {RefereeScreen} screen */
const restForDays = (screen) =>
  fillIn(
    "Rest",
    fields(
      when(screen.options?.rest_ends_today, () =>
        aside("The party has been busy today, so today ends first."),
      ),
      number("days", "Days", 2, { min: 1, max: 365, required: true }),
      choice("forage", "Each day", [["", "Only rest"], ...FOOD]),
    ),
    "Rest",
    (given) => screen.play("rest", given),
  );

/** @param {RefereeScreen} screen */
const spendPoints = (screen) =>
  fillIn(
    "Spend travel points",
    fields(
      number("travel_points", "Points", 1, { min: 1, max: 1000, required: true }),
      text("reason", "On what (for your log only)", "", { required: true }),
    ),
    "Spend",
    (given) => screen.play("spend", given),
  );

/** @param {RefereeScreen} screen */
function encounterNow(screen) {
  const body = fields(
    choice("night", "Day or night", TIMES),
    choice("surprised", "Surprised", SURPRISES),
    check("poor_visibility", SIGHTS.poor_visibility, screen.conditions.poor_visibility, true),
    aside("No time passes, and the day’s own checks are made as usual."),
  );
  /** @param {Values} given */
  const act = ({ answer, night, surprised, poor_visibility }) =>
    screen.play("encounter", {
      force: answer === "force",
      night: JSON.parse(night),
      poor_visibility,
      surprise: surprised && { party: surprised === "party", foes: surprised === "foes" },
    });
  return ask("An encounter now", body, { check: "Make a check", force: "Force one" }, { act });
}

/** @param {RefereeScreen} screen */
const pushMounts = (screen) =>
  fillIn(
    "Start the day at a pushed pace",
    fields(
      aside("Each mount may be hurt, or die."),
      choice("pace", "Pace", named(Object.keys(screen.rules.pushing.paces))),
    ),
    "Start the day",
    (given) => screen.play("start-day", given),
  );
