// The fields that the forms for a party share, and reading them back.

import { Problem } from "./api.js";
import { el, field, numberInput, select } from "./dom.js";
import { missingFrom, toMember } from "./members.js";
import { sheetOf } from "./roster.js";
import { capitalised } from "./words.js";

/**
 * @typedef {Record<string, string | undefined>} Answers What a form's fields hold, by name.
 * @typedef {import("./members.js").Rules} Rules
 * @typedef {import("./systems.js").Sheet} Sheet
 * @typedef {import("./systems.js").Traveller} Traveller
 */

/** @param {FormData} form @returns {Record<string, string>} */
export const answersOf = (form) =>
  Object.fromEntries(
    [...form].flatMap(([name, it]) => (typeof it === "string" ? [[name, it.trim()]] : [])),
  );

/** Null for an empty field. @param {string | undefined} answer */
export const numberIn = (answer) => (answer ? Number(answer) : null);

/** @param {Api<"Offers">} offers */
export const speedLabel = (offers) => (offers.speed_in_feet ? "Speed, in feet" : "Speed");

/**
 * A field for each figure that the rules read and the sheet lacks.
 * @param {string} id @param {Sheet} sheet @param {Api<"Offers">} offers @param {Answers} answers
 */
export function figureFields(id, sheet, offers, answers) {
  const { speed, skills } = missingFrom(sheet, offers);
  return [
    ...(speed ? [field(speedLabel(offers), numberInput(`speed:${id}`, answers))] : []),
    ...skills.map((it) => field(`${capitalised(it)} bonus`, numberInput(`${it}:${id}`, answers))),
  ];
}

/**
 * What was typed in `figureFields`.
 * @param {string} id @param {Sheet} sheet @param {Api<"Offers">} offers @param {Answers} answers
 */
export function figuresIn(id, sheet, offers, answers) {
  const { speed, skills } = missingFrom(sheet, offers);
  const typed = skills.filter((it) => answers[`${it}:${id}`]);
  return {
    speed: (speed ? numberIn(answers[`speed:${id}`]) : null) ?? undefined,
    bonuses: Object.fromEntries(typed.map((it) => [it, Number(answers[`${it}:${id}`])])),
  };
}

/**
 * Questions about those whose sheets lack a figure. There are none if every sheet is whole.
 * @param {Traveller[]} travellers @param {Api<"Offers">} offers @param {Answers} answers
 */
export const newcomerFields = (travellers, offers, answers) =>
  travellers.flatMap(({ id, name, actor }) => {
    const fields = figureFields(id, sheetOf(actor), offers, answers);
    const legend = el("legend", {}, `Not on the sheet of ${name}`);
    return fields.length ? [el("fieldset", {}, legend, ...fields)] : [];
  });

/**
 * Members, from their sheets and the answers to `newcomerFields`. Throws if a Speed is needed.
 * @param {Traveller[]} travellers @param {Rules} rules @param {Answers} answers
 */
export const newcomersIn = (travellers, rules, answers) =>
  travellers.map((it) => {
    const member = toMember(it, rules);
    const { speed, bonuses } = figuresIn(it.id, sheetOf(it.actor), rules.offers, answers);
    if (rules.offers.needs_speed && (speed ?? member.speed ?? member.movement_feet) === undefined) {
      throw new Problem(`Give a Speed for ${it.name}, whose sheet has none.`);
    }
    return { ...member, speed: speed ?? member.speed, bonuses: { ...member.bonuses, ...bonuses } };
  });

/** @param {string[]} supplies @param {Answers} answers */
export const supplyFields = (supplies, answers) => [
  field("Rations", numberInput("rations", answers), "What is left empty is not counted."),
  ...supplies.map((it) => field(capitalised(it), numberInput(`supply:${it}`, answers))),
];

/**
 * @param {{id: string | null, name: string}[]} members @param {Api<"Offers">} offers
 * @param {Answers} answers
 */
export function navigatorField(members, offers, answers) {
  if (offers.lacks.includes("navigator")) return null;
  /** @type {[string, string][]} */
  const choices = members.map((it) => [it.id ?? "", it.name]);
  const choice = select("navigator", [["", "Whoever is best"], ...choices], answers.navigator);
  return field("Navigator", choice);
}
