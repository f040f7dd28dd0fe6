// The campaign's panel: its parties, splitting and merging them, and carrying on elsewhere.

import { html } from "../vendor/lit-html.js";
import { fillIn } from "../lib/dialogs.js";
import { aside, check, choice, fields, link, number, several, text, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { newParty, newPartyFields, sightField } from "../lib/party-fields.js";
import { terrainFor, unfitStart } from "../lib/places.js";
import { postOnce } from "../lib/retries.js";
import { refereeAddress, rememberView } from "../lib/saved.js";
import { counted, dotted } from "../lib/words.js";
import { manageAccess, shareRefereeLink, shareToken } from "./links.js";
import { row, rows, section } from "./panel.js";

/** @import { Saved } from "../lib/saved.js" */
/** @import { RefereeScreen } from "./screen.js" */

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
      [when(!view.ended, () => changes), link("New party", () => addParty(screen))],
      rows(parties),
    ),
    when(!view.ended, () =>
      section(
        "Players",
        link("Share maps now", () => screen.order("share")),
        html`<div @change=${allow}>
        ${check("players_may_order", "They may give orders and write notes on their page", view.players_may_order)}
      </div>`,
      ),
    ),
    section(
      "Elsewhere",
      [
        link("Your link", () => shareRefereeLink(screen)),
        link("For Foundry", () => attempt("", () => shareToken(screen))),
        link("Access", () => attempt("", () => manageAccess(screen))),
        link("Download", () => attempt("Downloading", () => download(screen))),
      ],
      aside(
        "Your link opens this screen on another device. A download holds the whole campaign, and is restored from the first screen.",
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
    waits && "waiting for you",
  );
  const play = link("Play", () => goTo(screen, session));
  return row(party.name, about, id === screen.view.id ? html`<small>On screen</small>` : play);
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
    /** @type {Schema<"SplitParty">} */
    const { session, player_token } = await screen.play("split", given);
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
    aside("It must be in the same hex on the same day. It ends, and its log can still be read."),
  );
  return fillIn("Merge parties", body, "Merge", (given) => screen.play("merge", given));
}

/** @param {RefereeScreen} screen */
function addParty(screen) {
  const { rules, view, map } = screen;
  const body = fields(
    newPartyFields(rules, ""),
    sightField(view.sight),
    number("day", "Sets out on day", view.day, { min: 1, required: true }),
    text("start", "From", screen.selected ?? view.position, { required: true, list: "places" }),
  );
  return fillIn("A new party", body, "Set out", async ({ day, sight, start: words, ...given }) => {
    const [party, start] = [newParty(given), await screen.gazetteer.find(words)];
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
