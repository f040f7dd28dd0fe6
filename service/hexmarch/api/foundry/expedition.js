// A session as a referee's browser follows it. Whoever plays, here or elsewhere, the world is
// brought up to date in one way: by reading the session again.

import { isSame, pause, Problem, Session } from "./api.js";
import { Board } from "./board.js";
import { tell } from "./chat.js";
import { advanceClock, isFurthest, morningOf, secondsUntil } from "./clock.js";
import { isDolmenwood } from "./dolmenwood.js";
import { showWeather } from "./dolmenwood-calendar.js";
import {
  changeParty,
  credentialFor,
  inTurn,
  parties,
  partyIn,
  refereeOf,
  takeOver,
} from "./settings.js";

const LOG_EVENTS = 60;
const CHAT_EVENTS = 200;
const RECONNECT_MS = 2000;
export const NO_TOKEN = "This browser has no referee token. Press Relink to give it one.";

/** Those that this browser has a token for, by session. @type {Map<string, Expedition>} */
export const expeditions = new Map();

/** Follow the sessions that are linked now, and no others. */
export function followLinked() {
  for (const [session, expedition] of expeditions) {
    const credential = partyIn(session) && credentialFor(session);
    if (isSame(credential, expedition.credential)) continue;
    expedition.stop();
    expeditions.delete(session);
  }
  for (const { session } of parties()) {
    const credential = credentialFor(session);
    if (!credential || expeditions.has(session)) continue;
    const expedition = new Expedition(session, credential);
    expeditions.set(session, expedition);
    expedition.follow();
  }
}

/** Throws if this browser cannot play it. @param {string} session */
export function expeditionOf(session) {
  const expedition = expeditions.get(session);
  if (!expedition) throw new Problem(NO_TOKEN);
  return expedition;
}

export class Expedition {
  /**
   * The truth, which with `log` never leaves this browser.
   * @type {Api<"RefereeView"> | undefined}
   */
  truth;
  /** The newest of the referee's events. @type {Api<"RefereeEvent">[]} */
  log = [];
  /** Why it cannot be followed at present. */
  trouble = "";
  #stopper = new AbortController();

  /** @param {string} session @param {import("./api.js").Credential} credential */
  constructor(session, credential) {
    this.session = session;
    this.credential = credential;
    this.api = new Session(session, credential);
  }

  stop() {
    this.#stopper.abort();
  }

  /** @returns {Promise<import("./members.js").Rules>} */
  async rules() {
    const [ruleset, offers] = await Promise.all([this.api.read("/ruleset"), this.#offers()]);
    return { ruleset, offers };
  }

  /** The same as the players' own options give. @returns {Promise<Api<"Offers">>} */
  async #offers() {
    return (await this.api.read("/options")).offers;
  }

  /** Catch up, leaving any failure in `trouble`. */
  onNews = () => inTurn(() => this.catchUp()).catch(() => {});

  async follow() {
    const { signal } = this.#stopper;
    while (!signal.aborted) {
      await this.onNews();
      const stream = `${this.api.path}/stream?after=${this.truth?.last_event}`;
      if (!this.trouble) await this.api.listen(stream, signal, this.onNews);
      await pause(RECONNECT_MS);
    }
  }

  /**
   * Read the session, show the referee the truth and the world the rest. Call it `inTurn`.
   * @param {import("./chat.js").Account} [account] Of a command that was just given.
   * @returns {Promise<Api<"RefereeView">>} A failure is thrown, and kept in `trouble`.
   */
  async catchUp(account) {
    const before = { truth: this.truth, trouble: this.trouble };
    try {
      const truth = await this.#readTruth();
      await this.#updateWorld(account);
      this.trouble = "";
      return truth;
    } catch (error) {
      if (!(error instanceof Problem)) console.error(error);
      const isRefused = error instanceof Problem && error.status === 401;
      this.trouble = isRefused
        ? "Hexmarch no longer takes this referee token, or the session is gone. Press Relink."
        : `${error instanceof Problem ? error.message : error}`;
      throw isRefused ? new Problem(this.trouble) : error;
    } finally {
      if (this.truth !== before.truth || this.trouble !== before.trouble) {
        const news = this.log.filter((it) => it.number > (before.truth?.last_event ?? Infinity));
        Hooks.callAll("hexmarch.refresh", news);
      }
    }
  }

  async #readTruth() {
    /** @type {Api<"RefereeView">} */
    const truth = await this.api.read();
    if (this.truth && isSame(truth, this.truth)) return this.truth;
    // All of it is read again, since undo marks old events.
    const after = Math.max(truth.last_event - LOG_EVENTS, 0);
    const limit = Math.max(truth.last_event - after, 1);
    this.log = (await this.api.read(`/events?after=${after}&limit=${limit}`)).events;
    return (this.truth = truth);
  }

  /**
   * Everything here reaches the players, so it is made from the players' calls alone.
   * @param {import("./chat.js").Account} [account]
   */
  async #updateWorld(account) {
    const party = partyIn(this.session);
    if (!party || refereeOf(party) !== game.user.id) return;
    // Or a referee who had left would have it back on returning, perhaps with no token.
    await takeOver(this.session);
    /** @type {Api<"PlayerView">} */
    const view = await this.api.read("/player");
    const events = await this.#playersEvents(party.view.last_event, view.last_event);
    if (!isSame(view, party.view)) {
      await tell(party, this.api, events, account);
      const now = parties().map((it) => (it.session === view.id ? { ...it, view } : it));
      await advanceClock(secondsUntil(now));
      await changeParty(this.session, { view });
    }
    const offers = view.ended ? party.offers : await this.#offers();
    if (!isSame(offers, party.offers)) await changeParty(this.session, { offers });
    const trail = events.flatMap((it) => (it.type === "entered" && !it.undone ? [it.hex] : []));
    for (const board of Board.of(party)) await board.place(view.position, trail);
    const updated = { ...party, view };
    if (isDolmenwood() && view.weather && events.length && isFurthest(updated)) {
      await showWeather(view.weather, morningOf(updated));
    }
  }

  /**
   * @param {number} shown @param {number} last
   * @returns {Promise<Api<"PlayerEvent">[]>}
   */
  async #playersEvents(shown, last) {
    const after = Math.max(shown, last - CHAT_EVENTS);
    if (last <= after) return [];
    return (await this.api.read(`/player/events?after=${after}&limit=${last - after}`)).events;
  }
}
