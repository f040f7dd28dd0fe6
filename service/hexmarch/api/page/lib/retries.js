// Calls that are made again until the server has answered.

import { SHORT_WAIT_MS, randomId } from "./api.js";
import { complain, showConnection, waiting, withdraw } from "./notices.js";

const POLL_MS = 1000;
const PAUSE_MS = 400;
const RETRY_MS = 4000;
const MOST_FAILURES = 3;
const UNANSWERED =
  "The server has not answered, so that may or may not have been done. " +
  "Asking again; it will not be done twice.";
const UNKNOWN = "That may or may not have been done: look before you try again.";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Make a change exactly once. `send` is given the options of a call, whose `Idempotency-Key` makes
 * a repeat safe. It is repeated until the server says what became of it.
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

/** Post `body` to a session's or a campaign's `api`, exactly once. */
export const postOnce = (api, path, body) =>
  once((options) => api.call("POST", path, { body, ...options }));

/** Resolves to what `read` gives, however long an outage lasts. Rejects if it is refused. */
export async function retryUntilAnswered(read) {
  for (;;) {
    try {
      const result = await read();
      showConnection("Live");
      return result;
    } catch (error) {
      showConnection(error.passing ? "Reconnecting…" : "");
      if (!error.passing) throw error;
    }
    await sleep(POLL_MS);
  }
}

/**
 * Run `check` every second, until it is refused. A stream would hold one of the six connections
 * that a browser allows to a server, so that six tabs would starve a seventh.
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
        if (!error.passing && error.status !== 401) complain(error.message);
        if (error.passing) await waiting(label, () => sleep(RETRY_MS));
        wanted ||= Boolean(error.passing);
      }
      await sleep(PAUSE_MS);
    }
    running = false;
  };
}
