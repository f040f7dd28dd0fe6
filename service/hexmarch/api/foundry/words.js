// A ruleset's ids and its unit of travel, in words.

/** @type {Record<string, string | undefined>} */
const FRACTIONS = { 0.25: "¼", 0.33: "⅓", 0.5: "½", 0.67: "⅔", 0.75: "¾" };

/** @param {string} id */
export const spaced = (id) => id.replaceAll("_", " ");

/** @param {string} id */
export const capitalised = (id) => spaced(id).replace(/^./, (it) => it.toUpperCase());

/** @param {number} number @param {string} noun */
export const counted = (number, noun, plural = `${noun}s`) =>
  `${number} ${number === 1 ? noun : plural}`;

/** As `1½`. @param {Api<"Unit">} unit @param {number} points */
function figure(unit, points) {
  const [whole, hundredths] = [Math.floor(points / unit.points), (100 * points) / unit.points];
  const part = FRACTIONS[Math.round(hundredths - 100 * whole) / 100];
  return part ? `${whole || ""}${part}` : `${Math.round(hundredths) / 100}`;
}

/** As `1 hour 36 minutes`. @param {Api<"Unit">} unit @param {number} points */
function amount(unit, points) {
  const [whole, rest] = [Math.floor(points / unit.points), points % unit.points];
  const many = unit.plural ?? `${unit.name}s`;
  if (rest && unit.point_name) {
    const parts = counted(rest, unit.point_name);
    return whole ? `${counted(whole, unit.name, many)} ${parts}` : parts;
  }
  return `${figure(unit, points)} ${points > 0 && points <= unit.points ? unit.name : many}`;
}

/** As `16 of 24 miles left`. @param {Api<"Unit">} unit @param {Api<"DayPoints">} points */
export function leftToday(unit, { remaining, total }) {
  const hasParts = unit.point_name && (remaining % unit.points || total % unit.points);
  return `${(hasParts ? amount : figure)(unit, remaining)} of ${amount(unit, total)} left`;
}
