// Named tokens. Each link has its own, so that it can be locked out without the others.

import { randomId } from "./api.js";
import { once, postOnce } from "./retries.js";

/** @import { Api } from "./api.js" */

const PREFIX = "page-";
/** Who holds a token that the page made without asking for a name. @type {Record<string, string>} */
const HOLDERS = {
  link: "Everyone with the players’ link",
  browser: "A referee’s browser",
  foundry: "Foundry",
};

/** @param {string} name */
export const isPagesOwn = (name) => name.startsWith(PREFIX);

/** @param {string} name */
export const holderOf = (name) => (isPagesOwn(name) && HOLDERS[name.split("-")[1]]) || name;

/**
 * Resolves to a new token, named after its `purpose`.
 * @param {Api} api @param {Schema<"Role">} role @param {string} purpose @returns {Promise<string>}
 */
export async function addToken(api, role, purpose) {
  return (await postOnce(api, "/tokens", { role, name: `${PREFIX}${purpose}-${randomId(3)}` }))
    .token;
}

/**
 * Resolves to a new token for the holder of this name. The server would replace a namesake's.
 * @param {Api} api @param {Schema<"Role">} role @param {string} name @returns {Promise<string>}
 */
export async function addNamedToken(api, role, name) {
  if (/\/|^\.+$/.test(name) || isPagesOwn(name)) {
    throw new Error(`A name cannot have a /, be only dots, or start with “${PREFIX}”.`);
  }
  /** @type {Schema<"NamedTokens">} */
  const { tokens } = await api.get("/tokens");
  if (tokens.some((it) => it.role === role && it.name === name)) {
    throw new Error(`${name} already has access. Choose another name, or lock that one out first.`);
  }
  return (await postOnce(api, "/tokens", { role, name })).token;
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
