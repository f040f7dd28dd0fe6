// The parts that the panels are made of.

import { html } from "../vendor/lit-html.js";
import { when } from "../lib/fields.js";

/** @param {string} title @param {Content} actions @param {...Content} content */
export const section = (title, actions, ...content) =>
  html`<section class="part" aria-label=${title}>
    <div class="row"><h3 class="grow">${title}</h3>${actions}</div>
    ${content}
  </section>`;

/** @param {string} name @param {Content} [about] @param {...Content} actions */
export const row = (name, about, ...actions) =>
  html`<li><span><bdi>${name}</bdi><small>${about}</small></span>${actions}</li>`;

/** @param {Content[]} items */
export const rows = (items) => when(items.length, () => html`<ul class="rows">${items}</ul>`);
