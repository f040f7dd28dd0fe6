// The party's rations and its other supplies.

import { html } from "../vendor/lit-html.js";
import { settleClashes } from "../lib/clashes.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import { aside, changed, fields, link, number, text, when } from "../lib/fields.js";
import { MOST_RATIONS } from "../lib/party-fields.js";
import { capital, counted, dotted, spaced } from "../lib/words.js";
import { row, rows, section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

const MOST_USED = 1000;
const USERS = /** @type {const} */ ([
  ["each_person", "each person"],
  ["each_animal", "each animal"],
  ["party", "the whole party"],
]);

/** @param {RefereeScreen} screen */
export function provisionSections(screen) {
  const { rations, supplies } = screen.view.party;
  const counting = Object.keys(supplies).map((name) => supplyRow(screen, name));
  return [
    section(
      "Food",
      link("Buy or lose", () => addRations(screen, "Rations bought, found or lost")),
      say(rations === null ? "Not counted." : `${counted(rations, "ration")}.`),
    ),
    section(
      "Supplies",
      link("Count one", () => editSupply(screen)),
      counting.length ? rows(counting) : aside("None is counted, so none runs out."),
    ),
  ];
}

/** @param {RefereeScreen} screen @param {string} title */
export const addRations = (screen, title) =>
  fillIn(
    title,
    fields(
      number("add_rations", "How many", null, {
        min: -(screen.view.party.rations ?? 0),
        max: MOST_RATIONS,
        required: true,
      }),
      aside(
        screen.view.party.rations === null
          ? "This starts the count."
          : "Put a minus sign before those that are lost.",
      ),
    ),
    "Add",
    (given) => screen.play("party", given, "PATCH"),
  );

/**
 * How much of a supply is left, and who uses how much a day.
 * @param {RefereeScreen} screen @param {string} name @returns {Values}
 */
function supplyOf({ view: { party }, rules }, name) {
  const use = party.supply_use[name] ?? rules.supplies[name];
  return {
    amount: party.supplies[name],
    ...Object.fromEntries(USERS.map(([who]) => [who, use?.[who] ?? 0])),
  };
}

/** @param {RefereeScreen} screen @param {string} name */
function supplyRow(screen, name) {
  const supply = supplyOf(screen, name);
  const uses = USERS.map(([who, words]) => supply[who] && `${supply[who]} a day for ${words}`);
  const about = dotted(
    `${supply.amount} left`,
    ...uses,
    screen.rules.supplies[name]?.refills && "refills",
  );
  return row(
    capital(spaced(name)),
    about,
    link("Change", () => editSupply(screen, name)),
  );
}

/** @param {RefereeScreen} screen @param {string} [name] With none, a supply is added. */
function editSupply(screen, name) {
  const before = name ? supplyOf(screen, name) : {};
  const known = (screen.options?.offers.supplies ?? []).filter(
    (it) => !(it in screen.view.party.supplies),
  );
  const body = fields(
    when(!name, () => [
      text("supply", "What", capital(spaced(known[0] ?? "")), {
        required: true,
        list: "known-supplies",
        wide: false,
      }),
      html`<datalist id="known-supplies">${known.map((it) => html`<option value=${capital(spaced(it))}></option>`)}</datalist>`,
    ]),
    number("amount", "How much is left", before.amount, { max: MOST_RATIONS, required: true }),
    USERS.map(([who, words]) =>
      number(who, `A day, for ${words}`, before[who], { max: MOST_USED, hint: "As the rules say" }),
    ),
  );
  /** @param {Values} given */
  async function act({ answer, supply, ...typed }) {
    const id =
      name ??
      supply
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "_")
        .replace(/^_|_$/g, "");
    /** @param {Values} changes */
    const save = (changes) => screen.play("party", changes, "PATCH");
    if (answer === "drop") return save({ supplies: { [id]: null } });
    if (!id) throw new Error("Give it a name, such as Rope.");
    if (!name && id in screen.view.party.supplies) throw new Error(`${supply} is counted already.`);
    for (const [who] of USERS) typed[who] ??= screen.rules.supplies[id]?.[who] ?? 0;
    const now = supplyOf(screen, id);
    const changes = await settleClashes(
      changed(typed, name ? before : now),
      name ? before : now,
      now,
    );
    if (!changes || !Object.keys(changes).length) return changes;
    const { amount, ...uses } = changes;
    const { amount: _, ...used } = now;
    return save({
      ...(amount !== undefined && { supplies: { [id]: amount } }),
      ...(Object.keys(uses).length && {
        supply_use: { ...screen.view.party.supply_use, [id]: { ...used, ...uses } },
      }),
    });
  }
  const answers = { save: "Save", ...(name && { drop: "Stop counting it" }) };
  return ask(name ? capital(spaced(name)) : "Count a supply", body, answers, { act });
}
