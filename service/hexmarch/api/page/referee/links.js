// Who can get in: the players' link, the referee's own, and other programs' tokens.

import { html } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import { aside, several, when } from "../lib/fields.js";
import { waiting } from "../lib/notices.js";
import { unlessUnknown } from "../lib/opening.js";
import { remember, rememberToken } from "../lib/saved.js";
import { addToken, isPagesOwn, replaceToken, revokeToken } from "../lib/tokens.js";
import { dotted, timed } from "../lib/words.js";

/** @import { RefereeScreen } from "./screen.js" */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const REPLACING =
  "The links that have been made for this party stop working, as does any program that was given the same token. Players’ own named tokens are under Campaign, Access.";

/** @param {string} label @param {string} value */
const toCopy = (label, value) =>
  html`<label>${label}<input readonly value=${value} @focus=${selectAll}></label>`;

/** @param {EventOn<HTMLInputElement>} event */
const selectAll = ({ target }) => target.select();

/**
 * Put a link on the clipboard and on show. Resolves to the answer and the `link`.
 * @param {string} title @param {string} about @param {Values} fragment
 * @param {Record<string, string>} answers @returns {Promise<{answer?: string, link: string}>}
 */
async function showLink(title, about, fragment, answers) {
  const link = new URL(`./#${new URLSearchParams(fragment)}`, location.href).href;
  const status = Object.assign(document.createElement("p"), {
    role: "status",
    textContent: "Copy this link.",
  });
  // There is no clipboard on plain HTTP, except on this machine.
  navigator.clipboard?.writeText(link).then(
    () => (status.textContent = "The link is copied."),
    () => {},
  );
  const local = `${location.hostname} works only here. For other devices, serve on a network address and put that in the link.`;
  const body = html`${status}
    ${toCopy(about, link)}
    ${when(LOOPBACK.includes(location.hostname), () => aside(local))}`;
  return { ...(await ask(title, body, answers, { cancel: "Close" })), link };
}

/** @param {RefereeScreen} screen */
export const shareRefereeLink = ({ api }) =>
  showLink(
    "Your link",
    "Whoever has it is the referee. Keep it from the players.",
    { referee: api.id, token: api.token },
    {},
  );

/**
 * A token of its own, so that this browser and the program can each outlast the other's.
 * @param {RefereeScreen} screen
 */
export async function shareToken({ api }) {
  const token = await waiting("Making a token", () => addToken(api, "referee", "foundry"));
  const body = [
    say("Give these to Foundry’s module, or to any other program. Keep them from the players."),
    toCopy("The expedition’s id", api.id),
    toCopy("A referee’s token", token),
  ];
  await ask("For Foundry", body, {}, { cancel: "Close" });
}

/** @param {RefereeScreen} screen */
export async function sharePlayersLink(screen) {
  const { api } = screen;
  const token = await waiting("Checking the link", () =>
    workingToken(api, screen.saved.player_token),
  );
  const about = "It shows the players their own map and log, live.";
  const answers = { open: "Open it", replace: "Replace it" };
  const { answer, link } = await showLink(
    "The players’ link",
    about,
    { players: api.id, token },
    answers,
  );
  if (answer === "open") open(link, "_blank", "noopener");
  if (
    answer === "replace" &&
    (await ask("Replace the link?", say(REPLACING), { replace: "Replace it" }))
  ) {
    await waiting("Replacing the link", () => replaceTokens(api));
    await sharePlayersLink(screen);
  }
}

/**
 * The saved one may have been replaced elsewhere, and a browser that did not begin play has none.
 * @param {Api} api @param {string | null} [saved]
 */
async function workingToken(api, saved) {
  if (saved && (await unlessUnknown(new Api("sessions", api.id, saved).get("/player"))))
    return saved;
  const token = await addToken(api, "player", "link");
  remember(api.id, { player_token: token });
  return token;
}

/** @param {Api} api */
async function replaceTokens(api) {
  remember(api.id, { player_token: null });
  remember(api.id, { player_token: await replaceToken(api, "player") });
  for (const token of await namedTokens(api)) {
    if (token.role === "player" && isPagesOwn(token.name)) await revokeToken(api, token);
  }
}

/** @param {Api} api @returns {Promise<Schema<"NamedToken">[]>} */
const namedTokens = async (api) => (await api.get("/tokens")).tokens;

/** List the tokens, and revoke those that the referee chooses. @param {RefereeScreen} screen */
export async function manageAccess({ api, view }) {
  const tokens = await namedTokens(api);
  const choices = [
    ["first", "The referee’s first token, and links made from it"],
    ...tokens.map(({ role, name, created_at: made }, place) => [
      `${place}`,
      dotted(name, role, timed(made)),
    ]),
  ];
  const body = [
    several("revoked", "Lock out", choices),
    aside("This browser stays in, whatever you choose."),
  ];
  await fillIn("Who has access", body, "Lock them out", async ({ revoked }) => {
    if (!revoked.length) return;
    // This browser cannot tell which of them it holds, so it takes a new one first.
    api.token = await addToken(api, "referee", "browser");
    rememberToken(view, api.token);
    for (const chosen of revoked) {
      await (chosen === "first" ? replaceToken(api, "referee") : revokeToken(api, tokens[chosen]));
    }
  });
}
