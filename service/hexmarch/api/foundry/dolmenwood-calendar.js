// The Dolmenwood system's calendar: its date, and the weather that it shares with Hexmarch.

import { isSame, pause } from "./api.js";
import { escaped } from "./dom.js";

export const DAY = 24 * 60 * 60;
const ROLL_MS = 3000;

/** Resolves once the system has made any roll that the last change of day set off. */
export let weatherRoll = Promise.resolve();

const today = () => Math.floor(game.time.worldTime / DAY);

/** The calendar's date, which the system counts from world time 0. */
export function calendarDate() {
  const { BASE_YEAR, DAYS_PER_YEAR, monthOffsets } = CONFIG.DOLMENWOOD;
  const years = Math.floor(today() / DAYS_PER_YEAR);
  const day = today() - years * DAYS_PER_YEAR;
  const begun = Object.values(monthOffsets).filter((offset) => offset <= day);
  return { year: BASE_YEAR + years, month: begun.length, day: day - Math.max(...begun) + 1 };
}

/** The system does not say which day its weather is for, so record the day of each roll. */
export function watchWeather() {
  game.settings.register("hexmarch", "weatherDay", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
  });
  const onSetting = (/** @type {Setting} */ { key }) => {
    if (key === "dolmenwood.currentWeather" && game.user === game.users.activeGM) markAsTodays();
  };
  Hooks.on("createSetting", onSetting);
  Hooks.on("updateSetting", onSetting);
  Hooks.once("ready", () => {
    if (!game.user.isGM) return;
    // The weather that the calendar shows at first is today's, and must not pass for tomorrow's.
    if (game.settings.get("hexmarch", "weatherDay").day === undefined) markAsTodays();
    let day = today();
    Hooks.on("updateWorldTime", () => {
      if (day !== today()) weatherRoll = waitForRoll().catch(console.error);
      day = today();
    });
  });
}

const markAsTodays = () => game.settings.set("hexmarch", "weatherDay", { day: today() });

const isTodays = () => (game.settings.get("hexmarch", "weatherDay").day ?? today()) === today();

/** The system rolls a moment after the day turns, forward or back, if it can roll at all. */
async function waitForRoll() {
  if (!game.settings.get("dolmenwood", "autoWeather") || !(await hasWeatherTable())) return;
  const deadline = Date.now() + ROLL_MS;
  while (!isTodays() && Date.now() < deadline) await pause(50);
  // A roll that repeats yesterday's changes no setting, so no hook reports it.
  if (!isTodays()) await markAsTodays();
}

/** Whether the world or a compendium has today's weather table. The free system has none. */
async function hasWeatherTable() {
  const { monthOffsets, monthToSeason, unseasonWeatherTable, weatherTableNames } =
    CONFIG.DOLMENWOOD;
  const season = monthToSeason[Object.keys(monthOffsets)[calendarDate().month - 1]];
  const unseason = unseasonWeatherTable[game.settings.get("dolmenwood", "activeUnseason")];
  const name = weatherTableNames[unseason ?? season];
  const packs = game.packs.filter((it) => it.documentName === "RollTable");
  const indexes = await Promise.all(packs.map((it) => it.getIndex()));
  return [game.tables, ...indexes].some((tables) => tables.getName(name));
}

function shownWeather() {
  const { text, effects } = game.settings.get("dolmenwood", "currentWeather");
  return {
    description: new DOMParser().parseFromString(text, "text/html").body.textContent ?? "",
    impeded: effects.includes("I"),
    poor_visibility: effects.includes("V"),
    wet: effects.includes("W"),
  };
}

/**
 * The calendar's weather for a party's day, or null if it has none and Hexmarch should roll it.
 * @param {number} morning The world time at which that day begins.
 */
export async function calendarWeather(morning) {
  if (Math.floor(morning / DAY) !== today()) return null;
  await weatherRoll;
  return isTodays() && shownWeather().description ? shownWeather() : null;
}

/**
 * Put the weather of a party's day on the calendar, unless the calendar shows another day.
 * @param {Api<"Weather">} weather @param {number} morning The world time at which that day began.
 */
export async function showWeather({ description, impeded, poor_visibility, wet }, morning) {
  if (Math.floor(morning / DAY) !== today()) return;
  // The system's own roll would otherwise overwrite this weather.
  await weatherRoll;
  if (!isSame({ description, impeded, poor_visibility, wet }, shownWeather())) {
    const effects = [impeded && "I", poor_visibility && "V", wet && "W"].filter(Boolean).join("");
    const shown = { text: escaped(description), effects, roll: 0 };
    await game.settings.set("dolmenwood", "currentWeather", shown);
  }
  if (game.settings.get("hexmarch", "weatherDay").day !== today()) await markAsTodays();
}
