// The referee's key to a hex. No summary has it, and it never leaves this browser.

import { ask, el } from "./dom.js";

/**
 * @typedef {Pick<Api<"Feature">, "name" | "description" | "hidden"> & {found?: boolean}} Feature
 */

/**
 * What the key says of the hex that a step entered, or of what a search found.
 * @param {Api<"RefereeEvent">} event
 */
export function keyOf(event) {
  if (event.undone || (event.type !== "moved" && event.type !== "searched")) return [];
  // The summary names those that are found.
  const features = event.feature_details?.filter((it) => it.description || !it.found);
  return paragraphs(event.type === "moved" ? event.notes : null, features ?? []);
}

/** Show the key of the party's true hex. @param {import("./api.js").Session} api */
export async function showKey(api) {
  const { position } = await api.read();
  /** @type {Api<"Hex">} */
  const { description, notes, features = [] } = await api.read(`/hexes/${position}`);
  const listed = features.map((it) => ({ ...it, hidden: it.hidden || Boolean(it.chance) }));
  const content = [
    ...(description ? [entry("To read aloud", description)] : []),
    ...paragraphs(notes, listed),
  ];
  const nothing = el("p", {}, "The map says no more of this hex.");
  await ask(`The key to ${position}`, content.length ? content : [nothing], { close: "Close" });
}

/** @param {string | null | undefined} notes @param {Feature[]} features */
const paragraphs = (notes, features) => [
  ...(notes ? [entry("Notes", notes)] : []),
  ...features.map(({ name, description, hidden, found }) => {
    const state = found ? "" : hidden ? " (hidden)" : found === false ? " (not yet seen)" : "";
    return entry(name + state, description);
  }),
];

/** @param {string} heading @param {string | null} [text] */
const entry = (heading, text) =>
  el("p", { class: "hexmarch-key" }, el("b", {}, heading), text && `: ${text}`);
