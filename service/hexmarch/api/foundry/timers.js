// Timers: setting one, and saying how long it has left.

import { Problem } from "./api.js";
import { ask, checkbox, el, field, select } from "./dom.js";
import { give } from "./orders.js";
import { counted } from "./words.js";

/** @param {number} minutes */
function duration(minutes) {
  const parts = { day: minutes / 1440, hour: (minutes / 60) % 24, minute: minutes % 60 };
  const whole = Object.entries(parts).filter(([, number]) => number >= 1);
  return whole.map(([unit, number]) => counted(Math.floor(number), unit)).join(" ") || "no time";
}

/** @param {Api<"Timer">} timer */
export function timeLeft({ days_left, minutes_left, repeat_days, repeat_hours }) {
  const ofDays = days_left > 1 ? `${days_left} days left` : "until dawn";
  const left = typeof minutes_left === "number" ? `${duration(minutes_left)} left` : ofDays;
  const [period, unit] = repeat_days ? [repeat_days, "day"] : [repeat_hours, "hour"];
  return period ? `${left}, then every ${period > 1 ? counted(period, unit) : unit}` : left;
}

/** @param {import("./settings.js").Party} party */
export async function setTimer(party) {
  const units = select("unit", [
    ["hours", "Hours from now"],
    ["days", "Days, counting today"],
  ]);
  const content = [
    field("Name", el("input", { name: "name", type: "text" }), "It replaces any of this name."),
    field("Length", el("input", { name: "length", type: "number", min: "1", value: "1" })),
    field("In", units),
    checkbox("repeat", "It starts again each time that it ends"),
    checkbox("public", "The players see it"),
  ];
  const form = (await ask("Set a timer", content, { set: "Set" }))?.form;
  if (!form) return;
  const [name, length] = [`${form.get("name")}`.trim(), Number(form.get("length"))];
  // A length of 0 would cancel one.
  if (!name || !length) throw new Problem("Give the timer a name and a length.");
  const flags = { repeat: form.has("repeat"), public: form.has("public") };
  await give(party, "timers", { name, [`${form.get("unit")}`]: length, ...flags });
}
