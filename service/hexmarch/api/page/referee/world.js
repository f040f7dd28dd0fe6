// The world's panel: the date, the weather, sight, timers, tables, and the referee's overrides.

import { settleClashes, untilSaved } from "../lib/clashes.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import {
  SECRECIES,
  aside,
  changed,
  check,
  choice,
  fields,
  link,
  number,
  seasonsOf,
  text,
  when,
} from "../lib/fields.js";
import { sightField } from "../lib/party-fields.js";
import { attempt } from "../lib/notices.js";
import { terrainOf, unfitStart } from "../lib/places.js";
import { capital, counted, dated, dotted, spaced, unitsOf } from "../lib/words.js";
import { WEATHER_EFFECTS } from "../play/facts.js";
import { houseRuleFields, houseRuleValues, listedFor, rulesetChoice } from "../start/house-rules.js";
import { section } from "./panel.js";
import { tellingSection } from "./reveals.js";
import { mapSection } from "./world-map.js";
import { tablesSection } from "./tables.js";
import { timersSection } from "./timers.js";

/** @import { RefereeScreen } from "./screen.js" */

const MOST_YEARS = 1_000_000;
const MOST_POINTS = 10_000;
const WEATHER_LABELS = {
  impeded: "Impeded: it shortens the day’s travel",
  poor_visibility: "Poor visibility",
  wet: "Wet",
  severe: "Severe: it is easier to get lost",
};
const NO_SIGHT = "The party maps only the hex that it is in.";

/** @param {RefereeScreen} screen */
export function worldPanel(screen) {
  const { date, season, sight } = screen.view;
  const { calendar, name, points } = screen.rules;
  const undated = calendar && "No date is kept";
  const today = dotted(date?.weekday, date ? dated(date) : undated, capital(spaced(season)));
  return [
    section(
      "Today",
      [
        when(calendar || seasonsOf(screen.rules).length, () =>
          link(calendar ? "Set the date" : "Set the season", () => setDate(screen)),
        ),
        link("Set the weather", () => setWeather(screen)),
      ],
      say(today),
    ),
    mapSection(screen),
    section(
      "Sight",
      link("Change", () => setSight(screen)),
      say(sight ? `The party maps ${counted(sight, "hex", "hexes")} round it.` : NO_SIGHT),
    ),
    timersSection(screen),
    tellingSection(screen),
    tablesSection(screen),
    section(
      "Rules",
      link("House rules", () => attempt("", () => setHouseRules(screen))),
      say(`${name}, in hexes of ${counted(points.hex_miles, "mile")}.`),
    ),
    section(
      "Overrides",
      link("Override", () => override(screen)),
      aside("Position, bearings, the day’s travel, hunger, exhaustion or a barred hex."),
    ),
  ];
}

/**
 * Sends nothing if there are no `changes`.
 * @param {RefereeScreen} screen @param {Values} changes @param {string} [reason]
 */
const adjust = (screen, changes, reason) =>
  Object.keys(changes).length
    ? screen.play("adjust", { ...changes, reason: reason ?? "a ruling" })
    : undefined;

/**
 * Any adjustment ends the players' wait, which a referee in the middle of a fight may not expect.
 * @param {RefereeScreen} screen
 */
const endsTheWait = ({ view }) =>
  when(view.waiting_for_referee, () => aside("This also lets the waiting players go on."));

/** @param {RefereeScreen} screen */
function setDate(screen) {
  const { calendar } = screen.rules;
  const { date, season } = screen.view;
  const months = calendar?.months.map(({ name }, place) => [`${place + 1}`, name]) ?? [];
  const isUsual = calendar && (!date || calendar.months[date.month - 1].season === season);
  const seasons = [...(calendar ? [["", "By the date"]] : []), ...seasonsOf(screen.rules)];
  const body = fields(
    when(calendar, () => [
      number("day", "Day", date?.day ?? 1, { min: 1, max: 1000, required: true }),
      choice("month", "Month", months, `${date?.month ?? 1}`),
      number("year", "Year", date?.year, { min: -MOST_YEARS, max: MOST_YEARS, required: true }),
    ]),
    choice("season", "Season", seasons, isUsual ? "" : season),
    aside("No time passes. It holds for every party of the campaign."),
    endsTheWait(screen),
  );
  /** @param {Values} given */
  const act = ({ answer, day, month, year, season }) =>
    adjust(screen, {
      ...(answer === "dated" && { date: { year, month: Number(month), day } }),
      ...(answer === "undated" && date && { date: null }),
      ...(season && { season }),
    });
  /** @type {Record<string, string>} */
  const answers = calendar ? { dated: "Set", undated: "Keep only the season" } : { undated: "Set" };
  return ask(calendar ? "Today’s date" : "The season", body, answers, { act });
}

/** @param {RefereeScreen} screen */
function setWeather(screen) {
  const { weather, travel_points: begun } = screen.view;
  const body = fields(
    text("description", "What it is like", weather?.description, {
      required: true,
      hint: "Such as “Driving rain”",
    }),
    WEATHER_EFFECTS.map((effect) => check(effect, WEATHER_LABELS[effect], weather?.[effect], true)),
    aside(begun ? `Today’s ${unitsOf(screen.rules.unit)} stay as they are.` : "This starts the day."),
    endsTheWait(screen),
  );
  return fillIn("Today’s weather", body, "Set", (given) =>
    begun ? adjust(screen, { weather: given }) : screen.play("start-day", { weather: given }),
  );
}

/** @param {RefereeScreen} screen */
function setSight(screen) {
  const { view } = screen;
  const body = fields(
    sightField(view.sight),
    aside("It holds for this party, from the next hex that it enters."),
    endsTheWait(screen),
  );
  return fillIn("How far the party sees", body, "Set", (given) =>
    adjust(screen, changed(given, view)),
  );
}

/** @param {RefereeScreen} screen */
async function setHouseRules(screen) {
  const { rules } = screen;
  const listed = await listedFor(rules);
  const body = [
    houseRuleFields(listed, rules),
    aside("They hold for every party of the campaign, from the next order. Undo takes them back."),
  ];
  const before = houseRuleValues(listed, rules);
  await fillIn(`House rules for ${rules.name}`, body, "Set", (given) =>
    untilSaved(async () => {
      /** @type {Schema<"Ruleset">} */
      const was = await screen.api.get("/ruleset");
      const base = await listedFor(was);
      const now = houseRuleValues(base, was);
      const changes = await settleClashes(changed(given, before), before, now);
      if (!changes || !Object.keys(changes).length) return changes;
      return screen.play("ruleset", { ruleset: rulesetChoice({ ...now, ...changes }, base, was), was }, "PUT");
    }),
  );
}

/** @param {RefereeScreen} screen */
function override(screen) {
  const { view, rules } = screen;
  const { unit } = view;
  const left = view.travel_points && Number((view.travel_points.remaining / unit.points).toFixed(2));
  /** @type {Values} */
  const now = { ...view, ...view.party, travel_points: left };
  const hasMounts = view.party.mounted || view.party.mounts.length > 0;
  /**
   * @param {string} name @param {string} label
   * @param {string} [hint]
   */
  const place = (name, label, hint) =>
    text(name, label, now[name], { wide: false, list: "places", hint, required: !hint });
  /** @param {string} name @param {string} label @param {number} max @param {object} [more] */
  const count = (name, label, max, more = { required: true }) =>
    number(name, label, now[name], { max, ...more });
  const body = fields(
    place("position", "Where the party is"),
    place("believed_position", "Where it thinks it is"),
    check("lost", "It is lost", now.lost, true),
    count("travel_points", `${capital(unitsOf(unit))} left today`, Math.floor(MOST_POINTS / unit.points), {
      hint: "Day not begun",
      step: unit.points > 1 ? "any" : 1,
    }),
    count("rations", "Rations", 1_000_000, { hint: "Not counted" }),
    count("exhaustion", "Everyone’s exhaustion", 100),
    count("days_unfed", "Days unfed", 1000),
    when(hasMounts, () => count("mount_exhaustion", "Mounts’ exhaustion", 100)),
    count("day", "Today is day", 1_000_000, { min: 1, required: true }),
    place("allow_hex", "Let it into a barred hex", "Once only"),
    when(view.goal, () => check("drop_journey", "Drop the journey")),
    choice("secrecy", "When they get lost", SECRECIES, now.secrecy, true),
    text("reason", "Why (for your log only)", "", { hint: "A ruling" }),
    endsTheWait(screen),
  );
  return fillIn("Override", body, "Override", async ({ reason, drop_journey: drop, ...given }) => {
    /** @type {Values} */
    const changes = { ...changed(given, now), ...(drop && { goal: null }) };
    if (changes.travel_points) changes.travel_points = Math.round(changes.travel_points * unit.points);
    for (const name of ["position", "believed_position", "allow_hex"].filter((it) => changes[it])) {
      changes[name] = await screen.gazetteer.find(changes[name]);
      if (!changes[name]) return null;
    }
    const doubt = changes.position && doubtAbout(screen.map, rules, changes.position, view.party.vehicle);
    if (doubt && !(await ask("Are you sure?", say(doubt), { go: "Put the party there" }))) return null;
    return adjust(screen, changes, reason);
  });
}

/**
 * Why a referee may not mean to put the party at `id`, or "".
 * @param {HexMap} map @param {Schema<"Ruleset">} rules @param {string} id
 * @param {string | null} vehicle
 */
function doubtAbout(map, rules, id, vehicle) {
  if (terrainOf(map, id)) return unfitStart(map, rules, id, vehicle);
  const gap = map.hexes[id] ? "has no terrain" : "is not on the map";
  return `${id} ${gap}. It would be given the terrain that the party is in now.`;
}
