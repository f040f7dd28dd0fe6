// Editing a hex and its features.

import { settleClashes, untilSaved } from "../lib/clashes.js";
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

/**
 * Save the changes that `edit` makes of the hex as it is now. It may give null, to go back.
 * @param {RefereeScreen} screen @param {string} id
 * @param {(now: Schema<"Hex">) => Promise<Values | null>} edit
 */
const saveHex = (screen, id, edit) =>
  untilSaved(async () => {
    const now = await readHex(screen, id);
    const changes = await edit(now);
    if (!changes || !Object.keys(changes).length) return changes;
    const was = Object.fromEntries(Object.entries(now).filter(([name]) => name in changes));
    return screen.play(`hexes/${id}`, { ...changes, was }, "PATCH");
  });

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
  await fillIn(`Hex ${id}`, body, "Save", (given) =>
    saveHex(screen, id, (now) => settleClashes(changed(given, hex), hex, now)),
  );
}

/** A feature as its form has it. @param {Partial<Schema<"Feature">>} feature */
const asForm = ({ name, description, hidden, roadside, chance }) => ({
  name,
  description,
  hidden,
  roadside,
  chance: chance?.x,
});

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
    number("chance", `A search’s chances in ${sides}`, feature.chance?.x, {
      max: sides,
      hint: "Always",
    }),
    check("roadside", "Seen from the road", feature.roadside),
  );
  /** @param {Values} given @param {Schema<"Hex">} hex */
  async function edit({ answer, ...typed }, { features = [] }) {
    const [before, place] = [asForm(feature), name ? placeOf(feature, features) : -1];
    // One that has been removed meanwhile is put back, so that what was typed is kept.
    const now = features[place] ?? feature;
    if (answer === "remove") {
      if (JSON.stringify(asForm(now)) !== JSON.stringify(before)) throw new Error(CHANGED);
      return place < 0 ? {} : { features: features.toSpliced(place, 1) };
    }
    const changes = await settleClashes(changed(typed, before), before, asForm(now));
    if (!changes) return null;
    /** @type {Values} */
    const { chance: x, ...details } = { ...asForm(now), ...changes };
    // With its old name as its id, a renamed feature stays found.
    const isRenamed =
      details.name !== name && features.filter((it) => it.name === name).length === 1;
    const edited = {
      ...details,
      chance: x == null ? null : { x, sides },
      id: now.id ?? (isRenamed ? name : null),
    };
    return {
      features:
        place < 0
          ? [...features, edited]
          : [...features.slice(0, place), edited, ...features.slice(place + 1)],
    };
  }
  /** @param {Values} given */
  const act = (given) => saveHex(screen, id, (hex) => edit(given, hex));
  await ask(
    name ?? `A feature of ${id}`,
    body,
    { save: "Save", ...(name && { remove: "Remove it" }) },
    { act },
  );
}

/**
 * Where a feature is now, or -1. Namesakes may have come or gone, which gives it an id.
 * @param {Partial<Schema<"Feature">>} feature @param {Schema<"Feature">[]} features
 */
function placeOf(feature, features) {
  const same = features.findIndex(
    (it) =>
      JSON.stringify(asForm(it)) === JSON.stringify(asForm(feature)) &&
      (!feature.id || it.id === feature.id),
  );
  return same >= 0
    ? same
    : features.findIndex((it) => (it.id ?? it.name) === (feature.id ?? feature.name));
}
