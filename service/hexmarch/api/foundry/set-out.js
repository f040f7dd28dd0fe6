// The part of the link form that chooses a ruleset and makes a new party for it.

import { Problem } from "./api.js";
import { isDolmenwood } from "./dolmenwood.js";
import { calendarDate } from "./dolmenwood-calendar.js";
import { el, field, numberInput, select } from "./dom.js";
import { missingFrom, usesSpeed } from "./members.js";
import * as fields from "./party-fields.js";
import { sheetOf, travellers } from "./roster.js";
import { gameSystem } from "./systems.js";
import { capitalised } from "./words.js";

/**
 * @typedef {import("./members.js").Rules} Rules
 * @typedef {import("./party-fields.js").Answers} Answers
 */

/**
 * The rulesets that a server has.
 * @param {import("./api.js").Server} server @returns {Promise<Rules[]>}
 */
export async function readRulesets(server) {
  /** @type {Api<"Rulesets">} */
  const { rulesets, offers } = await server.get("/rulesets");
  return rulesets.map((ruleset) => ({ ruleset, offers: offers[ruleset.id] }));
}

/**
 * The one that is chosen. Until one is, it is the first of those with most skills that are all on
 * one traveller's sheet.
 * @param {Rules[]} all @param {TokenDocument} token @param {Answers} answers
 */
export function chosenRules(all, token, answers) {
  const sheets = travellers(token.actor).map((it) => sheetOf(it.actor));
  const fit = (/** @type {Rules} */ { offers }) =>
    sheets.some((it) => !missingFrom(it, offers).skills.length) ? offers.skills.length : 0;
  const rules = answers.ruleset
    ? all.find((it) => it.ruleset.id === answers.ruleset)
    : all.toSorted((one, other) => fit(other) - fit(one))[0];
  if (!rules) throw new Problem(`The server has no ruleset called ${answers.ruleset}.`);
  return rules;
}

/**
 * @param {Rules[]} all Empty while the server does not answer.
 * @param {TokenDocument} token @param {Answers} answers
 */
export function rulesFields(all, token, answers) {
  if (!all.length)
    return [el("p", { class: "hint" }, "The server's rulesets will be listed here.")];
  const isListed = all.some((it) => it.ruleset.id === answers.ruleset);
  const { ruleset, offers } = chosenRules(all, token, isListed ? answers : {});
  const choice = select(
    "ruleset",
    all.map((it) => [it.ruleset.id, it.ruleset.name]),
    ruleset.id,
  );
  const roster = travellers(token.actor);
  const names = roster.map((it) => it.name).join(", ");
  const members = roster.length
    ? [
        el("p", {}, `From the ${gameSystem()?.roster}: ${names}.`),
        ...fields.newcomerFields(roster, offers, answers),
        fields.navigatorField(roster, offers, answers),
      ]
    : [
        field("Travellers", numberInput("travellers", answers)),
        usesSpeed(offers) &&
          field(`Slowest ${fields.speedLabel(offers)}`, numberInput("speed", answers)),
        ...offers.skills.map((it) =>
          field(`${capitalised(it)} bonus`, numberInput(`bonus:${it}`, answers)),
        ),
      ];
  return [
    field("Ruleset", choice, ruleset.description),
    ...members,
    ...fields.supplyFields(offers.supplies, answers),
  ];
}

/**
 * What `rulesFields` says of a new session.
 * @param {Rules} rules @param {TokenDocument} token @param {Answers} answers
 */
export function sessionIn(rules, token, answers) {
  const { offers } = rules;
  const typed = (/** @type {string} */ kind, /** @type {string[]} */ names) =>
    Object.fromEntries(
      names.flatMap((it) =>
        answers[`${kind}:${it}`] ? [[it, Number(answers[`${kind}:${it}`])]] : [],
      ),
    );
  const roster = travellers(token.actor);
  const speed = usesSpeed(offers) ? fields.numberIn(answers.speed) : null;
  const people = roster.length
    ? {
        members: fields.newcomersIn(roster, rules, answers),
        navigator: offers.lacks.includes("navigator") ? null : answers.navigator || null,
      }
    : {
        members: [{ speed, bonuses: typed("bonus", offers.skills) }],
        followers: Math.max(Number(answers.travellers) - 1, 0),
      };
  const rations = fields.numberIn(answers.rations);
  return {
    ruleset: rules.ruleset.id,
    party: { name: token.name, rations, supplies: typed("supply", offers.supplies), ...people },
    date: isDolmenwood() && !offers.lacks.includes("date") ? calendarDate() : null,
  };
}
