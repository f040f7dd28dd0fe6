// Hexmarch for Foundry VTT: where the module joins Foundry's hooks. It holds no rule of the game.

import { isDolmenwood } from "./dolmenwood.js";
import { watchWeather } from "./dolmenwood-calendar.js";
import { expeditions, followLinked } from "./expedition.js";
import { keyOf } from "./key.js";
import { listenForOrders, onPreMoveToken } from "./orders.js";
import { paceOf } from "./pace.js";
import { callsForReferee, ownParties, Panel } from "./panel.js";
import { registerSettings } from "./settings.js";
import { markTruth } from "./truth.js";

/** @type {Panel | undefined} */
let panel;

const openPanel = () => (panel ??= new Panel()).render({ force: true });

/** @param {Api<"RefereeEvent">[]} [news] */
function refresh(news = []) {
  markTruth();
  if (news.some((it) => !it.undone && (callsForReferee(it) || keyOf(it).length))) openPanel();
  else if (panel?.rendered) panel.render();
}

Hooks.once("init", () => {
  registerSettings(() => {
    followLinked();
    refresh();
  });
  if (isDolmenwood()) watchWeather();
});

Hooks.once("ready", () => {
  listenForOrders();
  followLinked();
});

Hooks.on("getSceneControlButtons", (controls) => {
  const { tools } = controls.tokens;
  tools.hexmarch = {
    name: "hexmarch",
    title: "Hexmarch",
    icon: "fa-solid fa-compass",
    order: Object.keys(tools).length,
    button: true,
    onChange: openPanel,
  };
});

Hooks.on("canvasReady", () => {
  refresh();
  const isHere = ownParties().some((it) =>
    it.links.some(({ scene }) => scene === canvas.scene?.id),
  );
  if (isHere && game.user.isGM) openPanel();
});

// A referee who has just left may have had news that the world has not been shown.
Hooks.on("userConnected", () => expeditions.forEach((it) => it.onNews()));

// A group's sheet may set the pace, which the window shows.
let paces = "";
Hooks.on("updateActor", () => {
  const before = paces;
  paces = ownParties().map(paceOf).join();
  if (paces !== before) refresh();
});

Hooks.on("preMoveToken", onPreMoveToken);
Hooks.on("hexmarch.refresh", refresh);
