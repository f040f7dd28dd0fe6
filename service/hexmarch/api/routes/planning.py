"""Routes and forecasts, on a map sent with the question or inside a session."""

import asyncio
import pickle
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import Query

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel, RawBody
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.jobs import compute
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, Opened, read
from hexmarch.atlas.grid import HexKey
from hexmarch.expedition.model.state import Knowledge, State
from hexmarch.expedition.model.views import Chart
from hexmarch.expedition.model.world import World
from hexmarch.expedition.planning.forecast import Forecast, ForecastRequest, play_share, pool_shares
from hexmarch.expedition.planning.itinerary import Itinerary, Plan, plan_players_route, plan_route
from hexmarch.expedition.planning.on_a_map import ForecastQuestion, RouteQuestion, route
from hexmarch.expedition.setup import Setup, set_up
from hexmarch.fields import Id
from hexmarch.questions.base import new_seed
from hexmarch.rules.ruleset import Ruleset
from hexmarch.store.db.engine import release_snapshot

router = service_router("Planning")
_ON_A_MAP = Policy("anyone", long_job=True, body_limit=limits.MAP_BYTES, refuses=(409,))
_IN_SESSION = Policy("referee", long_job=True, refuses=(409,))
_SHARED_BODY = 2 * 1024 * 1024
"""Each worker that shares a forecast parses its body, so a larger one is not shared."""


class RouteQuery(QueryModel):
    goal: HexKey
    forced_march: bool = False
    pace: Id | None = None
    safest: bool = False


@router.post("/route")
@_ON_A_MAP
def find_route(request: RequestContext, ask: RouteQuestion) -> Itinerary:
    """Find the legal way that costs the fewest travel points, day by day."""
    return route(request.app_state.rulebook, ask)


@router.post("/forecast")
@_ON_A_MAP
async def forecast_journey(request: RequestContext, ask: RawBody[ForecastQuestion]) -> Forecast:
    """Forecast a journey: days, getting lost, encounters, exhaustion and rations.

    Each trial plays the real rules until the party truly reaches the goal.
    """
    return await _forecast(request, ask)


@router.post(f"{SESSION}/route")
@_IN_SESSION
async def find_session_route(request: RequestContext, plan: Plan) -> Itinerary:
    """Find the way from where the party truly is, with its points and credit in hand."""
    return await read(request, lambda it: plan_route(_for_planning(it), it.session.state, plan))


def _for_planning(it: Opened) -> World:
    world = it.session.world.detached(it.session.state.known.day)
    # From here only tiles of the original map are read, and no command changes those.
    release_snapshot(it.transaction.connection)
    return world


@router.post(f"{SESSION}/forecast")
@_IN_SESSION
async def forecast_session_journey(
    request: RequestContext, ask: RawBody[ForecastRequest]
) -> Forecast:
    """Forecast a journey from how the session stands.

    It has dice of its own, so it foretells nothing of the session's.
    """
    return await _forecast(request, ask)


class _Share(NamedTuple):
    played: bytes
    """A pickled `Played`, which the server passes on without the cost of reading it."""
    revisions: tuple[int, ...] = ()
    """The revisions of the session and of its land when this share was played."""


async def _forecast(request: RequestContext, body: RawBody[Any]) -> Forecast:
    """Share the trials among the workers that are idle."""
    play = partial(compute, request, _play_share, request, body, new_seed())
    is_small = 0 < request.declared_length <= _SHARED_BODY
    count = request.app_state.workers.idle_for_shares() if is_small else 1
    shares = [asyncio.create_task(play(number, count)) for number in range(count)]
    # Wait for every share before raising, since a running one needs the request's files.
    await asyncio.gather(*shares, return_exceptions=True)
    played = [it.result() for it in shares]
    if len({it.revisions for it in played}) > 1:
        played = [await play(0, 1)]
    return await compute(request, _pool, played)


def _play_share(
    request: RequestContext, body: RawBody[Any], seed: str, share: int, shares: int
) -> _Share:
    ask = body.parse()

    def play(world: World, state: State) -> bytes:
        return pickle.dumps(play_share(world, state, ask, ask.seed or seed, share, shares))

    def play_in_session(it: Opened) -> _Share:
        revisions = it.session.revision, it.campaign.head.land_revision
        return _Share(play(_for_planning(it), it.session.state), revisions)

    if isinstance(ask, Setup):
        start = set_up(request.app_state.rulebook, ask)
        return _Share(play(start.world, start.state))
    return asyncio.run(read(request, play_in_session))


def _pool(shares: list[_Share]) -> Forecast:
    return pool_shares([pickle.loads(it.played) for it in shares])


@router.get(f"{SESSION}/player/route")
@replace(_IN_SESSION, access="player")
async def find_player_route(
    request: RequestContext, query: Annotated[RouteQuery, Query()]
) -> Itinerary:
    """Find the way by the players' own map, from where they believe they are."""

    def players_own(it: Opened) -> tuple[Ruleset, Knowledge, Chart]:
        return it.session.world.rules, it.session.state.known, it.session.chart()

    return plan_players_route(*await read(request, players_own), Plan(**query.model_dump()))
