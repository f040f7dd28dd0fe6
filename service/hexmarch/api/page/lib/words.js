// Ids and numbers as words.

const LISTS = new Intl.ListFormat("en-GB");
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
/** @type {Record<number, string>} */
const TWELFTHS = { 3: "¼", 4: "⅓", 6: "½", 8: "⅔", 9: "¾" };

/** @param {string} id */
export const spaced = (id) => id.replaceAll("_", " ");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A party's name as it stands inside a sentence: "the Owls". @param {string} name */
export const midSentence = (name = "") => name.replace(/^The /, "the ");

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** The name of several of a ruleset's unit, such as "watches". @param {Schema<"Unit">} unit */
export const unitsOf = ({ name, plural }) => plural ?? `${name}s`;

/**
 * Travel points as a bare number of the ruleset's unit, such as "1½".
 * @param {number} points @param {Schema<"Unit">} unit
 */
export function figure(points, unit) {
  const part = TWELFTHS[((points % unit.points) * 12) / unit.points];
  if (part) return `${Math.floor(points / unit.points) || ""}${part}`;
  return (points / unit.points).toLocaleString("en", { maximumFractionDigits: 2 });
}

/**
 * Travel points as the server tells them: "9 miles", "1 hour 36 minutes", "1½ watches".
 * @param {number} points @param {Schema<"Unit">} unit @returns {string}
 */
export function inUnit(points, unit) {
  const rest = points % unit.points;
  const isPart = points < unit.points;
  if (!rest) return `${figure(points, unit)} ${points === unit.points ? unit.name : unitsOf(unit)}`;
  if (unit.point_name) {
    const part = counted(rest, unit.point_name);
    return isPart ? part : `${inUnit(points - rest, unit)} ${part}`;
  }
  if (2 * points === unit.points)
    return `half ${/^[aeiou]/.test(unit.name) ? "an" : "a"} ${unit.name}`;
  return `${figure(points, unit)} ${isPart ? unit.name : unitsOf(unit)}`;
}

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

/** Such as "5 hours 20 minutes left, every 6 hours". @param {Schema<"Timer">} timer */
export function timeLeft({ days_left, minutes_left, repeat_days, repeat_hours }) {
  const left = minutes_left == null ? counted(days_left, "day") : lasting(minutes_left);
  const period = repeat_hours ? counted(repeat_hours, "hour") : counted(repeat_days ?? 0, "day");
  return `${left} left${repeat_hours || repeat_days ? `, every ${period.replace(/^1 /, "")}` : ""}`;
}

/** @param {number} minutes */
function lasting(minutes) {
  const hours = Math.floor(minutes / 60);
  const parts = { day: Math.floor(hours / 24), hour: hours % 24, minute: minutes % 60 };
  const some = Object.entries(parts).filter(([, count]) => count);
  return some.map(([unit, count]) => counted(count, unit)).join(" ") || "no time";
}

/** @param {string | number} time */
export const timed = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/**
 * Travel points for a button: "2 TP", "1h 36m", "6 miles".
 * @param {number} points @param {Schema<"Unit">} unit
 */
export function inShort(points, unit) {
  const [whole, rest] = [Math.floor(points / unit.points), points % unit.points];
  if (unit.point_name) {
    const parts = [(whole || !rest) && whole + unit.name[0], rest && rest + unit.point_name[0]];
    return parts.filter(Boolean).join(" ");
  }
  const words = unit.name.split(" ");
  const name = points && points <= unit.points ? unit.name : unitsOf(unit);
  const initials = words.map((word) => word[0].toUpperCase()).join("");
  return `${figure(points, unit)} ${words.length > 1 ? initials : name}`;
}

/**
 * The same where the unit is named beside it.
 * @param {number} points @param {Schema<"Unit">} unit
 */
export const bare = (points, unit) => (unit.point_name ? inShort : figure)(points, unit);
