"""Foraging, fishing and hunting."""

from collections.abc import Sequence
from typing import Annotated, Literal

from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.dice.purposes import RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Season, spelled
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.encounters import Distance, Encounter, face_off, surprise_of, what_is_met
from hexmarch.travel.party import Party

_Activity = Literal["forage", "fish", "hunt"]
Activity = Annotated[
    _Activity,
    spelled("activity", _Activity, {"foraging": "forage", "fishing": "fish", "hunting": "hunt"}),
]


def finds_food(
    rules: Ruleset, party: Party, all_day: bool, penalties: Sequence[int], dice: Dice
) -> bool:
    """Roll against the best Survival target, after each member's penalty. 1 fails; 6 succeeds."""
    usual, seekers = rules.foraging.default_target, zip(party.members, penalties, strict=True)
    target = min((member.survival or usual) + penalty for member, penalty in seekers)
    bonus = rules.foraging.all_day_bonus if all_day else 0
    target = min(max(target - bonus, 2), 6)
    try:
        return dice.roll("forage", "1d6") >= target
    except RollNeeded as needed:
        raise needed.with_context(target=target) from None


def rations_found(rules: Ruleset, activity: Activity, season: Season, dice: Dice) -> int:
    """Roll the yield of foraging or fishing that has succeeded."""
    yields = rules.foraging
    gathered = yields.forage.get(season) or yields.forage["spring"]
    return dice.roll("forage_yield", yields.fish if activity == "fish" else gathered)


def stalk_game(rules: Ruleset, tables: TableSet, scene: Scene, dice: Dice) -> Encounter | None:
    """Roll the quarry of a hunt that has succeeded. None if the table of game gives nothing."""
    hunting, how = rules.foraging, rules.encounters.distance
    with dice.separate_stream("hunt"):
        if (what := what_is_met(tables, "game", scene, dice)).kind == "nothing":
            return None
        feet = dice.roll("distance", hunting.game_distance) * hunting.game_distance_feet
    distance = Distance(feet // how.feet_per_unit, how.unit, feet)
    surprise = surprise_of(rules, 0, rules.encounters.stated_surprise_value)
    return face_off(rules, rules.daytime, what, surprise, distance, None)
