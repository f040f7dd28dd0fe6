// Laying a hex key, or another map, on a map. The referee sees first what it would replace.

import { html, render } from "../vendor/lit-html.js";
import { call } from "../lib/api.js";
import { ask, say } from "../lib/dialogs.js";
import { aside, when } from "../lib/fields.js";
import { messageOf, waiting } from "../lib/notices.js";
import { counted, listed, spaced } from "../lib/words.js";
import { applyChange, isEmpty, paintingOf } from "../paint/changes.js";
import { newId } from "../paint/strokes.js";

/**
 * @import { Change } from "../paint/changes.js"
 * @import { MapFile } from "./map-file.js"
 * @typedef {Awaited<ReturnType<typeof laid>>} Outcome
 */

const MOST_NAMED = 3;

/** @param {string[]} words */
const first = (words) => `${words.slice(0, MOST_NAMED).join(", ")}${words.length > MOST_NAMED ? "…" : ""}`;

/** @param {string[]} ids */
const some = (ids) => `${counted(ids.length, "hex", "hexes")} (${first(ids)})`;

/** The words for each kind of conflict that is not of a whole field. @type {Record<string, (about: string[]) => string>} */
const CHOICES = {
  new_hexes: (ids) => `Add ${some(ids)} that the map lacks`,
  hiding: (names) => `Hide what the file hides: ${first(names)}`,
  showing: (names) => `Let the players see what the map hides: ${first(names)}`,
  features: (names) => `Replace what the map says of ${first(names)}`,
  removal: (names) => `Remove the features that the file leaves out: ${first(names)}`,
};
/** The kinds that start unticked. A map knows its terrain best, and keeps its secrets and features. */
const DECLINED = ["terrain", "showing", "removal"];

/**
 * Show what `file` would do to `map`. If the referee agrees, `lay` is given the change and the one
 * that takes it back. Resolves as `ask` does.
 * @param {MapFile} file @param {HexMap} map @param {Record<string, string>} others More answers.
 * @param {(change: Change, back: Change) => unknown} lay
 */
export async function offerToLay(file, map, others, lay) {
  const body = Object.assign(document.createElement("div"), { className: "stack", id: "laying" });
  const declined = new Set(DECLINED);
  /** @type {Promise<Outcome> | null} */
  let latest = null;
  /** What the dialog shows: an outcome, or why there is none. @type {Outcome | string | null} */
  let shown = null;
  /** @param {string} name @param {string} words */
  const option = (name, words) => {
    const flip = () => {
      if (!declined.delete(name)) declined.add(name);
      weigh();
    };
    return html`<label class="check">
      <input type="checkbox" name="take_${name}" .checked=${!declined.has(name)} @change=${flip}>${words}
    </label>`;
  };
  /** @param {Outcome} outcome */
  const summary = ({ change, choices, lostRoutes }) => {
    const count = Object.keys(change.hexes).length;
    const routes = change.routes.length ? [`add ${counted(change.routes.length, "road or river", "roads and rivers")}`] : [];
    const told = Object.keys(change.hexes).filter((id) => change.hexes[id].description);
    const aloud = told.length ? `, and get the description of ${some(told)}` : "";
    return html`${say(`It would ${listed([`change ${counted(count, "hex", "hexes")}`, ...routes])}, and leave the rest of the map as it is.`)}
      ${aside(`On entering a hex, the players learn its name and what is in plain sight${aloud}. The rest stays yours.`)}
      ${when(lostRoutes, () => say("Its roads and rivers are left out, since it has another kind of grid."))}
      ${[...choices].map(([name, ids]) =>
        option(name, CHOICES[name]?.(ids) ?? `Replace the map’s ${spaced(name)} in ${some(ids)}`),
      )}`;
  };
  const draw = () => {
    const outcome = typeof shown === "string" ? html`<p class="fault" role="alert">${shown}</p>` : when(shown, summary);
    render([outcome, file.doubts({ isLaid: true })], body);
  };
  async function weigh() {
    const asked = (latest = file.result && laid(file.result, map, [...declined]));
    const outcome = await waiting("Laying the key", async () => asked?.catch(messageOf) ?? null);
    if (asked !== latest) return;
    shown = outcome;
    draw();
  }
  file.changed = weigh;
  await weigh();
  /** @param {Values} given */
  async function act({ answer }) {
    if (answer !== "lay") return true;
    await file.settled();
    // What failed once, as when the server was out of reach, is tried again and shown first.
    if (typeof shown === "string") return weigh().then(() => null);
    const outcome = await latest?.catch(() => null);
    if (!outcome) return null;
    const { change, choices } = outcome;
    const unticked = [...choices.keys()].some((name) => declined.has(name)) ? ", unless you tick a box" : "";
    if (isEmpty(change)) throw new Error(`There is nothing in it to add to the map${unticked}.`);
    return lay(change, applyChange(paintingOf(map), change));
  }
  return ask(file.file.name, body, { lay: "Lay it on the map", ...others }, { act });
}

/**
 * The change that lays a file on `map`, and the choices that there are where the two disagree.
 * @param {NonNullable<MapFile["result"]>} file @param {HexMap} map @param {string[]} decline
 */
async function laid(file, map, decline) {
  // A map's hex with no terrain says nothing of it, where a null would clear it.
  const given = Object.entries(file.key?.hexes ?? file.map.hexes).map(
    ([id, { terrain, ...rest }]) => /** @type {const} */ ([id, terrain ? { terrain, ...rest } : rest]),
  );
  const under = Object.fromEntries(given.flatMap(([id]) => (map.hexes[id] ? [[id, map.hexes[id]]] : [])));
  const body = { map: { ...map, hexes: under, routes: [] }, hexes: Object.fromEntries(given), decline };
  /** @type {Schema<"MergedMap">} */
  const { changes: hexes, conflicts } = await call("POST", "maps/merge", { body });
  /** @type {Map<string, string[]>} */
  const choices = new Map(conflicts.map(({ kind }) => [kind, []]));
  for (const { kind, hex, names } of conflicts) {
    choices.get(kind)?.push(...(names.length ? names.map((name) => `“${name}” (${hex})`) : [hex]));
  }
  /** @param {Schema<"Route">} route */
  const course = ({ kind, hexes }) => `${kind} ${hexes}`;
  const known = new Set(map.routes?.map(course));
  const routes = paintingOf(file.map).routes.filter((route) => !known.has(course(route)));
  const fits = file.map.layout === map.layout;
  const added = fits ? routes.map((route) => ({ ...route, id: newId(route.kind) })) : [];
  return { change: { hexes, routes: added }, choices, lostRoutes: !fits && routes.length > 0 };
}
