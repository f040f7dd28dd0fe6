// The map being painted, and the strokes that can be taken back.

import { applyChange, isEmpty, paintingOf } from "./changes.js";

/**
 * @import { Change } from "./changes.js"
 *
 * @typedef {object} Keeper Where strokes are kept. Each call has a change, and the one that
 *   would take it back.
 * @property {(change: Change, back: Change) => unknown} save
 * @property {(change: Change, back: Change) => unknown} undo
 */

export class History {
  /** @type {Change[]} */
  #undoes = [];
  /** @type {Change[]} */
  #redoes = [];
  #keeper;

  /** @param {HexMap} map @param {Keeper} keeper */
  constructor(map, keeper) {
    this.map = paintingOf(map);
    this.#keeper = keeper;
  }

  get canUndo() {
    return this.#undoes.length > 0;
  }

  get canRedo() {
    return this.#redoes.length > 0;
  }

  /** @param {Change} change */
  make(change) {
    if (isEmpty(change)) return;
    this.#redoes = [];
    this.#apply(change, this.#undoes, "save");
  }

  undo = () => this.#apply(this.#undoes.pop(), this.#redoes, "undo");

  redo = () => this.#apply(this.#redoes.pop(), this.#undoes, "save");

  /** For when the strokes are no longer those that were kept. */
  clear() {
    [this.#undoes, this.#redoes] = [[], []];
  }

  /** @param {Change | undefined} change @param {Change[]} stack @param {keyof Keeper} how */
  #apply(change, stack, how) {
    if (!change) return;
    const back = applyChange(this.map, change);
    stack.push(back);
    this.#keeper[how](change, back);
  }
}
