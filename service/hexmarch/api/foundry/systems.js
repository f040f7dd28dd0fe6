// The game systems whose actors the module can read. To add one, describe it as a `GameSystem`.

import { dnd5e } from "./dnd5e.js";
import { dolmenwood } from "./dolmenwood-party.js";
import { ose } from "./ose.js";
import { pf2e } from "./pf2e.js";

/**
 * @typedef {Record<string, any>} SystemActor An actor, with whatever its system adds.
 * @typedef {{id: string, name: string, actor: SystemActor}} Traveller
 *
 * @typedef {object} Sheet An actor's figures, by Hexmarch's names. Any that is not a finite number
 *   is missing. Those that a ruleset has no use for are dropped.
 * @property {number} [speed] In feet a round, after load and effects.
 * @property {number} [survival] A target on a d6.
 * @property {number} [constitution]
 * @property {number} [wisdom]
 * @property {number} [charisma]
 * @property {Record<string, number | undefined>} [bonuses]
 * @property {{speed: number, bonus: number}} [exhaustion] What it has taken off those figures.
 *
 * @typedef {object} GameSystem `own` is the actor of the party's token, if that has one.
 * @property {string} roster What the system calls its list of the party.
 * @property {string} characterType The type of actor that a member is matched to by name.
 * @property {(own?: SystemActor) => Traveller[]} travellers
 * @property {(actor: SystemActor) => Sheet} sheetOf
 * @property {(own?: SystemActor) => string | undefined} [paceOf]
 */

/** @type {Record<string, GameSystem | undefined>} */
const SYSTEMS = { dnd5e, dolmenwood, ose, pf2e };

export const gameSystem = () => SYSTEMS[game.system.id];
