// The referee's expeditions, kept in this browser. The tokens stay out of the address bar, which
// gets shared and shown on screens.

// Several servers may share one origin behind a proxy.
const PREFIX = `hexmarch:${location.pathname}:`;

/**
 * @typedef {object} Saved What is kept of one party.
 * @property {string} id
 * @property {string} campaign
 * @property {string} name
 * @property {number} day
 * @property {string} position
 * @property {string} [place] The position with its name.
 * @property {number} heads
 * @property {boolean} ended
 * @property {number} opened
 * @property {number} played
 * @property {string | null} referee_token
 * @property {string | null} [player_token]
 * @property {boolean} [realDice]
 * @property {boolean} [allParties]
 * @property {Values} [conditions]
 * @property {string | null} [restingTo] How the last rest looked for food, so that it can go on.
 */

/** @param {string} id @returns {Saved | null} */
export const recall = (id) => JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");

/** @param {string} id */
export const forget = (id) => localStorage.removeItem(PREFIX + id);

/** @param {string} id @param {Partial<Saved>} changes */
export function remember(id, changes) {
  const kept = { opened: Date.now(), played: Date.now(), ...recall(id), ...changes, id };
  localStorage.setItem(PREFIX + id, JSON.stringify(kept));
}

/**
 * Keep what tells an expedition from the others, out of the referee's view of it.
 * @param {Schema<"RefereeView">} view @param {Partial<Saved>} [more]
 */
export function rememberView(view, more = {}) {
  const { id, campaign, day, position, party, ended } = view;
  const heads = party.members.length;
  remember(id, { campaign, name: party.name, day, position, heads, ended, ...more });
}

/**
 * A referee's token works on every party of a campaign.
 * @param {Schema<"RefereeView">} view @param {string} token
 */
export function rememberToken(view, token) {
  rememberView(view);
  for (const { id, campaign } of everySaved()) {
    if (campaign === view.campaign) remember(id, { referee_token: token });
  }
}

/** The last played first. */
export const everySaved = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .flatMap((key) => recall(key.slice(PREFIX.length)) ?? [])
    .sort((one, other) => other.played - one.played);

/** @param {string} id */
export const refereeAddress = (id) => `#${new URLSearchParams({ referee: id })}`;
