// Opening an expedition that this browser has no working token for.

import { Api, call } from "./api.js";
import { ask, fillIn, say } from "./dialogs.js";
import { aside, choice, fields, text, when } from "./fields.js";
import { everySaved, refereeAddress, rememberToken } from "./saved.js";
import { addNamedToken, addToken } from "./tokens.js";
import { dotted, timed } from "./words.js";

const MOST_LISTED = 1000;
const PLAYERS_OWN = "That is the players’, and does not open the referee’s screen.";

/**
 * Ask for a link, a token or a service key, and go to the expedition. `id` says which, if known.
 * @param {string} title @param {string} [why] @param {string} [id]
 */
export function askToOpen(title, why, id) {
  const body = fields(
    when(why, () => aside(why)),
    text("secret", "Referee’s link, referee’s token or service key", "", {
      required: true,
      type: "password",
      longest: 2000,
    }),
    when(!id, () => text("id", "The expedition’s id, to go with a token")),
    text("holder", "Your name, to go with a service key", "", {
      hint: "For the list of who has access",
    }),
  );
  return fillIn(title, body, "Open", async (given) => {
    const opened = await openWith(given.secret ?? "", id ?? given.id, given.holder);
    if (!opened) return null;
    if (location.hash === refereeAddress(opened)) location.reload();
    else location.hash = refereeAddress(opened);
  });
}

/**
 * Resolves to the id of the session that `secret` opens, or to null if the referee gives up.
 * @param {string} secret @param {string} [id] @param {string} [holder]
 */
async function openWith(secret, id, holder) {
  const link = new URLSearchParams(secret.split("#")[1]);
  if (link.has("players")) throw new Error(PLAYERS_OWN);
  const linked = link.get("referee");
  if (linked !== null) return withToken(link.get("token") ?? "", [linked]);
  /** @type {Promise<Schema<"Sessions">>} */
  const listing = call("GET", `sessions?limit=${MOST_LISTED}`, { token: secret });
  const { sessions } = (await unlessUnknown(listing)) ?? {};
  if (sessions) return withKey(secret, id ?? (await choose(sessions)), holder);
  // A token that replaces a lost one is most likely for an expedition that is saved here.
  return withToken(secret, id ? [id] : everySaved().map((saved) => saved.id));
}

/**
 * Keep `token` for the first of `ids`, of sessions or campaigns, that it opens. Gives its id.
 * @param {string} token @param {string[]} ids
 */
export async function withToken(token, ids) {
  for (const id of ids) {
    const view = await viewOf(id, token);
    if (!view) continue;
    rememberToken(view, token);
    return view.id;
  }
  throw new Error(
    "That opens no expedition here. A token needs the expedition’s id with it, and stops " +
      "working once it is replaced or the expedition is deleted.",
  );
}

/**
 * The key is not kept, since it opens every expedition that it made.
 * @param {string} key @param {string} [id] @param {string} [holder]
 */
async function withKey(key, id, holder) {
  if (!id) return null;
  const view = await viewOf(id, key);
  if (!view) throw new Error("That key has no expedition with that id.");
  const api = new Api("sessions", view.id, key);
  const made = holder ? addNamedToken(api, "referee", holder) : addToken(api, "referee", "browser");
  rememberToken(view, await made);
  return view.id;
}

/** @param {Schema<"ListedSession">[]} sessions */
async function choose(sessions) {
  const choices = sessions
    .filter(({ ended }) => !ended)
    .sort((one, other) => other.created_at.localeCompare(one.created_at))
    .map(({ id, party, day, external_ref: ref, created_at: begun }) => [
      id,
      dotted(`${party}, day ${day}`, `begun ${timed(begun)}`, ref),
    ]);
  if (!choices.length) throw new Error("That key has begun no expedition.");
  const body = [
    choice("id", "Expedition", choices),
    when(sessions.length === MOST_LISTED, () =>
      say("If yours is not listed, go back and give its id."),
    ),
  ];
  return (await ask("Which expedition?", body, { open: "Open" }))?.id;
}

/**
 * @param {string} id @param {string} token @returns {Promise<Schema<"RefereeView"> | undefined>}
 */
async function viewOf(id, token) {
  const session = await unlessUnknown(new Api("sessions", id, token).get());
  if (session) return session;
  /** @type {Schema<"CampaignView"> | null} */
  const campaign = await unlessUnknown(new Api("campaigns", id, token).get());
  if (campaign && !campaign.sessions.length) throw new Error("That campaign has no party yet.");
  return campaign?.sessions[0];
}

/**
 * Resolves to null where the server does not know the caller, or what is asked for.
 * @template T
 * @param {Promise<T>} reading
 */
export const unlessUnknown = (reading) =>
  reading.catch((problem) => {
    if (problem.status === 403) throw new Error(PLAYERS_OWN);
    if (problem.status === 401 || problem.status === 404) return null;
    throw problem;
  });
