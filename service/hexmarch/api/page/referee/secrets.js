// Encounters, signs and rolls that the players have not been told, and the buttons that tell them.

import { html, render } from "../vendor/lit-html.js";
import { Api } from "../lib/api.js";
import { ask } from "../lib/dialogs.js";
import { link } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { capital, midSentence } from "../lib/words.js";
import { rows } from "./panel.js";

/** @import { RefereeScreen } from "./screen.js" */

/**
 * The body that would reveal an event's encounter or roll, if the players have not had it anyway.
 * @param {RefereeScreen} screen @param {AnyEvent} event
 */
export function revealing(
  { view },
  { type, encounter_number: encounter, roll_number: roll, undone },
) {
  if (undone || type === "revealed" || view.ended) return null;
  if (roll) return { roll };
  return encounter && view.secrecy !== "open" ? { encounter } : null;
}

/** @param {RefereeScreen} screen @param {AnyEvent[]} events */
export const secretsOf = (screen, events) => events.filter((event) => revealing(screen, event));

/** @param {RefereeScreen} screen @param {AnyEvent} event */
export function isRevealed({ log }, event) {
  const number = event.roll_number ? "roll_number" : "encounter_number";
  return log.events.some(
    (it) => it.type === "revealed" && it[number] === event[number] && !it.undone,
  );
}

/** @param {AnyEvent} event */
export function secretName({ day, encounter, what, encounter_number: number, signs, summary }) {
  if (signs) return `Day ${day}: signs of ${signs.text}`;
  if (!number) return summary;
  const met = typeof encounter === "object" ? encounter?.what : what;
  return `Day ${day}: ${capital((typeof met === "object" && met?.text) || `encounter ${number}`)}`;
}

/** @param {RefereeScreen} screen @param {AnyEvent} event */
export function revealButton(screen, event) {
  if (event.type === "encounters_pooled" && !event.undone && !screen.view.ended) {
    return link("See what they met", () => showPooled(screen, event));
  }
  const body = revealing(screen, event);
  if (!body) return "";
  return isRevealed(screen, event)
    ? html`<small class="done">✓ Revealed</small>`
    : link("Reveal to players", () => screen.order("reveal", body));
}

/**
 * What a party that was taken in had met. It is in that party's log, and is revealed from this one.
 * @param {RefereeScreen} screen @param {Schema<"EncountersPooled">} pooled
 */
export const showPooled = (screen, pooled) =>
  attempt("", async () => {
    const merge = screen.log.events.findLast(
      (it) => it.type === "merged" && it.number < pooled.number,
    );
    const theirs = await wholeLog(new Api("sessions", merge?.session ?? "", screen.api.token));
    const told = theirs.flatMap((it) => (it.type === "revealed" ? [it.encounter_number] : []));
    const untold = theirs
      .filter((it) => it.encounter_number && !told.includes(it.encounter_number))
      .map(
        (it) =>
          /** @type {AnyEvent} */ ({
            ...it,
            encounter_number: pooled.first - 1 + (it.encounter_number ?? 0),
          }),
      );
    const list = document.createElement("div");
    /** @param {AnyEvent} event */
    function row(event) {
      const reveal = () =>
        screen.order("reveal", { encounter: event.encounter_number })?.then(draw);
      const state = isRevealed(screen, event)
        ? revealButton(screen, event)
        : link("Reveal to players", reveal);
      return html`<li><span>Day ${event.day}. ${event.summary}</span>${state}</li>`;
    }
    const draw = () =>
      void render(
        untold.length ? rows(untold.map(row)) : "Its players were told everything.",
        list,
      );
    draw();
    await ask(`What ${midSentence(merge?.party)} met`, list, {}, { cancel: "Close" });
  });

/** The events in force. @param {Api} api @returns {Promise<AnyEvent[]>} */
async function wholeLog(api, after = 0) {
  /** @type {Schema<"RefereeLog">} */
  const { events, last_event: last } = await api.load(`/events?after=${after}`);
  const reached = events.at(-1)?.number ?? last;
  return [
    ...events.filter(({ undone }) => !undone),
    ...(reached < last ? await wholeLog(api, reached) : []),
  ];
}
