// The last commands, whoever gave them, and which of them the outcome is about.

/** @import { Api } from "../lib/api.js" */

/**
 * @typedef {Schema<"Account"> & {rolls?: Schema<"Roll">[]}} Account
 *
 * @typedef {object} Command
 * @property {AnyEvent[]} events
 * @property {string} summary
 * @property {string} [heard] The players' account, if it is known.
 * @property {Schema<"Roll">[]} [rolls] Known only to the tab that gave the order.
 *
 * @typedef {Command & {later: Command[]}} Outcome `later` are the commands that left it standing.
 */

const COMMANDS_READ = 10;
const MOST_KEPT = 50;
/** A party's first event, which no command of its own tells. The players have it word for word. */
const BEGINNINGS = ["set_out", "split"];
/** Events that never take an outcome's place. */
const REMARKS = ["resumed", "revealed"];
/** Events of bookkeeping, which do not take the place of something that has to be dealt with. */
const QUIET = [
  ...REMARKS,
  "party_changed",
  "world_edited",
  "table_unused",
  "table_rolled",
  "timer_set",
  "adjusted",
];
const PRESSING = ["encountered", "mishap_suffered", "ruling_needed", "rest_paused"];

/** @param {AnyEvent[]} events @param {string[]} types */
const areAll = (events, types) => events.every(({ type }) => types.includes(type));

/** A rumour or a map is news for the players to hear. @param {AnyEvent[]} events */
const areRemarks = (events) =>
  areAll(events, REMARKS) &&
  events.every(
    (it) =>
      it.type !== "revealed" ||
      it.encounter_number ||
      it.roll_number ||
      (it.what === "note" && it.hex),
  );

export class History {
  /** @type {Outcome | null} */
  outcome = null;
  /** The events of the last command in force that was more than bookkeeping. @type {AnyEvent[]} */
  lastPlayed = [];
  /** @type {Account[]} */
  #accounts = [];
  /** The last event up to which every account has been read. */
  #readUpTo = 0;

  /** Read the accounts of whatever is new in the log. @param {Api} api @param {AnyEvent[]} log */
  async catchUp(api, log) {
    const news = log.filter(({ number }) => number > this.#readUpTo);
    if (news.length) {
      // An undo may uncover a command from before those that were read.
      const after = news.some(({ type }) => type === "undone") ? 0 : this.#readUpTo;
      /** @type {Schema<"Accounts">} */
      const { accounts } = await api.load(`/accounts?after=${after}&limit=${COMMANDS_READ}`);
      const known = this.#accounts.map((it) => it.first_event);
      this.#accounts.push(...accounts.filter((it) => !known.includes(it.first_event)));
      const last = news[news.length - 1];
      if (last.type === "undone" && !known.includes(last.number)) {
        this.#accounts.push(await accountOfUndo(api, last));
      }
      this.#readUpTo = last.number;
    }
  }

  /** @param {Schema<"Report">} report */
  take({ referee: { events, summary, rolls }, player }) {
    if (!events.length) return;
    const [first, last] = [events[0].number, events[events.length - 1].number];
    const account = {
      first_event: first,
      last_event: last,
      summary,
      player_summary: player.summary,
      rolls,
    };
    this.#accounts = [...this.#accounts.slice(-MOST_KEPT), account];
    if (first === this.#readUpTo + 1 && events[0].type !== "undone") this.#readUpTo = last;
  }

  /** Work out `outcome` and `lastPlayed`. @param {AnyEvent[]} log */
  review(log) {
    const commands = this.#commands(log);
    /** @type {Outcome | null} */
    let outcome = null;
    for (const command of commands) {
      const undo = command.events.find((it) => it.type === "undone");
      // An undo is news only until the next command, and weighs what it took back.
      if (undo && command !== commands.at(-1)) continue;
      const { first_event: first, last_event: last } = undo ?? {};
      const events = undo
        ? log.filter((it) => it.number >= (first ?? 0) && it.number <= (last ?? 0))
        : command.events;
      if (
        outcome &&
        events.length &&
        (areRemarks(events) || (areAll(events, QUIET) && isPressing(outcome)))
      ) {
        outcome.later.push(command);
      } else {
        outcome = { ...command, later: [] };
      }
    }
    this.outcome = outcome;
    this.lastPlayed =
      commands.findLast((it) => !areAll(it.events, [...QUIET, "undone"]))?.events ?? [];
  }

  /** Events with no account, such as an undo, stand each by itself. @param {AnyEvent[]} log */
  #commands(log) {
    /** @type {Map<Account | AnyEvent, Command>} */
    const commands = new Map();
    for (const event of log.filter(({ undone }) => !undone)) {
      const { number } = event;
      const account = this.#accounts.findLast(
        (it) => it.first_event <= number && number <= it.last_event,
      );
      const command = commands.get(account ?? event) ?? {
        events: [],
        summary: account?.summary ?? event.summary,
        heard: account?.player_summary ?? (BEGINNINGS.includes(event.type) ? event.summary : undefined),
        rolls: account?.rolls,
      };
      command.events.push(event);
      commands.set(account ?? event, command);
    }
    return [...commands.values()];
  }
}

/**
 * The server keeps no account of an undo. If the players were told of it, it ends their log too.
 * @param {Api} api @param {AnyEvent} undo @returns {Promise<Account>}
 */
async function accountOfUndo(api, { number, summary, at }) {
  const { last_event: last } = await api.get("/player");
  /** @type {Schema<"PlayerLog">} */
  const { events } = await api.get(`/player/events?after=${last - 1}`);
  const told = events.find((it) => it.type === "undone" && it.at === at);
  return { first_event: number, last_event: number, summary, player_summary: told?.summary ?? "" };
}

/** @param {Outcome} outcome */
const isPressing = ({ events, later }) =>
  events.some((it) => PRESSING.includes(it.type) || it.signs) &&
  !later.some((it) => areAll(it.events, ["resumed"]));
