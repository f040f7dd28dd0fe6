// Calls that are made again until the server has answered.

import { Problem, SHORT_WAIT_MS, randomId } from "./api.js";
import { complain, messageOf, showConnection, waiting, withdraw } from "./notices.js";

/** @import { Api, CallOptions } from "./api.js" */

const POLL_MS = 1000;
const PAUSE_MS = 400;
const RETRY_MS = 4000;
const MOST_FAILURES = 3;
const UNANSWERED =
  "The server has not answered, so that may or may not have been done. " +
  "Asking again; it will not be done twice.";
const UNKNOWN = "That may or may not have been done: look before you try again.";

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {unknown} error */
const isPassing = (error) => error instanceof Problem && error.passing;

/**
 * Make a change exactly once. `send` is given the options of a call, whose `Idempotency-Key` makes
 * a repeat safe. It is repeated until the server says what became of it.
 * @template T
 * @param {(options: CallOptions) => Promise<T>} send @param {Record<string, string>} [headers]
 */
export async function once(send, headers = {}, wait = SHORT_WAIT_MS) {
  const keyed = { ...headers, "Idempotency-Key": randomId(24) };
  let failures = 0;
  try {
    for (; ; wait *= 1.5) {
      const started = performance.now();
      try {
        return await send({ headers: keyed, wait: Math.round(wait) });
      } catch (problem) {
        if (!(problem instanceof Problem)) throw problem;
        if (!problem.passing || problem.status === 429) throw problem;
        if (problem.code && ++failures === MOST_FAILURES) {
          throw new Error(`${problem.message} ${UNKNOWN}`);
        }
      }
      // Only a call that ran out of time earns the next one longer.
      if (performance.now() - started < wait - POLL_MS) wait /= 1.5;
      complain(UNANSWERED);
      await sleep(POLL_MS);
    }
  } finally {
    withdraw(UNANSWERED);
  }
}

/**
 * Post `body` to a session's or a campaign's `api`, exactly once.
 * @param {Api} api @param {string} path @param {object} body
 */
export const postOnce = (api, path, body) =>
  once((options) => api.call("POST", path, { body, ...options }));

/**
 * Resolves to what `read` gives, however long an outage lasts. Rejects if it is refused.
 * @template T
 * @param {() => Promise<T>} read
 */
export async function retryUntilAnswered(read) {
  for (;;) {
    try {
      const result = await read();
      showConnection("Live");
      return result;
    } catch (error) {
      showConnection(isPassing(error) ? "Reconnecting…" : "");
      if (!isPassing(error)) throw error;
    }
    await sleep(POLL_MS);
  }
}

/**
 * Run `check` every second, until it is refused. A stream would hold one of the six connections
 * that a browser allows to a server, so that six tabs would starve a seventh.
 * @param {() => Promise<unknown>} check
 */
export async function poll(check) {
  for (;;) {
    await sleep(POLL_MS);
    await retryUntilAnswered(check);
  }
}

/**
 * A function that asks for `read` to be run. However often it is called meanwhile, one more run
 * follows, after a pause: pictures count against a rate limit. A passing failure is tried again.
 * @param {string} label @param {() => Promise<unknown>} read
 */
export function coalesced(label, read) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      try {
        await waiting(label, read);
      } catch (error) {
        // A token that has stopped working is explained by whatever polls with it.
        const isLockedOut = error instanceof Problem && error.status === 401;
        if (isPassing(error)) await waiting(label, () => sleep(RETRY_MS));
        else if (!isLockedOut) complain(messageOf(error));
        wanted ||= isPassing(error);
      }
      await sleep(PAUSE_MS);
    }
    running = false;
  };
}
