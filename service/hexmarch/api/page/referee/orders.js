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
  text,
  valuesOf,
  when,
} from "../lib/fields.js";
import { capital, dotted, spaced, unitsOf } from "../lib/words.js";
import {
  campButton,
  compass,
  dayButtons,
  finder,
  foodButtons,
  onward,
  orderButton,
  paceButtons,
} from "../play/orders.js";
import { campTonight } from "./camp.js";
import { orderParty } from "./party.js";

/** @import { RefereeScreen } from "./screen.js" */

const MOST_SPENT = 10_000;
/** @type {Record<string, string>} */
const GUIDES = {
  guide: "A guide",
  river: "A river",
  landmark: "A landmark",
  own_map: "Their own map",
};
const SIGHTS = {
  poor_visibility: "Poor visibility",
  darkness: "Darkness",
  vantage: "A vantage point",
};
const TIMES = [
  ["", "As it is now"],
  ["false", "Day"],
  ["true", "Night"],
];
const SURPRISES = [
  ["", "By the dice"],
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
  /** @param {EventOn<HTMLInputElement>} event */
  const realDice = ({ target }) => screen.prefer({ realDice: target.checked });
  const food = options.offers.activities.slice(0, 1);
  // While the players give the orders, their journey is not the referee's next step.
  const journey = view.players_may_order && view.goal ? onward(screen) : [];
  return html`${compass(screen, options)}${paceButtons(screen, options)}
    <div class="actions">
      ${campButton(screen)}
      ${orderButton(screen, rest, "rest", options.rest_due ? "due" : "")}
      ${orderButton(screen, "Undo", "undo")}
    </div>
    <div class="actions usual">${dayButtons(screen, options, food)}</div>
    <div class="row">
      <span @change=${realDice}>${check("real_dice", "Real dice", screen.saved.realDice)}</span>
      ${finder(screen)}
    </div>
    ${moreOrders(screen, options)}
    ${journey.map(({ label, take }) => button(label, take))}${options.can_take_up.map(takeUp)}`;
}

/** @param {RefereeScreen} screen @param {Schema<"Options">} options */
function moreOrders(screen, options) {
  const { conditions, rules, view } = screen;
  const { activities, guidance, pushed_paces: pushed } = options.offers;
  /** @param {EventOn<HTMLElement>} event */
  const change = ({ currentTarget }) => screen.prefer({ conditions: valuesOf(currentTarget) });
  const sights = Object.entries(SIGHTS).filter(([name]) => !screen.lacks(name));
  const guides = [["", "Nothing"], ...guidance.map((id) => [id, GUIDES[id] ?? spaced(id)])];
  // Said on the fold, since they go on holding when it is shut.
  const holding = dotted(
    conditions.guided_by && `guided by ${GUIDES[conditions.guided_by]}`,
    ...sights.map(([name, label]) => conditions[name] && label),
  );
  /** @param {unknown} condition @param {string} label @param {() => unknown} open */
  const form = (condition, label, open) => when(condition, () => button(`${label}…`, open));
  const today = view.travel_points;
  const isFresh = !options.finishes_night_first && today?.remaining === today?.total;
  return html`<details id="more">
    <summary>More orders <span class="fault">${holding.toLowerCase()}</span></summary>
    <div class="actions">
      ${foodButtons(screen, options, activities.slice(1))}
      ${form(isFresh && activities.length, "All day for food", () => allDayForFood(screen, activities))}
      ${form(true, "Rest for days", () => restForDays(screen, activities))}
      ${form(options.can_search && screen.moves.length, "Spend time", () => spendPoints(screen))}
      ${form(rules.encounters, "Encounter now", () => encounterNow(screen))}
      ${form(rules.camp && !["night", "dawn"].includes(view.phase), "Camp otherwise", () => campTonight(screen))}
      ${form(pushed.length && view.party.mounted && !today, "Push the mounts", () => pushMounts(screen, pushed))}
    </div>
    <fieldset @change=${change}>
      <legend>On every move, journey and climb, until changed</legend>
      ${fields(
        when(guidance.length && !screen.lacks("guided_by"), () =>
          choice("guided_by", "Guided by", guides, conditions.guided_by),
        ),
        sights.map(([name, label]) => check(name, label, conditions[name])),
      )}
    </fieldset>
  </details>`;
}

/** @param {RefereeScreen} screen @param {string[]} activities */
const allDayForFood = (screen, activities) =>
  fillIn(
    "Give the day to finding food",
    fields(
      aside("The party does not travel, and is likelier to find some."),
      choice("activity", "How", named(activities)),
    ),
    "Look for food",
    (given) => screen.play("forage", { ...given, all_day: true }),
  );

/** @param {RefereeScreen} screen @param {string[]} activities */
const restForDays = (screen, activities) =>
  fillIn(
    "Rest",
    fields(
      when(screen.options?.rest_ends_today, () =>
        aside("The party has been busy today, so today ends first."),
      ),
      number("days", "Days", 2, { min: 1, max: 365, required: true }),
      when(activities.length, () =>
        choice("forage", "Each day", [["", "Only rest"], ...named(activities)]),
      ),
    ),
    "Rest",
    (given) => screen.play("rest", given),
  );

/** @param {RefereeScreen} screen */
function spendPoints(screen) {
  const { unit } = screen.view;
  const bounds = { min: 1 / unit.points, max: MOST_SPENT / unit.points, required: true };
  const body = fields(
    number("amount", capital(unitsOf(unit)), 1, {
      ...bounds,
      step: unit.points > 2 ? "any" : bounds.min,
    }),
    text("reason", "On what (for your log only)", "", { required: true }),
  );
  return fillIn("Spend time", body, "Spend", ({ amount, reason }) =>
    screen.play("spend", { travel_points: Math.round(amount * unit.points), reason }),
  );
}

/** @param {RefereeScreen} screen */
function encounterNow(screen) {
  const body = fields(
    choice("night", "Day or night", TIMES),
    when(!screen.lacks("surprise"), () => choice("surprised", "Surprised", SURPRISES)),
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

/** @param {RefereeScreen} screen @param {string[]} paces */
function pushMounts(screen, paces) {
  const kinds = Object.entries(screen.rules.mounts).filter(
    ([, it]) => Object.keys(it.paces).length,
  );
  const body = fields(
    aside("Each mount may be hurt, or die."),
    choice("pace", "Pace", named(paces)),
    when(!screen.view.party.mounts.length, () =>
      choice("mount", "What they ride", named(kinds.map(([id]) => id))),
    ),
  );
  return fillIn(
    "Start the day at a pushed pace",
    body,
    "Start the day",
    async ({ pace, mount }) => {
      if (mount) await screen.play("party", { mount }, "PATCH");
      return screen.play("start-day", { pace });
    },
  );
}
