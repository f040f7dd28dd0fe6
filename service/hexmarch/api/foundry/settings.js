// What the module keeps. Foundry sends world settings to every player, so they hold only what the
// players' own calls return. They are not in the token's flags, which its owners could change.

/**
 * A token, and a point of its scene's picture that is known to lie in `hex`.
 * @typedef {{scene: string, token: string, hex: string, x: number, y: number}} Link
 *
 * @typedef {object} Party
 * @property {string} session
 * @property {string} campaign
 * @property {Api<"Layout">} layout
 * @property {Link[]} links
 * @property {string[]} referees The users who have given a token, whoever played last first.
 * @property {number} epoch Added to the view's `clock_seconds`, to compare it with other parties'.
 * @property {Api<"PlayerView">} view As the world last showed it.
 * @property {Api<"Offers">} [offers] What its rules have and lack, once a referee has read that.
 */

/** @param {() => void} onChange */
export function registerSettings(onChange) {
  const hidden = { config: false, onChange };
  game.settings.register("hexmarch", "parties", {
    ...hidden,
    scope: "world",
    type: Array,
    default: [],
  });
  // Only the client scope stays in the browser. The address is kept with the token, so that nothing
  // in the world can have the token sent elsewhere.
  game.settings.register("hexmarch", "credentials", {
    ...hidden,
    scope: "client",
    type: Object,
    default: {},
  });
}

export const parties = () => game.settings.get("hexmarch", "parties");

/** @param {string} session */
export const partyIn = (session) => parties().find((it) => it.session === session);

/** @param {TokenDocument} token */
export const partyOf = (token) =>
  parties().find((it) => it.links.some((link) => tokenOf(link) === token));

/** Undefined if it has been deleted. @param {Pick<Link, "scene" | "token">} link */
export const tokenOf = (link) => game.scenes.get(link.scene)?.tokens.get(link.token);

/** A party with no token is dropped. @param {Party[]} all */
export const saveParties = (all) =>
  game.settings.set(
    "hexmarch",
    "parties",
    all.filter((it) => it.links.length),
  );

/** @param {string} session @param {Partial<Party>} changes */
export const changeParty = (session, changes) =>
  saveParties(parties().map((it) => (it.session === session ? { ...it, ...changes } : it)));

/**
 * The user whose browser plays players' orders and updates the world, if any is logged in.
 * @param {Party} party
 */
export const refereeOf = (party) => party.referees.find((id) => game.users.get(id)?.active);

/** The `referees` of a party that this user takes over. @param {Party} [party] */
export const withThisUserFirst = (party) => [
  ...new Set([game.user.id, ...(party?.referees ?? [])]),
];

/** Become the party's referee. Call it `inTurn`. @param {string} session */
export async function takeOver(session) {
  const party = partyIn(session);
  if (party?.referees[0] === game.user.id) return;
  await changeParty(session, { referees: withThisUserFirst(party) });
}

/** @param {string} session */
export const credentialFor = (session) =>
  game.user.isGM ? game.settings.get("hexmarch", "credentials")[session] : undefined;

/** @param {string} session @param {import("./api.js").Credential} credential */
export function saveCredential(session, credential) {
  const all = game.settings.get("hexmarch", "credentials");
  return game.settings.set("hexmarch", "credentials", { ...all, [session]: credential });
}

let last = Promise.resolve();

/**
 * Run `work` after all earlier work, so that two changes to the settings never cross.
 * @template T @param {() => Promise<T>} work
 */
export function inTurn(work) {
  const result = last.then(work);
  last = result.then(
    () => {},
    () => {},
  );
  return result;
}
