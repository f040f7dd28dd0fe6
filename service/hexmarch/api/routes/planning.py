"""Routes and forecasts, on a map sent with the question or inside a session."""

from dataclasses import replace
from typing import Annotated

from fastapi import Query

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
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
def forecast_journey(request: RequestContext, ask: ForecastQuestion) -> Forecast:
    """Forecast a journey: days, getting lost, encounters, exhaustion and rations.

    Each trial plays the real rules until the party truly reaches the goal.
    """
    start = set_up(request.app_state.rulebook, ask)
    return forecast(start.world, start.state, ask, ask.seed or new_seed())


@router.post(f"{SESSION}/route")
@_IN_SESSION
def find_session_route(request: RequestContext, plan: Plan) -> Itinerary:
    """Find the way from where the party truly is, with its points and credit in hand."""
    return plan_route(*_as_it_stands(request), plan)


@router.post(f"{SESSION}/forecast")
@_IN_SESSION
def forecast_session_journey(request: RequestContext, ask: ForecastRequest) -> Forecast:
    """Forecast a journey from how the session stands.

    It has dice of its own, so it foretells nothing of the session's.
    """
    return forecast(*_as_it_stands(request), ask, ask.seed or new_seed())


def _as_it_stands(request: RequestContext) -> tuple[World, State]:
    # SQLite's log cannot be emptied while a reader is open, so the work is done after the read.
    return read_here(request, "referee", lambda _, it: (it.world.detached(), it.state))


@router.get(f"{SESSION}/player/route")
@replace(_IN_SESSION, access="player")
def find_player_route(request: RequestContext, query: Annotated[RouteQuery, Query()]) -> Itinerary:
    """Find the way by the players' own map, from where they believe they are."""
    known = read_here(request, "player", lambda _, it: (it.world.rules, it.state.known, it.chart()))
    return plan_players_route(*known, Plan(**query.model_dump()))
