"""The rules of a camp: wood, fire, watches and sleep."""

from dataclasses import dataclass
from typing import NamedTuple

from hexmarch.dice.purposes import RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Output, Season
from hexmarch.rules.camp import CampRules, Difficulty
from hexmarch.rules.characters import CharacterRules
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.characters import ability_check


class Camping(NamedTuple):
    """The parts of a ruleset that a camp is played by."""

    camp: CampRules
    characters: CharacterRules

    @classmethod
    def of(cls, rules: Ruleset, pointer: str = "/camp") -> "Camping":
        """Refuses rules that have camping turned off."""
        camp = rules.require_part(rules.camp, "camp procedure", pointer)
        assert rules.characters, "a ruleset with a camp has them"
        return cls(camp, rules.characters)


@dataclass(frozen=True, slots=True)
class Fire(Output):
    """The night's fire."""

    lit: bool
    wood_hours: int | None
    """The hours of firewood gathered. Null if nobody gathered any."""
    enough_fuel: bool


def light_fire(rules: CampRules, orders: CampOrders, wet: bool, dice: Dice) -> Fire:
    """Gather wood unless fuel is carried, and light it if there is enough for the night."""
    hours = None
    if orders.firewood and not orders.fuel:
        modifier = orders.firewood_modifier
        if modifier is None:
            modifier = rules.wet_firewood if wet else 0
        loads = (_gather(rules, id, dice) + modifier for id in orders.firewood)
        hours = sum(max(load, 0) for load in loads)
    enough = orders.fuel or (hours or 0) >= rules.fire_hours
    return Fire(enough and (not wet or dice.check("fire", rules.wet_fire)), hours, enough)


def _gather(rules: CampRules, id: str, dice: Dice) -> int:
    try:
        return dice.roll("firewood", rules.firewood)
    except RollNeeded as needed:
        raise needed.with_context(subject=id) from None


def is_kept_awake(rules: CampRules, orders: CampOrders, id: str) -> bool:
    """Whether a member's share of the watches leaves too little of the night for sleep."""
    watches, stood = len(orders.watches), orders.watches.count(id)
    return stood > 0 and rules.night_hours * (watches - stood) < rules.sleep_hours * watches


def sleep_difficulty(
    rules: CampRules, season: Season, fire: bool, bedroll: bool, tent: bool
) -> Difficulty:
    table = rules.sleep.get(season) or rules.sleep["spring"]
    bedding = (table.neither, table.one, table.both)[bedroll + tent]
    return bedding.fire if fire else bedding.no_fire


def sleep_modifier(rules: CampRules, difficulty: Difficulty, modifier: int) -> int:
    """`modifier` with what the difficulty adds."""
    return modifier + (rules.difficult_modifier if difficulty == "difficult" else 0)


def sleeps_well(
    rules: Camping, difficulty: Difficulty, constitution: int, modifier: int, dice: Dice
) -> bool:
    """Make the Constitution check, if this difficulty has one."""
    if difficulty in ("easy", "impossible"):
        return difficulty == "easy"
    modifier = sleep_modifier(rules.camp, difficulty, modifier)
    return ability_check(rules.characters, constitution, modifier, "sleep", dice) == "passed"
