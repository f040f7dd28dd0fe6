// Saying which columns of a hex key hold what.

import { html } from "../vendor/lit-html.js";
import { sourceOf } from "../lib/elements.js";
import { fields, text, valuesOf, when } from "../lib/fields.js";

const ROLES = {
  hex: "Hex",
  terrain: "Terrain",
  name: "Name",
  notes: "Notes",
  feature: "Feature",
  region: "Region",
  x: "Or across",
  y: "and down",
};
const SAMPLE_BYTES = 600;

export class Columns {
  /** @type {Record<string, string | null>} */
  #chosen = {};
  #firstLines = "";
  #changed;

  /** @param {File} file @param {() => void} changed */
  constructor(file, changed) {
    this.#changed = changed;
    file
      .slice(0, SAMPLE_BYTES)
      .text()
      .then((start) => {
        // A workbook or a zip is not text.
        if (!start.includes("\0")) this.#firstLines = start.split(/\r?\n/, 3).join("\n");
      });
  }

  /** As the import takes it, such as `hex=1,terrain=2`. */
  get option() {
    return Object.entries(this.#chosen)
      .filter(([, column]) => column)
      .map((pair) => pair.join("="))
      .join(",");
  }

  /** Take the server's guess, unless the referee has said otherwise. @param {string} option */
  suggest(option) {
    if (!this.option)
      this.#chosen = Object.fromEntries(option.split(",").map((pair) => pair.split("=")));
  }

  /** @param {boolean} open */
  template(open) {
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      Object.assign(this.#chosen, valuesOf(sourceOf(event, "details") ?? document.body));
      this.#changed();
    };
    // This may be inside a dialog's form, which Enter would otherwise send.
    /** @param {KeyboardEvent} event */
    const enter = (event) => event.key === "Enter" && submit(event);
    const boxes = Object.entries(ROLES).map(([role, label]) =>
      text(role, label, this.#chosen[role], { wide: false }),
    );
    return html`<details id="columns" ?open=${open}>
      <summary>Columns</summary>
      <div class="stack" @keydown=${enter}>
        ${when(this.#firstLines, () => html`<pre>${this.#firstLines}</pre>`)}
        <p class="aside">Give a column’s heading, letter or number, or a field’s name. One left empty is found by its heading.</p>
        ${fields(boxes)}
        <p><button type="button" @click=${submit}>Read again</button></p>
      </div>
    </details>`;
  }
}
