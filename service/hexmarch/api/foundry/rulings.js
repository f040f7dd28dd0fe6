// The dialogs in which a referee calls for dice, tells the players something, or sets their sight.

import { Problem } from "./api.js";
import { ask, checkbox, el, field, select } from "./dom.js";
import { give } from "./orders.js";

/**
 * @typedef {import("./expedition.js").Expedition} Expedition
 * @typedef {import("./settings.js").Party} Party
 */

/** @param {Party} party */
export async function checkForEncounter(party) {
  const times = select("time", [
    ["", "By the party's time of day"],
    ["day", "The day's"],
    ["night", "The night's"],
  ]);
  const sides = select("surprised", [
    ["", "Roll for it"],
    ["party", "The party"],
    ["foes", "The foes"],
    ["both", "Both"],
    ["neither", "Neither"],
  ]);
  const content = [
    field("Tables", times),
    !party.offers?.lacks.includes("surprise") && field("Surprised", sides),
    checkbox("poor_visibility", "Poor visibility, besides the day's weather"),
    el("p", { class: "hint" }, "No time passes, and the players hear nothing of a miss."),
  ];
  const answer = await ask("An encounter now", content, { check: "Check", force: "Force one" });
  if (!answer) return;
  const [time, surprised] = [answer.form.get("time"), answer.form.get("surprised")];
  const is = (/** @type {string} */ side) => surprised === side || surprised === "both";
  await give(party, "encounter", {
    force: answer.action === "force",
    night: time ? time === "night" : null,
    poor_visibility: answer.form.has("poor_visibility"),
    surprise: surprised ? { party: is("party"), foes: is("foes") } : null,
  });
}

/** @param {Party} party @param {Expedition} expedition */
export async function rollOnTable(party, { api }) {
  /** @type {Api<"SessionTables">} */
  const { tables } = await api.read("/tables");
  const names = [...new Set(tables.map((it) => it.name))];
  if (!names.length) throw new Problem("The session has no tables of yours. Press Send tables.");
  const choice = select(
    "table",
    names.map((name) => [name, name]),
  );
  const hint = "The result goes to your log, from which you can tell the players.";
  const answer = await ask("Roll on a table", [field("Table", choice, hint)], { roll: "Roll" });
  if (answer) await give(party, "roll", { table: answer.form.get("table") });
}

/** @param {Party} party */
export async function giveNote(party) {
  const content = [
    field("Words", el("textarea", { name: "note", rows: "4" })),
    field("Hex", el("input", { name: "hex", type: "text" }), "With one, they go on the map too."),
  ];
  const form = (await ask("Give the players a note", content, { give: "Give" }))?.form;
  if (!form) return;
  const [note, hex] = ["note", "hex"].map((name) => `${form.get(name)}`.trim());
  if (!note && !hex) throw new Problem("The note is empty.");
  await give(party, "reveal", { note, hex: hex || null });
}

/** @param {Party} party @param {Expedition} expedition */
export async function revealHexes(party, { truth }) {
  const warning = "The party is lost. Hexes are drawn at their true places, which may tell it so.";
  const content = [
    truth?.lost && el("p", { class: "hexmarch-truth" }, warning),
    field("Hex", el("input", { name: "hex", type: "text", value: party.view.position })),
    field("Radius", el("input", { name: "radius", type: "number", min: "0", value: "0" })),
    checkbox("more", "Show names, routes and unhidden features too"),
  ];
  const buttons = { hexes: "Reveal these", all: "Reveal the whole map" };
  const answer = await ask("Put hexes on the players' map", content, buttons);
  if (!answer) return;
  const { form, action } = answer;
  const area = { hex: `${form.get("hex")}`.trim(), radius: Number(form.get("radius")) };
  const place = action === "all" ? { whole_map: true } : area;
  await give(party, "reveal", { ...place, terrain_only: !form.has("more") });
}

/** @param {string} [chosen] */
export const sightChoice = (chosen) =>
  select(
    "sight",
    [..."0123456"].map((it) => [it, { 0: "Only its own hex", 1: "1 hex" }[it] ?? `${it} hexes`]),
    chosen,
  );

/** @param {Party} party */
export async function setSight(party) {
  const hint = "How far off the party maps the country, from the next hex that it enters.";
  const content = [field("Sight", sightChoice(`${party.view.sight}`), hint)];
  const form = (await ask("Set the party's sight", content, { set: "Set" }))?.form;
  if (!form) return;
  await give(party, "adjust", { sight: Number(form.get("sight")), reason: "Set in Foundry" });
}
