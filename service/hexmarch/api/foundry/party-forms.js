// The dialogs in which a referee changes a party.

import { isSame, Problem } from "./api.js";
import { ask, el, field, select } from "./dom.js";
import { give, whileBusy } from "./orders.js";
import * as fields from "./party-fields.js";
import { actorOfParty, matchRoster, travellers } from "./roster.js";
import { gameSystem } from "./systems.js";

/**
 * @typedef {import("./expedition.js").Expedition} Expedition
 * @typedef {import("./party-fields.js").Answers} Answers
 * @typedef {import("./settings.js").Party} Party
 * @typedef {ReturnType<typeof matchRoster>["matches"][number]} Match
 */

/** @type {[string, string][]} */
const WAYS = [
  ["", "Keeps up"],
  ["carried", "Is carried, and sets no pace"],
  ["leaves", "Leaves the party"],
];

/**
 * Bring the members into line with the system's roster.
 * @param {Party} party @param {Expedition} expedition
 */
export async function takeRoster(party, expedition) {
  if (!travellers(actorOfParty(party)).length) {
    throw new Problem(`The ${gameSystem()?.roster} is empty.`);
  }
  const rules = await whileBusy(party.session, () => expedition.rules());
  const { matches, newcomers } = matchRoster(party);
  const questions = fields.newcomerFields(newcomers, rules.offers, {});
  const answer = questions.length
    ? await ask("New members", questions, { go: "Go on" })
    : undefined;
  if (answer === null) return;
  const join = fields.newcomersIn(newcomers, rules, answer ? fields.answersOf(answer.form) : {});
  const leave = matches.filter((it) => !it.isListed).map((it) => it.member.id);
  await give(party, "party", { join, leave }, "PATCH");
}

/**
 * Supplies, the navigator, and what no sheet says of members.
 * @param {Party} party @param {Expedition} expedition
 */
export async function changeParty(party, expedition) {
  const { offers } = await whileBusy(party.session, () => expedition.rules());
  const { matches } = matchRoster(party);
  const now = party.view.party;
  const supplies = [...new Set([...offers.supplies, ...Object.keys(now.supplies)])];
  const before = answersFor(now);
  const content = [
    ...fields.supplyFields(supplies, before),
    fields.navigatorField(now.members, offers, before),
    ...matches.map(({ member: { id, name }, sheet }) =>
      el(
        "fieldset",
        {},
        el("legend", {}, name),
        field("On the march", select(`way:${id}`, WAYS, before[`way:${id}`])),
        ...fields.figureFields(id ?? "", sheet, offers, before),
      ),
    ),
  ];
  const answer = await ask("The party", content, { save: "Save" });
  if (!answer) return;
  const after = fields.answersOf(answer.form);
  // Only what was edited is sent, since play may have gone on while the dialog was open.
  const isEdited = (/** @type {string} */ name) => (after[name] ?? "") !== (before[name] ?? "");
  const amounts = supplies.filter((it) => isEdited(`supply:${it}`));
  const leavers = matches.filter((it) => after[`way:${it.member.id}`] === "leaves");
  const body = {
    ...(isEdited("rations") && { rations: fields.numberIn(after.rations) }),
    ...(isEdited("navigator") && { navigator: after.navigator || null }),
    supplies: Object.fromEntries(amounts.map((it) => [it, fields.numberIn(after[`supply:${it}`])])),
    leave: leavers.map((it) => it.member.id),
    change: matches
      .filter((it) => !leavers.includes(it))
      .flatMap((it) => memberChange(it, offers, before, after)),
  };
  if (Object.keys(after).some(isEdited)) await give(party, "party", body, "PATCH");
}

/** @param {Api<"PartyView">} party @returns {Answers} */
function answersFor({ rations, navigator, supplies, members }) {
  const ofMembers = members.flatMap(({ id, speed, bonuses = {}, carried }) =>
    Object.entries({ ...bonuses, speed, way: carried ? "carried" : "" }).map(([name, it]) => [
      `${name}:${id}`,
      it,
    ]),
  );
  const ofSupplies = Object.entries(supplies).map(([name, it]) => [`supply:${name}`, it]);
  const all = [...Object.entries({ rations, navigator }), ...ofSupplies, ...ofMembers];
  return Object.fromEntries(all.map(([name, it]) => [name, `${it ?? ""}`]));
}

/**
 * @param {Match} match @param {Api<"Offers">} offers
 * @param {Answers} before @param {Answers} after
 */
function memberChange({ member, sheet }, offers, before, after) {
  const id = member.id ?? "";
  const [was, is] = [before, after].map((answers) => ({
    ...fields.figuresIn(id, sheet, offers, answers),
    carried: answers[`way:${id}`] === "carried",
  }));
  // A bonus whose field was emptied is dropped, and those from the sheet are kept.
  const kept = Object.entries(member.bonuses ?? {}).filter(([skill]) => !(skill in was.bonuses));
  const bonuses = { ...Object.fromEntries(kept), ...is.bonuses };
  return isSame(was, is) ? [] : [{ id, ...is, bonuses }];
}
