// A forecast as a small chart of days to arrive, and a table of the two paces.

import { html, svg } from "../vendor/lit-html.js";
import { when } from "../lib/fields.js";
import { spaced } from "../lib/words.js";

/** @import { Journey } from "../play/planner.js" */
/** @import { RefereeScreen } from "./screen.js" */
/** @typedef {Schema<"Outlook">} Outlook */

const [WIDTH, HEIGHT, TOP, FOOT] = [320, 112, 14, 32];
const MOST_BARS = 10;
const MOST_TRIALS = 1000;
const DAYS_TO_PLAY = 20_000;
/** The rare trials that wander for weeks share the last bar. */
const TAIL = 0.97;

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;
/** @param {Outlook} outlook */
const pace = (outlook) => (outlook.forced_march ? "forced" : "normal");

/** @type {Record<string, (outlook: Outlook) => string | number>} */
const ROWS = {
  "Days, on average": ({ days }) => `${days.mean.toFixed(1)} ± ${days.standard_error.toFixed(2)}`,
  "Days, 9 times in 10": (outlook) => outlook.days.p90,
  "Rations to carry": (outlook) => outlook.rations.p90,
  "Goes astray": (outlook) => percent(outlook.lost_probability),
  Encounters: (outlook) => outlook.encounters.mean.toFixed(1),
  "Worst exhaustion": (outlook) => outlook.exhaustion.mean.toFixed(1),
};

/**
 * Resolves to how the journey is likely to go at each pace, or to why that cannot be said.
 * @param {RefereeScreen} screen @param {Journey} journey @param {Schema<"Itinerary">} route
 * @param {AbortSignal} signal
 */
export function forecast(screen, journey, route, signal) {
  const trials = Math.min(MOST_TRIALS, Math.ceil(DAYS_TO_PLAY / route.days));
  const body = { ...journey, trials, compare: !screen.lacks("compare") };
  return screen.api.call("POST", "/forecast", { body, signal }).then(
    (result) => draw(result, screen),
    ({ message }) => html`<p class="fault">No forecast. ${message}</p>`,
  );
}

/** @param {Schema<"Forecast">} result @param {RefereeScreen} screen */
function draw(result, screen) {
  const both = [result, ...(result.comparison ? [result.comparison] : [])].sort(
    (one, other) => Number(one.forced_march) - Number(other.forced_march),
  );
  const rows = { ...ROWS };
  if (screen.lacks("guided_by")) delete rows["Goes astray"];
  if (Object.keys(screen.view.party.supplies).length) {
    rows["Supplies run short"] = (outlook) => percent(outlook.short_supplies_probability);
  }
  if (both.some((outlook) => outlook.unfinished_probability >= 0.005)) {
    rows["Never arrives"] = (outlook) => percent(outlook.unfinished_probability);
  }
  const heads = both.map((outlook) => {
    const name = (!outlook.forced_march && screen.pace) || pace(outlook);
    return html`<th scope="col" class=${pace(outlook)}>${spaced(name)}</th>`;
  });
  const body = Object.entries(rows).map(
    ([name, read]) =>
      html`<tr><th scope="row">${name}</th>${both.map((outlook) => html`<td>${read(outlook)}</td>`)}</tr>`,
  );
  return html`${chart(both, result.summary)}
    <table><tr><td></td>${heads}</tr>${body}</table>
    <p class="aside">From ${result.trials} trials; ± is the standard error.</p>`;
}

/** @param {Outlook} outlook */
function tailStart({ distribution }) {
  let sum = 0;
  return distribution.find(({ probability }) => (sum += probability) >= TAIL)?.days ?? 0;
}

/**
 * Runs of days, each with its label and each outlook's share of the trials.
 * @param {Outlook[]} outlooks
 */
function bins(outlooks) {
  const days = outlooks.flatMap(({ distribution }) => distribution.map((it) => it.days));
  const first = Math.min(...days);
  const longest = Math.max(...days);
  const span = Math.max(...outlooks.map(tailStart)) - first + 1;
  const width = Math.ceil(span / MOST_BARS);
  const count = Math.ceil(span / width);
  return Array.from({ length: count }, (_, place) => {
    const from = first + place * width;
    const open = place === count - 1 && longest >= from + width;
    const to = open ? longest : from + width - 1;
    /** @param {Outlook} outlook */
    const share = ({ distribution }) =>
      distribution.reduce(
        (sum, it) => sum + (it.days >= from && it.days <= to ? it.probability : 0),
        0,
      );
    return {
      label: open ? `${from}+` : from === to ? `${from}` : `${from}–${to}`,
      shares: outlooks.map(share),
    };
  });
}

/** @param {Outlook[]} outlooks @param {string} summary */
function chart(outlooks, summary) {
  const groups = bins(outlooks);
  const tallest = Math.max(...groups.flatMap(({ shares }) => shares));
  const step = WIDTH / groups.length;
  const width = Math.min(step * 0.4, 26);
  const base = HEIGHT - FOOT;
  const bars = groups.map(({ label, shares }, place) => {
    const middle = (place + 0.5) * step;
    const pair = shares.map((share, side) => {
      const height = (share / tallest) * (base - TOP);
      const [x, y, kind] = [
        middle + (side - shares.length / 2) * width,
        base - height,
        pace(outlooks[side]),
      ];
      const roomy = width >= 18 ? share >= 0.005 : share === tallest;
      return svg`<rect class=${kind} x=${x + 1} y=${y} width=${width - 2} height=${height}>
          <title>${`${label} days, ${kind}: ${percent(share)}`}</title>
        </rect>
        ${when(roomy, () => svg`<text class="share" x=${x + width / 2} y=${y - 3}>${percent(share)}</text>`)}`;
    });
    return svg`${pair}<text class=${label.length > 5 ? "share" : ""} x=${middle} y=${base + 13}>${label}</text>`;
  });
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${summary}>
    ${bars}<path d="M0,${base}H${WIDTH}" />
    <text x=${WIDTH / 2} y=${HEIGHT - 4}>days to arrive</text>
  </svg>`;
}
