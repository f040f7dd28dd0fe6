// How the party stands, from the referee's view or the players'.

import { $, counted, el, fill, spaced } from "./dom.js";

const MOST_PIPS = 24;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

export function showFacts(view) {
  const { party, weather } = view;
  document.title = `${party.name}, day ${view.day} · Hexmarch`;
  fill(
    $("#title"),
    el("bdi", {}, party.name),
    " ",
    el("small", {}, `Day ${view.day}, ${spaced(view.season)}${date(view)}`),
  );
  const hunger = party.days_unfed > 0 && note(`${counted(party.days_unfed, "day")} unfed`);
  const tired = party.exhaustion > 0;
  fill(
    $("#facts"),
    fact("points", "Travel points", points(view)),
    fact("rations", "Rations", [party.rations ?? note("Not counted"), hunger], party.rations === 0),
    fact("exhaustion", "Exhaustion", tired ? `−${party.exhaustion}` : "None", tired),
    fact("position", view.lost ? "Lost" : "Position", position(view), view.lost || view.off_course),
    fact("weather", "Weather", weather ? sky(weather) : note("Rolled when the day starts")),
  );
}

function date({ date }) {
  if (!date) return "";
  const ending = { one: "st", two: "nd", few: "rd", other: "th" }[ORDINALS.select(date.day)];
  return ` · ${date.day}${ending} of ${date.month_name}, ${date.year}`;
}

const note = (words) => el("small", {}, words);

const fact = (id, name, value, alarming) =>
  el("div", { id, class: Boolean(alarming) && "alarm" }, el("dt", {}, name), el("dd", {}, value));

function points({ travel_points: today, forced_march: forced }) {
  if (!today) return note("Day not begun");
  const pip = (_, place) => el("i", { class: place >= today.remaining && "spent" });
  const pips = today.total <= MOST_PIPS && Array.from({ length: today.total }, pip);
  return [
    `${today.remaining} of ${today.total}`,
    forced && note("forced"),
    el("span", { class: "pips" }, pips),
  ];
}

function position(view) {
  const { believed_position: believed = view.position, progress } = view;
  return [
    view.position,
    believed !== view.position && note(`they think ${believed}`),
    view.off_course && note("off course"),
    progress && note(`${progress.paid} paid${progress.toward ? ` toward ${progress.toward}` : ""}`),
  ];
}

function sky(weather) {
  const effects = ["impeded", "poor_visibility", "wet", "severe"].filter(
    (effect) => weather[effect],
  );
  return [weather.description, effects.length > 0 && note(effects.map(spaced).join(", "))];
}
