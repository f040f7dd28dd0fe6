// Letting people in: the players' link, links with a name, and other programs' tokens.

import { html } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { ask, fillIn, say } from "../lib/dialogs.js";
import { aside, fields, text, when } from "../lib/fields.js";
import { waiting } from "../lib/notices.js";
import { unlessUnknown } from "../lib/opening.js";
import { remember } from "../lib/saved.js";
import { addNamedToken, addToken, isPagesOwn, replaceToken, revokeToken } from "../lib/tokens.js";

/** @import { RefereeScreen } from "./screen.js" */

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const REPLACING =
  "The links that have been made for this party stop working, as does any program that was given the same token. A player’s own link goes on working: it is under Campaign, Access.";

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

/**
 * Resolves to a token for whoever the referee names, or to null.
 * @param {Api} api @param {Schema<"Role">} role @param {string} title @param {string} [usual]
 */
async function askForHolder(api, role, title, usual) {
  const body = fields(
    text("holder", "Who is it for?", usual, { required: true }),
    aside("The log and the list under Access show this name."),
  );
  /** @type {{token?: string}} */
  const made = {};
  await fillIn(title, body, "Make it", async ({ holder }) => {
    made.token = await addNamedToken(api, role, holder);
  });
  return made.token;
}

/**
 * It has a token of its own, so locking out its name locks out everyone who has the link.
 * @param {RefereeScreen} screen @param {Schema<"Role">} role
 */
export async function shareNamedLink({ api }, role) {
  const [title, about, screen] =
    role === "referee"
      ? ["A referee’s link", "Whoever has it is a referee. Keep it from the players.", "referee"]
      : ["A player’s own link", "It shows this party’s map and log, live.", "players"];
  const token = await askForHolder(api, role, title);
  if (token) await showLink(title, about, { [screen]: api.id, token }, {});
}

/** @param {RefereeScreen} screen */
export async function shareToken({ api }) {
  const token = await askForHolder(api, "referee", "For Foundry", "Foundry");
  if (!token) return;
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
  /** @type {Schema<"NamedTokens">} */
  const { tokens } = await api.get("/tokens");
  for (const token of tokens) {
    if (token.role === "player" && isPagesOwn(token.name)) await revokeToken(api, token);
  }
}
