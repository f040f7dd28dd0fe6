// The page's own marks on top of the map: costs, a route, and outlines.

import { svg } from "../vendor/lit-html.js";
import { when } from "../lib/fields.js";
import { bare } from "../lib/words.js";

/**
 * @typedef {Map<string | null | undefined, SVGPolygonElement>} Polygons The picture's, by hex id.
 *
 * @typedef {object} Marked
 * @property {string} [position]
 * @property {AnyMove[]} [moves]
 * @property {Schema<"Unit">} [unit]
 * @property {Schema<"Itinerary"> | null} [route]
 * @property {string | null} [selected]
 * @property {string | null} [pointed]
 */

/** @param {Polygons} hexes @param {Marked} marked */
export function marks(hexes, { position, moves = [], unit, route, selected, pointed }) {
  const move = moves.find(({ to }) => to === pointed);
  const really = move?.true_hex === pointed ? null : move?.true_hex;
  return svg`
    ${route ? routeMarks(hexes, route) : moves.map((each) => costMark(hexes, position, each, unit))}
    ${outline(hexes.get(selected), "selected")}
    ${outline(hexes.get(pointed), "pointed")}
    ${outline(hexes.get(really), "really")}`;
}

/** @param {SVGPolygonElement} [polygon] */
function centre(polygon) {
  if (!polygon) return null;
  const [one, , , opposite] = polygon.points;
  return [(one.x + opposite.x) / 2, (one.y + opposite.y) / 2];
}

/** @param {number[]} from @param {number[]} to @param {number} share */
const between = (from, to, share) => from.map((start, axis) => start + (to[axis] - start) * share);

/** @param {SVGPolygonElement | undefined} polygon @param {string} kind */
const outline = (polygon, kind) =>
  when(polygon, (it) => svg`<polygon class=${kind} points=${it.getAttribute("points")} />`);

/** @param {number[]} at @param {string} label @param {string} kind */
function token(at, label, kind) {
  const width = Math.max(20, 6.5 * label.length + 4);
  return svg`<g class=${kind} transform="translate(${at.join()})">
    <rect x=${-width / 2} y="-10" width=${width} height="20" rx="10" /><text>${label}</text>
  </g>`;
}

/**
 * On the side that the party would cross.
 * @param {Polygons} hexes @param {string | undefined} position @param {AnyMove} move
 * @param {Schema<"Unit">} [unit]
 */
function costMark(hexes, position, { to, allowed, code, owed }, unit) {
  const [here, there] = [centre(hexes.get(position)), centre(hexes.get(to))];
  const open = allowed || code === "terrain_needed";
  const at = here && there && open ? between(here, there, 0.65) : null;
  // "1h 36m" is cut to "1h36", to fit between two hexes.
  const label =
    unit && owed !== null
      ? bare(owed, unit).replace(/ (\d+)\D$/, (_, rest) => rest.padStart(2, "0"))
      : "?";
  return when(at, (it) => token(it, label, "cost"));
}

/** @param {Polygons} hexes @param {Schema<"Itinerary">} route */
function routeMarks(hexes, { path, itinerary }) {
  // A large map is cropped, so a route may leave the picture and come back.
  const stops = path.map((id) => centre(hexes.get(id)));
  // It runs from edge to edge, which leaves the names at both ends clear.
  const [first, second, penultimate, last] = [0, 1, -2, -1].map((step) => stops.at(step));
  if (first && second) stops[0] = between(first, second, 0.5);
  if (penultimate && last) stops[stops.length - 1] = between(penultimate, last, 0.5);
  const line = stops.map((at, step) => (at ? `${stops[step - 1] ? "L" : "M"}${at}` : "")).join("");
  const camps = itinerary.map(({ camp, day }) =>
    when(centre(hexes.get(camp)), (at) => token(at, `${day}`, "camp")),
  );
  return svg`
    <path class="route-edge" d=${line} /><path class="route" d=${line} />
    ${camps}`;
}
