// Orders for camp: who gathers wood, cooks, entertains and keeps watch.

import { html, render } from "../vendor/lit-html.js";
import { settleClashes } from "../lib/clashes.js";
import { ask } from "../lib/dialogs.js";
import { changed, check, choice, fields, several, valuesOf } from "../lib/fields.js";
import { dotted, listed } from "../lib/words.js";

/** @import { RefereeScreen } from "./screen.js" */

const USUAL_WATCHES = 4;
const NO_ORDERS = { firewood: [], watches: [] };

/**
 * `save` is given the orders, or null for a night with none.
 * @param {string} title @param {RefereeScreen} screen @param {Record<string, string>} answers
 * @param {(orders: Values | null) => unknown} save
 */
function askForOrders(title, screen, answers, save) {
  const { members, camp } = screen.view.party;
  const { firewood, fuel, cook, entertainer, watches = [] } = camp ?? {};
  const people = members.map(({ id, name }) => [id ?? name, name]);
  const anyone = [["", "Nobody"], ...people];
  const turns = Array.from(
    { length: Math.max(watches.length + 1, USUAL_WATCHES) },
    (_, turn) => turn,
  );
  const body = fields(
    several("firewood", "Gathering firewood", people, firewood),
    check("fuel", "They carry their own fuel", fuel, true),
    choice("cook", "Cook", anyone, cook),
    choice("entertainer", "Entertainer", anyone, entertainer),
    turns.map((turn) => choice(`watch${turn}`, `Watch ${turn + 1}`, anyone, watches[turn])),
  );
  /** @param {Values} given */
  const watchesOf = (given) => turns.map((turn) => given[`watch${turn}`]).filter(Boolean);
  const warning = Object.assign(document.createElement("p"), {
    className: "fault",
    role: "status",
  });
  render(sleepless(screen, watches), warning);
  /** @param {EventOn<HTMLElement>} event */
  const warn = ({ currentTarget }) =>
    render(sleepless(screen, watchesOf(valuesOf(currentTarget))), warning);
  /** @param {Values} given */
  async function act(given) {
    if (given.answer === "none") return save(null);
    const { firewood, fuel, cook, entertainer } = given;
    const typed = changed(
      { firewood, fuel, cook, entertainer, watches: watchesOf(given) },
      camp ?? NO_ORDERS,
    );
    const now = screen.view.party.camp;
    const edits = await settleClashes(typed, camp ?? NO_ORDERS, now ?? NO_ORDERS);
    return edits && save({ ...now, ...edits });
  }
  return ask(title, [html`<div @change=${warn}>${body}</div>`, warning], answers, { act });
}

/**
 * A warning, if anyone's share of these watches leaves too little of the night for sleep.
 * @param {RefereeScreen} screen @param {string[]} watches
 */
export function sleepless({ rules: { camp }, view }, watches) {
  const awake = view.party.members.filter(({ id }) => {
    const [all, off] = [watches.length, watches.filter((it) => it !== id).length];
    return camp && off < all && camp.night_hours * off < camp.sleep_hours * all;
  });
  if (!awake.length) return "";
  return `${listed(awake.map(({ name }) => name))} would get under ${camp?.sleep_hours} hours of sleep, and be exhausted. Set more watches.`;
}

/** @param {RefereeScreen} screen */
export const editStandingOrders = (screen) =>
  askForOrders("Orders for every night", screen, { save: "Save", none: "No camp rolls" }, (camp) =>
    screen.play("party", { camp }, "PATCH"),
  );

/** @param {RefereeScreen} screen */
export const campTonight = (screen) =>
  askForOrders(
    "Orders for tonight only",
    screen,
    { save: "Camp", none: "Camp with no rolls" },
    (camp) => screen.play("end-day", { camp }),
  );

/** @param {Schema<"PartyView">} party */
export function campInWords({ members, camp }) {
  if (!camp) return "No orders, so no rolls for fire, watches or sleep.";
  /** @param {string} id */
  const nameOf = (id) => members.find((member) => member.id === id)?.name ?? id;
  return dotted(
    camp.fuel
      ? "Own fuel"
      : camp.firewood.length
        ? `Firewood: ${listed(camp.firewood.map(nameOf))}`
        : "No fire",
    camp.cook && `Cook: ${nameOf(camp.cook)}`,
    camp.entertainer && `Entertainer: ${nameOf(camp.entertainer)}`,
    camp.watches.length ? `Watches: ${camp.watches.map(nameOf).join(", ")}` : "No watch",
  );
}
