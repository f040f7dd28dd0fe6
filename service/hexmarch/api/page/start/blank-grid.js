// Choosing the grid that a new painting starts from.

import { call } from "../lib/api.js";
import { ask } from "../lib/dialogs.js";
import { aside, choice, fields, number, terrainsOf } from "../lib/fields.js";
import { LAYOUTS, hexId } from "../paint/grid.js";
import { MOST_HEXES } from "../paint/strokes.js";

/** @import { Draft } from "./own-map.js" */

const SIZE = { min: 1, max: 1000, required: true };

/**
 * Resolves to null if the referee thinks again.
 * @param {Schema<"Ruleset">} rules @param {boolean} isTraced Whether she has a picture to trace.
 * @returns {Promise<Draft | null>}
 */
export async function askForGrid(rules, isTraced) {
  const body = fields(
    number("columns", "Columns", 16, SIZE),
    number("rows", "Rows", 12, SIZE),
    choice("layout", "Grid", LAYOUTS, "even_q", true),
    choice("terrain", "Covered with", [["", "Nothing yet"], ...terrainsOf(rules)], "", true),
    aside(`${isTraced ? "Count them on your picture. " : ""}The first hex is 0101. You can paint beyond the edge later.`),
  );
  /** @param {Values} given */
  function act({ answer, columns, rows }) {
    if (answer === "blank" && columns * rows > MOST_HEXES) {
      throw new Error(`A map has at most ${MOST_HEXES.toLocaleString("en")} hexes.`);
    }
  }
  const answers = { blank: "Paint", ...(!isTraced && { example: "Paint on the example map" }) };
  const given = await ask("A new map", body, answers, { act });
  if (!given) return null;
  const { answer, columns, rows, layout, terrain } = given;
  if (answer === "example") return { name: "The example map", map: await call("GET", "page/example-map.json") };
  const hexes = Array.from({ length: columns * rows }, (_, place) => [
    hexId(1 + (place % columns), 1 + Math.floor(place / columns)),
    terrain ? { terrain } : {},
  ]);
  return { name: "Your map", map: { layout, hexes: Object.fromEntries(hexes) } };
}
