// The box that says what happened, what to read out, and what to do next. It is always in view.

import { html } from "../vendor/lit-html.js";
import { ask } from "../lib/dialogs.js";
import { element } from "../lib/elements.js";
import { button, link, when } from "../lib/fields.js";

/**
 * @typedef {object} Step Something to do next.
 * @property {Content} label
 * @property {() => unknown} take
 * @property {boolean} [isOptional] It is never the one red button.
 *
 * @typedef {object} Told
 * @property {number} key Changes when there is something new.
 * @property {Content[]} headlines
 * @property {Content} [happened]
 * @property {Content} [heard]
 * @property {string | false} [wait] Who is waiting for whom.
 * @property {Step[]} steps The most pressing first.
 */

/** @param {string} kind @param {string} title @param {Content} content */
const part = (kind, title, content) =>
  when(
    content,
    () =>
      html`<div class="part-told ${kind}"><h2>${title}</h2><div class="pane">${content}</div></div>`,
  );

/** @param {Told} told */
const accounts = ({ headlines, happened, heard }) => [
  when(headlines.length, () => html`<ul class="headlines pane">${headlines}</ul>`),
  part("happened", "What happened", happened),
  part("heard", "The players hear", heard),
];

export class OutcomeBox {
  /** On a phone the box lies over the orders, so it can be folded away until the next news. */
  #isFolded = false;
  /** @type {number | undefined} */
  #key;
  #isNew = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    // The font arrives later, and takes other room.
    document.fonts.addEventListener("loadingdone", () => {
      this.#isNew = true;
      redraw();
    });
  }

  /** @param {Told} told @param {Content} brief @param {boolean} isBusy */
  template(told, brief, isBusy) {
    if (told.key !== this.#key) [this.#key, this.#isFolded, this.#isNew] = [told.key, false, true];
    const fold = () => {
      [this.#isFolded, this.#isNew] = [!this.#isFolded, true];
      this.#redraw();
    };
    const first = told.steps.find(({ isOptional }) => !isOptional);
    const steps = told.steps.map((it) => button(it.label, it.take, it === first ? "primary" : ""));
    const readAll = () =>
      ask(
        "The outcome",
        html`<div class="in-full">${accounts(told)}</div>`,
        {},
        { cancel: "Close" },
      );
    return html`<section id="outcome" class=${this.#isFolded ? "folded" : ""} tabindex="-1"
      aria-label="Outcome" aria-live="polite" aria-busy=${isBusy}>
      <p class="brief">${brief}${link(this.#isFolded ? "Show" : "Hide", fold)}</p>
      <div class="accounts">${accounts(told)}</div>
      <div class="next">
        ${when(told.wait, (words) => html`<b id="wait">${words}</b>`)}${steps}
        <span class="read-all">${link("Read it all", readAll)}</span>
      </div>
    </section>`;
  }

  /** Once it is drawn: mark what is cut off, and turn a new account to how it ended. */
  fit() {
    const box = element("#outcome");
    for (const pane of box.querySelectorAll(".pane")) {
      pane.classList.toggle("cut", pane.scrollHeight > pane.clientHeight + 2);
    }
    // So that a control is not scrolled to under the box.
    document.documentElement.style.setProperty("--outcome-height", `${box.offsetHeight}px`);
    if (!this.#isNew) return;
    this.#isNew = false;
    for (const pane of box.querySelectorAll(".pane")) {
      const end = pane.querySelector(".account")?.getBoundingClientRect().bottom ?? -Infinity;
      const beyond = end - pane.getBoundingClientRect().bottom;
      pane.scrollTop = Math.max(pane.scrollTop + beyond + 4, 0);
    }
  }
}
