// Questions and forms, in modal dialogs.

import { html, render } from "../vendor/lit-html.js";
import { sourceOf } from "./elements.js";
import { button, valuesOf, when } from "./fields.js";
import { complain, messageOf } from "./notices.js";

const SENDING = "Waiting for the server. Closing this does not take it back.";

/**
 * Put a question. `answers` maps each button's value to its label; Enter gives the first, and only
 * that one needs the fields filled. Resolves to the fields' values and the `answer`, or to null.
 *
 * `act` is awaited with that before the dialog closes. If it throws, or gives null, the dialog
 * stays, so that nothing typed is lost.
 * @param {string} title @param {Content} body @param {Record<string, string>} answers
 * @param {{cancel?: string, act?: (given: Values) => unknown}} [options]
 * @returns {Promise<Values | null>}
 */
export function ask(title, body, answers, { cancel = "Cancel", act } = {}) {
  const dialog = document.createElement("dialog");
  /** @type {Values | null} */
  let reply = null;
  let acting = false;

  /** @param {EventOn<HTMLFormElement> & {submitter: HTMLButtonElement}} event */
  async function submit(event) {
    event.preventDefault();
    if (acting) return;
    acting = true;
    draw("");
    const given = { ...valuesOf(event.target), answer: event.submitter.value };
    let fault = "";
    try {
      if ((await act?.(given)) === null) return;
      reply = given;
      dialog.close();
    } catch (error) {
      if (dialog.open) fault = messageOf(error);
      else complain(messageOf(error));
    } finally {
      acting = false;
      draw(fault);
    }
  }

  const buttons = Object.entries(answers).map(
    ([value, label], place) =>
      html`<button value=${value} class=${place ? "" : "primary"} ?formnovalidate=${place > 0}>${label}</button>`,
  );
  /** @param {string} fault */
  const draw = (fault) =>
    render(
      html`<form @submit=${submit}>
        <h2>${title}</h2>
        ${body}
        <div class="answers" aria-busy=${acting}>
          ${when(acting, () => html`<p class="sending">${SENDING}</p>`)}
          <p class="fault" role="alert">${fault}</p>
          <p class="row">${buttons}${when(cancel, () => button(cancel, () => dialog.close()))}</p>
        </div>
      </form>`,
      dialog,
    );
  draw("");
  dialog.ariaLabel = title;
  guardTyping(dialog, () => acting || !dialog.open);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(reply);
    });
  });
}

/**
 * Ask before Escape, a phone's Back button or leaving the page throws away what has been typed.
 * @param {HTMLDialogElement} dialog @param {() => boolean} isSending A form may itself leave.
 */
function guardTyping(dialog, isSending) {
  /** @type {Set<HTMLInputElement>} */
  const typedIn = new Set();
  const hasText = () => [...typedIn].some((field) => field.value.trim());
  /** @param {Event} event */
  async function confirm(event) {
    if (!hasText()) return;
    event.preventDefault();
    const answers = { keep: "Keep writing", drop: "Throw it away" };
    const given = await ask("Not saved", say("What you typed would be lost."), answers, {
      cancel: "",
    });
    if (given?.answer === "drop") dialog.close();
  }
  /** @param {Event} event */
  const hold = (event) => hasText() && !isSending() && event.preventDefault();
  dialog.addEventListener("input", (event) => {
    const field = sourceOf(event, "textarea, input[type=text]");
    if (field) typedIn.add(/** @type {HTMLInputElement} */ (field));
  });
  // Left to itself, a browser does not let `cancel` be refused twice running, and may close a form
  // together with the question that is over it.
  /** @param {KeyboardEvent} event */
  function escape(event) {
    const isOnTop = dialog.matches("[open]:not(:has(~ dialog[open]))");
    if (event.key !== "Escape" || event.isComposing || !isOnTop) return;
    event.preventDefault();
    if (hasText()) confirm(event);
    else dialog.close();
  }
  dialog.addEventListener("cancel", (event) => event.target === dialog && confirm(event));
  const closed = new AbortController();
  addEventListener("keydown", escape, { signal: closed.signal });
  addEventListener("beforeunload", hold, { signal: closed.signal });
  dialog.addEventListener("close", () => closed.abort());
}

/**
 * A form with one button, which hands its fields' values to `act`.
 * @param {string} title @param {Content} body @param {string} label
 * @param {(given: Values) => unknown} act
 */
export const fillIn = (title, body, label, act) =>
  ask(title, body, { done: label }, { act: ({ answer, ...values }) => act(values) });

/** @param {Content} words */
export const say = (words) => html`<p>${words}</p>`;
