"""What the players may read. Each is made from their knowledge alone."""

from dataclasses import replace

from fastapi import Response

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import PLAYER, Policy
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, read
from hexmarch.expedition.model.views import Chart, PlayerView
from hexmarch.fields import dump

router = service_router("Players", SESSION)


@router.get("/player", response_model=PlayerView)
@Policy("player", gives=("ETag",))
async def get_player_view(request: RequestContext) -> Response:
    """Read a session as its players know it.

    The `ETag` is the number of their last event, so it does not move on a secret change.
    """
    view = await read(request, lambda it: it.session.player_view())
    return RawResponse(dump(view)).tagged(view.last_event)


@router.get("/player/map")
@PLAYER
async def get_player_map(request: RequestContext) -> Chart:
    """Read the players' own map."""
    return await read(
        request, lambda it: replace(it.session.chart(), token_name=it.transaction.actor)
    )
