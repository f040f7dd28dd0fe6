// Saying what a map file's doubtful terrain words mean.

import { html } from "../vendor/lit-html.js";
import { choice, fields, terrainsOf, when } from "../lib/fields.js";
import { spaced } from "../lib/words.js";

const MOST_WORDS = 60;
const UNANSWERED = "Ask me in play";

export class TerrainWords {
  /**
   * For each doubtful word, what becomes of it if it is not answered.
   * @type {Map<string, string>}
   */
  #doubts = new Map();
  /**
   * An answer that the rules have no terrain for is kept, in case they are changed back.
   * @type {Map<string, string>}
   */
  #answers = new Map();
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** As the import takes them, such as `sludge=swamp`. @param {Schema<"Ruleset">} rules */
  options(rules) {
    return [...this.#answers]
      .filter(([, terrain]) => terrain in rules.terrains)
      .map((pair) => pair.join("="));
  }

  /**
   * Words that are answered are no longer in a reading, but keep their places.
   * @param {Schema<"ImportedMap">} reading
   */
  note({ unknown_terrain: unknown, guessed_terrain: guessed, warning_details: warnings }) {
    const blanks = warnings.some(
      ({ code, option }) => code === "terrains_missing" && option === "terrain",
    );
    const all = new Map(blanks ? [["blank", UNANSWERED]] : []);
    for (const words of Object.keys(unknown)) all.set(words, UNANSWERED);
    for (const [words, id] of Object.entries(guessed)) all.set(words, `Guessed: ${spaced(id)}`);
    const doubts = new Map([...all].slice(0, MOST_WORDS));
    const kept = [...this.#doubts].filter(
      ([words]) => doubts.has(words) || this.#answers.has(words),
    );
    this.#doubts = new Map([...kept, ...doubts]);
  }

  /**
   * In a key that `isLaid` on a map, a hex with no terrain keeps the map's.
   * @param {Schema<"Ruleset">} rules @param {boolean} isLaid
   */
  template(rules, isLaid) {
    /** @param {EventOn<HTMLSelectElement>} event */
    const answer = ({ target }) => {
      this.#answers.set(target.name, target.value);
      this.#changed();
    };
    const doubts = [...this.#doubts].filter(([words]) => !isLaid || words !== "blank");
    const lists = doubts.map(([words, otherwise]) => {
      const label = words === "blank" ? "Hexes with no terrain" : `“${words}”`;
      const chosen = this.#answers.get(words) ?? "";
      return choice(
        words,
        label,
        [["", isLaid && otherwise === UNANSWERED ? "As on the map" : otherwise], ...terrainsOf(rules)],
        chosen in rules.terrains ? chosen : "",
      );
    });
    return when(
      lists.length,
      () => html`<fieldset id="meanings" @change=${answer}>
      <legend>What the file’s terrain words mean</legend>${fields(lists)}
    </fieldset>`,
    );
  }
}
