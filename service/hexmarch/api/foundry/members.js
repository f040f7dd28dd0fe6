// Members made from actors' sheets, with only the figures that a ruleset has a use for.

import { matchRoster, sheetOf } from "./roster.js";

const FEET_PER_SPEED = 3;
const MOST_SPEED = 100;

/**
 * @typedef {{ruleset: Api<"Ruleset">, offers: Api<"Offers">}} Rules
 * @typedef {import("./systems.js").Sheet} Sheet
 */

/** @param {number | undefined} figure @returns {figure is number} */
const isKnown = (figure) => Number.isFinite(figure);

/** Rules with a fixed day may still hold the slow to a slow pace. @param {Api<"Offers">} offers */
export const usesSpeed = (offers) => offers.needs_speed || offers.paces.length > 0;

/**
 * What these rules read and the sheet does not say.
 * @param {Sheet} sheet @param {Api<"Offers">} offers
 */
export const missingFrom = (sheet, offers) => ({
  speed: usesSpeed(offers) && !isKnown(sheet.speed),
  skills: offers.skills.filter((it) => !isKnown(sheet.bonuses?.[it])),
});

/**
 * A sheet's Speed and bonuses. Hexmarch takes a member's exhaustion off both, so as much of that as
 * the sheet has already taken off is put back.
 * @param {Sheet} sheet @param {Rules} rules @param {number} level The member's exhaustion.
 */
function figuresOf({ speed, bonuses = {}, exhaustion }, { ruleset, offers }, level = 0) {
  const { speed_penalty, penalty, hinders_checks } = ruleset.exhaustion;
  const twice = {
    speed: Math.min(exhaustion?.speed ?? 0, level * speed_penalty),
    bonus: Math.min(exhaustion?.bonus ?? 0, hinders_checks ? level * penalty : 0),
  };
  const known = offers.skills.flatMap((skill) => {
    const bonus = bonuses[skill];
    return isKnown(bonus) ? [[skill, Math.floor(bonus + twice.bonus)]] : [];
  });
  return {
    rate: usesSpeed(offers) && isKnown(speed) ? rateOf(speed + twice.speed, offers) : undefined,
    /** @type {Record<string, number>} */
    bonuses: Object.fromEntries(known),
  };
}

/**
 * A rate such as 100 feet a turn is no whole Speed.
 * @param {number} speed @param {Api<"Offers">} offers
 */
function rateOf(speed, offers) {
  const bounded = Math.clamp(speed, 0, MOST_SPEED);
  return Number.isInteger(bounded) || offers.speed_in_feet
    ? { speed: Math.floor(bounded), movement_feet: null }
    : { speed: null, movement_feet: Math.round(bounded * FEET_PER_SPEED) };
}

/**
 * @param {import("./systems.js").Traveller} traveller @param {Rules} rules
 * @returns {Api<"StatedMember">}
 */
export function toMember({ id, name, actor }, rules) {
  const sheet = sheetOf(actor);
  const { modifiers = {}, highest_score = 0 } = rules.ruleset.characters ?? {};
  const scale = [Math.min(...Object.keys(modifiers).map(Number)), highest_score];
  // Effects, or another game's sheet, can take a score past the ends of its scale.
  const score = (/** @type {"survival" | "constitution" | "wisdom" | "charisma"} */ name) => {
    const [figure, [least, most]] = [sheet[name], name === "survival" ? [1, 6] : scale];
    const isUsed = isKnown(figure) && !rules.offers.lacks.includes(name);
    return isUsed ? Math.clamp(figure, least, most) : undefined;
  };
  const { rate, bonuses } = figuresOf(sheet, rules);
  return {
    id,
    name,
    ...rate,
    bonuses,
    survival: score("survival"),
    constitution: score("constitution"),
    wisdom: score("wisdom"),
    charisma: score("charisma"),
  };
}

/**
 * The `change` that gives members their actors' Speeds and bonuses. What is missing stays as it is.
 * @param {import("./settings.js").Party} party @param {Rules} rules
 */
export function sheetChanges(party, rules) {
  return matchRoster(party).matches.flatMap(({ member, sheet }) => {
    const { rate, bonuses } = figuresOf(sheet, rules, member.exhaustion);
    const isRateOld =
      rate &&
      (rate.speed !== member.speed ||
        rate.movement_feet !== member.movement_feet ||
        member.load !== null);
    const areBonusesOld = Object.keys(bonuses).some((it) => bonuses[it] !== member.bonuses?.[it]);
    const change = {
      // The actor's Speed already counts its load.
      ...(isRateOld && { ...rate, load: null }),
      ...(areBonusesOld && { bonuses: { ...member.bonuses, ...bonuses } }),
    };
    return isRateOld || areBonusesOld ? [{ id: member.id, ...change }] : [];
  });
}
