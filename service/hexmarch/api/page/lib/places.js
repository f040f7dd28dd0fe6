// Finding hexes: by id, by name, and fit for a party to start in.

import { html } from "../vendor/lit-html.js";
import { ask, say } from "./dialogs.js";
import { choice, terrainsOf } from "./fields.js";

const MOST_OFFERED = 300;
const HEX_ID = /^(\d{4}|-?\d+\.-?\d+)$/;

/** @param {string} name */
const folded = (name) =>
  name
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();

/**
 * Ids are `0505`, or `120.7` and `-1.3` outside 0..99.
 * @param {string} id @param {number[]} [by]
 */
export function shifted(id, [across, down] = [0, 0]) {
  const [col, row] = id.includes(".") ? id.split(".") : [id.slice(0, 2), id.slice(2)];
  const place = [Number(col) + across, Number(row) + down];
  const short = place.every((number) => number >= 0 && number <= 99);
  return short ? place.map((number) => `${number}`.padStart(2, "0")).join("") : place.join(".");
}

/** The named hexes and features of the referee's map, or of the players'. */
export class Gazetteer {
  /** Each name, with the id of its hex. */
  #places;

  /** @param {Record<string, AnyHex>} [hexes] */
  constructor(hexes = {}) {
    this.#places = Object.entries(hexes).flatMap(([id, { name, features = [] }]) => {
      const names = [name, ...features.map((it) => (typeof it === "string" ? it : it.name))];
      return [...new Set(names)].flatMap((each) => (each ? [{ id, name: each }] : []));
    });
    const offered = this.#places.slice(0, MOST_OFFERED);
    /** Suggestions, for an input with `list="places"`. */
    this.list = html`<datalist id="places">
      ${offered.map(({ id, name }) => html`<option value=${name}>${id}</option>`)}
    </datalist>`;
  }

  /**
   * The hex that `words` name. If several fit, it asks, and gives null if none is chosen.
   * @param {string} words @returns {Promise<string | null>}
   */
  async find(words) {
    if (HEX_ID.test(words)) return shifted(words);
    const sought = folded(words);
    const partly = this.#places.filter(({ name }) => folded(name).includes(sought));
    const wholly = partly.filter(({ name }) => folded(name) === sought);
    const best = wholly.length ? wholly : partly;
    const fits = [...new Map(best.map(({ id, name }) => [id, name]))].slice(0, MOST_OFFERED);
    if (!fits.length) {
      throw new Error(`Nothing on the map is called “${words}”. A hex’s number is like 0505.`);
    }
    if (fits.length === 1) return fits[0][0];
    const choices = fits.map(([id, name]) => [id, `${name}, ${id}`]);
    return (
      (await ask("Which one?", choice("id", "Place", choices), { go: "That one" }))?.id ?? null
    );
  }

  /**
   * The same for a list. Names are parted by commas or semicolons, and ids by spaces too.
   * @param {string} list
   */
  async findAll(list) {
    const parted = list.replace(/[^\s,;]+/g, (word) => (HEX_ID.test(word) ? `;${word};` : word));
    const ids = new Set();
    for (const words of parted.split(/[,;]/).filter((it) => it.trim())) {
      const id = await this.find(words.trim());
      if (!id) return null;
      ids.add(id);
    }
    return [...ids];
  }
}

/**
 * A hex that is listed with no terrain does not take the map's default.
 * @param {HexMap} map @param {string} id
 */
export const terrainOf = (map, id) => (map.hexes[id] ? map.hexes[id].terrain : map.default_terrain);

/**
 * Why a party with this vehicle, if any, should not start at `id`; or "" if it may.
 * @param {HexMap} map @param {Schema<"Ruleset">} rules @param {string} id
 * @param {string | null} vehicle
 */
export function unfitStart(map, rules, id, vehicle) {
  const hex = map.hexes[id] ?? {};
  const terrain = rules.terrains[terrainOf(map, id) ?? ""] ?? {};
  const terrainClass = rules.classes[terrain.class ?? ""] ?? {};
  if (hex.impassable ?? terrain.impassable) return `${id} is impassable.`;
  const afloat = vehicle && rules.vehicles[vehicle]?.boat;
  return terrainClass.needs_boat && !afloat ? `${id} is water, and the party has no boat.` : "";
}

/**
 * Resolves to `{}` if the map says what `id` is, or else to the `terrain` chosen, or to null.
 * @param {HexMap} map @param {Schema<"Ruleset">} rules @param {string} id
 */
export async function terrainFor(map, rules, id) {
  if (terrainOf(map, id)) return {};
  const question = [
    say(`The map does not say what ${id} is.`),
    choice("terrain", "Terrain", terrainsOf(rules), rules.start_terrain),
  ];
  const given = await ask("What lies there?", question, { go: "Go on" });
  return given && { terrain: given.terrain };
}

/**
 * A boat starts on a river if there is one, and any other party in a settlement.
 * @param {HexMap} map @param {Schema<"Ruleset">} rules @param {string | null} vehicle
 */
export function likelyStart(map, rules, vehicle) {
  const rivers = map.routes?.filter(({ kind }) => kind === "river") ?? [];
  const afloat = vehicle && rules.vehicles[vehicle]?.boat;
  // The server sends a route's hexes as ids, though it also reads other forms.
  const banks = afloat ? rivers.flatMap(({ hexes }) => /** @type {string[]} */ (hexes)) : [];
  const fit = (banks.length ? banks : Object.keys(map.hexes).sort()).filter(
    (id) => map.hexes[id]?.terrain && !unfitStart(map, rules, id, vehicle),
  );
  const settled = fit.filter((id) => map.hexes[id].settlement);
  const among = settled.length ? settled : fit;
  return among[(among.length - 1) >> 1] ?? Object.keys(map.hexes)[0] ?? "5050";
}
