// A hex's key and notes, from the referee's map or the players'.

import { html } from "../vendor/lit-html.js";
import { settleClashes } from "../lib/clashes.js";
import { fillIn } from "../lib/dialogs.js";
import { changed, prose, when } from "../lib/fields.js";
import { dotted, inUnit, spaced } from "../lib/words.js";

/** @import { PlayScreen } from "./screen.js" */

export const FLAGS = /** @type {const} */ (["settlement", "landmark", "impassable"]);

/**
 * `hex` may be missing. `remark` is about the party and this hex, and `actions` are buttons.
 * @param {string} id @param {Partial<AnyHex> | undefined} hex @param {Schema<"Unit">} unit
 * @param {string} remark @param {Content} actions
 */
export function keyHeading(id, hex = {}, unit, remark, actions) {
  const facts = dotted(
    hex.terrain ? spaced(hex.terrain) : hex.landmark ? "terrain unknown" : "not mapped",
    hex.region,
    ...FLAGS.filter((flag) => hex[flag]),
    hex.cost && `costs ${inUnit(hex.cost, unit)}`,
    hex.population && `population: ${spaced(hex.population)}`,
    Number.isInteger(hex.lost_chance) && `lost on ${hex.lost_chance}`,
    Number.isInteger(hex.encounter_chance) && `encounter on ${hex.encounter_chance}`,
  );
  return html`<div class="row">
      <h2>${id} <bdi>${hex.name}</bdi></h2>
      <small class="grow">${facts} <span class="remark">${remark}</span></small>
      <span class="row">${actions}</span>
    </div>`;
}

/** A hex's words to read aloud. @param {Partial<AnyHex>} [hex] */
export const readAloud = (hex) =>
  when(hex?.description, (words) => html`<p class="notes aloud">${words}</p>`);

/**
 * What the reader has written at a hex. Saving a note replaces that, and nobody else's.
 * @param {Partial<Schema<"Chart">> | null} chart @param {string} id @param {"referee" | "player"} role
 */
const ownNote = (chart, id, role) =>
  chart?.note_details?.[id]?.find(
    (it) => it.role === role && (it.by ?? null) === (chart.token_name ?? null),
  )?.text;

/**
 * Edit the reader's own note at a hex. Several people may hold the one link that it belongs to.
 * @param {PlayScreen} screen @param {string} id @param {"referee" | "player"} role
 * @param {{label: string, command: string, longest?: number}} form
 */
export async function writeNote(screen, id, role, { label, command, longest }) {
  const read = async () => ({ note: ownNote(await screen.api.load("/player/map"), id, role) });
  const before = await read();
  await fillIn(
    `A note at ${id}`,
    prose("note", label, before.note, longest),
    "Save",
    async (given) => {
      const changes = await settleClashes(changed(given, before), before, await read());
      if (!changes) return null;
      return "note" in changes ? screen.play(command, { hex: id, note: changes.note ?? "" }) : true;
    },
  );
}
