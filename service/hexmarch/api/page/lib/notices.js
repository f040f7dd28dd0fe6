// What the page is waiting for, what has gone wrong, and whether the server can be reached.

import { element } from "./elements.js";

const trouble = element("#trouble");
const complaint = element("p", trouble);
/** @type {string[]} */
const waits = [];

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/** @param {string} message */
export function complain(message) {
  complaint.textContent = message;
  trouble.hidden = !message;
}

/** Take `message` down, unless another has replaced it. @param {string | null} message */
export const withdraw = (message) => complaint.textContent === message && complain("");

element("button", trouble).addEventListener("click", () => complain(""));

/**
 * Resolves or rejects as `work` does, with `label` on show meanwhile.
 * @template T
 * @param {string} label @param {() => Promise<T> | T} work
 */
export async function waiting(label, work) {
  const show = () => {
    const latest = waits.findLast(Boolean);
    element("#progress").textContent = latest ? `${latest}…` : "";
  };
  waits.push(label);
  show();
  try {
    return await work();
  } finally {
    waits.splice(waits.indexOf(label), 1);
    show();
  }
}

/**
 * As `waiting`, but a failure is shown, not thrown.
 * @param {string} label @param {() => unknown} work
 */
export const attempt = (label, work) =>
  waiting(label, work).catch((error) => complain(error.message));

/** @param {string} state */
export function showConnection(state) {
  const connection = element("#connection");
  if (connection.textContent !== state) connection.textContent = state;
  connection.classList.toggle("live", state === "Live");
}
