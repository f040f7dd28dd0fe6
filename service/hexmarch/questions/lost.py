"""The check for getting lost, and its exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Annotated, Any, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.atlas.atlas import Stretch
from hexmarch.dice.checks import AnyCheck, Chance, DiceCheck, unless_short
from hexmarch.dice.odds import Probability, exact_odds
from hexmarch.dice.rolls import Roll
from hexmarch.errors import Invalid
from hexmarch.fields import ONLY_IF_SET, Id, Name, Output
from hexmarch.questions.base import (
    Question,
    Resolution,
    RolledResolution,
    Seeded,
    describe_roll,
    dice_for,
    memoized,
)
from hexmarch.rules.characters import Modifier
from hexmarch.rules.navigation import Consequence, ConsequenceKind
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, Way
from hexmarch.travel import words
from hexmarch.travel.characters import with_skill
from hexmarch.travel.navigation import (
    Circumstances,
    LostCheck,
    check_lost,
    lost_risk,
    tell_consequence,
)
from hexmarch.travel.offers import idle, refuse_idle_fields
from hexmarch.travel.paces import chosen_pace
from hexmarch.travel.party import Conveyance
from hexmarch.travel.terrain import passage

_GUIDANCE = {
    "guide": "With a reliable guide",
    "river": "Along a river",
    "landmark": "Heading for an obvious landmark",
    "own_map": "Following its own map",
}


class LostQuestion(Circumstances, Question):
    """Where the party is going, and in what conditions."""

    terrain: Name | None = None
    """The terrain being crossed. It is required in the wild, unless `course` is given."""
    course: Annotated[list[Name], Field(min_length=1, max_length=limits.PATH_HEXES)] | None = None
    """The terrains of the day's hexes, to roll at their average chance in the wild."""
    route: Way = "wild"
    pace: Id | None = None
    """One of the ruleset's `paces`. The terrain may hold the party to a slower one."""
    bonus: Modifier = 0
    """The navigator's bonus, less any for exhaustion, in rules where a skill keeps the course."""


_CIRCUMSTANCES = itemgetter("route", "pace", "bonus", *Circumstances.model_fields)
_risks: dict[Any, tuple[AnyCheck | None, list[str]]] = {}


class LostCheckQuestion(Seeded, LostQuestion):
    """Where the party is going, in what conditions, and the dice."""


@dataclass(slots=True)
class LostResult(RolledResolution):
    """Whether the party gets lost, and what comes of it."""

    lost: bool
    chance: Chance | None
    """The chance of getting lost. Null where no check is made."""
    consequence: Consequence | None
    check: Annotated[DiceCheck | None, ONLY_IF_SET] = None
    """The dice and their target, unless it is simply a die at or under `chance.x`."""


def lost_check(rules: Ruleset, ask: LostCheckQuestion) -> LostResult:
    """Roll the check and explain it. Refuses an unknown terrain, or none in the wild."""
    dice = dice_for(ask)
    ground, chance, steps = _risk(rules, ask)
    if chance is None:
        return LostResult(False, None, None, summary=steps[0], explanation=steps).rolled_with(dice)
    check = check_lost(rules, chance, ground, ask.pathfinder, dice)
    for roll in dice.rolls:
        steps.append(_tell_roll(rules, roll, check))
    if check.consequence:
        summary = f"The party loses its way. It {tell_consequence(check.consequence)}."
    elif check.failed:
        summary = "The party almost goes wrong, but its pathfinder keeps the course."
    else:
        summary = "The party keeps its course."
    lost = check.consequence is not None
    result = LostResult(
        lost,
        chance.chance,
        check.consequence,
        unless_short(chance),
        summary=summary,
        explanation=steps,
    )
    return result.rolled_with(dice)


def _risk(rules: Ruleset, ask: LostQuestion) -> tuple[Ground, AnyCheck | None, list[str]]:
    if ask.course or not ask.terrain:
        course = _course(rules, ask.course or [])
        if course and not ask.terrain:
            ground = course[0]
        else:
            ground = rules.ground(ask.terrain or rules.start_terrain)
        return ground, *_compute_risk(rules, ask, ground, course)
    ground = rules.ground(ask.terrain)
    key = ground, _CIRCUMSTANCES(vars(ask))
    chance, steps = memoized(_risks, key, _compute_risk, rules, ask, ground, ())
    return ground, chance, steps.copy()


def _compute_risk(
    rules: Ruleset, ask: LostQuestion, ground: Ground, course: Sequence[Ground]
) -> tuple[AnyCheck | None, list[str]]:
    refuse_idle_fields(rules, ask)
    for dim in "poor_visibility", "darkness":
        if getattr(ask, dim) and not getattr(rules.navigation.modifiers, dim):
            raise idle(rules, dim, f"rule for getting lost in {words.spaced(dim)}", f"/{dim}")
    party = Conveyance(pace=chosen_pace(rules, ask.pace) or rules.usual_pace)
    risk = lost_risk(rules, ground, ask.route, ask.guided_by, ask, course=course)
    if not rules.lost:
        return None, [f"In {rules.name} a party does not get lost."]
    if risk is None:
        guide = ask.guided_by
        why = _GUIDANCE[guide] if guide and rules.lost.guides.get(guide) else f"On a {ask.route}"
        why = f"In {words.terrain_phrase(ground.terrain)}" if why == "On a wild" else why
        return None, [f"{why}, the party cannot get lost."]
    if ask.route != "wild":
        where = f"On a {ask.route}"
    elif course:
        where = "On average over the course"
    elif ask.terrain:
        where = f"In wild {words.terrain_phrase(ground.terrain)}"
    else:
        raise Invalid("terrain is required in the wild.", "/terrain")
    steps = [f"{where} the chance of getting lost is {risk.base}."]
    if pips := risk.pips.items():
        steps += [f"{cause} {'adds' if n >= 0 else 'takes off'} {abs(n)}." for cause, n in pips]
        steps.append(f"That makes it {risk.chance}.")
    way = passage(rules, ground, party, None if ask.route == "wild" else Stretch(ask.route))
    pace = None if way.by_water else way.pace
    check = with_skill(rules, risk.chance, rules.lost.skill, ask.bonus, pace, is_wanted=False)
    if check != risk.chance:
        at = f" at a {words.spaced(pace)} pace" if pace else ""
        steps.append(f"For this navigator{at}, it is {check}.")
    return check, steps


def _course(rules: Ruleset, terrains: list[str]) -> list[Ground]:
    return [rules.ground(name, f"/course/{n}") for n, name in enumerate(terrains)]


def _tell_roll(rules: Ruleset, roll: Roll, check: LostCheck) -> str:
    if roll.purpose == "lost":
        return f"{describe_roll(roll)}: the check is {'failed' if check.failed else 'passed'}."
    if roll.purpose == "pathfinder":
        result = "no help" if check.consequence else "the course is kept"
        chance = rules.navigation.pathfinder
        return f"For the pathfinder, at {chance}, {describe_roll(roll)}: {result}."
    if roll.purpose == "lost_direction":
        return f"For the direction, {describe_roll(roll)}."
    return f"For what comes of it, {describe_roll(roll)}, which makes {roll.total}."


@dataclass(slots=True)
class ConsequenceOdds(Output):
    """The odds of getting lost in one way."""

    kind: ConsequenceKind
    side: Literal["left", "right"] | None
    degrees: int | None
    odds: Probability
    """The probability of getting lost and having this consequence."""


@dataclass(slots=True)
class LostOdds(Resolution):
    """The exact odds of a lost check."""

    lost: Probability
    chance: Chance | None
    consequences: list[ConsequenceOdds]
    """The odds of each way of getting lost, likeliest first."""


def lost_check_odds(rules: Ruleset, ask: LostQuestion) -> LostOdds:
    """The same check as `lost_check`, played for every way that its dice can fall."""
    ground, chance, steps = _risk(rules, ask)
    odds = {}
    if chance:
        odds = exact_odds(
            lambda dice: check_lost(rules, chance, ground, ask.pathfinder, dice).consequence
        )
        if ask.pathfinder:
            steps.append(
                f"On a failure, the pathfinder keeps the course on {rules.navigation.pathfinder}."
            )
    ways = sorted(((p, way) for way, p in odds.items() if way), key=lambda x: (-x[0], str(x[1])))
    lost = sum((p for p, _ in ways), Fraction())
    return LostOdds(
        Probability.of(lost),
        chance.chance if chance else None,
        [ConsequenceOdds(way.kind, way.side, way.degrees, Probability.of(p)) for p, way in ways],
        summary=f"The party gets lost {float(lost):.1%} of the time." if chance else steps[0],
        explanation=steps,
    )
