// Choosing the picture to trace, and lining it up by two of its hexes.

import { html } from "../vendor/lit-html.js";
import { fillIn } from "../lib/dialogs.js";
import { aside, button, choice, text, when } from "../lib/fields.js";
import { filePicker } from "../lib/file-reading.js";
import { attempt } from "../lib/notices.js";
import { Gazetteer } from "../lib/places.js";

/**
 * @import { Point } from "./grid.js"
 * @import { Painter } from "./painter.js"
 */

export const PINNING_STEPS = [
  "Line it up: press the middle of a hex near one corner of your picture.",
  "Now press the middle of a hex near the opposite corner.",
];
const OTHER_GRID =
  "If every other column or row is half a hex out, the picture has another kind of grid. " +
  "Before play, and before any road is drawn, press Done and change Grid.";
const FITS = [
  ["stretch", "Stretching it: a file, or a straight scan"],
  ["turn", "Turning it: a photo, or a crooked scan"],
];

/** @param {Painter} painter @param {File} file */
export const takePicture = (painter, file) =>
  attempt("Reading the picture", async () => {
    await painter.tracing.take(file, painter.area);
    startPinning(painter);
  });

/** @param {Painter} painter */
function startPinning(painter) {
  painter.toolbox.set({ tool: "picture" });
  painter.tracing.pinning = [];
  painter.viewport.fit(painter.tracing.area, Infinity);
  painter.draw();
  painter.focus();
}

/** Ask which hex the picture shows at `point`. @param {Painter} painter @param {Point} point */
export async function pinAt(painter, point) {
  const { tracing, grid } = painter;
  const field = text("hex", "Its number: column, then row", null, {
    required: true,
    hint: `Such as ${grid.at(point)}`,
  });
  await fillIn("Which hex is that?", field, "Pin it", async (given) => {
    const id = await new Gazetteer(painter.map.hexes).find(given.hex);
    return id && tracing.pin(point, grid.centre(id));
  });
  if (!tracing.isLiningUp) painter.showAll();
  painter.draw();
}

/** @param {Painter} painter */
export function pictureControls(painter) {
  const { tracing } = painter;
  /** @param {() => unknown} change */
  const keep = (change) => attempt("", change).then(painter.draw);
  /** @param {EventOn<HTMLInputElement>} event */
  const set = ({ target }) => {
    if (target.name === "cover") tracing.cover = target.valueAsNumber;
    else tracing.fit = target.value === "turn" ? "turn" : "stretch";
    painter.draw();
  };
  const title = tracing.isShown ? "Choose another picture" : "Drop a picture here, or choose one";
  return html`${when(
    tracing.isShown,
    () => html`<p class="row">
        ${button("Line it up", () => startPinning(painter))}
        ${button("Take it away", () => keep(() => tracing.remove()))}
      </p>
      <div class="stack" @input=${set} @change=${() => keep(() => tracing.save())}>
        <label>How much the paint hides it
          <input type="range" name="cover" min="0.1" max="1" step="0.05" .value=${`${tracing.cover}`}>
        </label>
        ${choice("fit", "Fit it by", FITS, tracing.fit)}
        ${aside(OTHER_GRID)}
      </div>`,
  )}
  ${filePicker("picture-file", title, "It stays in this browser", (file) => takePicture(painter, file))}`;
}
