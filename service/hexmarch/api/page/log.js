// The log, newest first, under a heading for each day.

import { $, el } from "./dom.js";

const MOST_SHOWN = 500;
const STRIKING = [
  "encountered",
  "encounter",
  "mishap",
  "mishap_suffered",
  "strayed",
  "bearings_regained",
];

function weight({ type, lost, undone }) {
  if (undone) return "undone";
  if (lost || STRIKING.includes(type)) return "striking";
  return type.endsWith("_checked") && "routine";
}

export class Log {
  #day = null;
  #button;
  #lines = new Map();
  #reveals = new Set();

  /** It starts near `lastEvent`. `button` may give an event something to press. */
  constructor(lastEvent, button = () => null) {
    this.last = Math.max(lastEvent - MOST_SHOWN, 0);
    this.#button = button;
    if (this.last) $("#log").append(el("p", { class: "aside" }, "Earlier events are left out."));
  }

  add(event) {
    if (event.number <= this.last) return;
    this.last = event.number;
    if (event.day !== this.#day) {
      this.#day = event.day;
      $("#log").prepend(el("h3", {}, `Day ${event.day}`), el("ul"));
    }
    const words = event.summary.replace(/^Day \d+\. /, "");
    const line = el("li", { class: weight(event) }, words, " ", this.#button(event));
    this.#lines.set(event.number, line);
    if (event.type === "revealed") this.#reveals.add(event.number);
    $("#log ul").prepend(line);
    if (event.type === "undone" && event.first_event) this.#strikeOut(event);
  }

  #strikeOut({ first_event: first, last_event: last }) {
    for (const [number, line] of this.#lines) {
      if (number < first || number > last) continue;
      line.className = "undone";
      line.querySelector("button")?.remove();
      if (this.#reveals.has(number)) line.textContent = "The referee has taken this back.";
    }
  }
}
