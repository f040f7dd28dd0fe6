// Asking for real dice, one roll at a time. The server says what each is for.

import { html } from "../vendor/lit-html.js";
import { ask, say } from "../lib/dialogs.js";
import { number } from "../lib/fields.js";
import { counted } from "../lib/words.js";

/** @import { Problem } from "../lib/api.js" */

/**
 * Resolves to the order's body with these faces added, or to null if the order is given up.
 * @param {Values} body @param {Problem} problem @returns {Promise<Values | null>}
 */
export async function askForDice(body, problem) {
  const { dice, purpose, referee_detail: request } = problem.fields;
  if (!dice || !purpose) throw problem;
  const sides = [...dice.matchAll(/(\d+)d(\d+)/g)].flatMap(([, count, max]) =>
    Array(Number(count)).fill(max),
  );
  const faces = sides.map((max, place) =>
    number(`face${place}`, `d${max}`, null, { min: 1, max, required: true }),
  );
  const question = html`<p data-purpose=${purpose}>${request}</p><p class="row dice">${faces}</p>`;
  const answers = { entered: "Enter", auto: "Roll the rest for me" };
  const given = await ask(`Roll ${dice}`, question, answers, { cancel: "Give up" });
  const earlier = body.entered_rolls ?? {};
  if (!given) return (await givesUp(earlier)) ? null : askForDice(body, problem);
  if (given.answer === "auto") return { ...body, roll_mode: "auto" };
  const all = [...(earlier[purpose] ?? []), ...sides.map((_, place) => given[`face${place}`])];
  return { ...body, entered_rolls: { ...earlier, [purpose]: all } };
}

/**
 * Play has moved on while dice were entered. Resolves to the order's body again, or to null.
 * @param {Values} body @param {string} news @returns {Promise<Values | null>}
 */
export async function askToRepeat(body, news) {
  const question = [
    say("Your order has not been played, since this happened first:"),
    html`<p class="banner">${news || "Something that the log does not show yet."}</p>`,
    say("It can be given from where the party now stands, with the dice that you entered."),
  ];
  const answers = { again: "Give it again" };
  if (await ask("Play has moved on", question, answers, { cancel: "Give up" })) return body;
  return (await givesUp(body.entered_rolls)) ? null : askToRepeat(body, news);
}

/**
 * A stray Escape must not throw away the dice that are already entered.
 * @param {Record<string, number[]>} entered
 */
async function givesUp(entered) {
  const count = Object.values(entered).flat().length;
  if (!count) return true;
  const question = say(
    `Nothing is played, and the ${counted(count, "die", "dice")} entered so far will be forgotten.`,
  );
  const given = await ask(
    "Give up this order?",
    question,
    { keep: "Keep rolling", drop: "Give it up" },
    { cancel: "" },
  );
  return given?.answer === "drop";
}
