"""A route laid out day by day, by playing it with nothing going wrong."""

from dataclasses import dataclass

from hexmarch import limits
from hexmarch.atlas.grid import HexId, face_of, neighbours
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.events.camp import DayEnded
from hexmarch.expedition.model.orders import Marching
from hexmarch.expedition.model.state import Knowledge, State, Truth
from hexmarch.expedition.model.views import Chart
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.bearings import regain_bearings
from hexmarch.expedition.procedures.camp import rations_for_the_night
from hexmarch.expedition.procedures.day import finish_night
from hexmarch.expedition.procedures.journey import Journey
from hexmarch.expedition.turn import Rehearsal, Turn
from hexmarch.fields import Output
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel import words
from hexmarch.travel.navigation import FAIR_WEATHER


class Plan(Marching):
    """A journey to think about. Weather that is left out counts as fair."""

    goal: HexId


@dataclass(slots=True)
class Leg(Output):
    """One day of a route."""

    day: int
    hexes: list[str]
    """Those entered."""
    travel_points: int = 0
    rest: bool = False
    camp: str | None = None
    """Where the night is spent; null on the day of arrival."""


@dataclass(slots=True)
class Itinerary(Output):
    """The way to a goal if the party keeps its course and nothing delays it."""

    summary: str
    explanation: list[str]
    path: list[str]
    """From the start to the goal."""
    travel_points: int
    """Still to pay, after any credit in hand."""
    days: int
    """Counting the day of arrival."""
    rations: int
    itinerary: list[Leg]


def plan_route(world: World, state: State, plan: Plan) -> Itinerary:
    """Lay out the way from where the party truly is. Refused with `no_route`."""
    turn = Rehearsal(world, state.copy(), CalmDice())
    try:
        finish_night(turn)
        regain_bearings(turn)
        turn.truth.schedule = None
        start = turn.known.position
        legs, rations = _walk(turn, plan)
    finally:
        world.rollback()
    path = [start, *(id for leg in legs for id in leg.hexes)]
    total = sum(leg.travel_points for leg in legs)
    rests = sum(leg.rest for leg in legs)
    summary = (
        f"From {start} to {plan.goal} is {words.points(total)}: {words.counted(len(legs), 'day')}"
        f"{f', {rests} of them at rest,' if rests else ''} and {words.counted(rations, 'ration')}."
    )
    return Itinerary(
        summary=summary,
        explanation=[_tell(leg) for leg in legs],
        path=path,
        travel_points=total,
        days=len(legs),
        rations=rations,
        itinerary=legs,
    )


def _walk(turn: Turn, plan: Plan) -> tuple[list[Leg], int]:
    """The days, and the rations that they take, counting the night of arrival."""
    known, rations = turn.known, 0
    how = plan.model_copy(update={"weather": plan.weather or FAIR_WEATHER})
    marching = Journey(turn, plan.goal, how).march(turn)
    legs: list[Leg] = []
    while known.position != plan.goal:
        if not legs or legs[-1].day < known.day:
            if len(legs) == limits.ROUTE_DAYS:
                raise Refusal(
                    "no_route", f"At its pace the party would need over {len(legs):,} days."
                )
            legs.append(Leg(known.day, []))
        leg, today, position = legs[-1], known.today, known.position
        spent = today.spent if today else 0
        turn.referee_events.clear()
        next(marching)
        leg.travel_points += today.spent - spent if today else 0
        if known.position != position:
            leg.hexes.append(known.position)
        for event in turn.referee_events:
            if isinstance(event, DayEnded):
                leg.rest, leg.camp = event.rested, event.hex
                rations += rations_for_the_night(turn, event.camped)
    return legs, rations + (rations_for_the_night(turn, not turn.in_settlement) if legs else 0)


def _tell(leg: Leg) -> str:
    if leg.rest:
        return f"Day {leg.day}: rest at {leg.camp}."
    way = f"through {words.listed(leg.hexes)}" if leg.hexes else "no new hex"
    end = f"night at {leg.camp}" if leg.camp else "arrive"
    return f"Day {leg.day}: {way}, for {words.points(leg.travel_points)}; {end}."


def plan_players_route(rules: Ruleset, known: Knowledge, chart: Chart, plan: Plan) -> Itinerary:
    """As `plan_route`, in a world that holds nothing but the players' map."""
    hexes: dict[str, Hex] = {}
    routes: dict[str, Route] = {}
    for id, seen in chart.hexes.items():
        hexes[id] = seen.as_hex()
        for exit in seen.exits:
            ends = [id, neighbours(chart.layout, id)[face_of(chart.layout, exit.direction)]]
            routes[str(len(routes))] = Route.model_construct(
                kind=exit.kind,
                hexes=ends[::-1] if exit.upstream else ends,
                overgrown=exit.overgrown,
                miles=[exit.miles] if exit.miles else None,
            )
    world = World()
    land = Map.model_construct(layout=chart.layout, hexes=hexes)
    world.set_documents(map=land, routes=routes, rules=rules, tables=[])
    world.commit()
    return plan_route(world, State(Truth(known.position, "secret"), known), plan)
