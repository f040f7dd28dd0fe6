// Calls to the public API. Paths are relative, so the page works under a proxy's sub-path.

import { capital, spaced } from "./words.js";

/** How long to wait for a call that the server may take a while over, such as an import. */
const LONG_WAIT_MS = 180_000;
export const SHORT_WAIT_MS = 6000;
/** Refusals that the server words for a programmer. @type {Record<string, string>} */
const IN_PLAIN_WORDS = {
  unauthorized: "This link no longer works. Ask your referee for a new one.",
  edit_conflict: "Someone else has changed that in the meantime, so nothing was saved.",
};

/**
 * @typedef {object} CallOptions
 * @property {string | null} [token]
 * @property {object | null} [body] A file, or what to send as JSON.
 * @property {Record<string, string>} [headers]
 * @property {number} [wait] In milliseconds.
 * @property {AbortSignal} [signal] Abandons the call.
 * @property {boolean} [asFile] Whether to give the reply as a blob.
 */

/** A refusal by the server. `status` is 0 if nothing answered. */
export class Problem extends Error {
  /** @param {number} status @param {Partial<Schema<"Problem">>} problem */
  constructor(status, problem) {
    const faults = problem.errors?.map(inWords) ?? [problem.detail];
    const told = [...new Set([...faults, problem.referee_detail])].join(" ").trim();
    super(IN_PLAIN_WORDS[problem.code ?? ""] ?? told);
    this.status = status;
    this.code = problem.code;
    /** The rest of the problem document. */
    this.fields = problem;
  }

  /** Whether the same call may well succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * A fault often opens with the name of its field, such as `add_rations`.
 * @param {Schema<"Fault">} fault
 */
function inWords({ pointer, detail }) {
  const field = pointer.slice(pointer.lastIndexOf("/") + 1);
  return detail.startsWith(field) ? capital(spaced(field)) + detail.slice(field.length) : detail;
}

/**
 * Resolves to the reply's JSON, or else its text.
 * @param {string} method @param {string} path @param {CallOptions} [options]
 * @returns {Promise<any>}
 */
export async function call(method, path, options = {}) {
  const { token, body, wait = LONG_WAIT_MS, asFile } = options;
  const headers = new Headers(options.headers);
  // Keys and tokens are printable ASCII. Anything else is escaped only so that it can be sent.
  if (token)
    headers.set("Authorization", `Bearer ${token.replace(/[^ -~]+/gu, encodeURIComponent)}`);
  const isFile = body instanceof Blob;
  if (body && !headers.has("Content-Type")) {
    headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  }
  const request = { method, headers, body: isFile ? body : JSON.stringify(body) };
  const timeout = AbortSignal.timeout(wait);
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  let reply, content;
  try {
    // Left to its cache, a browser holds a read back until another tab's read of it has ended.
    reply = await fetch(path, { ...request, cache: "no-store", signal });
    const isJson = reply.status !== 204 && reply.headers.get("Content-Type")?.includes("json");
    content = await (asFile && reply.ok ? reply.blob() : isJson ? reply.json() : reply.text());
  } catch {
    throw new Problem(0, { detail: "The server cannot be reached." });
  }
  if (reply.ok) return content;
  // A proxy's own error page is no problem document.
  const foreign = { detail: `The server answered with an error (${reply.status}).` };
  throw new Problem(reply.status, content.code ? content : foreign);
}

/** The calls of one session or campaign, with one token. */
export class Api {
  /** @param {"sessions" | "campaigns"} kind @param {string} id @param {string | null} token */
  constructor(kind, id, token) {
    this.id = id;
    this.token = token;
    this.url = `${kind}/${encodeURIComponent(id)}`;
  }

  /** @param {string} method @param {string} path @param {CallOptions} [options] */
  call = (method, path, options) =>
    call(method, this.url + path, { token: this.token, ...options });

  /** A read that the server answers at once. */
  get = (path = "") => this.call("GET", path, { wait: SHORT_WAIT_MS });

  /**
   * A read that may take the server a while, such as a picture or a whole map.
   * @param {string} path @param {CallOptions} [options]
   */
  load = (path, options) => this.call("GET", path, options);

  /** @param {string} path @param {object} body */
  post = (path, body) => this.call("POST", path, { body });
}

/** Hexadecimal. `crypto.randomUUID` is missing on plain HTTP. @param {number} bytes */
export const randomId = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
