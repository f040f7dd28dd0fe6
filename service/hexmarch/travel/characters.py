"""Single characters: their checks, their rate on foot, and their hunger."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from hexmarch.dice.purposes import Purpose, RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Output
from hexmarch.rules.characters import CharacterRules
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import FEET_PER_SPEED, Member

CheckResult = Literal["passed", "failed", "fumbled"]


class Walker(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def feet(self) -> int | None: ...
    @property
    def load(self) -> int | None: ...
    @property
    def on_foot(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Hunger(Output):
    """What going unfed does to one member. The players apply the attack and Constitution losses."""

    id: str
    name: str
    days_unfed: int
    attack: int
    """The modifier to attack rolls."""
    speed: int
    """The change to Speed on foot."""
    constitution_lost: int
    """The Constitution lost over all of the days unfed."""


def ability_check(
    rules: CharacterRules, score: int, modifier: int, purpose: Purpose, dice: Dice
) -> CheckResult:
    """Roll a d6 with the score's modifier and `modifier`. A 1 is a fumble, and a 6 passes."""
    target = face_needed(rules, score, modifier)
    try:
        return dice.read(
            purpose,
            "1d6",
            lambda face: "passed" if face >= target else "failed" if face > 1 else "fumbled",
        )
    except RollNeeded as needed:
        raise needed.with_context(target=target) from None


def face_needed(rules: CharacterRules, score: int, modifier: int) -> int:
    """The lowest face that passes an ability check."""
    return min(max(rules.check_target - rules.modifier_of[score] - modifier, 2), 6)


def feet_under_load(rules: Ruleset, walker: Walker) -> int | None:
    """The slower of a walker's rate and what the load allows. Refuses a load with no rule."""
    feet, load = walker.feet, walker.load
    if load is None:
        return feet
    loads = rules.require_part(rules.characters, "Speed by load", "/load").loads
    laden = next((speed for coins, speed in loads if load <= coins), 0) * FEET_PER_SPEED
    return laden if feet is None else min(feet, laden)


def feet_when_hungry(rules: Ruleset, feet: int, days_unfed: int) -> int:
    """A walker's rate after these days without food."""
    if not (days_unfed and (hunger := rules.hunger)):
        return feet
    slowed = feet - _on_day(hunger.speed_penalty, days_unfed) * FEET_PER_SPEED
    return max(slowed, min(feet, hunger.least_speed * FEET_PER_SPEED))


def hunger_of(rules: Ruleset, member: Member, days_unfed: int) -> Hunger:
    """The effects of one or more days unfed. There are none where hunger is turned off."""
    attack = speed = lost = 0
    if hunger := rules.hunger:
        feet = feet_under_load(rules, member) or 0
        attack = -_on_day(hunger.attack_penalty, days_unfed)
        speed = -((feet - feet_when_hungry(rules, feet, days_unfed)) // FEET_PER_SPEED)
        lost = max(days_unfed - hunger.constitution_from_day + 1, 0)
    return Hunger(
        member.key, member.name, days_unfed, attack=attack, speed=speed, constitution_lost=lost
    )


def _on_day(by_day: list[int], day: int) -> int:
    return by_day[min(day, len(by_day)) - 1]


def after_short_rations(rules: Ruleset, days_unfed: Sequence[int], rations: int) -> list[int]:
    """Each member's days unfed, once too few rations for the whole party have been handed out."""
    food = rules.foraging
    meals = rations // food.rations_a_day if food.short_rations == "hungriest_first" else 0
    fed = set(sorted(range(len(days_unfed)), key=lambda place: -days_unfed[place])[:meals])
    return [0 if place in fed else days + 1 for place, days in enumerate(days_unfed)]
