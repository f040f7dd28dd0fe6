// Ids and numbers as words.

const LISTS = new Intl.ListFormat("en-GB");
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {string} id */
export const spaced = (id) => id.replaceAll("_", " ");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {string[]} things */
export const listed = (things) => LISTS.format(things);

/**
 * Those of `facts` that there are, with dots between.
 * @param {...(string | number | false | null | undefined)} facts
 */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {Schema<"Date">} date */
export function dated({ day, month_name: month, year }) {
  return `${day}${ENDINGS[ORDINALS.select(day)]} of ${month}, ${year}`;
}

/** @param {string | number} time */
export const timed = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
