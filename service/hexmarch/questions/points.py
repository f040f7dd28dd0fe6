"""How many travel points a day brings, and how many a hex costs."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Annotated, Any, ClassVar

from pydantic import Field

from hexmarch import limits
from hexmarch.atlas.atlas import Stretch
from hexmarch.errors import Invalid
from hexmarch.fields import ONLY_IF_SET, Flag, Id, Name, Whole, look_up
from hexmarch.questions.base import Question, Resolution, memoized, pace_as_input
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Way
from hexmarch.rules.unit import TRAVEL_POINT, Unit
from hexmarch.travel import mounts, words
from hexmarch.travel.offers import refuse_idle_fields, refuse_idle_fields_of_each
from hexmarch.travel.paces import chosen_pace, pace_within_reach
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
from hexmarch.travel.points import Slowest, Walking, allowance, marched, points_at, slowest
from hexmarch.travel.terrain import Passage, passage, search_cost


class TravelPointsQuestion(Rate, Question):
    """A rate or a load, a list of members, mounts or a vehicle: at least one."""

    name: ClassVar[str] = "The party"
    on_foot: ClassVar[bool] = False
    carried: ClassVar[bool] = False

    load: Coins | None = None
    """The weight carried, in coins."""
    days_unfed: Tally = 0
    """Days without food, for all who walk. A member's own figure counts if it is higher."""
    members: Annotated[list[Member], Field(max_length=limits.PARTY_MEMBERS)] | None = None
    mounted: Flag = False
    mount: Id | None = None
    """The kind ridden, which may have a Speed of its own, or be pushed."""
    pace: Id | None = None
    """One of the ruleset's `paces`; or `hurried` or `breakneck`, where mounts can be pushed."""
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
    unit: Unit
    """What the points are worth."""
    pace: Annotated[str | None, ONLY_IF_SET] = None
    """In rules that have paces: the best that the party can keep of the one that it has chosen."""
    miles: Annotated[float | None, ONLY_IF_SET] = None
    """How far the points go at that `pace`, if no terrain holds the party back."""


_ALL_BUT_RULES = itemgetter(*TravelPointsQuestion.model_fields.keys() - {"ruleset"})
_days: dict[Any, TravelPoints] = {}


def travel_points(rules: Ruleset, ask: TravelPointsQuestion) -> TravelPoints:
    """A day's points. Refuses a missing rate, or a mount, pace or vehicle that `rules` lack."""
    if ask.members is not None:
        return _work_out_the_day(rules, ask)
    key = rules.token, _ALL_BUT_RULES(vars(ask))
    it = memoized(_days, key, _work_out_the_day, rules, ask)
    # A copy, since a caller of the library may change it.
    figures = it.travel_points, it.day_hours, it.moving_hours, it.unit, it.pace, it.miles
    return TravelPoints(*figures, summary=it.summary, explanation=it.explanation.copy())


def _work_out_the_day(rules: Ruleset, ask: TravelPointsQuestion) -> TravelPoints:
    refuse_idle_fields(rules, ask)
    normal, reason, pace = _normal_points(rules, ask)
    total, day = allowance(rules, normal, ask.forced_march, ask.impeded), rules.points
    steps, how, tell, miles = [reason], "", rules.unit.briefly, None
    hours = day.day_hours, day.moving_hours
    if ask.forced_march:
        forced = marched(rules, normal)
        steps.append(_tell_bonus(rules, normal, forced))
        hours, how = (day.forced_day_hours, day.forced_moving_hours), " on a forced march"
    if ask.impeded:
        steps.append(f"The weather takes off {tell(day.impeded_penalty)}, leaving {tell(total)}.")
    if pace:
        miles = round(total * day.basis / rules.paces[pace].cost, 1)
        how += f": {miles:g} miles at a {words.spaced(pace)} pace"
    summary = f"The party has {rules.unit.tell(total)} today{how}."
    return TravelPoints(total, *hours, rules.unit, pace, miles, summary=summary, explanation=steps)


def _tell_bonus(rules: Ruleset, normal: int, forced: int) -> str:
    tell, percent = rules.unit.tell, rules.points.forced_march_bonus_percent
    if rules.unit == TRAVEL_POINT and not rules.points.forced_march_most:
        return f"A forced march adds {percent}%, rounded down: {forced}."
    return f"A forced march adds {tell(forced - normal)}, making {tell(forced)}."


def _normal_points(rules: Ruleset, ask: TravelPointsQuestion) -> tuple[int, str, str | None]:
    """An ordinary day's points, the reason for them, and the pace if the rules have paces."""
    walkers: list[Walking] = [(ask, ask.days_unfed, 0)]
    if ask.members:
        refuse_idle_fields_of_each(rules, ask.members, "/members")
        for place, it in enumerate(ask.members):
            it.check(rules, f"/members/{place}")
            level = min(it.exhaustion, rules.exhaustion.cap or it.exhaustion)
            walkers.append((it, max(it.days_unfed, ask.days_unfed), level))
    if ask.pace and mounts.is_pushed(rules, ask.pace):
        with pace_as_input():
            normal = mounts.pushed_points(rules, [ask.mount] if ask.mount else [], ask.pace)
            on_foot = any(it.on_foot and not it.carried for it, _, _ in walkers)
            mounts.require_all_riding(on_foot, ask.vehicle)
        pushed = f"A {words.spaced(ask.mount or '')} at a {words.spaced(ask.pace)} pace"
        return normal, f"{pushed} makes {rules.unit.tell(normal)}, in light terrain only.", None
    if ask.mount:
        look_up(rules.mounts, ask.mount, "mount", "/mount")
    last = slowest(rules, walkers, [ask.mount] if ask.mounted or ask.mount else (), ask.vehicle)
    if last is None:
        rates = "speed, movement_inches, movement_feet, load, members, mounted or vehicle"
        raise Invalid(f"Give a rate: {rates}.", "/speed")
    normal, pace = points_at(rules, last.feet), chosen_pace(rules, ask.pace)
    if rules.paces and not (ask.vehicle and rules.vehicles[ask.vehicle].boat):
        return (
            normal,
            _tell_why(rules, ask, last, normal),
            pace_within_reach(rules, pace, last.feet),
        )
    return normal, _tell_why(rules, ask, last, normal), None


def _tell_why(rules: Ruleset, ask: TravelPointsQuestion, last: Slowest, normal: int) -> str:
    day = rules.points
    if day.is_fixed:
        return (
            f"An ordinary day is {rules.unit.tell(normal)}."
            if normal
            else f"{last.who} cannot move."
        )
    rate, step = f"Speed {last.feet // FEET_PER_SPEED}", f"{day.speed_per_point}"
    if day.feet_per_point:
        rate = f"{last.feet} feet"
    elif last.feet % FEET_PER_SPEED or ask.movement_inches is not None:
        rate = f'{last.feet / FEET_PER_INCH:g}"'
        step = f'{(day.speed_per_point or 0) * FEET_PER_SPEED / FEET_PER_INCH:g}"'
    if last.lost_to_hunger:
        rate += ", slowed by hunger"
    verb = "is slowest," if ask.members and last.who != ask.name else "moves"
    if day.by_speed or day.feet_per_point or rules.unit != TRAVEL_POINT:
        return f"{last.who} {verb} at {rate}, which makes {rules.unit.tell(normal)}."
    return f"{last.who} {verb} at {rate}; a point for each full {step} makes {normal}."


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
    pace: Id | None = None
    """One of the ruleset's `paces`."""


@dataclass(slots=True)
class HexCost(Resolution):
    """What it takes to enter and to search a hex."""

    cost: int
    search_cost: int
    allowed: bool
    must_lead: bool
    reason: str | None
    """Why the party may not enter, if it may not."""
    unit: Unit
    """What the points are worth."""
    pace: Annotated[str | None, ONLY_IF_SET] = None
    """In rules that have paces: the one that the party really keeps here."""


def hex_cost(rules: Ruleset, ask: HexCostQuestion) -> HexCost:
    """A hex's cost. Refuses an unknown terrain or vehicle, but a barred hex gets an answer."""
    ground = rules.ground(ask.terrain)
    party = Conveyance.of(rules, ask.mounted or ask.pack_animals > 0, ask.vehicle, ask.mounted)
    if pace := chosen_pace(rules, ask.pace):
        party = party._replace(pace=pace)
    stretch = None
    if ask.route != "wild":
        stretch = Stretch(ask.route, ask.miles, overgrown=ask.overgrown, upstream=ask.upstream)
    way = passage(rules, ground, party, stretch)
    tell, search = rules.unit.briefly, search_cost(rules, ground, party)
    wild = passage(rules, ground, party).cost
    costs = f"{tell(wild)} to enter{' or' if wild == search else f', and {tell(search)} to'} search"
    going = "costs" if rules.kinds[ground.kind].cost else f"is {ground.terrain_class} terrain:"
    steps = [words.sentence(f"{ground.label} {going} {costs}")]
    if stretch:
        length = stretch.miles or rules.points.hex_miles
        kind = f"overgrown {stretch.kind}" if stretch.overgrown else stretch.kind
        steps.append(
            f"{length} miles of {kind} cost {tell(way.cost)}; a search still costs {tell(search)}."
        )
    if way.barred or way.must_lead:
        steps.append(way.barred or "The animals must be led, so riders walk.")
    return HexCost(
        cost=way.cost,
        search_cost=search,
        allowed=not way.barred,
        must_lead=way.must_lead,
        reason=way.barred,
        unit=rules.unit,
        pace=way.pace,
        summary=_tell(way),
        explanation=steps,
    )


def _tell(way: Passage) -> str:
    by = "" if way.way == "wild" else f" by {way.way}"
    leading = ", with the animals led" if way.must_lead else ""
    place = words.terrain_phrase(way.ground.terrain)
    pace = f" at a {words.spaced(way.pace)} pace" if way.pace else ""
    cost = way.ground.unit.tell(way.cost)
    return way.barred or f"Entering {place}{by}{pace} costs {cost}{leading}."
