// The expeditions that this browser knows, and the ways to open others.

import { html } from "../vendor/lit-html.js";
import { Api, Problem } from "../lib/api.js";
import { ask, say } from "../lib/dialogs.js";
import { link, when } from "../lib/fields.js";
import { attempt } from "../lib/notices.js";
import { askToOpen, unlessUnknown } from "../lib/opening.js";
import { everySaved, forget, refereeAddress, rememberView } from "../lib/saved.js";
import { counted, dotted, timed } from "../lib/words.js";
import { keep } from "../paint/shelf.js";
import { restore } from "./creation.js";

/** @import { Saved } from "../lib/saved.js" */

/** @param {() => void} redraw */
export function carryOn(redraw) {
  const rows = everySaved().map((saved) => row(saved, redraw));
  /** @param {EventOn<HTMLInputElement>} event */
  function chosen({ target }) {
    const file = target.files?.[0];
    target.value = "";
    if (file) attempt("Restoring", () => restore(file));
  }
  return html`<section id="saved">
    ${when(rows.length, () => html`<h2>Carry on</h2><ul class="rows">${rows}</ul>`)}
    <p class="row">
      ${link("Open an expedition from elsewhere", () => askToOpen("Open an expedition"))}
      <label class="plain">Restore a download
        <input id="restore" type="file" class="unseen" @change=${chosen}>
      </label>
    </p>
  </section>`;
}

/** @param {Saved} saved @param {() => void} redraw */
function row(saved, redraw) {
  const { id, name, day, heads, position, place, played, ended } = saved;
  const about = dotted(
    position && `at ${place ?? position}`,
    heads && counted(heads, "traveller"),
    `played ${timed(played)}`,
    `#${id.slice(-4)}`,
  );
  const title = html`<bdi>${name}</bdi>, day ${day}${ended ? " (ended)" : ""}`;
  return html`<li class=${ended ? "ended" : ""}>
    <span><a href=${refereeAddress(id)}>${title}</a><small>${about}</small></span>
    ${link("Delete", () => attempt("", () => remove(saved)).then(redraw))}
  </li>`;
}

/** @param {Saved} saved */
async function remove(saved) {
  const question = say("The server forgets this party and its log. This cannot be undone.");
  const answers = { delete: "Delete", forget: "Only remove it from this list" };
  /** @param {Values} given */
  const act = async ({ answer }) => {
    if (answer === "delete") await listOtherParties(saved).then(() => deleteOnServer(saved));
    forget(saved.id);
    const { campaign } = saved;
    if (!everySaved().some((it) => it.campaign === campaign)) await keep("picture", campaign ?? saved.id, null);
  };
  await ask(`Delete ${saved.name}?`, question, answers, { act });
}

/**
 * Or this browser's only token for them would be forgotten along with this party.
 * @param {Saved} saved
 */
async function listOtherParties({ campaign, id, referee_token }) {
  /** @type {Schema<"CampaignView"> | null} */
  const view = await unlessUnknown(new Api("campaigns", campaign ?? id, referee_token).get());
  for (const session of view?.sessions ?? []) rememberView(session, { referee_token });
}

/**
 * The server answers alike for a token that has been replaced and for a session that has gone.
 * @param {Saved} saved
 */
async function deleteOnServer({ id, referee_token: token, player_token: playerToken }) {
  try {
    await new Api("sessions", id, token).call("DELETE", "");
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (problem.passing) throw new Error(`${problem.message} It may or may not have been deleted.`);
    if (problem.status !== 401) throw problem;
    const isThere =
      playerToken && (await unlessUnknown(new Api("sessions", id, playerToken).get("/player")));
    throw new Error(
      isThere
        ? "It is still on the server: this browser’s token has been replaced. Open it with the new one first."
        : "Nothing was deleted just now. Either it has gone already, or it is still on the server " +
            "and this browser’s token has been replaced.",
    );
  }
}
