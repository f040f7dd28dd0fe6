// Laying a hex key, or another map, on a map. The referee sees first what it would replace.

import { html, render } from "../vendor/lit-html.js";
import { ask, say } from "../lib/dialogs.js";
import { aside, when } from "../lib/fields.js";
import { counted, listed, spaced } from "../lib/words.js";
import { applyChange, isEmpty, paintingOf } from "../paint/changes.js";
import { listing, newId } from "../paint/strokes.js";

/**
 * @import { Change } from "../paint/changes.js"
 * @import { MapFile } from "./map-file.js"
 */

const NEW_HEXES = "new_hexes";
const MOST_NAMED = 3;

/** @param {string[]} ids */
const some = (ids) =>
  `${counted(ids.length, "hex", "hexes")} (${ids.slice(0, MOST_NAMED).join(", ")}${ids.length > MOST_NAMED ? "…" : ""})`;

/**
 * Show what `file` would do to `map`. If the referee agrees, `lay` is given the change and the one
 * that takes it back. Resolves as `ask` does.
 * @param {MapFile} file @param {HexMap} map @param {Record<string, string>} others More answers.
 * @param {(change: Change, back: Change) => unknown} lay
 */
export function offerToLay(file, map, others, lay) {
  const body = Object.assign(document.createElement("div"), { className: "stack", id: "laying" });
  /** What is not taken from the file where the map has its own. A map knows its terrain best. */
  const declined = new Set(["terrain"]);
  /** @param {string} name @param {string} words */
  const option = (name, words) => {
    const flip = () => {
      if (!declined.delete(name)) declined.add(name);
      draw();
    };
    return html`<label class="check">
      <input type="checkbox" name="take_${name}" .checked=${!declined.has(name)} @change=${flip}>${words}
    </label>`;
  };
  /** @param {ReturnType<typeof laid>} outcome */
  const summary = ({ change, choices, lostRoutes }) => {
    const count = Object.keys(change.hexes).length;
    const routes = change.routes.length ? [`add ${counted(change.routes.length, "road or river", "roads and rivers")}`] : [];
    const told = Object.keys(change.hexes).filter((id) => change.hexes[id].description);
    const aloud = told.length ? `, and get the description of ${some(told)}` : "";
    return html`${say(`It would ${listed([`change ${counted(count, "hex", "hexes")}`, ...routes])}, and leave the rest of the map as it is.`)}
      ${aside(`On entering a hex, the players learn its name and what is in plain sight${aloud}. The rest stays yours.`)}
      ${when(lostRoutes, () => say("Its roads and rivers are left out, since it has another kind of grid."))}
      ${[...choices].map(([name, ids]) =>
        option(name, name === NEW_HEXES ? `Add ${some(ids)} that the map lacks` : `Replace the map’s ${spaced(name)} in ${some(ids)}`),
      )}`;
  };
  const draw = () =>
    render([when(file.result, (it) => summary(laid(it, map, declined))), file.doubts({ isLaid: true })], body);
  file.changed = draw;
  draw();
  /** @param {Values} given */
  async function act({ answer }) {
    if (answer !== "lay") return true;
    await file.settled();
    if (!file.result) return null;
    const { change } = laid(file.result, map, declined);
    if (isEmpty(change)) throw new Error("There is nothing in it to add to the map.");
    return lay(change, applyChange(paintingOf(map), change));
  }
  return ask(file.file.name, body, { lay: "Lay it on the map", ...others }, { act });
}

/**
 * The change that lays a file on `map`, and by field the hexes in which the two disagree.
 * @param {NonNullable<MapFile["result"]>} file @param {HexMap} map @param {Set<string>} declined
 */
function laid(file, map, declined) {
  /** @type {Map<string, string[]>} */
  const choices = new Map();
  /** Note a choice, and say whether the file's side is taken. @param {string} name @param {string} id */
  const takes = (name, id) => {
    if (!choices.has(name)) choices.set(name, []);
    choices.get(name)?.push(id);
    return !declined.has(name);
  };
  /** @type {Record<string, Values>} */
  const hexes = {};
  for (const [id, given] of Object.entries(file.key?.hexes ?? file.map.hexes)) {
    /** @type {Values} */
    const old = map.hexes[id] ?? {};
    if (!map.hexes[id] && !map.default_terrain && !takes(NEW_HEXES, id)) continue;
    const fields = Object.entries({ ...given, features: withFeatures(old.features, given.features) })
      .filter(([name, value]) => value != null && JSON.stringify(value) !== JSON.stringify(old[name]))
      .filter(([name]) => {
        // Play's guess at a terrain is no work of the referee's, and features are only added to.
        const isFree = old[name] == null || (name === "terrain" && old.assumed);
        const adds = name === "features" && !redescribes(old.features, given.features);
        return isFree || adds || takes(name, id);
      });
    if (fields.length || !map.hexes[id]) hexes[id] = listing(map, id, Object.fromEntries(fields));
  }
  /** @param {Schema<"Route">} route */
  const course = ({ kind, hexes }) => `${kind} ${hexes}`;
  const known = new Set(map.routes?.map(course));
  const routes = paintingOf(file.map).routes.filter((route) => !known.has(course(route)));
  const fits = file.map.layout === map.layout;
  const added = fits ? routes.map((route) => ({ ...route, id: newId(route.kind) })) : [];
  return { change: { hexes, routes: added }, choices, lostRoutes: !fits && routes.length > 0 };
}

/** @typedef {Schema<"Feature">[] | null | undefined} Features */

/** The file's features, after those of the map's that it does not name. @param {Features} old @param {Features} given */
const withFeatures = (old, given) =>
  given && [...(old ?? []).filter(({ name }) => !given.some((it) => it.name === name)), ...given];

/** Whether the file says something else of a feature that the map has. @param {Features} old @param {Features} given */
const redescribes = (old, given) =>
  old?.some((was) => given?.some((it) => it.name === was.name && JSON.stringify(it) !== JSON.stringify(was)));
