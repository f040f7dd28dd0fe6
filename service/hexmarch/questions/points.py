"""How many travel points a day brings, and how many a hex costs."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from hexmarch import limits
from hexmarch.atlas.atlas import Stretch
from hexmarch.errors import Invalid
from hexmarch.fields import Flag, Id, Name, Whole, look_up
from hexmarch.questions.base import Question, Resolution, pace_as_input
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Way
from hexmarch.travel import mounts, words
from hexmarch.travel.characters import Walker
from hexmarch.travel.party import (
    FEET_PER_INCH,
    FEET_PER_SPEED,
    Coins,
    Conveyance,
    HeadCount,
    Member,
    Rate,
    Tally,
)
from hexmarch.travel.points import allowance, marched, points_at, slowest
from hexmarch.travel.terrain import Passage, passage


class TravelPointsQuestion(Rate, Question):
    """A rate or a load, a list of members, mounts or a vehicle: at least one."""

    name: ClassVar[str] = "The party"
    on_foot: ClassVar[bool] = False

    load: Coins | None = None
    """The weight carried, in coins."""
    days_unfed: Tally = 0
    """Days without food, for all who walk. A member's own figure counts if it is higher."""
    members: Annotated[list[Member], Field(max_length=limits.PARTY_MEMBERS)] | None = None
    mounted: Flag = False
    mount: Id | None = None
    """The kind ridden, which matters only at a pushed pace."""
    pace: Id | None = None
    """`hurried` or `breakneck`, where the ruleset lets mounts be pushed."""
    vehicle: Id | None = None
    forced_march: Flag = False
    impeded: Flag = False
    """The weather impedes travel."""


@dataclass(slots=True)
class TravelPoints(Resolution):
    """A day's allowance."""

    travel_points: int
    day_hours: int
    moving_hours: int


def travel_points(rules: Ruleset, ask: TravelPointsQuestion) -> TravelPoints:
    """A day's points. Refuses a missing rate, or a mount, pace or vehicle that `rules` lack."""
    normal, reason = _normal_points(rules, ask)
    total, day = allowance(rules, normal, ask.forced_march, ask.impeded), rules.points
    steps, how = [reason], ""
    hours = day.day_hours, day.moving_hours
    if ask.forced_march:
        bonus = day.forced_march_bonus_percent
        steps.append(f"A forced march adds {bonus}%, rounded down: {marched(rules, normal)}.")
        hours, how = (day.forced_day_hours, day.forced_moving_hours), " on a forced march"
    if ask.impeded:
        steps.append(f"The weather takes off {day.impeded_penalty}, leaving {total}.")
    summary = f"The party has {words.points(total)} today{how}."
    return TravelPoints(total, *hours, summary=summary, explanation=steps)


def _normal_points(rules: Ruleset, ask: TravelPointsQuestion) -> tuple[int, str]:
    walkers: list[tuple[Walker, int]] = [(ask, ask.days_unfed)]
    if ask.members:
        walkers += [(it, max(it.days_unfed, ask.days_unfed)) for it in ask.members]
    if ask.pace and mounts.is_pushed(ask.pace):
        with pace_as_input():
            normal = mounts.pushed_points(rules, [ask.mount] if ask.mount else [], ask.pace)
            mounts.require_all_riding(any(walker.on_foot for walker, _ in walkers), ask.vehicle)
        pushed = f"A {words.spaced(ask.mount or '')} at a {words.spaced(ask.pace)} pace"
        return normal, f"{pushed} makes {words.points(normal)}, in light terrain only."
    if ask.mount:
        look_up(rules.mounts, ask.mount, "mount", "/mount")
    pace = slowest(rules, walkers, ask.mounted or bool(ask.mount), ask.vehicle)
    if pace is None:
        rates = "speed, movement_inches, movement_feet, load, members, mounted or vehicle"
        raise Invalid(f"Give a rate: {rates}.", "/speed")
    normal, per_point = points_at(rules, pace.feet), rules.points.speed_per_point
    if pace.feet % FEET_PER_SPEED or ask.movement_inches is not None:
        rate = f'{pace.feet / FEET_PER_INCH:g}"'
        step = f'{per_point * FEET_PER_SPEED / FEET_PER_INCH:g}"'
    else:
        rate, step = f"Speed {pace.feet // FEET_PER_SPEED}", str(per_point)
    if pace.lost_to_hunger:
        rate += ", slowed by hunger"
    verb = "is slowest," if ask.members and pace.who != ask.name else "moves"
    return normal, f"{pace.who} {verb} at {rate}; a point for each full {step} makes {normal}."


class HexCostQuestion(Question):
    """A hex, the way into it, and what the party brings."""

    terrain: Name
    route: Way = "wild"
    mounted: Flag = False
    pack_animals: HeadCount = 0
    vehicle: Id | None = None
    miles: Annotated[int, Whole(1, 600)] | None = None
    """The length of the stretch of route."""
    overgrown: Flag = False
    upstream: Flag = False


@dataclass(slots=True)
class HexCost(Resolution):
    """What it takes to enter and to search a hex."""

    cost: int
    search_cost: int
    allowed: bool
    must_lead: bool
    reason: str | None
    """Why the party may not enter, if it may not."""


def hex_cost(rules: Ruleset, ask: HexCostQuestion) -> HexCost:
    """A hex's cost. Refuses an unknown terrain or vehicle, but a barred hex gets an answer."""
    ground = rules.ground(ask.terrain)
    party = Conveyance.of(rules, ask.mounted or ask.pack_animals > 0, ask.vehicle)
    stretch = None
    if ask.route != "wild":
        stretch = Stretch(ask.route, ask.miles, overgrown=ask.overgrown, upstream=ask.upstream)
    way = passage(rules, ground, party, stretch)
    going = f"{ground.label} is {ground.terrain_class} terrain: {ground.cost} to enter or search"
    steps = [words.sentence(going)]
    if stretch:
        length = stretch.miles or rules.points.hex_miles
        kind = f"overgrown {stretch.kind}" if stretch.overgrown else stretch.kind
        steps.append(
            f"{length} miles of {kind} cost {way.cost}; a search still costs {ground.cost}."
        )
    if way.barred or way.must_lead:
        steps.append(way.barred or "The animals must be led, so riders walk.")
    return HexCost(
        cost=way.cost,
        search_cost=ground.cost,
        allowed=not way.barred,
        must_lead=way.must_lead,
        reason=way.barred,
        summary=_tell(way),
        explanation=steps,
    )


def _tell(way: Passage) -> str:
    by = "" if way.way == "wild" else f" by {way.way}"
    leading = ", with the animals led" if way.must_lead else ""
    place = words.terrain_phrase(way.ground.terrain)
    return way.barred or f"Entering {place}{by} costs {words.points(way.cost)}{leading}."
