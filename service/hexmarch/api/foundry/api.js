// Calls to the Hexmarch server. Only a referee's browser makes them.

const ATTEMPTS = 4;
const PATIENCE_MS = 30_000;

/**
 * Something to tell the user in words. A refusal by the server also has its `status` and `code`.
 */
export class Problem extends Error {
  /**
   * @param {string} detail Fit for players, if it comes from one of their own calls.
   * @param {Partial<Api<"Problem">>} [more]
   */
  constructor(detail, { status, code, referee_detail, errors } = {}) {
    const faults = (errors ?? []).map((it) => it.detail).filter((it) => !detail.includes(it));
    super([detail, referee_detail, ...faults].filter(Boolean).join(" "));
    this.detail = detail;
    this.status = status;
    this.code = code;
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Whether two values are the same JSON. @param {unknown} one @param {unknown} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Browsers keep `crypto.randomUUID` from plain HTTP, on which Foundry often runs.
export const newKey = () => crypto.getRandomValues(new Uint32Array(5)).join("-");

export class Server {
  /** @param {string} url @param {string} [token] */
  constructor(url, token) {
    this.url = url;
    this.headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  }

  /** @param {string} path @returns {Promise<any>} */
  get(path) {
    return this.#call(path, { headers: this.headers });
  }

  /**
   * Send JSON or a file. If the reply is lost it is sent again, with a key that makes it act once.
   * @param {string} method @param {string} path @param {object} [body]
   * @returns {Promise<any>}
   */
  async send(method, path, body = {}) {
    const isFile = body instanceof Blob;
    const type = isFile ? "application/octet-stream" : "application/json";
    const headers = { ...this.headers, "Content-Type": type, "Idempotency-Key": newKey() };
    const request = { method, headers, body: isFile ? body : JSON.stringify(body) };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#call(path, request);
      } catch (error) {
        const isPassing = error instanceof Problem && (error.status ?? 500) >= 500;
        if (!isPassing || attempt === ATTEMPTS) throw error;
        await pause(250 * 2 ** attempt);
      }
    }
  }

  /**
   * Call `onNews` whenever a stream sends anything, and resolve when it ends for any reason.
   * @param {string} path @param {AbortSignal} signal @param {() => unknown} onNews
   */
  async listen(path, signal, onNews) {
    try {
      // `EventSource` cannot send the referee's token.
      const reply = await fetch(this.url + path, { headers: this.headers, signal });
      const reader = reply.body?.getReader();
      while (reader && !(await reader.read()).done) await onNews();
    } catch {
      // The next read of the session says what is wrong.
    }
  }

  /** @param {string} path @param {RequestInit} request */
  async #call(path, request) {
    let reply, content;
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      reply = await fetch(this.url + path, { ...request, signal });
      const type = reply.headers.get("Content-Type");
      if (type?.includes("json")) content = await reply.json();
      else if (type === "image/png") content = await reply.blob();
    } catch {
      throw new Problem(
        `Hexmarch does not answer at ${this.url}. Check that it is running, and that this ` +
          "browser may call that address.",
      );
    }
    if (reply.ok && content) return content;
    if (content?.code) throw new Problem(content.detail, content);
    const { status } = reply;
    throw new Problem(`The reply from ${this.url} is not Hexmarch's (HTTP ${status}).`, { status });
  }
}

/** @typedef {{server: string, token: string}} Credential */

/** The calls of one session. */
export class Session extends Server {
  /** @param {string} id @param {Credential} credential */
  constructor(id, { server, token }) {
    super(server, token);
    this.path = `/sessions/${encodeURIComponent(id)}`;
  }

  /** @param {string} [path] */
  read(path = "") {
    return this.get(this.path + path);
  }

  /** As a `data:` URL. @param {string} path @returns {Promise<string>} */
  async picture(path) {
    const reader = new FileReader();
    reader.readAsDataURL(await this.read(path));
    return new Promise((resolve) => (reader.onloadend = () => resolve(`${reader.result}`)));
  }

  /** @param {string} path @param {object} [body] */
  async command(path, body, method = "POST") {
    try {
      return await this.send(method, this.path + path, body);
    } catch (error) {
      if (!(error instanceof Problem) || error.code) throw error;
      throw new Problem(
        `${error.message} If the order got through, it will show when Hexmarch is back.`,
      );
    }
  }
}
