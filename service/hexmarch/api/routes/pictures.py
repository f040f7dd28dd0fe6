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
from hexmarch.api.http.session_access import SESSION, read_here
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.png import draw_png
from hexmarch.pictures.sessions import players_sketch, referee_sketch
from hexmarch.pictures.sketch import Sketch

_HEADERS = [(b"cache-control", b"no-store"), (b"content-security-policy", b"default-src 'none'")]
router = service_router("Pictures", SESSION)
_REFEREE = Policy("referee", long_job=True, token_in_url=True)
_PLAYER = replace(_REFEREE, access="player")
_SVG = not_json("image/svg+xml", "The picture.")
_PNG = not_json("image/png", "The picture.", format="binary")


class PictureQuery(QueryModel):
    # Chat clients cache a picture by its URL, so callers add parameters of their own.
    model_config = ConfigDict(extra="ignore")

    radius: int | None = Field(default=None, ge=1, le=limits.PICTURE_RADIUS)
    """Show only this many hexes each way from the party."""


@router.get("/map.svg", **_SVG)
@_REFEREE
def get_map_svg(request: RequestContext, query: Annotated[PictureQuery, Query()]) -> Response:
    """Draw the referee's map, with the true and the believed trail, as SVG."""
    return _svg(_referees(request), query)


@router.get("/map.png", **_PNG)
@_REFEREE
def get_map_png(request: RequestContext, query: Annotated[PictureQuery, Query()]) -> Response:
    """Draw the referee's map as PNG."""
    return _png(_referees(request), query)


@router.get("/player/map.svg", **_SVG)
@_PLAYER
def get_player_map_svg(
    request: RequestContext, query: Annotated[PictureQuery, Query()]
) -> Response:
    """Draw the players' map as SVG."""
    return _svg(_players(request), query)


@router.get("/player/map.png", **_PNG)
@_PLAYER
def get_player_map_png(
    request: RequestContext, query: Annotated[PictureQuery, Query()]
) -> Response:
    """Draw the players' map as PNG, for chat."""
    return _png(_players(request), query)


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
