// Who has access, and locking them out.

import { html } from "../vendor/lit-html.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import { aside, several, when } from "../lib/fields.js";
import { remember, rememberToken } from "../lib/saved.js";
import { addToken, holderOf, replaceToken, revokeToken } from "../lib/tokens.js";
import { dotted, listed, timed } from "../lib/words.js";

/** @import { Api } from "../lib/api.js" */
/** @import { RefereeScreen } from "./screen.js" */

/**
 * @typedef {object} Holder
 * @property {string} name
 * @property {string} about
 * @property {Schema<"Role">} role
 * @property {boolean} [isOwn] This browser has the token.
 * @property {() => Promise<unknown>} lockOut
 */

/** The two tokens with no name come first. @param {RefereeScreen} screen @returns {Promise<Holder[]>} */
async function holders(screen) {
  const { api, campaignApi, view } = screen;
  /** @type {Schema<"NamedTokens">[]} */
  const [party, campaign] = await Promise.all([api.get("/tokens"), campaignApi.get("/tokens")]);
  /** @param {Api} at @param {string} players @returns {(token: Schema<"NamedToken">) => Holder} */
  const named = (at, players) => (token) => ({
    name: holderOf(token.name),
    about: dotted(
      token.role === "referee" ? "referee" : players,
      `since ${timed(token.created_at)}`,
    ),
    role: token.role,
    isOwn: token.role === "referee" && token.name === party.token_name,
    // The token may have been changed since this list was read.
    lockOut: () => revokeToken(at === api ? api : screen.campaignApi, token),
  });
  return [
    {
      name: "Whoever began the expedition",
      about: "referee",
      role: "referee",
      isOwn: party.token_name === null,
      lockOut: () => replaceToken(api, "referee"),
    },
    {
      name: "Everyone with the players’ first link",
      about: `players of ${view.party.name}`,
      role: "player",
      lockOut: async () => remember(api.id, { player_token: await replaceToken(api, "player") }),
    },
    ...party.tokens.map(named(api, `player of ${view.party.name}`)),
    ...campaign.tokens
      .filter(({ role }) => role === "player")
      .map(named(campaignApi, "reads the common map")),
  ];
}

/** @param {RefereeScreen} screen */
export async function manageAccess(screen) {
  const { api, view } = screen;
  const all = await holders(screen);
  const choices = all.map(({ name, about, isOwn }, place) => [
    `${place}`,
    dotted(name, about, isOwn && "this browser"),
  ]);
  const body = [
    html`<div class="holders">${several("revoked", "Lock out", choices)}</div>`,
    aside(
      "This browser stays in, whatever you choose. Another party’s players are listed on its own screen.",
    ),
  ];
  const given = await fillIn("Who has access", body, "Lock them out", async ({ revoked }) => {
    const chosen = all.filter((_, place) => revoked.includes(`${place}`));
    if (!chosen.length) throw new Error("Tick whoever is to be locked out.");
    const own = chosen.find(({ isOwn }) => isOwn);
    if (own) {
      api.token = await addToken(api, "referee", "browser");
      rememberToken(view, api.token);
      own.isOwn = false;
    }
    for (const holder of chosen) await holder.lockOut();
  });
  if (given)
    await report(
      screen,
      all.filter((_, place) => given.revoked.includes(`${place}`)),
    );
}

/**
 * The list is read again, since a referee who was locked out may have made links of their own.
 * @param {RefereeScreen} screen @param {Holder[]} out
 */
async function report(screen, out) {
  const [first, ...rest] = await holders(screen);
  const others = rest.filter((it) => it.role === "referee" && !it.isOwn).map(({ name }) => name);
  const mayBeIn = !first.isOwn && !out.some(({ name }) => name === first.name);
  const body = [
    say(`Locked out: ${listed(out.map(({ name }) => name))}.`),
    say(
      others.length
        ? `Still a referee, besides this browser: ${listed(others)}.`
        : "No other referee has a link by name.",
    ),
    when(mayBeIn, () => aside(`${first.name} is still in, unless you locked them out earlier.`)),
  ];
  await ask("Locked out", body, {}, { cancel: "Close" });
}
