// Making an expedition on the server, new or from a download, and going to it.

import { Problem, call } from "../lib/api.js";
import { ask, say } from "../lib/dialogs.js";
import { text } from "../lib/fields.js";
import { once } from "../lib/retries.js";
import { refereeAddress, rememberView } from "../lib/saved.js";

/** @import { CallOptions } from "../lib/api.js" */

const CREATION_WAIT_MS = 30_000;
/** @type {Record<string, string>} */
const IMPORTS = { hexmarch: "sessions/import", hexmarch_campaign: "campaigns/import" };

/**
 * Post `body` to `path`. If the server wants a service key, one is asked for, and not kept.
 * `made` is awaited with the new campaign's id, before the page is left.
 * @param {string} path @param {object} body @param {(campaign: string) => unknown} [made]
 * @param {string} [key] @returns {Promise<void>}
 */
export async function create(path, body, made, key) {
  /** @param {CallOptions} options */
  const send = (options) => call("POST", path, { body, token: key, ...options });
  /** @type {Schema<"CreatedSession" | "CreatedCampaign">} */
  let created;
  try {
    created = await once(send, { "Content-Type": "application/json" }, CREATION_WAIT_MS);
  } catch (problem) {
    if (!(problem instanceof Problem) || problem.status !== 401) throw problem;
    const given = await askForKey(Boolean(key));
    return given ? create(path, body, made, given.key) : undefined;
  }
  const all = "sessions" in created ? created.sessions : [created];
  const parties = all.filter(({ session }) => !session.ended);
  for (const { session, player_token } of parties) {
    rememberView(session, { referee_token: created.referee_token, player_token });
  }
  await made?.(parties[0].session.campaign);
  location.hash = refereeAddress(parties[0].id);
}

/** @param {boolean} again */
function askForKey(again) {
  const why = again
    ? "The server does not know that key."
    : "Ask whoever runs this server for one. It is used once, and not kept.";
  const key = text("key", "Service key", "", { type: "password", required: true });
  return ask("This server needs a key", [say(why), key], { start: "Start" });
}

/** Make a copy of what a downloaded file holds. @param {File} file */
export async function restore(file) {
  const held = await new Response(file).json().then(Object, () => ({}));
  const { format, format_version: version, sessions } = held;
  if (!Object.hasOwn(IMPORTS, format)) {
    throw new Error(`${file.name} is not an expedition downloaded from Hexmarch.`);
  }
  if (sessions?.length === 0) throw new Error(`${file.name} is a campaign with no party in it.`);
  await create(IMPORTS[format], file).catch((error) => {
    const faults = error instanceof Problem ? error.fields.errors : null;
    // Only a fault in the file's version is one that a referee can do anything about.
    const isNewer = version > 0 && faults?.[0].pointer === "/format_version";
    if (!faults || isNewer) throw error;
    throw new Error(`${file.name} is damaged or incomplete. Download it again.`);
  });
}
