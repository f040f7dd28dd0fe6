"""The referee's and the players' maps as pictures."""

from dataclasses import replace
from typing import Annotated

from fastapi import Query, Response
from pydantic import ConfigDict, Field

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import RawResponse, not_json
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import CAMPAIGN, SESSION, read_campaign_here, read_here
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
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.registry import campaign_in_brief
from hexmarch.store.sessions.transaction import Transaction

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
def get_map_svg(request: RequestContext, query: Annotated[PictureQuery, Query()]) -> Response:
    """Draw the referee's map, with the true and the believed trail, as SVG."""
    return _svg(_referees(request), query)


@router.get(f"{SESSION}/map.png", **_PNG)
@_REFEREE
def get_map_png(request: RequestContext, query: Annotated[PictureQuery, Query()]) -> Response:
    """Draw the referee's map as PNG."""
    return _png(_referees(request), query)


@router.get(f"{SESSION}/player/map.svg", **_SVG)
@_PLAYER
def get_player_map_svg(
    request: RequestContext, query: Annotated[PictureQuery, Query()]
) -> Response:
    """Draw the players' map as SVG."""
    return _svg(_players(request), query)


@router.get(f"{SESSION}/player/map.png", **_PNG)
@_PLAYER
def get_player_map_png(
    request: RequestContext, query: Annotated[PictureQuery, Query()]
) -> Response:
    """Draw the players' map as PNG, for chat."""
    return _png(_players(request), query)


@router.get(f"{CAMPAIGN}/map.svg", **_SVG)
@_REFEREE
def get_campaign_map_svg(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the referee's map with every party on it, as SVG."""
    return _svg(_campaigns(request, query.around), query)


@router.get(f"{CAMPAIGN}/map.png", **_PNG)
@_REFEREE
def get_campaign_map_png(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the referee's map with every party on it, as PNG."""
    return _png(_campaigns(request, query.around), query)


@router.get(f"{CAMPAIGN}/player/map.svg", **_SVG)
@_PLAYER
def get_common_map_svg(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the common map as SVG."""
    return _svg(_common(request, query.around), query)


@router.get(f"{CAMPAIGN}/player/map.png", **_PNG)
@_PLAYER
def get_common_map_png(
    request: RequestContext, query: Annotated[CampaignPictureQuery, Query()]
) -> Response:
    """Draw the common map as PNG."""
    return _png(_common(request, query.around), query)


def _campaigns(request: RequestContext, middle: str | None) -> Sketch:
    def sketch(transaction: Transaction, campaign: Campaign) -> Sketch:
        parties = ((it.world, it.state) for it in transaction.sessions_of(campaign))
        name = campaign_in_brief(transaction, campaign.id).name
        return campaign_sketch(name, campaign.land, parties, middle)

    return read_campaign_here(request, "referee", sketch)


def _common(request: RequestContext, middle: str | None) -> Sketch:
    def sketch(transaction: Transaction, campaign: Campaign) -> Sketch:
        name, land = campaign_in_brief(transaction, campaign.id).name, campaign.land
        return common_sketch(name, land.rules, common_chart(land), middle)

    return read_campaign_here(request, "player", sketch)


def _referees(request: RequestContext) -> Sketch:
    return read_here(request, "referee", lambda _, it: referee_sketch(it.world, it.state))


def _players(request: RequestContext) -> Sketch:
    return read_here(
        request, "player", lambda _, it: players_sketch(it.world.rules, it.state.known, it.chart())
    )


def _svg(sketch: Sketch, query: PictureQuery) -> Response:
    return RawResponse(
        draw_svg(sketch, query.radius).encode(), *_HEADERS, content_type=b"image/svg+xml"
    )


def _png(sketch: Sketch, query: PictureQuery) -> Response:
    return RawResponse(draw_png(sketch, query.radius), *_HEADERS, content_type=b"image/png")
