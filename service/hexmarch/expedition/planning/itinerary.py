"""A route laid out day by day, by playing it with nothing going wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, get_args

from hexmarch import limits
from hexmarch.atlas.grid import HexId
from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import DayStarted
from hexmarch.expedition.events.night import DayEnded, Slept
from hexmarch.expedition.model.orders import Marching
from hexmarch.expedition.model.state import Knowledge, State, Truth
from hexmarch.expedition.model.views import Chart
from hexmarch.expedition.model.world import World
from hexmarch.expedition.planning.larder import Larder
from hexmarch.expedition.procedures.day.phases import finish_night
from hexmarch.expedition.procedures.march.bearings import aim, regain_bearings
from hexmarch.expedition.procedures.march.journey import Journey
from hexmarch.expedition.procedures.march.own_map import charted_world
from hexmarch.expedition.procedures.party.conditions import usual_points
from hexmarch.expedition.procedures.party.provisions import stop_tracking
from hexmarch.expedition.turn import Turn, rehearsal
from hexmarch.fields import Output
from hexmarch.rules.calendar import Date
from hexmarch.rules.camp import Difficulty
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.unit import TRAVEL_POINT, Unit
from hexmarch.travel import words
from hexmarch.travel.navigation import FAIR_WEATHER

_HARDER = get_args(Difficulty)


class Plan(Marching):
    """A journey to think about. Weather that is left out counts as fair."""

    goal: HexId


@dataclass(slots=True)
class Leg(Output):
    """One day of a route."""

    day: int
    hexes: list[str]
    """The hexes entered on this day."""
    travel_points: int = 0
    rest: bool = False
    camp: str | None = None
    """Where the night is spent; null on the day of arrival."""
    date: Date | None = None
    season: str = ""
    days_unfed: int = 0
    """How many days in a row the hungriest member has gone without food, that morning."""
    exhaustion: int = 0
    """The highest level of exhaustion of any member, if every sleep check is passed."""
    sleep: Difficulty | None = None
    """The worst difficulty of sleep for any member that night. Null with no camp orders."""


@dataclass(slots=True)
class PlanWarning(Output):
    """Something on the way that the party may want to prepare for."""

    code: Literal[
        "food_runs_out", "supply_runs_out", "stranded", "bad_nights", "cold_nights", "season_turns"
    ]
    day: int
    """The first day on which the warning applies."""
    detail: str


@dataclass(slots=True)
class Itinerary(Output):
    """The way to a goal if the party keeps its course and nothing delays it."""

    summary: str
    explanation: list[str]
    path: list[str]
    """Every hex from the start to the goal."""
    travel_points: int
    """The travel points still to pay, after any credit in hand."""
    unit: Unit
    days: int
    """How many days the journey takes, counting the day of arrival."""
    rations: int
    """The rations needed for a meal each night, including the night of arrival."""
    itinerary: list[Leg]
    warnings: list[PlanWarning]


@dataclass(slots=True)
class _Walk:
    start: str
    rations_held: int
    legs: list[Leg] = field(default_factory=list)
    rations: int = 0
    hungry_on: int | None = None
    """The first day that ends with too little food."""
    short_on: dict[str, int] = field(default_factory=dict)
    """For each other supply, the first day that ends with too little of it."""
    stranded_on: int | None = None
    """The day on which a lack of food or supplies has left the party unable to go on."""
    sleepless_on: list[int] = field(default_factory=list)

    def needs(self, rations: int) -> None:
        """Note the rations that the journey has needed so far."""
        self.rations = rations
        if rations > self.rations_held:
            self.hungry_on = self.hungry_on or self.legs[-1].day


def plan_route(world: World, state: State, plan: Plan) -> Itinerary:
    """Lay out the way from where the party truly is. Refused with `no_route`."""
    walk = provided = _walk(world, state, plan)
    if walk.stranded_on or (walk.hungry_on and _hunger_slows(world.rules)):
        provided = _walk(world, state, plan, provided=True)
    warnings = list(_shortages(walk, provided))
    walk = provided if walk.stranded_on else walk
    legs, warnings, unit = walk.legs, [*warnings, *_discomforts(walk)], world.rules.unit
    total = sum(leg.travel_points for leg in legs)
    rests = sum(leg.rest for leg in legs)
    days, rations = words.counted(len(legs), "day"), words.counted(walk.rations, "ration")
    path, way = [walk.start, *(id for leg in legs for id in leg.hexes)], unit.tell(total)
    if unit != TRAVEL_POINT:
        # A cost in miles would be taken for the distance.
        way = f"{words.counted(len(path) - 1, 'hex', 'hexes')}, at a cost of {way}"
    summary = (
        f"From {walk.start} to {plan.goal} is {way}: {days}"
        f"{f', {rests} of them at rest,' if rests else ''} and {rations}."
    )
    return Itinerary(
        summary=" ".join([summary, *(warning.detail for warning in warnings)]),
        explanation=[_tell(leg, unit) for leg in legs],
        path=path,
        travel_points=total,
        unit=unit,
        days=len(legs),
        rations=walk.rations,
        itinerary=legs,
        warnings=warnings,
    )


def _hunger_slows(rules: Ruleset) -> bool:
    return bool(rules.hunger or rules.exhaustion.unfed_from_day)


def _shortages(walk: _Walk, provided: _Walk) -> Iterator[PlanWarning]:
    if day := walk.hungry_on:
        more = words.counted(provided.rations - walk.rations_held, "more ration")
        detail = f"The food runs short on day {day}; {more} would see the party there"
        if len(provided.legs) < len(walk.legs):
            detail += f" in {words.counted(len(provided.legs), 'day')}, with no hunger to slow it"
        yield PlanWarning("food_runs_out", day, f"{detail}.")
    for name, day in sorted(walk.short_on.items(), key=lambda it: it[1]):
        detail = f"The party runs out of {words.spaced(name)} on day {day}."
        yield PlanWarning("supply_runs_out", day, detail)
    if day := walk.stranded_on:
        detail = f"By day {day} it could not go on, so this route is for a party that has enough."
        yield PlanWarning("stranded", day, detail)


def _discomforts(walk: _Walk) -> Iterator[PlanWarning]:
    if days := walk.sleepless_on:
        nights = words.counted(len(days), "night")
        detail = f"From day {days[0]}, some are sure to sleep badly on {nights}."
        yield PlanWarning("bad_nights", days[0], detail)
    if days := [leg.day for leg in walk.legs if leg.sleep == "difficult"]:
        nights = words.counted(len(days), "night")
        detail = f"From day {days[0]}, sleep is difficult for some on {nights}."
        yield PlanWarning("cold_nights", days[0], detail)
    for yesterday, leg in pairwise(walk.legs):
        if leg.season != yesterday.season:
            detail = f"The season turns to {words.spaced(leg.season)} on day {leg.day}."
            yield PlanWarning("season_turns", leg.day, detail)


def _walk(world: World, state: State, plan: Plan, provided: bool = False) -> _Walk:
    """Play the journey; if `provided`, with all the food and supplies that it could need."""
    with rehearsal(world, state, CalmDice()) as turn:
        if provided:
            turn.known.rations = None
            stop_tracking(turn, set(turn.known.supplies))
        finish_night(turn)
        regain_bearings(turn)
        aim(turn)
        turn.truth.schedule, larder = None, Larder(turn)
        walk = _Walk(turn.known.position, larder.held)
        walk.hungry_on = state.known.day if larder.held < 0 else None
        _march(turn, plan, walk, larder)
        return walk


def _march(turn: Turn, plan: Plan, walk: _Walk, larder: Larder) -> None:
    known = turn.known
    how = plan.model_copy(update={"weather": plan.weather or FAIR_WEATHER})
    marching, legs = Journey(turn, plan.goal, how).march(turn), walk.legs
    while known.position != plan.goal:
        if not legs or legs[-1].day < known.day:
            is_wanting = walk.hungry_on or walk.short_on
            if is_wanting and ("death" in turn.interruptions or not usual_points(turn)):
                walk.stranded_on = known.day
                return
            if len(legs) == limits.ROUTE_DAYS:
                raise Refusal(
                    "no_route", f"At its pace the party would need over {len(legs):,} days."
                )
            legs.append(Leg(known.day, [], date=known.date, season=known.season))
            legs[-1].days_unfed = known.days_unfed
            legs[-1].exhaustion = known.exhaustion(turn.rules, known.day_kind)
        leg, today, position = legs[-1], known.today, known.position
        spent = today.spent if today else 0
        turn.referee_events.clear()
        next(marching)
        leg.travel_points += today.spent - spent if today else 0
        if known.position != position:
            leg.hexes.append(known.position)
        for event in turn.referee_events:
            if isinstance(event, DayStarted):
                leg.exhaustion = event.exhaustion
            elif isinstance(event, DayEnded):
                leg.rest, leg.camp = event.rested, event.hex
                walk.needs(larder.held - larder.left)
                walk.short_on = dict.fromkeys(event.short_of, leg.day) | walk.short_on
            elif isinstance(event, Slept):
                leg.sleep = max((it.difficulty for it in event.members), key=_HARDER.index)
                if not all(it.good_night for it in event.members):
                    walk.sleepless_on.append(leg.day)
    if legs:
        walk.needs(larder.needed_on_arrival())


def _tell(leg: Leg, unit: Unit) -> str:
    if leg.rest:
        return f"Day {leg.day}: rest at {leg.camp}."
    way = f"through {words.listed(leg.hexes)}" if leg.hexes else "no new hex"
    end = f"night at {leg.camp}" if leg.camp else "arrive"
    return f"Day {leg.day}: {way}, for {unit.tell(leg.travel_points)}; {end}."


def plan_players_route(rules: Ruleset, known: Knowledge, chart: Chart, plan: Plan) -> Itinerary:
    """As `plan_route`, in a world that holds nothing but the players' map."""
    world = charted_world(rules, chart.layout, chart.hexes)
    return plan_route(world, State(Truth(known.position, "secret"), known), plan)
