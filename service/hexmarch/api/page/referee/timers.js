// The timers of the world's panel.

import { fillIn } from "../lib/dialogs.js";
import { aside, check, choice, fields, link, named, number, text } from "../lib/fields.js";
import { timeLeft } from "../lib/words.js";
import { row, rows, section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

/** @param {RefereeScreen} screen */
export function timersSection(screen) {
  const { timers, secret_timers: secret } = screen.view;
  /** @param {string} about @returns {(timer: Schema<"Timer">) => Content} */
  const timerRow = (about) => (timer) =>
    row(
      timer.name,
      `${timeLeft(timer)}, ${about}`,
      link("Remove", () => screen.order("timers", { name: timer.name, days: 0 })),
    );
  return section(
    "Timers",
    link("Add", () => addTimer(screen)),
    rows([...timers.map(timerRow("seen by the players")), ...secret.map(timerRow("secret"))]),
  );
}

/** @param {RefereeScreen} screen */
const addTimer = (screen) =>
  fillIn(
    "A timer",
    fields(
      text("name", "What is coming", "", { required: true }),
      number("lasts", "It runs for", 7, { min: 1, max: 100_000, required: true }),
      choice("unit", "Measured in", named(["days", "hours"])),
      check("repeat", "It repeats"),
      check("public", "The players see it"),
      aside("Days count today, and hours count from now. It restarts any timer of the same name."),
    ),
    "Start it",
    ({ lasts, unit, ...rest }) => screen.play("timers", { ...rest, [unit]: lasts }),
  );
