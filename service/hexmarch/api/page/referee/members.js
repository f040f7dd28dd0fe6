// The party's members: their figures as they are now, and the forms that change them.

import { html } from "../vendor/lit-html.js";
import { randomId } from "../lib/api.js";
import { settleClashes } from "../lib/clashes.js";
import { ask, fillIn } from "../lib/dialogs.js";
import { changed, check, choice, fields, link, number, text, when } from "../lib/fields.js";
import { UNITS, bonusFields, prefixed, rateFields, unitOf } from "../lib/party-fields.js";
import { capital, counted, dotted, inUnit, spaced } from "../lib/words.js";
import { row, rows, section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

const ABILITIES = /** @type {const} */ (["constitution", "wisdom", "charisma"]);
const TRAITS = /** @type {const} */ ([
  ["pathfinder", "Pathfinder"],
  ["on_foot", "Always walks"],
  ["carried", "Carried"],
  ["needs_no_food", "Needs no food"],
  ["bedroll", "Bedroll"],
  ["tent", "Place in a tent"],
]);

/** @param {RefereeScreen} screen @param {Values} body */
const changeParty = (screen, body) => screen.play("party", body, "PATCH");

/** @param {number} bonus */
const signed = (bonus) => (bonus < 0 ? `−${-bonus}` : `+${bonus}`);

/** @param {RefereeScreen} screen @param {Schema<"Options">} options */
export function membersSection(screen, options) {
  const { party, unit } = screen.view;
  return section(
    "Members",
    [
      when(!screen.lacks("navigator"), () => link("Navigator", () => chooseNavigator(screen))),
      link("Add", () => editMember(screen, options.offers)),
    ],
    html`<output>The party makes ${inUnit(options.points_a_day, unit)} a day.</output>`,
    rows(party.members.map((it) => memberRow(screen, options, it))),
  );
}

/** @param {RefereeScreen} screen @param {Schema<"Options">} options @param {Schema<"Member">} member */
function memberRow(screen, { members, offers }, member) {
  const { party } = screen.view;
  const figures = members.find(({ id }) => id === member.id);
  const hunger = party.hunger.find(({ id }) => id === member.id);
  const tired =
    screen.rules.exhaustion?.called ?? `exhaustion ${member.exhaustion}, so −${figures?.penalty}`;
  const troubles = dotted(
    figures?.dead ? "dead" : figures?.sets_pace && offers.needs_speed && "the slowest",
    member.exhaustion && !figures?.dead && tired,
    figures?.bad_nights && counted(figures.bad_nights, "bad night"),
    member.days_unfed && `${counted(member.days_unfed, "day")} unfed`,
    hunger?.attack && `${signed(hunger.attack)} to attack`,
    hunger?.constitution_lost && `${hunger.constitution_lost} Constitution lost`,
  );
  const about = dotted(
    speedOf(member, figures?.speed, offers),
    member.load !== null && `carries ${member.load} coins`,
    member.id === party.navigator && "navigator",
    ...Object.entries(member.bonuses ?? {}).map(([skill, it]) => `${spaced(skill)} ${signed(it)}`),
    ...TRAITS.map(([name, label]) => member[name] && label.toLowerCase()),
    !screen.lacks("bedroll") && !member.bedroll && !member.tent && "no bedding",
  );
  return row(
    member.name,
    [about, when(troubles, () => html`${about && " · "}<span class="fault">${troubles}</span>`)],
    link("Edit", () => editMember(screen, offers, member)),
  );
}

/**
 * The rate as it is now, in the unit that it was given in, and then that one if it was more.
 * @param {Schema<"Member">} member @param {number | null | undefined} speed @param {Schema<"Offers">} offers
 */
function speedOf(member, speed, offers) {
  if (speed == null) return "";
  const unit = unitOf(member) ?? "speed";
  const scale = { speed: 1, movement_feet: offers.speed_in_feet ? 1 : 3, movement_inches: 0.3 };
  const [now, given] = [Number((speed * scale[unit]).toFixed(1)), member[unit]];
  return `${UNITS[unit].write(now)}${given !== null && now < given - 0.1 ? `, down from ${given}` : ""}`;
}

/** A member as the form has them. @param {Partial<Schema<"Member">>} member @returns {Values} */
function asForm({ bonuses = {}, ...member }) {
  const unit = unitOf(member) ?? "speed";
  const each = Object.entries(bonuses).map(([skill, bonus]) => [`bonus_${skill}`, bonus]);
  return { ...member, ...Object.fromEntries(each), rate: member[unit], unit };
}

/** The reverse of `asForm`. @param {Values} form */
const asMember = ({ rate, unit, ...form }) => ({
  ...Object.fromEntries(Object.entries(form).filter(([name]) => !name.startsWith("bonus_"))),
  ...Object.fromEntries(Object.keys(UNITS).map((name) => [name, name === unit ? rate : null])),
  bonuses: prefixed("bonus_", form),
});

/** @param {RefereeScreen} screen @param {Schema<"Offers">} offers @param {Schema<"Member">} [member] */
function editMember(screen, offers, member) {
  const { characters, exhaustion } = screen.rules;
  /** @type {Partial<Schema<"Member">>} */
  const shown = member ?? (offers.needs_speed ? { speed: offers.speed_in_feet ? 30 : 40 } : {});
  /** @param {string} name @param {Content} field */
  const ifUsed = (name, field) => when(!screen.lacks(name), () => field);
  const scores = {
    min: Math.min(...Object.keys(characters?.modifiers ?? {}).map(Number)),
    max: characters?.highest_score,
    required: true,
  };
  const body = fields(
    text("name", "Name", shown.name, { required: true }),
    when(offers.needs_speed || offers.paces.length, () =>
      rateFields("Speed", shown, false, offers),
    ),
    ifUsed(
      "load",
      number("load", "Load, in coins", shown.load, { max: 1_000_000, hint: "Not counted" }),
    ),
    ABILITIES.map((name) => ifUsed(name, number(name, capital(name), shown[name] ?? 10, scores))),
    bonusFields(offers, shown.bonuses),
    ifUsed(
      "survival",
      number("survival", "Survival target, on a d6", shown.survival, { min: 1, max: 6, hint: "As usual" }),
    ),
    number("exhaustion", "Exhaustion", shown.exhaustion ?? 0, {
      max: exhaustion?.fatal ? exhaustion.cap : 100,
      required: true,
    }),
    TRAITS.map(([name, label]) => ifUsed(name, check(name, label, shown[name]))),
  );
  /** @param {Values} given */
  async function act({ answer, ...typed }) {
    if (member && answer === "leave") return changeParty(screen, { leave: [member.id] });
    if (offers.needs_speed && typed.rate === null && typed.load == null && !typed.carried) {
      throw new Error(`Give a Speed${screen.lacks("load") ? "" : ", or a load"}.`);
    }
    // With no id, a newcomer would take the place of a member of the same name.
    if (!member)
      return changeParty(screen, { join: [{ ...asMember(typed), id: `m${randomId(3)}` }] });
    // Play may have gone on while the form was open.
    const present = screen.view.party.members.find(({ id }) => id === member.id);
    if (!present) throw new Error(`${member.name} has left the party.`);
    const [before, now] = [asForm(member), asForm(present)];
    const changes = await settleClashes(changed(typed, before), before, now);
    return changes && changeParty(screen, { join: [asMember({ ...now, ...changes })] });
  }
  /** @type {Record<string, string>} */
  const answers = member
    ? { save: "Save", leave: "Leaves the party" }
    : { save: "Joins the party" };
  return ask(member?.name ?? "A new member", body, answers, { act });
}

/** @param {RefereeScreen} screen */
function chooseNavigator(screen) {
  const { members, navigator } = screen.view.party;
  const people = [
    ["", "Whoever is best at it"],
    ...members.map(({ id, name }) => [id ?? name, name]),
  ];
  const body = choice("navigator", "Who keeps the course", people, navigator);
  return fillIn("The navigator", body, "Save", (given) => changeParty(screen, given));
}
