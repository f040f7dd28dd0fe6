// The players' map, as Hexmarch draws it. The scene is the referee's own picture, so what the party
// has seen or been told of shows only here.

import { ask, el } from "./dom.js";
import { expeditionOf } from "./expedition.js";

const WIDTH = 720;
// Enough for what a climb for a view shows.
const BEYOND_SIGHT = 4;

/**
 * The picture as a `data:` URL, which holds no token. Only a referee's browser can get it.
 * @param {import("./settings.js").Party} party @param {boolean} whole
 */
export function pictureOf({ session, view }, whole) {
  const query = whole ? "" : `?radius=${view.sight + BEYOND_SIGHT}`;
  return expeditionOf(session).api.picture(`/player/map.png${query}`);
}

/** @param {(whole: boolean) => Promise<string>} draw */
export async function showChart(draw, whole = false) {
  const picture = el("img", { class: "hexmarch-chart", src: await draw(whole), alt: "The map" });
  const buttons = { close: "Close", other: whole ? "Round the party" : "Whole map" };
  const answer = await ask("The party's map", [picture], buttons, { width: WIDTH });
  if (answer?.action === "other") await showChart(draw, !whole);
}
