// Editing a hex and its features.

import { ask, fillIn } from "../lib/dialogs.js";
import { changed, check, choice, fields, number, prose, terrainsOf, text } from "../lib/fields.js";
import { capital } from "../lib/words.js";
import { FLAGS } from "../play/key.js";

/** @import { RefereeScreen } from "./screen.js" */

const CHANGED = "That feature has been changed elsewhere. Look at it again.";

/**
 * Read afresh, so that an edit made elsewhere is not overwritten.
 * @param {RefereeScreen} screen @param {string} id @returns {Promise<Schema<"Hex">>}
 */
const readHex = (screen, id) => screen.api.get(`/hexes/${id}`);

/** @param {RefereeScreen} screen @param {string} id @param {Values} changes */
const patchHex = (screen, id, changes) => screen.play(`hexes/${id}`, changes, "PATCH");

/** @param {RefereeScreen} screen @param {string} id */
export async function editHex(screen, id) {
  const hex = await readHex(screen, id);
  const body = fields(
    text("name", "Name, which the players learn on entering", hex.name),
    choice("terrain", "Terrain", [["", "Not mapped"], ...terrainsOf(screen.rules)], hex.terrain),
    text("region", "Region", hex.region, { wide: false }),
    prose("description", "Description, which the players get on entering", hex.description),
    prose("notes", "Notes, for you alone", hex.notes),
    FLAGS.map((flag) => check(flag, capital(flag), hex[flag])),
  );
  await fillIn(`Hex ${id}`, body, "Save", (given) => {
    const changes = changed(given, hex);
    return Object.keys(changes).length ? patchHex(screen, id, changes) : undefined;
  });
}

/**
 * The one that is shown as `name` at `place` in the list, or with neither a new one.
 * @param {RefereeScreen} screen @param {string} id @param {number} [place] @param {string} [name]
 */
export async function editFeature(screen, id, place = -1, name) {
  /** @type {Partial<Schema<"Feature">>} */
  const feature = (await readHex(screen, id)).features?.[place] ?? {};
  if (feature.name !== name) throw new Error(CHANGED);
  const sides = feature.chance?.sides ?? 6;
  const body = fields(
    text("name", "Name, which the players learn", feature.name, { required: true }),
    prose("description", "Description, for you alone", feature.description),
    check("hidden", "Found only by searching", feature.hidden, true),
    number("x", `A search finds it on (in ${sides})`, feature.chance?.x, {
      max: sides,
      hint: "Always",
    }),
    check("roadside", "Seen from the road", feature.roadside),
  );
  /** @param {Values} given */
  async function act({ answer, x, ...details }) {
    const { features = [] } = await readHex(screen, id);
    const chance = x === null ? null : { x, sides };
    // Namesakes may have come or gone while the form was open, which gives this one an id.
    /** @param {Partial<Schema<"Feature">>} it */
    const described = (it) => JSON.stringify({ ...it, id: feature.id && it.id });
    const now = features.findIndex((it) => described(it) === described(feature));
    if (name && now < 0) throw new Error(CHANGED);
    // With its old name as its id, a renamed feature stays found.
    const isRenamed = details.name !== name && features.filter((it) => it.name === name).length === 1;
    const key = features[now]?.id ?? (isRenamed ? name : null);
    const edited = answer === "save" ? [{ ...details, name: details.name, chance, id: key }] : [];
    return patchHex(screen, id, {
      features: name ? features.toSpliced(now, 1, ...edited) : [...features, ...edited],
    });
  }
  await ask(
    name ?? `A feature of ${id}`,
    body,
    { save: "Save", ...(name && { remove: "Remove it" }) },
    { act },
  );
}
