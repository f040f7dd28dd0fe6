"""What a ruleset offers its callers, and the refusal of fields that could do nothing in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import get_args

from pydantic import BaseModel

from hexmarch.errors import Invalid, unknown
from hexmarch.fields import Output
from hexmarch.rules.characters import Ability
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.unit import Unit
from hexmarch.travel.foraging import Activity
from hexmarch.travel.party import loads_of


@dataclass(frozen=True, slots=True)
class Offers(Output):
    """What a ruleset has and lacks, so that a client needs no rule of its own."""

    unit: Unit
    paces: list[str]
    """What `pace` may be on any order, fastest first."""
    default_pace: str | None
    pushed_paces: list[str]
    """What else `pace` may be on `start-day`, for a mounted party."""
    skills: list[str]
    """The keys of a member's `bonuses`."""
    supplies: list[str]
    """The supplies that the rules know of. A party may carry others too."""
    activities: list[Activity]
    """The ways of finding food."""
    guidance: list[str]
    """What `guided_by` may be."""
    speed_in_feet: bool
    needs_speed: bool
    """False if the day's points are the same at any Speed, so that members may leave it out."""
    lacks: list[str]
    """The fields of members, parties and orders that these rules have no use for, and refuse."""


def offers_of(rules: Ruleset) -> Offers:
    return Offers(
        unit=rules.unit,
        paces=list(rules.paces_by_cost),
        default_pace=rules.usual_pace,
        pushed_paces=list(rules.pushing.paces) if rules.pushing.allowed else [],
        skills=rules.skills,
        supplies=list(rules.supplies),
        activities=list(rules.foraging.activities),
        guidance=[guide for guide, counts in rules.navigation.guides.items() if counts],
        speed_in_feet=rules.points.speed_in_feet,
        needs_speed=not rules.points.is_fixed,
        lacks=sorted(_lacking(rules)),
    )


def _lacking(rules: Ruleset) -> dict[str, str]:
    """Each field that these rules have no use for, and what they would need to have."""
    lacking: dict[str, str] | None = vars(rules).get("_lacking")
    if lacking is None:
        lacking = vars(rules)["_lacking"] = {
            name: what for names, has, what in _needs(rules) for name in names.split() if not has
        }
    return lacking


def _needs(rules: Ruleset) -> Iterable[tuple[str, object, str]]:
    lost, food, characters = rules.navigation, rules.foraging, rules.characters
    by_target = food.activities and not all(it.forage for it in rules.grounds.values())
    used = [characters.abilities.get(it) for it in rules.skills] if characters else []
    for ability in get_args(Ability):
        yield ability, rules.camp or ability in used, f"check of {ability.title()}"
    yield from [
        ("camp bedroll tent", rules.camp, "camp procedure"),
        ("load", loads_of(rules), "Speed by load"),
        ("survival", by_target, "d6 target for finding food"),
        ("bonuses", rules.skills, "checks with a bonus"),
        ("navigator bonus", lost.skill, "skill for keeping the course"),
        ("pathfinder", lost.pathfinder, "pathfinders"),
        ("guide", "guide" in lost.guides, "use for a guide"),
        ("guided_by modifier", rules.lost, "check for getting lost"),
        ("vantage", rules.lost and lost.modifiers.vantage, "rule for a vantage point"),
        ("severe_weather", rules.lost and lost.modifiers.severe_weather, "rule for severe weather"),
        ("forced_march compare", rules.has_forced_march, "forced march"),
        ("reckless", rules.pushing.reckless_leading, "rule for leading mounts recklessly"),
        ("surprise", rules.meeting.surprise, "surprise"),
        ("population", rules.meeting.populations, "populations"),
        (
            "party_size",
            rules.meeting.populations or rules.meeting.due == "by_kind",
            "rule for a party's size",
        ),
        ("by_water", food.fish, "fishing"),
        ("date", rules.calendar, "calendar"),
    ]


def refuse_idle_fields(rules: Ruleset, given: BaseModel, pointer: str = "") -> None:
    """Refuse any field of `given` that could do nothing in `rules`, unless it is at its default."""
    lacking, stated = _lacking(rules), given.__pydantic_fields_set__
    if not stated.isdisjoint(lacking):
        for name in sorted(stated.intersection(lacking)):
            if not _is_usual(given, name):
                raise idle(rules, name, lacking[name], f"{pointer}/{name}")
    if "guided_by" in stated and (guide := vars(given)["guided_by"]) not in (
        None,
        *rules.navigation.guides,
    ):
        raise Invalid(unknown("guidance", guide, rules.navigation.guides), f"{pointer}/guided_by")
    for skill in (vars(given)["bonuses"] or ()) if "bonuses" in stated else ():
        if skill not in rules.skills:
            raise Invalid(unknown("bonus", skill, rules.skills), f"{pointer}/bonuses/{skill}")


def refuse_idle_fields_of_each(rules: Ruleset, each: Iterable[BaseModel], pointer: str) -> None:
    for place, given in enumerate(each):
        refuse_idle_fields(rules, given, f"{pointer}/{place}")


def _is_usual(given: BaseModel, name: str) -> bool:
    """A client that sends back what a view showed it sends every default."""
    value, usual = getattr(given, name), type(given).model_fields[name].default
    return value in (None, False, {}, usual) or (name in get_args(Ability) and value == 10)


def idle(rules: Ruleset, name: str, what: str, pointer: str) -> Invalid:
    """The refusal of a field that would need `what`, which the rules lack."""
    return Invalid(f"{rules.name} has no {what}, so {name} can have no effect.", pointer)
