"""The referee's and the players' maps as pictures."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import BaseModel, Field

from hexmarch import limits
from hexmarch.api.answer import Answer
from hexmarch.api.call import Call
from hexmarch.api.operation import F, operation
from hexmarch.api.sittings import SESSION, read_here
from hexmarch.fields import INPUT
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.png import draw_png
from hexmarch.pictures.sessions import players_sketch, referee_sketch
from hexmarch.pictures.sketch import Sketch
from hexmarch.store.codec import Audience

_HEADERS = [(b"cache-control", b"no-store"), (b"content-security-policy", b"default-src 'none'")]


class PictureQuery(BaseModel):
    # Chat clients cache a picture by its URL, so callers add parameters of their own.
    model_config = INPUT | {"extra": "ignore"}

    radius: int | None = Field(default=None, ge=1, le=limits.PICTURE_RADIUS)
    """Show only this many hexes each way from the party."""


def _picture(path: str, access: Audience, media_type: str) -> Callable[[F], F]:
    schema = {"type": "string"} | ({"format": "binary"} if path.endswith("png") else {})
    how: dict[str, Any] = {
        "response_model": None,
        "response_class": Response,
        "responses": {200: {"content": {media_type: {"schema": schema}}}},
    }
    return operation(
        "GET", SESSION + path, "Pictures", access=access, heavy=True, token_in_url=True, **how
    )


@_picture("/map.svg", "referee", "image/svg+xml")
def get_map_svg(call: Call, query: Annotated[PictureQuery, Query()]) -> Answer:
    """Draw the referee's map, with the true and the believed trail, as SVG."""
    return _svg(_referees(call), query)


@_picture("/map.png", "referee", "image/png")
def get_map_png(call: Call, query: Annotated[PictureQuery, Query()]) -> Answer:
    """Draw the referee's map as PNG."""
    return _png(_referees(call), query)


@_picture("/player/map.svg", "player", "image/svg+xml")
def get_player_map_svg(call: Call, query: Annotated[PictureQuery, Query()]) -> Answer:
    """Draw the players' map as SVG."""
    return _svg(_players(call), query)


@_picture("/player/map.png", "player", "image/png")
def get_player_map_png(call: Call, query: Annotated[PictureQuery, Query()]) -> Answer:
    """Draw the players' map as PNG, for chat."""
    return _png(_players(call), query)


def _referees(call: Call) -> Sketch:
    return read_here(call, "referee", lambda _, it: referee_sketch(it.world, it.state))


def _players(call: Call) -> Sketch:
    return read_here(
        call, "player", lambda _, it: players_sketch(it.world.rules, it.state.known, it.chart())
    )


def _svg(sketch: Sketch, query: PictureQuery) -> Answer:
    return Answer(draw_svg(sketch, query.radius).encode(), 200, b"image/svg+xml", _HEADERS)


def _png(sketch: Sketch, query: PictureQuery) -> Answer:
    return Answer(draw_png(sketch, query.radius), 200, b"image/png", _HEADERS)
