"""Foraging, fishing and hunting."""

from collections.abc import Sequence
from typing import Annotated

from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.dice.rolls import Dice
from hexmarch.errors import Invalid
from hexmarch.fields import Season, spelled
from hexmarch.rules.foraging import ActivityName
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground
from hexmarch.travel.characters import best_bonus, on_a_d6, with_skill
from hexmarch.travel.encounters import (
    Distance,
    Encounter,
    face_off,
    surprise_of,
    what_is_met,
)
from hexmarch.travel.party import Party

Activity = Annotated[
    ActivityName,
    spelled("activity", ActivityName, {"foraging": "forage", "fishing": "fish", "hunting": "hunt"}),
]


def require_activity(rules: Ruleset, activity: Activity, pointer: str) -> None:
    if activity not in (known := rules.foraging.activities):
        others = f" Choose from: {', '.join(known)}." if known else ""
        raise Invalid(f"{rules.name} has no rule by which to {activity}.{others}", pointer)


def finds_food(
    rules: Ruleset,
    ground: Ground,
    party: Party,
    penalties: Sequence[int],
    pace: str | None,
    all_day: bool,
    dice: Dice,
) -> bool:
    """The best member makes the terrain's check, or with none rolls a d6 against their target."""
    food, seekers = rules.foraging, zip(party.members, penalties, strict=True)
    bonus = food.all_day_bonus if all_day else 0
    if ground.forage:
        best = best_bonus(rules, party, penalties, food.skill)
        check = with_skill(rules, ground.forage.shifted(bonus), food.skill, best, pace)
    else:
        target = min((it.survival or food.default_target or 6) + less for it, less in seekers)
        check = on_a_d6(min(max(target - bonus, 2), 6))
    return dice.check("forage", check)


def rations_found(rules: Ruleset, activity: Activity, season: Season, dice: Dice) -> int:
    """Roll the yield of foraging or fishing that has succeeded."""
    yields = rules.foraging
    if activity == "fish" and yields.fish:
        return dice.roll("forage_yield", yields.fish)
    return dice.roll("forage_yield", yields.forage.get(season) or yields.forage["spring"])


def stalk_game(rules: Ruleset, tables: TableSet, scene: Scene, dice: Dice) -> Encounter | None:
    """Roll the quarry of a hunt that has succeeded. None if the table of game gives nothing."""
    hunting, how = rules.foraging, rules.meeting.distance
    assert hunting.game_distance, "only these rules allow a hunt"
    with dice.separate_stream("hunt"):
        if (what := what_is_met(tables, "game", scene, dice)).kind == "nothing":
            return None
        feet = dice.roll("distance", hunting.game_distance) * hunting.game_distance_feet
    distance = (
        Distance(feet // how.feet_per_unit, how.unit, feet) if how else Distance(feet, "feet", feet)
    )
    surprise = surprise_of(rules, 0, rules.meeting.stated_surprise_value)
    return face_off(rules, rules.daytime, what, surprise, distance, None)
