// Orders for camp: who gathers wood, cooks, entertains and keeps watch.

import { ask } from "../lib/dialogs.js";
import { changed, check, choice, fields, several } from "../lib/fields.js";
import { dotted, listed } from "../lib/words.js";

/** @import { RefereeScreen } from "./screen.js" */

const USUAL_WATCHES = 4;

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
  const act = ({ answer, firewood, fuel, cook, entertainer, ...given }) => {
    const kept = turns.map((turn) => given[`watch${turn}`]).filter(Boolean);
    const edits = changed({ firewood, fuel, cook, entertainer, watches: kept }, camp ?? {});
    // The orders may have been changed elsewhere while the form was open.
    return save(answer === "none" ? null : { ...screen.view.party.camp, ...edits });
  };
  return ask(title, body, answers, { act });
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
