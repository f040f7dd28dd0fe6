"""The players' own orders, where the referee allows them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from fastapi import Query, Response
from msgspec import structs

from hexmarch import limits
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.idempotency import sender_of
from hexmarch.api.http.policy import COMMAND, Policy
from hexmarch.api.http.problems import problem
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, Opened, read
from hexmarch.api.http.session_commands import run_command
from hexmarch.api.routes.refereeing import PaceQuery
from hexmarch.errors import Refusal
from hexmarch.expedition.players import orders
from hexmarch.expedition.players.options import PlayerOptions, player_options
from hexmarch.expedition.report import OrderReport
from hexmarch.expedition.turn import Turn
from hexmarch.store.sessions import commands

C = TypeVar("C")
router = service_router("Players' orders", SESSION)
_ORDER = replace(COMMAND, access="player", body_limit=limits.ORDER_BYTES, refuses=(403, 409, 412))


async def _give(request: RequestContext, handler: Callable[[Turn, C], None], order: C) -> Response:
    sender, rate_limits = sender_of(request), request.app_state.rate_limits
    is_limited = sender.caller.owner is None and not request.in_worker
    if is_limited:
        rate_limits.admit_order(sender.caller.token_hash)
    try:
        return await run_command(request, sender, commands.play, handler, order)
    except orders.NeedsRuling as need:
        reply, unkeyed = problem(need), structs.replace(sender, key_hash=None, if_match=None)
        hold = commands.play, orders.handle_hold, need.event
        return await run_command(request, unkeyed, *hold, respond=lambda _: reply)
    except Refusal as refusal:
        if is_limited and refusal.code == "unauthorized":
            rate_limits.forget_orders(sender.caller.token_hash)
        raise


@router.get("/player/options")
@Policy("player", refuses=(403,))
async def get_player_options(
    request: RequestContext, query: Annotated[PaceQuery, Query()]
) -> PlayerOptions:
    """List the party's next moves, with the costs that the players' own map shows."""

    def options(it: Opened) -> PlayerOptions:
        world, known = it.session.world, it.session.state.known
        return player_options(world.rules, world.atlas.layout, known, world.players, query.pace)

    return await read(request, options)


@router.post("/player/move", response_model=OrderReport)
@replace(_ORDER, needs_body=True)
async def player_move(request: RequestContext, order: orders.PlayerMove) -> Response:
    """Move, as the players order."""
    return await _give(request, orders.handle_player_move, order)


@router.post("/player/search", response_model=OrderReport)
@_ORDER
async def player_search(request: RequestContext, order: orders.PacedOrder) -> Response:
    """Search the party's hex, as the players order."""
    return await _give(request, orders.handle_player_search, order)


@router.post("/player/look", response_model=OrderReport)
@_ORDER
async def player_look(request: RequestContext, order: orders.PacedOrder) -> Response:
    """Climb for a view, as the players order."""
    return await _give(request, orders.handle_player_look, order)


@router.post("/player/forage", response_model=OrderReport)
@_ORDER
async def player_forage(request: RequestContext, order: orders.PlayerForage) -> Response:
    """Forage, fish or hunt, as the players order."""
    return await _give(request, orders.handle_player_forage, order)


@router.post("/player/forced-march", response_model=OrderReport)
@_ORDER
async def player_forced_march(request: RequestContext, order: orders.PacedOrder) -> Response:
    """Declare a forced march, as the players order."""
    return await _give(request, orders.handle_player_forced_march, order)


@router.post("/player/end-day", response_model=OrderReport)
@_ORDER
async def player_end_day(request: RequestContext, order: orders.PlayerEndDay) -> Response:
    """End the day, as the players order."""
    return await _give(request, orders.handle_player_end_day, order)


@router.post("/player/travel", response_model=OrderReport)
@_ORDER
async def player_travel(request: RequestContext, order: orders.PlayerTravel) -> Response:
    """Travel to a goal by the players' own map."""
    request.count_expensive()
    return await _give(request, orders.handle_player_travel, order)


@router.post("/player/notes", response_model=OrderReport)
@_ORDER
async def player_note(request: RequestContext, order: orders.PlayerNote) -> Response:
    """Write on the players' map."""
    return await _give(request, orders.handle_player_note, order)
