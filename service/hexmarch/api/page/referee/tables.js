// The referee's random tables: dropping them in, seeing when each applies, and changing that.

import { html, render } from "../vendor/lit-html.js";
import { ask, say } from "../lib/dialogs.js";
import {
  aside,
  choice,
  fields,
  link,
  named,
  seasonsOf,
  several,
  text,
  when,
} from "../lib/fields.js";
import { FileReading, filePicker } from "../lib/file-reading.js";
import { attempt } from "../lib/notices.js";
import { counted, listed } from "../lib/words.js";
import { row, rows, section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

const USES = [
  ["encounter", "Encounters"],
  ["weather", "The weather"],
  ["mishap", "A lost party’s mishaps"],
  ["game", "Game, when hunting"],
  ["nested", "Only by name, or from another table"],
];
/** @param {string} yes @param {string} no */
const EITHER = (yes, no) => [
  ["", "Either"],
  ["true", yes],
  ["false", no],
];

/** @param {RefereeScreen} screen */
export function tablesSection(screen) {
  const { usage, unused } = screen.tables;
  const items = usage.map(({ table: name, summary, outranked_by: rival }, place) => {
    const trouble = rival ? null : unused.find((it) => it.table === name);
    const isShared = usage.some((other, there) => other.table === name && there !== place);
    // A name that several tables share means whichever of them applies.
    const roll = isShared ? "Roll what applies" : "Roll";
    return row(
      name,
      [summary, when(trouble, (it) => html` <span class="fault">${it.detail}</span>`)],
      link(roll, () => screen.order("roll", { table: name })),
      link("Change", () => attempt("", () => editTable(screen, place))),
    );
  });
  const hint = "From Foundry, Markdown or a spreadsheet";
  const picker = filePicker("tables-file", "Drop tables here, or choose a file", hint, (file) =>
    importTables(screen, file),
  );
  return section("Tables", "", rows(items), picker);
}

/** @param {RefereeScreen} screen @returns {Promise<Schema<"Table">[]>} */
const ownTables = async (screen) => (await screen.api.load("/tables")).tables;

/** @param {RefereeScreen} screen @param {Schema<"Table">[]} tables */
const saveTables = (screen, tables) => screen.play("tables", { tables }, "PUT");

/**
 * Show what a file holds and when each table would be rolled, and add them if the referee agrees.
 * @param {RefereeScreen} screen @param {File} file
 */
export function importTables(screen, file) {
  const preview = Object.assign(document.createElement("div"), { className: "stack" });
  /** @param {string[][]} options */
  const send = (options) => screen.api.post(`/tables/import?${new URLSearchParams(options)}`, file);
  /** @type {FileReading<Schema<"ImportedTables">>} */
  const reading = new FileReading(send, () => render(foundTables(reading), preview));
  return attempt("", async () => {
    await reading.read();
    const act = async () => {
      await reading.settled();
      const tables =
        reading.result && (await merged(await ownTables(screen), reading.result.tables));
      return tables && saveTables(screen, tables);
    };
    await ask(file.name, preview, { add: "Add them" }, { act });
  });
}

/** @param {FileReading<Schema<"ImportedTables">>} reading */
function foundTables(reading) {
  const found = reading.result?.usage.map(({ table: name, summary }) => row(name, summary)) ?? [];
  const about = `${counted(found.length, "table")}. You can change when each applies afterwards.`;
  return html`<p class="fault">${reading.problem?.message}</p>
    ${when(found.length, () => [aside(about), rows(found)])}${reading.warnings()}`;
}

/**
 * Resolves to all the tables that there are to be, or to null if the referee thinks again.
 * @param {Schema<"Table">[]} old @param {Schema<"Table">[]} added
 */
async function merged(old, added) {
  const names = new Set(added.map(({ name }) => name));
  const clashes = [...new Set(old.map(({ name }) => name).filter((name) => names.has(name)))];
  if (!clashes.length) return [...old, ...added];
  const question = say(`You already have ${listed(clashes.map((name) => `“${name}”`))}.`);
  const given = await ask("The same name", question, {
    keep: "Keep both",
    replace: "Replace the old",
  });
  return (
    given && [...old.filter(({ name }) => given.answer === "keep" || !names.has(name)), ...added]
  );
}

/** @param {RefereeScreen} screen @param {number} place */
async function editTable(screen, place) {
  const { rules } = screen;
  const edited = (await ownTables(screen))[place];
  const { use } = screen.tables.usage[place];
  const now = edited.when ?? {};
  // A table may be tied to a kind or a class of terrain, which is not in the list of terrains.
  const terrains = named([
    ...new Set([...(now.terrains ?? []), ...Object.keys(rules.terrains).sort()]),
  ]);
  const body = fields(
    choice("use", "Rolled for", USES, use, true),
    choice(
      "time",
      "By",
      [
        ["", "Day or night"],
        ["day", "Day"],
        ["night", "Night"],
      ],
      now.time,
    ),
    choice(
      "settlement",
      "Settlements",
      EITHER("Only in them", "Only outside"),
      `${now.settlement ?? ""}`,
    ),
    text("regions", "Only in these regions", now.regions?.join("; "), {
      hint: "Rookshaw; Peatmire",
      longest: 20_000,
    }),
    text("hexes", "Only in these hexes", now.hexes?.join(" "), {
      hint: "0305 0306; Oxcombe",
      longest: 20_000,
    }),
    several("seasons", "Only in these seasons", seasonsOf(rules), now.seasons),
    several("terrains", "Only in these terrains", terrains, now.terrains),
  );
  /** @param {Values} given */
  async function act({ answer, use, regions, hexes, settlement, ...rest }) {
    const ids = answer === "save" ? await screen.gazetteer.findAll(hexes ?? "") : [];
    if (!ids) return null;
    const tables = await ownTables(screen);
    if (JSON.stringify(tables[place]) !== JSON.stringify(edited)) {
      throw new Error("The tables have been changed elsewhere. Cancel, and look again.");
    }
    const applies = {
      ...now,
      ...rest,
      regions: (regions ?? "")
        .split(";")
        .map((/** @type {string} */ it) => it.trim())
        .filter(Boolean),
      hexes: ids,
      settlement: JSON.parse(settlement),
    };
    return saveTables(
      screen,
      tables.toSpliced(place, 1, ...(answer === "save" ? [{ ...edited, use, when: applies }] : [])),
    );
  }
  await ask(edited.name, body, { save: "Save", remove: "Remove the table" }, { act });
}
