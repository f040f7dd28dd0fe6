// The party's panel: its members, its rations, its animals and vehicles, and its camp.

import { html } from "../vendor/lit-html.js";
import { randomId } from "../lib/api.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import {
  aside,
  changed,
  check,
  choice,
  fields,
  link,
  named,
  number,
  text,
  when,
} from "../lib/fields.js";
import { UNITS, rateFields, unitOf } from "../lib/party-fields.js";
import { capital, counted, dotted, spaced } from "../lib/words.js";
import { campInWords, editStandingOrders } from "./camp.js";
import { row, rows, section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

const ABILITIES = /** @type {const} */ (["constitution", "wisdom", "charisma"]);
const MOST_HEADS = 100_000;
const MOST_RATIONS = 1_000_000;

/** @param {RefereeScreen} screen @param {Values} body */
const changeParty = (screen, body) => screen.play("party", body, "PATCH");

/** The same from a button. @param {RefereeScreen} screen @param {Schema<"ChangeParty">} body */
export const orderParty = (screen, body) => screen.order("party", body, "PATCH");

/** @param {RefereeScreen} screen */
export function partyPanel(screen) {
  const { party } = screen.view;
  const rations = party.rations === null ? "Not counted." : `${counted(party.rations, "ration")}.`;
  const points = counted(screen.options?.points_a_day ?? 0, "travel point");
  return [
    section(
      "Members",
      link("Add", () => editMember(screen)),
      html`<output>The party makes ${points} a day.</output>`,
      rows(party.members.map((it) => memberRow(screen, it))),
    ),
    section(
      "Food",
      link("Buy or lose", () => addRations(screen)),
      say(rations),
    ),
    section(
      "Name, animals and vehicle",
      link("Change", () => editOutfit(screen)),
      outfit(screen),
    ),
    when(screen.rules.camp, () =>
      section(
        "Camp",
        link("Give orders", () => editStandingOrders(screen)),
        say(campInWords(party)),
      ),
    ),
  ];
}

/** @param {RefereeScreen} screen @param {Schema<"Member">} member */
function memberRow(screen, member) {
  const unit = unitOf(member);
  const about = dotted(
    unit && UNITS[unit].write(member[unit]),
    member.load !== null && `carries ${member.load} coins`,
    member.pathfinder && "pathfinder",
    member.exhaustion && `exhaustion −${member.exhaustion}`,
    member.days_unfed && `${counted(member.days_unfed, "day")} unfed`,
  );
  return row(
    member.name,
    about,
    link("Edit", () => editMember(screen, member)),
  );
}

/** @param {RefereeScreen} screen @param {Schema<"Member">} [member] */
function editMember(screen, member) {
  const { characters, camp } = screen.rules;
  /** @type {Partial<Schema<"Member">>} */
  const now = member ?? { speed: 40 };
  const body = fields(
    text("name", "Name", now.name, { required: true }),
    rateFields("Pace", now, !characters),
    when(characters, () => [
      number("load", "Load, in coins", now.load, { max: 1_000_000, hint: "Not counted" }),
      ABILITIES.map((name) =>
        number(name, capital(name), now[name] ?? 10, { min: 3, max: 18, required: true }),
      ),
    ]),
    number("survival", "Finds food on", now.survival, { min: 1, max: 6, hint: "As usual" }),
    number("exhaustion", "Exhaustion", now.exhaustion ?? 0, { max: 100, required: true }),
    check("pathfinder", "Pathfinder", now.pathfinder),
    check("on_foot", "Always walks", now.on_foot),
    when(camp, () => [
      check("bedroll", "Bedroll", now.bedroll),
      check("tent", "Place in a tent", now.tent),
    ]),
  );
  /** @param {Values} given */
  function act({ answer, rate, unit, ...details }) {
    if (member && answer === "leave") return changeParty(screen, { leave: [member.id] });
    const rates = Object.fromEntries(
      Object.keys(UNITS).map((name) => [name, name === unit ? rate : null]),
    );
    if (rate === null && details.load === null) throw new Error("Give a pace, or a load.");
    // With no id, a newcomer would take the place of a member of the same name.
    if (!member)
      return changeParty(screen, { join: [{ ...details, ...rates, id: `m${randomId(3)}` }] });
    // Play may have gone on while the form was open.
    const present = screen.view.party.members.find(({ id }) => id === member.id);
    if (!present) throw new Error(`${member.name} has left the party.`);
    const newRate = Object.keys(changed(rates, member)).length ? rates : {};
    return changeParty(screen, { join: [{ ...present, ...changed(details, member), ...newRate }] });
  }
  /** @type {Record<string, string>} */
  const answers = member
    ? { save: "Save", leave: "Leaves the party" }
    : { save: "Joins the party" };
  return ask(member?.name ?? "A new member", body, answers, { act });
}

/** @param {RefereeScreen} screen */
const addRations = (screen) =>
  fillIn(
    "Rations bought, found or lost",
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
    (given) => changeParty(screen, given),
  );

/** @param {RefereeScreen} screen */
function outfit(screen) {
  const { party, left_behind: left } = screen.view;
  /** @param {Schema<"ChangeParty">} body */
  const leave = (body) => link("Leave here", () => orderParty(screen, body));
  const mounts = party.mounts.map(
    ({ name, kind, hp }) => `${name ?? spaced(kind)}${hp ? ` (${hp} hp)` : ""}`,
  );
  const has = [
    party.vehicle && row(capital(spaced(party.vehicle)), "", leave({ vehicle: null })),
    party.mounted && row("Mounts", dotted(...mounts), leave({ mounted: false })),
    party.pack_animals &&
      row(counted(party.pack_animals, "pack animal"), "", leave({ pack_animals: 0 })),
    party.followers && row(counted(party.followers, "follower")),
    party.guide && row("A guide", "who keeps the party from getting lost"),
  ].filter(Boolean);
  return [
    when(!has.length, () => say("On foot.")),
    rows([...has, ...left.map((it) => leftRow(screen, it))]),
  ];
}

/** @param {RefereeScreen} screen @param {Schema<"LeftView">} left */
function leftRow(screen, { number, what, vehicle, hex }) {
  const name = vehicle ?? what;
  /** @param {string} label @param {Schema<"ChangeParty">} body */
  const act = (label, body) => link(label, () => orderParty(screen, body));
  const isHere = hex === screen.view.position && screen.options?.can_take_up.includes(name);
  return row(
    capital(spaced(name)),
    `left at ${screen.nameOf(hex)}`,
    when(isHere, () => act("Take up", { take_up: [name] })),
    act("Give up", { give_up: [number] }),
  );
}

/** @param {RefereeScreen} screen */
function editOutfit(screen) {
  const { rules, view } = screen;
  const { party } = view;
  const body = fields(
    text("name", "The party’s name", party.name, { required: true }),
    choice(
      "vehicle",
      "Vehicle",
      [["", "None"], ...named(Object.keys(rules.vehicles))],
      party.vehicle,
    ),
    choice("mount", "Fresh mounts", [["", "No"], ...named(Object.keys(rules.mounts))]),
    number("pack_animals", "Pack animals", party.pack_animals, { max: MOST_HEADS, required: true }),
    number("followers", "Followers, who eat", party.followers, { max: MOST_HEADS, required: true }),
    check("mounted", "Mounted", party.mounted),
    check("mapping_supplies", "Mapping supplies", party.mapping_supplies),
    check("guide", "Led by a guide", party.guide),
    aside(
      "A vehicle, all the mounts or all the pack animals, if given up here, can be taken up again.",
    ),
  );
  return fillIn("The party", body, "Save", (given) => changeParty(screen, changed(given, party)));
}
