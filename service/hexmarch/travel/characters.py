"""Single characters: their checks, their rate on foot, and their hunger."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, Protocol

from hexmarch.dice.checks import AnyCheck, DiceCheck, aided
from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Output
from hexmarch.rules.characters import CharacterRules
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import FEET_PER_SPEED, Member, Party, loads_of

CheckResult = Literal["passed", "failed", "fumbled"]


class Walker(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def carried(self) -> bool: ...
    def feet_in(self, rules: Ruleset) -> int | None: ...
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
    passed, is_lowest, _ = dice.attempt(purpose, on_a_d6(face_needed(rules, score, modifier)))
    return "passed" if passed else "fumbled" if is_lowest else "failed"


@lru_cache(maxsize=8)
def on_a_d6(target: int) -> DiceCheck:
    return DiceCheck("1d6", at_least=target)


def bonus_of(rules: Ruleset, member: Member, skill: str | None) -> int:
    """The member's own bonus, or else the modifier of the ability that the skill rests on."""
    if skill in member.bonuses:
        return member.bonuses[skill]
    if skill and rules.characters and (ability := rules.characters.abilities.get(skill)):
        return rules.characters.modifier_of[getattr(member, ability)]
    return 0


def best_bonus(
    rules: Ruleset, party: Party, penalties: Sequence[int], skill: str | None, by: str | None = None
) -> int:
    """The bonus, less their penalty, of the member whose id is `by`, or else of the best."""
    pairs = zip(party.members, penalties, strict=True)
    return max(bonus_of(rules, it, skill) - less for it, less in pairs if by in (None, it.id))


def penalty_of(rules: Ruleset, exhaustion: int) -> int:
    """What a level of exhaustion takes off the checks that Hexmarch rolls."""
    return exhaustion * rules.exhaustion.penalty if rules.exhaustion.hinders_checks else 0


def with_skill(
    rules: Ruleset,
    check: AnyCheck,
    skill: str | None,
    bonus: int,
    pace: str | None,
    *,
    is_wanted: bool = True,
) -> AnyCheck:
    """`check` as one with this bonus makes it at this pace. With no `skill` it is unchanged."""
    if not skill:
        return check
    kept = rules.paces.get(pace or "")
    advantage = (skill in kept.advantage) - (skill in kept.disadvantage) if kept else 0
    return aided(check, bonus, advantage, is_wanted)


def face_needed(rules: CharacterRules, score: int, modifier: int) -> int:
    """The lowest face that passes an ability check."""
    return min(max(rules.check_target - rules.modifier_of[score] - modifier, 2), 6)


def feet_under_load(rules: Ruleset, walker: Walker) -> int | None:
    """The slower of a walker's rate and what the load allows. Refuses a load with no rule."""
    feet, load = walker.feet_in(rules), walker.load
    if load is None:
        return feet
    loads = rules.require_part(loads_of(rules) or None, "Speed by load", "/load")
    laden = next((speed for coins, speed in loads if load <= coins), 0) * FEET_PER_SPEED
    return laden if feet is None else min(feet, laden)


def feet_when_hungry(rules: Ruleset, feet: int, days_unfed: int) -> int:
    """A walker's rate after these days without food."""
    if not (days_unfed and (hunger := rules.hunger)):
        return feet
    slowed = feet - _on_day(hunger.speed_penalty, days_unfed) * FEET_PER_SPEED
    return max(slowed, min(feet, hunger.least_speed * FEET_PER_SPEED))


def feet_when_tired(rules: Ruleset, feet: int, exhaustion: int) -> int:
    """A walker's rate at this level of exhaustion."""
    if is_dead(rules, exhaustion):
        return 0
    return max(feet - exhaustion * rules.exhaustion.speed_penalty * FEET_PER_SPEED, 0)


def feet_on_foot(rules: Ruleset, walker: Walker, days_unfed: int, exhaustion: int) -> int | None:
    """A walker's rate after load, exhaustion and hunger. None if they have stated none."""
    if (feet := feet_under_load(rules, walker)) is None:
        return None
    return feet_when_hungry(rules, feet_when_tired(rules, feet, exhaustion), days_unfed)


def is_dead(rules: Ruleset, exhaustion: int) -> bool:
    return rules.exhaustion.fatal and exhaustion == rules.exhaustion.cap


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


def who_goes_without(days_without: Sequence[int | None], shares: int) -> list[int]:
    """Each member's days without, once too few shares have gone to those who need them most.

    None is for a member who needs no share.
    """
    needy = {place: days for place, days in enumerate(days_without) if days is not None}
    unserved = set(sorted(needy, key=lambda place: -needy[place])[shares:])
    return [needy[place] + 1 if place in unserved else 0 for place in range(len(days_without))]
