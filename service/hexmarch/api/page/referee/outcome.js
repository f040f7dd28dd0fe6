// What the last order came to: how it ended, both accounts of it, and the key to where it led.

import { html } from "../vendor/lit-html.js";
import { link, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { terrainOf } from "../lib/places.js";
import { dotted, midSentence, spaced } from "../lib/words.js";
import { RULED, inALine, isDeath, isStriking } from "../play/log.js";
import { editHex } from "./hex-forms.js";
import { nextSteps } from "./next-steps.js";
import { isRevealed, revealButton, secretName, secretsOf } from "./secrets.js";

/** @import { Told } from "../play/outcome.js" */
/** @import { Outcome } from "./history.js" */
/** @import { RefereeScreen } from "./screen.js" */

const MOST_ROLLS = 16;
const HINT = "Choose a hex next to the party to move there, or a far one to plan a journey.";
/** These are lifted out of the account, so that its length cannot hide them. */
const ENDINGS = ["journey_ended", "rest_paused", "timer_ended", "ruling_needed", "parties_met"];
/** What dice were for, where their id does not say it. @type {Record<string, string>} */
const ROLLED_FOR = {
  lost: "getting lost",
  lost_consequence: "going astray",
  lost_direction: "which way",
  surprise_party: "party’s surprise",
  surprise_foes: "other side’s surprise",
  forage: "finding food",
  forage_yield: "food found",
};

/** @param {AnyEvent} event */
const isEnding = (event) => ENDINGS.includes(event.type) || isDeath(event);

/** @param {RefereeScreen} screen @returns {Told} */
export function told(screen) {
  const { outcome } = screen.history;
  const events = outcome ? [outcome, ...outcome.later].flatMap((it) => it.events) : [];
  return {
    key: events.at(-1)?.number ?? 0,
    headlines: outcome ? headlines(screen, outcome, events) : [],
    happened: outcome && happened(screen, outcome),
    heard: outcome && heard(outcome),
    wait:
      screen.options !== null &&
      screen.view.waiting_for_referee &&
      "The players are waiting for you.",
    steps: nextSteps(screen, events),
  };
}

/** @param {Content} words @param {Content} [action] */
const headline = (words, action, kind = "") =>
  html`<li class=${kind}><span>${words}</span>${action}</li>`;

/** @param {RefereeScreen} screen @param {Outcome} outcome @param {AnyEvent[]} events */
function headlines(screen, outcome, events) {
  const secrets = secretsOf(screen, events);
  // A lone secret that ends the account needs no line: it is in view, and its button is the next step.
  const isPlain =
    secrets.length === 1 &&
    secrets[0] === outcome.events.findLast((it) => !isEnding(it) && it.type !== "order_held") &&
    !isRevealed(screen, secrets[0]);
  const last = outcome.later.at(-1);
  const isNews = last && !last.events.some((it) => it.encounter_number || it.roll_number);
  const [merged, split] = ["merged", "split"].map((type) => events.find((it) => it.type === type));
  const isRuled = !screen.view.waiting_for_referee;
  return [
    ...(isNews ? [headline(last.summary, "", "since")] : []),
    ...outcome.events
      .filter(isEnding)
      .toReversed()
      .map((it) => headline(it.type === "ruling_needed" && isRuled ? RULED : inALine(it))),
    ...(isPlain ? [] : secrets).map((it) =>
      headline(secretName(it), revealButton(screen, it), "secret"),
    ),
    ...(merged && !screen.view.ended
      ? [headline(`The players of ${midSentence(merged.party)} need this party’s link.`)]
      : []),
    ...(split ? [headline(`The players of ${midSentence(split.party)} need a link of their own.`)] : []),
    ...guesses(screen, outcome.events).map(([id, terrain]) =>
      headline(
        `Your map does not say what ${id} is, so its terrain is taken to be ${spaced(terrain)}.`,
        link("Change", () => attempt("", () => editHex(screen, id))),
      ),
    ),
  ];
}

/**
 * The hexes that were given a terrain without the referee's word, each with that terrain.
 * @param {RefereeScreen} screen @param {AnyEvent[]} events
 */
function guesses({ map, hexes }, events) {
  const ids = events.flatMap((it) => {
    if (it.type === "moved") return it.assumed && hexes[it.hex]?.assumed ? [it.hex] : [];
    const isBlank =
      it.type === "set_out" && !map.default_terrain && Object.keys(hexes).length === 1;
    return isBlank && !it.name ? [it.hex] : [];
  });
  return [...new Set(ids)].map((id) => [id, terrainOf(map, id) ?? ""]);
}

/** @param {RefereeScreen} screen @param {Outcome} outcome */
function happened(screen, { summary, heard, events, rolls = [] }) {
  const dice = rolls.map(({ purpose, faces }) => `${ROLLED_FOR[purpose] ?? spaced(purpose)} ${faces.join(", ")}`);
  const account = events
    .filter(isEnding)
    .reduce((rest, it) => (isDeath(it) ? rest : rest.replace(it.summary, "")), summary);
  const isFirst = events[0].type === "set_out" && screen.options;
  const stub = heard === summary ? "Just what the players hear." : !account.trim() && "Nothing else.";
  return [
    stub
      ? html`<p class="aside">${stub}</p>`
      : html`<p class="account">${marked(account.trim(), events.filter(isStriking))}</p>`,
    keys(events),
    when(isFirst, () => html`<p class="aside">${HINT}</p>`),
    when(
      dice.length && dice.length <= MOST_ROLLS,
      () => html`<p class="aside">Dice: ${dotted(...dice)}</p>`,
    ),
  ];
}

/** `account` with these events' sentences picked out. @param {string} account @param {AnyEvent[]} events */
function marked(account, events) {
  const parts = [];
  for (const { summary } of events) {
    const at = account.indexOf(summary);
    if (at < 0) continue;
    parts.push(account.slice(0, at), html`<mark>${summary}</mark>`);
    account = account.slice(at + summary.length);
  }
  return [...parts, account];
}

/** What has just been revealed is the next thing to read out, so it is turned to. @param {Outcome} outcome */
function heard({ heard, later }) {
  const revealed = later.filter((it) =>
    it.events.some((event) => event.encounter_number || event.roll_number),
  );
  const more = revealed.map((it) => it.heard).join(" ");
  if (heard === undefined) return null;
  return html`<p>${heard || (more ? "" : "Nothing.")}</p>${when(more, () => html`<p class="account">${more}</p>`)}`;
}

/** The referee's key to each hex entered, and to what a search found. @param {AnyEvent[]} events */
function keys(events) {
  const keyed = events.filter((it) => !it.undone && (it.notes || it.feature_details?.length));
  const [last, earlier] = [keyed.at(-1), keyed.slice(0, -1)];
  return [
    when(last, keyOf),
    when(
      earlier.length,
      () =>
        html`<details><summary>Your key to the way there</summary>${earlier.map(keyOf)}</details>`,
    ),
  ];
}

/** @param {AnyEvent} event */
function keyOf({ hex, notes, feature_details: features = [] }) {
  const lines = features.map(
    ({ name, description, found }) =>
      html`<li><i>${name}</i>${found ? "" : " (not found)"}${description ? `: ${description}` : ""}</li>`,
  );
  return html`<div class="keyed">
    <p><b>Your key to ${hex}</b> <span class="notes">${notes}</span></p>
    <ul>${lines}</ul>
  </div>`;
}
