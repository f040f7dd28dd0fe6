// The Hexmarch window: each party's day and its orders, and for a referee the truth and the log.

import { showChart } from "./chart.js";
import { attempt, el } from "./dom.js";
import { expeditions, NO_TOKEN } from "./expedition.js";
import { keyOf, showKey } from "./key.js";
import { link, unlink } from "./link.js";
import { busy, drawChart, give, mayLead } from "./orders.js";
import { paceControl } from "./pace.js";
import { changeParty, takeRoster } from "./party-forms.js";
import { checkForEncounter, giveNote, revealHexes, rollOnTable, setSight } from "./rulings.js";
import { parties, partyOf, tokenOf } from "./settings.js";
import { gameSystem } from "./systems.js";
import { sendTables } from "./tables.js";
import { setTimer, timeLeft } from "./timers.js";
import { capitalised, counted, leftToday, spaced } from "./words.js";

/**
 * @typedef {import("./expedition.js").Expedition} Expedition
 * @typedef {import("./settings.js").Party} Party
 */

const CALLS_FOR_REFEREE = ["encountered", "mishap_suffered", "ruling_needed", "timer_ended"];

/** @param {Api<"RefereeEvent">} event */
export const callsForReferee = (event) =>
  CALLS_FOR_REFEREE.includes(event.type) ||
  (event.type === "hazard_rolled" && Boolean(event.signs)) ||
  (event.type === "tired" && event.members.some((it) => it.died));

/** A referee's are all of them; a player's are those whose token they own. */
export const ownParties = () => parties().filter((it) => game.user.isGM || mayLead(it, game.user));

const selected = () => canvas.tokens?.controlled[0]?.document;

export class Panel extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "hexmarch-panel",
    classes: ["hexmarch"],
    window: { title: "Hexmarch", icon: "fa-solid fa-compass", resizable: true },
    position: { width: 380, top: 80, left: 120 },
  };

  async _renderHTML() {
    const own = ownParties();
    const advice = game.user.isGM
      ? "Put the party's token on a hex whose number you know, and select it."
      : "You own no token that is linked to a party.";
    return [
      ...own.map(section),
      ...(own.length ? [] : [el("p", {}, advice)]),
      ...(game.user.isGM ? [row(button("Link the selected token", () => link(selected())))] : []),
    ];
  }

  /** @param {HTMLElement[]} result @param {HTMLElement} content */
  _replaceHTML(result, content) {
    content.replaceChildren(...result);
  }
}

/** @param {string} label @param {() => Promise<unknown>} work */
function button(label, work, disabled = false) {
  const element = el("button", { type: "button", disabled }, label);
  element.addEventListener("click", () => attempt(work));
  return element;
}

/** @param {...import("./dom.js").Child} buttons */
const row = (...buttons) => el("div", { class: "hexmarch-buttons" }, ...buttons);

/** @param {Party} party */
const takesNoOrder = (party) => busy.has(party.session) || party.view.ended;

/** @param {Party} party @param {string} label @param {string} name @param {object} [body] */
const order = (party, label, name, body) =>
  button(label, () => give(party, name, body), takesNoOrder(party));

/** @param {Party} party */
function section(party) {
  const { view, offers } = party;
  const { isGM } = game.user;
  const expedition = expeditions.get(party.session);
  const orders = row(
    order(party, "Search", "search"),
    order(party, "Look", "look"),
    ...(offers?.activities ?? []).map((activity) =>
      order(party, capitalised(activity), "forage", { activity }),
    ),
    offers &&
      !offers.lacks.includes("forced_march") &&
      order(party, "Forced march", "forced-march"),
    order(party, "Camp", "end-day"),
    isGM && order(party, "Undo", "undo"),
    isGM && view.waiting_for_referee && order(party, "Resume", "resume"),
  );
  return el(
    "section",
    { "aria-busy": `${busy.has(party.session)}` },
    el("h4", {}, view.party.name),
    el("p", {}, status(party)),
    ...(isGM ? [truthOf(expedition)] : []),
    ...view.timers.map((it) => timer(party, it, "")),
    ...(expedition?.truth?.secret_timers ?? []).map((it) => timer(party, it, " (secret)")),
    ...(isGM || view.players_may_order ? [paceControl(party), orders] : []),
    row(
      button("Party's map", () => showChart((whole) => drawChart(party, whole))),
      expedition && button("Hex key", () => showKey(expedition.api)),
    ),
    ...(expedition ? [rulings(party, expedition), log(party, expedition)] : []),
    isGM && setUp(party, expedition),
  );
}

/** @param {Party} party */
function status({ view: { day, date, position, travel_points: points, party, ...view }, offers }) {
  const isPaused = view.phase !== "morning" && view.phase !== "march";
  const pace = view.pace ? `, at a ${spaced(view.pace)} pace` : "";
  // A world that was last opened with an older module has neither offers nor supplies yet.
  const supplies = Object.entries(offers ? party.supplies : {});
  const tired = party.members.filter((it) => it.exhaustion);
  return [
    `Day ${day}${date ? `, ${date.day} ${date.month_name}` : ""}, at ${position}.`,
    view.weather && `${view.weather.description}.`,
    offers && points && !isPaused && `${leftToday(offers.unit, points)}${pace}.`,
    party.rations !== null && `Rations: ${party.rations}.`,
    ...supplies.map(([name, amount]) => `${capitalised(name)}: ${amount}.`),
    tired.length && `Exhaustion: ${tired.map((it) => `${it.name} ${it.exhaustion}`).join(", ")}.`,
    view.sight > 0 && `Sight: ${counted(view.sight, "hex", "hexes")}.`,
    isPaused && "The night is paused: Camp goes on with it.",
    view.waiting_for_referee && "The players wait for the referee.",
    view.ended && "This party has ended.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Expedition | undefined} expedition */
function truthOf(expedition) {
  const trouble = expedition?.trouble ?? NO_TOKEN;
  if (trouble) return el("p", { class: "hexmarch-trouble", role: "alert" }, trouble);
  const truth = expedition?.truth;
  return (
    truth?.lost && el("p", { class: "hexmarch-truth" }, `Lost, and really at ${truth.position}.`)
  );
}

/** @param {Party} party @param {Api<"Timer">} it @param {string} mark */
const timer = (party, it, mark) =>
  el(
    "div",
    { class: "hexmarch-timer" },
    `${it.name}${mark}: ${timeLeft(it)}`,
    game.user.isGM && order(party, "Cancel", "timers", { name: it.name, days: 0, public: !mark }),
  );

/** @param {Party} party @param {Expedition} expedition */
function rulings(party, expedition) {
  const dialogs = {
    Encounter: checkForEncounter,
    Roll: rollOnTable,
    Timer: setTimer,
    "Give a note": giveNote,
    "Reveal hexes": revealHexes,
    Sight: setSight,
    Party: changeParty,
  };
  return row(
    ...Object.entries(dialogs).map(([label, open]) =>
      button(label, () => open(party, expedition), takesNoOrder(party)),
    ),
  );
}

/** @param {Party} party @param {Expedition} expedition */
function log(party, expedition) {
  const lines = expedition.log.toReversed().map((event) => {
    const isStriking = callsForReferee(event) || ("lost" in event && event.lost);
    const weight = event.undone ? "undone" : isStriking ? "striking" : "routine";
    const encounter = event.type === "encountered" && !event.undone && event.encounter_number;
    const reveal = encounter ? order(party, "Reveal", "reveal", { encounter }) : null;
    const isDrawn = event.type === "table_rolled" || event.type === "hazard_rolled";
    const roll = isDrawn && !event.undone && event.roll_number;
    const tell = roll ? order(party, "Tell the players", "reveal", { roll }) : null;
    return el("li", { class: `hexmarch-${weight}` }, event.summary, ...keyOf(event), reveal, tell);
  });
  return el("ol", { class: "hexmarch-log", "aria-label": "The referee's log" }, ...lines);
}

/** The selected token, unless it is another party's, or else its own. @param {Party} party */
function toRelink({ session, links }) {
  const token = selected();
  if (token && (partyOf(token)?.session ?? session) === session) return token;
  return links.map(tokenOf).find((it) => it?.parent === canvas.scene);
}

/** @param {Party} party @param {Expedition | undefined} expedition */
function setUp(party, expedition) {
  const may = party.view.players_may_order;
  const roster = gameSystem()?.roster;
  const leave = { players_may_order: !may, reason: "Set in Foundry" };
  return row(
    expedition && order(party, may ? "Stop players' orders" : "Let players order", "adjust", leave),
    expedition && button("Send tables", () => sendTables(party, expedition.api)),
    expedition &&
      roster &&
      button(`Match the ${roster}`, () => takeRoster(party, expedition), takesNoOrder(party)),
    expedition && button("Open the page", async () => openPage(expedition)),
    button("Relink", () => link(toRelink(party), party)),
    button("Unlink", () => unlink(party)),
  );
}

/** The token goes in the fragment, which is never sent. @param {Expedition} expedition */
function openPage({ session, credential: { server, token } }) {
  const fragment = new URLSearchParams({ referee: session, token });
  window.open(`${server}/#${fragment}`, "_blank", "noopener");
}
