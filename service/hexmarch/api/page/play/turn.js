// Whose turn it is, in the header and in the tab's title.

import { html, render } from "../vendor/lit-html.js";
import { element } from "../lib/elements.js";
import { button } from "../lib/fields.js";
import { dotted } from "../lib/words.js";

/**
 * @typedef {object} Turn
 * @property {string} words
 * @property {boolean} [isDue] Others are waiting for the reader.
 * @property {() => unknown} [go] Shows the party that is waiting, if it is not on screen.
 */

/** @param {Turn} turn @param {AnyView} view */
export function showTurn({ words, isDue, go }, view) {
  const title = dotted(
    `${isDue ? "● " : ""}${words}`,
    `${view.party.name}, day ${view.day}`,
    "Hexmarch",
  );
  if (document.title !== title) document.title = title;
  const place = element("#turn");
  place.classList.toggle("due", Boolean(isDue));
  const text = html`<bdi>${words}</bdi>`;
  render(go ? button(text, go) : text, place);
}

export function clearTurn() {
  document.title = "Hexmarch";
  render("", element("#turn"));
}
