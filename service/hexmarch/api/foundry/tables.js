// Sending the world's roll tables to a session. The server reads them and says when each is used.

import { Problem } from "./api.js";
import { ask, el } from "./dom.js";
import { give } from "./orders.js";

/** @param {import("./settings.js").Party} party @param {import("./api.js").Session} api */
export async function sendTables(party, api) {
  const chosen = await choose();
  if (!chosen) return;
  const file = new Blob([JSON.stringify(chosen.map((it) => it.toObject()))]);
  /** @type {Api<"ImportedTables">} */
  const read = await api.send("POST", `${api.path}/tables/import?format=foundry`, file);
  const content = [
    el("ul", {}, ...read.usage.map((it) => el("li", {}, el("b", {}, it.table), `: ${it.summary}`))),
    ...read.warning_details.map((it) => el("p", { class: "hexmarch-trouble" }, it.detail)),
  ];
  const buttons = { add: "Add these", replace: "Replace all" };
  const answer = await ask("How Hexmarch reads them", content, buttons);
  if (!answer) return;
  await give(party, "tables", { tables: read.tables, merge: answer.action === "add" }, "PUT");
}

async function choose() {
  const tables = game.tables.contents.sort((one, other) => one.name.localeCompare(other.name));
  if (!tables.length)
    throw new Problem("This world has no roll tables. Import them into it first.");
  const boxes = tables.map(({ id, name }) =>
    el("label", {}, el("input", { type: "checkbox", name: "table", value: id }), name),
  );
  const hint = "A table's name says when it is rolled, as in “Swamp encounters by night”.";
  const content = [el("p", { class: "hint" }, hint), ...boxes];
  const answer = await ask("Send roll tables", content, { ticked: "Send ticked", all: "Send all" });
  if (!answer) return null;
  const ticked = answer.form.getAll("table");
  const chosen = tables.filter((it) => answer.action === "all" || ticked.includes(it.id));
  if (!chosen.length) throw new Problem("No table was ticked.");
  return chosen;
}
