// What an order may need answered before the server can play it. Each question is given the order's
// body, the refusal and the screen. It resolves to the body with the answer added, or to null.

import { ask, say } from "../lib/dialogs.js";
import { choice, terrainsOf } from "../lib/fields.js";
import { spaced } from "../lib/words.js";

/** @import { Problem } from "../lib/api.js" */
/** @import { PlayScreen } from "./screen.js" */

/**
 * @callback Question
 * @param {Values} body @param {Problem} problem @param {PlayScreen} screen
 * @returns {Promise<Values | null>}
 */

/** @type {string | null} */
let lastTerrain = null;

/** @type {Question} */
export async function askForTerrain(body, problem, { rules }) {
  if (!rules) throw problem;
  const question = choice(
    "terrain",
    "Terrain",
    terrainsOf(rules),
    lastTerrain ?? rules.start_terrain,
  );
  const given = await ask("What lies there?", [say("The map does not say."), question], {
    go: "Go on",
  });
  lastTerrain = given?.terrain ?? lastTerrain;
  return given && { ...body, terrain: given.terrain };
}

/** @type {Question} */
export async function askForWater(body, problem) {
  // Only a single try can be told of water that the map lacks. A rest of many days cannot.
  if (!body.activity) throw problem;
  const question = say("The map shows no water to fish here.");
  const given = await ask("Is there water?", question, { fish: "There is: fish it" });
  return given && { ...body, by_water: true };
}

/**
 * A way that is barred to a boat, a cart or animals may be open without them, or with a boat.
 * @type {Question}
 */
export async function askWhatToLeave(body, problem, { view: { party }, options, rules }) {
  const animals = [party.mounted && "mounts", party.pack_animals && "pack_animals"].filter(Boolean);
  const left = body.leave_behind ?? [];
  /** What each answer adds to the order, by its label. @type {Record<string, Values>} */
  const ways = {};
  if (party.vehicle && !left.includes("vehicle")) {
    ways[`Leave the ${spaced(party.vehicle)} here`] = { leave_behind: [...left, "vehicle"] };
  }
  if (animals.length && !left.includes(animals[0])) {
    ways["Leave the animals here"] = { leave_behind: [...left, ...animals] };
  }
  if (animals.length && rules?.pushing.reckless_leading && !body.reckless) {
    ways["Lead them in, at a risk"] = { reckless: true };
  }
  if (options && !body.take_up) {
    for (const it of options.can_take_up) ways[`Take up the ${spaced(it)}`] = { take_up: [it] };
  }
  const labels = Object.keys(ways);
  if (!body.direction || !labels.length) throw problem;
  const answers = Object.fromEntries(labels.map((label) => [label, label]));
  const given = await ask("That way is barred", say(problem.message), answers, { cancel: "Stay" });
  return given && { ...body, ...ways[given.answer] };
}
