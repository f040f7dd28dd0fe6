"""Routes and forecasts, on a map sent with the question or inside a session."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Query

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel, RawBody
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import Job, prepare_then_compute, read_then_compute
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, read_here
from hexmarch.atlas.grid import HexKey
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.planning.forecast import Forecast, ForecastRequest, forecast
from hexmarch.expedition.planning.itinerary import Itinerary, Plan, plan_players_route, plan_route
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.questions.base import new_seed
from hexmarch.store.db.engine import release_snapshot
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

router = service_router("Planning")
_ON_A_MAP = Policy(long_job=True, body_limit=limits.MAP_BYTES, refuses=(409,))
_IN_SESSION = Policy("referee", long_job=True, refuses=(409,))


class RouteQuestion(Plan, Setup):
    """A map, a party, and where it wants to go."""


class ForecastQuestion(ForecastRequest, Setup):
    """A map, a party, and a journey to play many times."""


class RouteQuery(QueryModel):
    goal: HexKey
    forced_march: bool = False
    safest: bool = False


@router.post("/route")
@_ON_A_MAP
def find_route(request: RequestContext, ask: RouteQuestion) -> Itinerary:
    """Find the legal way that costs the fewest travel points, day by day."""
    start = set_up(request.app_state.rulebook, ask)
    return plan_route(start.world, start.state, ask)


@router.post("/forecast")
@_ON_A_MAP
async def forecast_journey(request: RequestContext, ask: RawBody[ForecastQuestion]) -> Forecast:
    """Forecast a journey: days, getting lost, encounters, exhaustion and rations.

    Each trial plays the real rules until the party truly reaches the goal.
    """
    return await prepare_then_compute(request, partial(_forecast_on_a_map, request, ask))


def _forecast_on_a_map(request: RequestContext, body: RawBody[ForecastQuestion]) -> Job[Forecast]:
    ask = body.parse()
    start = set_up(request.app_state.rulebook, ask)
    # Without the map, and of a class that a worker can have without this module.
    journey = {name: getattr(ask, name) for name in ForecastRequest.model_fields}
    request_alone = ForecastRequest.model_construct(ask.model_fields_set, **journey)
    return _forecast(start.world.detached(), start.state, request_alone)


def _forecast(world: World, state: State, ask: ForecastRequest) -> Job[Forecast]:
    return partial(forecast, world, state, ask, ask.seed or new_seed())


@router.post(f"{SESSION}/route")
@_IN_SESSION
def find_session_route(request: RequestContext, plan: Plan) -> Itinerary:
    """Find the way from where the party truly is, with its points and credit in hand."""

    def find(transaction: Transaction, session: Session) -> Itinerary:
        land = session.world.land
        land.read_all_that_can_change()
        world = session.world.detached(land)
        # All that is still to be read is the map as it was given, a tile at a time.
        release_snapshot(transaction.connection)
        return plan_route(world, session.state, plan)

    return read_here(request, "referee", find)


@router.post(f"{SESSION}/forecast")
@_IN_SESSION
async def forecast_session_journey(
    request: RequestContext, ask: RawBody[ForecastRequest]
) -> Forecast:
    """Forecast a journey from how the session stands.

    It has dice of its own, so it foretells nothing of the session's.
    """
    return await read_then_compute(request, "referee", partial(_forecast_in_session, ask))


def _forecast_in_session(
    body: RawBody[ForecastRequest], _: Transaction, session: Session
) -> Job[Forecast]:
    ask, campaign = body.parse(), session.campaign
    land = campaign.land.detached(campaign.source.read_texts)
    return _forecast(session.world.detached(land), session.state, ask)


@router.get(f"{SESSION}/player/route")
@replace(_IN_SESSION, access="player")
def find_player_route(request: RequestContext, query: Annotated[RouteQuery, Query()]) -> Itinerary:
    """Find the way by the players' own map, from where they believe they are."""
    known = read_here(request, "player", lambda _, it: (it.world.rules, it.state.known, it.chart()))
    return plan_players_route(*known, Plan(**query.model_dump()))
