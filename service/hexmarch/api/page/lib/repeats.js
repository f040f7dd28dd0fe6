// A double click, a double tap or a held key presses a control once.

import { sourceOf } from "./elements.js";

const DOUBLE_TAP_MS = 300;
const CONTROLS = "button, [data-hex]";

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// The second click may land on another control, which has taken the first one's place.
addEventListener(
  "click",
  (event) => event.detail > 1 && sourceOf(event, CONTROLS) && swallow(event),
  { capture: true },
);

addEventListener(
  "keydown",
  (event) =>
    event.repeat && event.key === "Enter" && !sourceOf(event, "textarea") && swallow(event),
  { capture: true },
);

// Not every phone counts a second tap in its click's `detail`.
/** @type {{control: Element | null, time: number}} */
let lastTap = { control: null, time: 0 };
addEventListener("touchend", (event) => {
  const control = sourceOf(event, CONTROLS);
  const again = control === lastTap.control && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
  if (control && again && event.cancelable) event.preventDefault();
  lastTap = { control, time: event.timeStamp };
});
