// Where hexes lie on the plane, in the measures of the server's pictures.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{west: number, north: number, east: number, south: number}} Bounds
 *   The first and last columns and rows.
 */

/** From a hex's centre to a corner. */
export const SIDE = 44;
/** Between the centres of hexes that touch. */
export const ACROSS = SIDE * Math.sqrt(3);

export const LAYOUTS = [
  ["even_q", "Flat tops: 0201 is south-east of 0101"],
  ["odd_q", "Flat tops: 0201 is north-east of 0101"],
  ["even_r", "Pointed tops: 0102 is south-east of 0101"],
  ["odd_r", "Pointed tops: 0102 is south-west of 0101"],
];

/** @param {number} col @param {number} row */
export const hexId = (col, row) =>
  Math.min(col, row) >= 0 && Math.max(col, row) <= 99
    ? `${10_000 + col * 100 + row}`.slice(1)
    : `${col}.${row}`;

/** @param {string} id */
export const colRow = (id) =>
  (id.includes(".") ? id.split(".") : [id.slice(0, 2), id.slice(2)]).map(Number);

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @param {Point} from @param {Point} to @param {number} [share] */
export const between = (from, to, share = 0.5) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @param {string[]} ids @returns {Bounds} */
export function boundsOf(ids) {
  let [west, north, east, south] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [col, row] of ids.map(colRow)) {
    [west, east] = [Math.min(west, col), Math.max(east, col)];
    [north, south] = [Math.min(north, row), Math.max(south, row)];
  }
  return { west, north, east, south };
}

/** @param {Bounds} bounds @param {string} id */
export function holds({ west, north, east, south }, id) {
  const [col, row] = colRow(id);
  return west <= col && col <= east && north <= row && row <= south;
}

export class Grid {
  #flat;
  #even;

  /** @param {string} [layout] */
  constructor(layout = "even_q") {
    this.#flat = layout.endsWith("q");
    this.#even = layout.startsWith("even") ? 1 : 0;
    /** How far apart columns are, and rows. */
    this.pitch = this.#flat ? { x: 1.5 * SIDE, y: ACROSS } : { x: ACROSS, y: 1.5 * SIDE };
    /** A hex's corners from its centre, clockwise. */
    this.corners = [0, 1, 2, 3, 4, 5].map((sixth) => {
      const angle = ((sixth + (this.#flat ? 0 : 0.5)) * Math.PI) / 3;
      return { x: SIDE * Math.cos(angle), y: SIDE * Math.sin(angle) };
    });
  }

  /** How far a column is pushed down, or a row right, in hexes. @param {number} line */
  #push = (line) => ((line + this.#even) & 1) / 2;

  /** @param {number} col @param {number} row @returns {Point} */
  place(col, row) {
    const { x, y } = this.pitch;
    return this.#flat
      ? { x: col * x, y: (row + this.#push(col)) * y }
      : { x: (col + this.#push(row)) * x, y: row * y };
  }

  /** @param {string} id */
  centre(id) {
    const [col, row] = colRow(id);
    return this.place(col, row);
  }

  /** The hex that a point is in, which is the one with the nearest centre. @param {Point} point */
  at(point) {
    const [x, y] = [point.x / this.pitch.x, point.y / this.pitch.y];
    const first = Math.floor(this.#flat ? x : y);
    const [one, other] = [first, first + 1].map((line) => {
      const along = Math.round((this.#flat ? y : x) - this.#push(line));
      return this.#flat ? hexId(line, along) : hexId(along, line);
    });
    return distance(this.centre(one), point) <= distance(this.centre(other), point) ? one : other;
  }

  /** The six hexes round `id`. The nth lies beyond corners n and n + 1. @param {string} id */
  neighbours(id) {
    const [col, row] = colRow(id);
    const back = this.#push(this.#flat ? col : row) ? 0 : -1;
    const steps = this.#flat
      ? [1, back + 1, 0, 1, -1, back + 1, -1, back, 0, -1, 1, back]
      : [back + 1, 1, back, 1, -1, 0, back, -1, back + 1, -1, 1, 0];
    return this.corners.map((_, face) => hexId(col + steps[2 * face], row + steps[2 * face + 1]));
  }

  /** `id` and the hexes up to `radius` from it. @param {string} id @param {number} radius */
  within(id, radius) {
    let ids = [id];
    while (radius--) ids = [...new Set(ids.flatMap((it) => [it, ...this.neighbours(it)]))];
    return ids;
  }

  /** The hexes after `from` on the straightest way to `to`. @param {string} from @param {string} to */
  line(from, to) {
    const [start, end] = [this.centre(from), this.centre(to)];
    const ids = [];
    for (let here = from; here !== to; ids.push(here)) {
      const left = distance(this.centre(here), end);
      /** @param {string} id */
      const offLine = (id) => {
        const { x, y } = this.centre(id);
        return Math.abs((x - start.x) * (end.y - start.y) - (y - start.y) * (end.x - start.x));
      };
      // Only the one or two neighbours that lie within 60° of the way are a step nearer.
      const nearer = this.neighbours(here).filter(
        (id) => distance(this.centre(id), end) ** 2 < left ** 2 + ACROSS ** 2 - ACROSS * left - 1,
      );
      here = nearer.reduce((best, id) => (offLine(id) < offLine(best) - 1 ? id : best));
    }
    return ids;
  }

  /** A hex's outline, as SVG path data. @param {Point} centre */
  outline = ({ x, y }) => `M${this.corners.map((it) => `${x + it.x},${y + it.y}`).join("L")}Z`;
}
