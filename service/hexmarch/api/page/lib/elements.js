// Finding the elements that the page has drawn, and those that events come from.

/** An element that must be there. @param {string} selector @param {ParentNode} [within] */
export function element(selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * The nearest element that matches `selector`, at or above an event's target.
 * @param {Event} event @param {string} selector
 */
export const sourceOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;
