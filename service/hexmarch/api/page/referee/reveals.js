// Telling the players: a hex or a feature, a stretch of the map, a note or a rumour.

import { ask, fillIn, say } from "../lib/dialogs.js";
import { aside, check, fields, link, number, prose, text } from "../lib/fields.js";
import { writeNote } from "../play/key.js";
import { section } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

const MOST_RADIUS = 50;

/** @param {RefereeScreen} screen */
export const tellingSection = (screen) =>
  section("Tell the players", [
    link("A rumour", () => tellRumour(screen)),
    link("A map", () => revealCountry(screen)),
  ]);

/**
 * Resolves to null if the party is lost, and the referee thinks again.
 * @param {RefereeScreen} screen @param {Values} body
 */
export async function reveal(screen, body) {
  const { position, believed_position: believed } = screen.view;
  if (body.feature && body.hex === position)
    return screen.play("reveal", { ...body, where_believed: true });
  const isArea = body.whole_map || body.radius;
  const where = isArea ? "Each hex is drawn at" : `This is drawn at ${body.hex},`;
  const warning = say(
    `The party thinks it is at ${believed}. ${where} its true place, and may show them that they are lost.`,
  );
  if (position !== believed && !(await ask("They are lost", warning, { reveal: "Reveal it" })))
    return null;
  return screen.play("reveal", body);
}

/** @param {RefereeScreen} screen @param {string} id @returns {Promise<void>} */
export const noteForPlayers = (screen, id) =>
  writeNote(screen, id, "referee", {
    label: "It goes on the players’ map, without revealing the hex",
    command: "reveal",
  });

/** @param {RefereeScreen} screen */
const tellRumour = (screen) =>
  fillIn("A rumour", prose("note", "It goes in the players’ log"), "Tell them", ({ note }) => {
    if (!note) throw new Error("Write what they learn.");
    return screen.play("reveal", { note });
  });

/** @param {RefereeScreen} screen */
function revealCountry(screen) {
  const middle = screen.selected ?? screen.view.position;
  const body = fields(
    number("radius", "How many hexes out", 2, { max: MOST_RADIUS, required: true }),
    text("hex", "From", middle, { wide: false, list: "places", required: true }),
    check("terrain_only", "The terrain alone", true, true),
    aside("Otherwise they also get names, routes, and the features that are not hidden."),
  );
  /** @param {Values} given */
  async function act({ answer, hex: words, radius, terrain_only }) {
    if (answer === "whole") return reveal(screen, { whole_map: true, terrain_only });
    const hex = await screen.gazetteer.find(words ?? "");
    return hex && reveal(screen, { hex, radius, terrain_only });
  }
  const answers = { near: "Reveal these", whole: "Reveal the whole map" };
  return ask("Give them a map", body, answers, { act });
}
