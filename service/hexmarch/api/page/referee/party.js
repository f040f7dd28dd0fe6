// The party's panel: its members, its rations, its animals and vehicles, and its camp.

import { html } from "../vendor/lit-html.js";
import { settleClashes } from "../lib/clashes.js";
import { fillIn, say } from "../lib/dialogs.js";
import {
  aside,
  changed,
  check,
  choice,
  fields,
  link,
  named,
  number,
  text,
  when,
} from "../lib/fields.js";
import { capital, counted, dotted, spaced } from "../lib/words.js";
import { campInWords, editStandingOrders, sleepless } from "./camp.js";
import { membersSection } from "./members.js";
import { row, rows, section } from "./panel.js";
import { provisionSections } from "./provisions.js";

/** @import { RefereeScreen } from "./screen.js" */

const MOST_HEADS = 100_000;

/** A change from a button. @param {RefereeScreen} screen @param {Schema<"ChangeParty">} body */
export const orderParty = (screen, body) => screen.order("party", body, "PATCH");

/** @param {RefereeScreen} screen */
export function partyPanel(screen) {
  const { party } = screen.view;
  return [
    when(screen.options, (options) => membersSection(screen, options)),
    provisionSections(screen),
    section(
      "Name, animals and vehicle",
      link("Change", () => editOutfit(screen)),
      outfit(screen),
    ),
    when(screen.rules.camp, () =>
      section(
        "Camp",
        link("Give orders", () => editStandingOrders(screen)),
        say(campInWords(party)),
        html`<p class="fault">${sleepless(screen, party.camp?.watches ?? [])}</p>`,
      ),
    ),
  ];
}

/** @param {RefereeScreen} screen */
function outfit(screen) {
  const { party, left_behind: left } = screen.view;
  /** @param {Schema<"ChangeParty">} body */
  const leave = (body) => link("Leave here", () => orderParty(screen, body));
  const mounts = party.mounts.map(
    ({ name, kind, hp }) => `${name ?? spaced(kind)}${hp ? ` (${hp} hp)` : ""}`,
  );
  const has = [
    party.vehicle && row(capital(spaced(party.vehicle)), "", leave({ vehicle: null })),
    party.mounted && row("Mounts", dotted(...mounts), leave({ mounted: false })),
    party.pack_animals &&
      row(counted(party.pack_animals, "pack animal"), "", leave({ pack_animals: 0 })),
    party.followers && row(counted(party.followers, "follower")),
    party.guide && row("A guide", "who keeps the party from getting lost"),
  ].filter(Boolean);
  return [
    when(!has.length, () => say("On foot.")),
    rows([...has, ...left.map((it) => leftRow(screen, it))]),
  ];
}

/** @param {RefereeScreen} screen @param {Schema<"LeftView">} left */
function leftRow(screen, { number, what, vehicle, hex }) {
  const name = vehicle ?? what;
  /** @param {string} label @param {Schema<"ChangeParty">} body */
  const act = (label, body) => link(label, () => orderParty(screen, body));
  const isHere = hex === screen.view.position && screen.options?.can_take_up.includes(name);
  return row(
    capital(spaced(name)),
    `left at ${screen.nameOf(hex)}`,
    when(isHere, () => act("Take up", { take_up: [name] })),
    act("Give up", { give_up: [number] }),
  );
}

/** @param {RefereeScreen} screen */
function editOutfit(screen) {
  const { rules, view } = screen;
  const { party } = view;
  const body = fields(
    text("name", "The party’s name", party.name, { required: true }),
    choice(
      "vehicle",
      "Vehicle",
      [["", "None"], ...named(Object.keys(rules.vehicles))],
      party.vehicle,
    ),
    choice("mount", "Fresh mounts", [["", "No"], ...named(Object.keys(rules.mounts))]),
    number("pack_animals", "Pack animals", party.pack_animals, { max: MOST_HEADS, required: true }),
    number("followers", "Followers, who eat", party.followers, { max: MOST_HEADS, required: true }),
    check("mounted", "Mounted", party.mounted),
    check("mapping_supplies", "Mapping supplies", party.mapping_supplies),
    when(!screen.lacks("guide"), () => check("guide", "Led by a guide", party.guide)),
    aside(
      "A vehicle, all the mounts or all the pack animals, if given up here, can be taken up again.",
    ),
  );
  return fillIn("The party", body, "Save", async (given) => {
    const changes = await settleClashes(changed(given, party), party, screen.view.party);
    return changes && screen.play("party", changes, "PATCH");
  });
}
