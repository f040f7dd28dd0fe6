// The campaign's panel: its parties, splitting and merging them, and carrying on elsewhere.

import { html } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { fillIn } from "../lib/dialogs.js";
import { aside, check, choice, fields, link, number, several, text, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { newParty, newPartyFields, prefixed, sightField } from "../lib/party-fields.js";
import { terrainFor, unfitStart } from "../lib/places.js";
import { postOnce } from "../lib/retries.js";
import { recall, refereeAddress, rememberView } from "../lib/saved.js";
import { capital, counted, dotted, listed, spaced } from "../lib/words.js";
import { manageAccess } from "./access.js";
import { shareNamedLink, shareToken } from "./links.js";
import { row, rows, section } from "./panel.js";

/** @import { Saved } from "../lib/saved.js" */
/** @import { Turn } from "../play/turn.js" */
/** @import { RefereeScreen } from "./screen.js" */

const MOST_NAMED = 2;
const ON_SCREEN = html`<small>On screen</small>`;

/** Any party that waits comes first, whichever is on screen. @param {RefereeScreen} screen @returns {Turn} */
export function whoseTurn(screen) {
  const { view, campaign } = screen;
  const others = campaign.sessions.filter((it) => it.id !== view.id && it.waiting_for_referee);
  const waits = view.waiting_for_referee && !view.ended;
  if (others.length) {
    const names = [...others, ...(waits ? [view] : [])].map(({ party }) => party.name);
    const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
    const words = `Waiting for you: ${listed([...names.slice(0, MOST_NAMED), ...more])}`;
    return { words, isDue: true, go: () => goTo(screen, others[0]) };
  }
  if (waits) return { words: "The players wait for you", isDue: true };
  if (view.ended) return { words: "This party has ended" };
  return { words: view.players_may_order ? "The players’ turn" : "Your turn" };
}

/** @param {RefereeScreen} screen */
export function campaignPanel(screen) {
  const { view, campaign } = screen;
  const parties = campaign.sessions.map((session) => partyRow(screen, session));
  /** @param {EventOn<HTMLInputElement>} event */
  const allow = async ({ target }) => {
    await screen.order("adjust", {
      reason: target.checked ? "they may" : "they may not",
      players_may_order: target.checked,
    });
    // It may have been refused.
    target.checked = screen.view.players_may_order;
  };
  const changes = [
    when(view.party.members.length > 1, () => link("Split", () => split(screen))),
    when(parties.length > 1, () => link("Merge", () => merge(screen))),
  ];
  return [
    section(
      "Parties",
      [
        when(!view.ended, () => changes),
        when(screen.options, ({ offers }) => link("New party", () => addParty(screen, offers))),
      ],
      rows([...parties, ...campaign.ended.map((id) => endedRow(screen, id))]),
    ),
    when(!view.ended, () =>
      section(
        "Players",
        [
          link("A player’s own link", () => shareNamedLink(screen, "player")),
          link("Share maps now", () => screen.order("share")),
        ],
        html`<div @change=${allow}>
        ${check("players_may_order", "They may give orders and write notes on their page", view.players_may_order)}
      </div>`,
      ),
    ),
    section(
      "Elsewhere",
      [
        link("A referee’s link", () => shareNamedLink(screen, "referee")),
        link("For Foundry", () => shareToken(screen)),
        link("Access", () => attempt("", () => manageAccess(screen))),
        link("Download", () => attempt("Downloading", () => download(screen))),
      ],
      aside(
        "A referee’s link opens this screen on another device. A download holds the whole campaign, and is restored from the first screen.",
      ),
    ),
  ];
}

/** @param {RefereeScreen} screen */
async function download({ campaignApi, view }) {
  const href = URL.createObjectURL(await campaignApi.load("/export", { asFile: true }));
  const name = `${view.party.name.slice(0, 60)}, day ${view.day}.hexmarch.json`;
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {RefereeScreen} screen @param {Schema<"RefereeView">} session */
function partyRow(screen, session) {
  const { id, party, day, position, lost, waiting_for_referee: waits } = session;
  const about = dotted(
    `day ${day}`,
    `${lost ? "lost at" : "at"} ${screen.nameOf(position)}`,
    counted(party.members.length, "traveller"),
    !waits && (session.players_may_order ? "the players’ turn" : "your turn"),
  );
  const alarm = when(waits, () => html` · <span class="fault">waiting for you</span>`);
  const play = link("Play", () => goTo(screen, session));
  return row(party.name, [about, alarm], id === screen.view.id ? ON_SCREEN : play);
}

/** @param {RefereeScreen} screen @param {string} id */
function endedRow(screen, id) {
  const { log, view } = screen;
  const known =
    view.id === id
      ? view.party.name
      : log.events.find((it) => it.type === "merged" && it.session === id && !view.ended)?.party;
  const read = link("Read its log", () => openParty(screen, id));
  return row(
    known ?? recall(id)?.name ?? "An earlier party",
    "ended",
    id === view.id ? ON_SCREEN : read,
  );
}

/**
 * @param {RefereeScreen} screen @param {Schema<"RefereeView">} session
 * @param {Partial<Saved>} [more]
 */
function keep({ api, saved: { realDice, allParties } }, session, more) {
  rememberView(session, { referee_token: api.token, realDice, allParties, ...more });
}

/**
 * @param {RefereeScreen} screen @param {Schema<"RefereeView">} session
 * @param {Partial<Saved>} [more]
 */
function goTo(screen, session, more) {
  keep(screen, session, more);
  location.hash = refereeAddress(session.id);
}

/** @param {RefereeScreen} screen @param {string} id Any party of the campaign. */
export const openParty = (screen, id) =>
  attempt("", async () => goTo(screen, await new Api("sessions", id, screen.api.token).get()));

/** @param {RefereeScreen} screen */
function split(screen) {
  const { party } = screen.view;
  const body = fields(
    several(
      "members",
      "Who goes",
      party.members.map(({ id, name }) => [id ?? name, name]),
    ),
    text("name", "The new party’s name", "", { hint: "After its first member" }),
    when(party.rations !== null, () =>
      number("rations", "Rations", null, { max: party.rations, hint: "Their share" }),
    ),
    Object.entries(party.supplies).map(([name, left]) =>
      number(`supply_${name}`, capital(spaced(name)), null, { max: left, hint: "Their share" }),
    ),
    when(party.pack_animals, () =>
      number("pack_animals", "Pack animals", 0, { max: party.pack_animals, required: true }),
    ),
    when(party.followers, () =>
      number("followers", "Followers", 0, { max: party.followers, required: true }),
    ),
    when(party.vehicle, () => check("vehicle", "They take the vehicle")),
    when(party.guide, () => check("guide", "They take the guide")),
  );
  return fillIn("Split the party", body, "Split", async (given) => {
    if (!given.members.length) throw new Error("Choose who goes.");
    const rest = Object.entries(given).filter(([name]) => !name.startsWith("supply_"));
    const order = { ...Object.fromEntries(rest), supplies: prefixed("supply_", given) };
    /** @type {Schema<"SplitParty">} */
    const { session, player_token } = await screen.play("split", order);
    keep(screen, session, { player_token });
    screen.prefer({ allParties: true });
    screen.board.redraw();
  });
}

/** @param {RefereeScreen} screen */
function merge(screen) {
  const others = screen.campaign.sessions.filter(({ id }) => id !== screen.view.id);
  const choices = others.map(({ id, party, day, position }) => [
    id,
    `${party.name}: day ${day}, at ${position}`,
  ]);
  const near = others.find(({ position }) => position === screen.view.position);
  const body = fields(
    choice("session", "Take in", choices, near?.id, true),
    aside(
      "It must be in the same hex on the same day. It ends, so its players will need this party’s link.",
    ),
  );
  return fillIn("Merge parties", body, "Merge", (given) => screen.play("merge", given));
}

/** @param {RefereeScreen} screen @param {Schema<"Offers">} offers */
function addParty(screen, offers) {
  const { rules, view, map } = screen;
  const body = fields(
    newPartyFields(rules, "", offers),
    sightField(view.sight),
    number("day", "Sets out on day", view.day, { min: 1, required: true }),
    text("start", "From", screen.selected ?? view.position, { required: true, list: "places" }),
  );
  return fillIn("A new party", body, "Set out", async ({ day, sight, start: words, ...given }) => {
    // Numbered on from the others, so that a merge makes no namesakes.
    const names = screen.campaign.sessions.flatMap((it) =>
      it.party.members.map(({ name }) => name),
    );
    const last = names.reduce(
      (most, it) => Math.max(most, Number(it.match(/^Traveller (\d+)$/)?.[1] ?? 0)),
      0,
    );
    const [party, start] = [newParty(given, last + 1), await screen.gazetteer.find(words)];
    if (!start) return null;
    const fault = unfitStart(map, rules, start, party.vehicle);
    if (fault) throw new Error(fault);
    const terrain = await terrainFor(map, rules, start);
    if (!terrain) return null;
    const setup = { party, start, day, sight, ...terrain };
    /** @type {Schema<"CreatedParty">} */
    const made = await postOnce(screen.campaignApi, "/sessions", setup);
    return goTo(screen, made.session, { player_token: made.player_token, allParties: true });
  });
}
