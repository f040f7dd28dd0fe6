// The server's picture of the map, which can be pointed at and clicked.

import { render } from "../vendor/lit-html.js";
import { sourceOf } from "../lib/elements.js";
import { button, when } from "../lib/fields.js";
import { shifted } from "../lib/places.js";
import { coalesced } from "../lib/retries.js";
import { marks } from "./marks.js";

/** @import { Marked, Polygons } from "./marks.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The id of the hex that an event happened on, if any. @param {Event} event */
const hexOf = (event) => sourceOf(event, "[data-hex]")?.getAttribute("data-hex");

export class Board {
  frame = Object.assign(document.createElement("div"), { id: "map", tabIndex: 0 });
  /** The hex under the mouse or the keyboard's cursor, if any. @type {string | null} */
  pointed = null;
  /** @type {Polygons} */
  #hexes = new Map();
  #marks = document.createElementNS("http://www.w3.org/2000/svg", "g");
  /** @type {Marked} */
  #shown = {};
  /** @type {string | null | undefined} */
  #followed = null;
  #changed;

  /**
   * `picture` fetches the SVG. `choose` is given the id of a hex that is clicked or entered.
   * `changed` is called when `pointed` or the zoom button may have.
   * @param {object} options @param {() => Promise<string>} options.picture
   * @param {(id: string) => unknown} options.choose @param {() => void} [options.changed]
   * @param {boolean} [options.whole]
   */
  constructor({ picture, choose, changed = () => {}, whole = false }) {
    this.redraw = coalesced("Drawing the map", async () => this.#inline(await picture()));
    this.#changed = changed;
    this.#marks.classList.add("marks");
    const { frame } = this;
    frame.classList.toggle("whole", whole);
    frame.role = "application";
    frame.ariaLabel = "Map. Arrow keys point at a hex, and Enter chooses it.";
    // A finger does not hover, and would leave the last hex that it touched pointed at.
    frame.onpointermove = (event) => event.pointerType === "mouse" && this.point(hexOf(event));
    frame.onpointerleave = frame.onblur = () => this.point(null);
    frame.onkeydown = (event) => this.#press(event, choose);
    frame.onclick = (event) => {
      const id = hexOf(event);
      if (id) choose(id);
    };
    // A phone's address bar changes only the height, and does so with every scroll.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth) this.centreOn(this.#shown.position);
      width = innerWidth;
      changed();
    });
  }

  /** @param {string} [id] */
  has = (id) => this.#hexes.has(id);

  /** There is none while the whole picture fits as it is. */
  zoomButton() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight, classList } = this.frame;
    const isWhole = classList.contains("whole");
    const zoom = () => {
      classList.toggle("whole");
      this.centreOn(this.#shown.position);
      this.#changed();
    };
    const overflows = scrollWidth > clientWidth || scrollHeight > clientHeight;
    return when(isWhole || overflows, () => button(isWhole ? "Close up" : "Whole map", zoom));
  }

  /** Mark the party's believed `position`, its `moves` or a `route`, and a `selected` hex. */
  show(shown = this.#shown) {
    this.#shown = shown;
    render(marks(this.#hexes, { ...shown, pointed: this.pointed }), this.#marks);
  }

  /** @param {string | null} [id] */
  point(id = null) {
    if (id === this.pointed) return;
    this.pointed = id;
    this.show();
    this.#changed();
  }

  /**
   * Scroll to a hex, unless it is `margin` hexes clear of every edge already.
   * @param {string | null} [id]
   */
  centreOn(id, margin = Infinity) {
    const hex = this.#hexes.get(id)?.getBoundingClientRect();
    if (!hex) return;
    const frame = this.frame.getBoundingClientRect();
    const across = hex.x + hex.width / 2 - (frame.x + frame.width / 2);
    const down = hex.y + hex.height / 2 - (frame.y + frame.height / 2);
    const room = Math.min(frame.width / 2 - Math.abs(across), frame.height / 2 - Math.abs(down));
    if (room < margin * hex.width) this.frame.scrollBy(across, down);
  }

  /** @param {string} text */
  #inline(text) {
    const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    const { scrollLeft, scrollTop } = this.frame;
    const polygons = [...picture.querySelectorAll("polygon")].filter((it) => it.dataset.hex);
    this.#hexes = new Map(polygons.map((polygon) => [polygon.dataset.hex, polygon]));
    // Beside the hexes' group, which shares their coordinates, and last, so as to be on top.
    polygons[0].parentNode?.parentNode?.append(this.#marks);
    this.frame.style.setProperty("--drawn", `${picture.getAttribute("width")}px`);
    this.frame.replaceChildren(picture);
    this.frame.scrollTo(scrollLeft, scrollTop);
    this.show();
    const { position } = this.#shown;
    if (this.#followed !== position && this.has(position)) {
      this.centreOn(position, this.#followed ? 1.5 : Infinity);
      this.#followed = position;
    }
    this.#changed();
  }

  /** @param {KeyboardEvent} event @param {(id: string) => unknown} choose */
  #press(event, choose) {
    const from = this.pointed ?? this.#shown.position;
    if (event.altKey || event.ctrlKey || event.metaKey || !from) return;
    if (event.key in ARROWS) {
      const next = shifted(from, ARROWS[event.key]);
      if (this.has(next)) this.point(next);
      this.centreOn(this.pointed, 1);
    } else if (["Enter", " "].includes(event.key) && this.pointed) {
      if (!event.repeat) choose(this.pointed);
    } else {
      return;
    }
    event.preventDefault();
  }
}
