// The named tokens that the page makes, so that it need not replace anybody else's.

import { randomId } from "./api.js";
import { once, postOnce } from "./retries.js";

/** @import { Api } from "./api.js" */

const PREFIX = "page-";

/** @param {string} name */
export const isPagesOwn = (name) => name.startsWith(PREFIX);

/**
 * Resolves to a new token, named after its `purpose`.
 * @param {Api} api @param {Schema<"Role">} role @param {string} purpose @returns {Promise<string>}
 */
export async function addToken(api, role, purpose) {
  return (await postOnce(api, "/tokens", { role, name: `${PREFIX}${purpose}-${randomId(3)}` }))
    .token;
}

/**
 * Resolves to the token that replaces a role's unnamed one.
 * @param {Api} api @param {Schema<"Role">} role @returns {Promise<string>}
 */
export const replaceToken = async (api, role) => (await postOnce(api, "/tokens", { role })).token;

/** @param {Api} api @param {Schema<"NamedToken">} token */
export async function revokeToken(api, { role, name }) {
  const path = `/tokens/${encodeURIComponent(name)}?role=${role}`;
  // It is not found if the first try worked and its reply was lost.
  await once(({ wait }) => api.call("DELETE", path, { wait })).catch((problem) => {
    if (problem.status !== 404) throw problem;
  });
}
