"""The referee's and the players' maps as pictures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import ConfigDict, Field

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import RawResponse, not_json
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import CAMPAIGN, SESSION, Opened, read
from hexmarch.atlas.grid import HexKey
from hexmarch.expedition.model.views import common_chart
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.png import draw_png
from hexmarch.pictures.sessions import (
    campaign_sketch,
    common_sketch,
    players_sketch,
    referee_sketch,
)
from hexmarch.pictures.sketch import Sketch
from hexmarch.store.sessions.exploration import StoredExploration, mapped_by, maps_afar
from hexmarch.store.sessions.registry import campaign_in_brief

_Sketcher = Callable[[Opened, Any], Sketch]
_Drawer = Callable[[Sketch, int | None], str | bytes]
_HEADERS = [(b"cache-control", b"no-store"), (b"content-security-policy", b"default-src 'none'")]
router = service_router("Pictures")
_REFEREE = Policy("referee", long_job=True, token_in_url=True)
_PLAYER = replace(_REFEREE, access="player")
_SVG = not_json("image/svg+xml", "The picture.")
_PNG = not_json("image/png", "The picture.", format="binary")


class PictureQuery(QueryModel):
    # Chat clients cache a picture by its URL, so callers add parameters of their own.
    model_config = ConfigDict(extra="ignore")

    radius: int | None = Field(default=None, ge=1, le=limits.PICTURE_RADIUS)
    """Show only this many hexes each way from the party."""


class CampaignPictureQuery(PictureQuery):
    around: HexKey | None = None
    """The middle of a crop. By default the first party, or a settlement."""


@router.get(f"{SESSION}/map.svg", **_SVG)
@_REFEREE
async def get_map_svg(request: RequestContext, query: Annotated[PictureQuery, Query()]) -> Response:
    """Draw the referee's map, with the true and the believed trail, as SVG."""
    return await _picture(request, _referees, query, draw_svg)


@router.get(f"{SESSION}/map.png", **_PNG)
@_REFEREE
async def get_map_png(request: RequestContext, query: Annotated[PictureQuery, Query()]) -> Response:
    """Draw the referee's map as PNG."""
    return await _picture(request, _referees, query, draw_png)


@router.get(f"{SESSION}/player/map.svg", **_SVG)
@_PLAYER
async def get_player_map_svg(
    request: RequestContext, query: Annotated[PictureQuery, Query()]
) -> Response:
    """Draw the players' map as SVG."""
    return await _picture(request, _players, query, draw_svg)


@router.get(f"{SESSION}/player/map.png", **_PNG)
@_PLAYER
async def get_player_map_png(
    request: RequestContext, query: Annotated[PictureQuery, Query()]
) -> Response:
    """Draw the players' map as PNG, for chat."""
    return await _picture(request, _players, query, draw_png)


@router.get(f"{CAMPAIGN}/map.svg", **_SVG)
@_REFEREE
async def get_campaign_map_svg(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the referee's map with every party on it, as SVG."""
    return await _picture(request, _campaigns, query, draw_svg)


@router.get(f"{CAMPAIGN}/map.png", **_PNG)
@_REFEREE
async def get_campaign_map_png(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the referee's map with every party on it, as PNG."""
    return await _picture(request, _campaigns, query, draw_png)


@router.get(f"{CAMPAIGN}/player/map.svg", **_SVG)
@_PLAYER
async def get_common_map_svg(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the common map as SVG."""
    return await _picture(request, _common, query, draw_svg)


@router.get(f"{CAMPAIGN}/player/map.png", **_PNG)
@_PLAYER
async def get_common_map_png(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the common map as PNG."""
    return await _picture(request, _common, query, draw_png)


def _campaigns(it: Opened, query: CampaignPictureQuery) -> Sketch:
    transaction, campaign = it.transaction, it.campaign
    sessions = list(transaction.sessions_of(campaign))
    states = (session.state for session in sessions)
    explored = StoredExploration(transaction, campaign)
    mapped = partial(mapped_by, transaction, [session.id for session in sessions])
    name = campaign_in_brief(transaction, campaign.id).name
    return campaign_sketch(
        name, campaign.land, states, query.around, query.radius, explored, mapped
    )


def _common(it: Opened, query: CampaignPictureQuery) -> Sketch:
    land = it.campaign.land
    return common_sketch(land.rules, common_chart(land), query.around)


def _referees(it: Opened, query: PictureQuery) -> Sketch:
    session = it.session
    mapped = partial(mapped_by, it.transaction, [session.id]) if maps_afar(session) else None
    return referee_sketch(session.world, session.state, query.radius, mapped)


def _players(it: Opened, _: PictureQuery) -> Sketch:
    return players_sketch(it.session.world.rules, it.session.state.known, it.session.chart())


async def _picture(
    request: RequestContext, sketch: _Sketcher, query: PictureQuery, draw: _Drawer
) -> Response:
    # SQLite's log cannot be emptied while a reader is open, so the drawing comes after the read.
    picture = draw(await read(request, lambda it: sketch(it, query)), query.radius)
    if isinstance(picture, str):
        return RawResponse(picture.encode(), *_HEADERS, content_type=b"image/svg+xml")
    return RawResponse(picture, *_HEADERS, content_type=b"image/png")
