// The referee's random tables in the World panel: when each applies, and changing that.

import { html } from "../vendor/lit-html.js";
import { ask } from "../lib/dialogs.js";
import { link, when } from "../lib/fields.js";
import { filePicker } from "../lib/file-reading.js";
import { attempt } from "../lib/notices.js";
import { takeFile } from "./files.js";
import { row, rows, section } from "./panel.js";
import { ownTables, saveTables } from "./table-file.js";
import { useFields, withUse } from "./table-use.js";

/** @import { RefereeScreen } from "./screen.js" */

export { takeFile as importTables };

/** @param {RefereeScreen} screen */
export function tablesSection(screen) {
  const { usage, unused } = screen.tables;
  const items = usage.map(({ table: name, use, summary, outranked_by: rival }, place) => {
    const trouble = rival || use === "nested" ? null : unused.find((it) => it.table === name);
    const isShared = usage.some((other, there) => other.table === name && there !== place);
    // A warning gives only a name, and a name that several tables share means whichever applies.
    const [roll, which] = isShared ? ["Roll what applies", "One table of this name: "] : ["Roll", ""];
    return row(
      name,
      [summary, when(trouble, (it) => html` <span class="fault">${which}${it.detail}</span>`)],
      link(roll, () => screen.order("roll", { table: name })),
      link("Change", () => attempt("", () => editTable(screen, place))),
    );
  });
  const hint = "From Foundry, Markdown or a spreadsheet";
  const picker = filePicker("tables-file", "Drop tables here, or choose a file", hint, (file) =>
    takeFile(screen, file),
  );
  return section("Tables", "", rows(items), picker);
}

/** @param {RefereeScreen} screen @param {number} place */
async function editTable(screen, place) {
  const { use, table: name } = screen.tables.usage[place];
  const edited = (await ownTables(screen))[place];
  if (edited?.name !== name) throw new Error("The tables have just been changed. Look again.");
  /** @param {Values} given */
  async function act(given) {
    const table = given.answer === "remove" ? undefined : await withUse(screen, edited, given);
    if (table === null) return null;
    return saveTables(screen, (now) => {
      const there = now.findIndex((it) => JSON.stringify(it) === JSON.stringify(edited));
      if (there < 0) throw new Error("Someone else has just changed this table. Cancel, and look again.");
      return table ? now.with(there, table) : now.toSpliced(there, 1);
    });
  }
  const answers = { save: "Save", remove: "Remove the table" };
  await ask(edited.name, useFields(screen, edited, use), answers, { act });
}
