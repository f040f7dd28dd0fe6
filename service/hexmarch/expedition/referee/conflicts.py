"""Stopping an edit that would overwrite another's, by comparing what its sender read."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, TypeVar

from pydantic import JsonValue

from hexmarch import budget
from hexmarch.atlas.grid import read_hex
from hexmarch.atlas.maps import Hex
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.turn import Turn
from hexmarch.fields import ONLY_IF_SET, Input, adapter, pointer_to
from hexmarch.travel import words

C = TypeVar("C")
Json = dict[str, Any]
_MOST_NAMED = 10
Was = Annotated[dict[str, JsonValue] | None, ONLY_IF_SET]


class Edit(Input):
    """An edit that can say what it means to replace."""

    was: Was = None
    """What was read: all of it for a `PUT`, and any of its fields for a `PATCH`. If that has
    changed since, the edit is refused with `edit_conflict`. Null stands for an absent field."""


def unless_changed(
    handler: Callable[[Turn, C], None], was: Json | None, read: Callable[[Turn], Json]
) -> Callable[[Turn, C], None]:
    """`handler`, refused with `edit_conflict` unless `read` still gives `was`."""
    if was is None:
        return handler

    def checked(turn: Turn, command: C) -> None:
        if pointers := list(_differences(was, read(turn))):
            more = len(pointers) - _MOST_NAMED
            named = pointers[:_MOST_NAMED] + ([f"{more:,} more"] if more > 0 else [])
            detail = "Someone else has changed that since you read it, so nothing was saved."
            raise Refusal("edit_conflict", detail, f"Changed: {words.listed(named)}.")
        handler(turn, command)

    return checked


def _differences(was: Any, now: Any, pointer: str = "") -> Iterator[str]:
    if isinstance(was, dict) and isinstance(now, dict | None):
        now = now or {}
        for key in was | now:
            yield from _differences(was.get(key), now.get(key), pointer + pointer_to(key))
    elif was != now:
        yield pointer


def part_of(whole: Json, was: Any) -> Json:
    """The fields of `whole` that `was` speaks of."""
    return {key: whole.get(key) for key in was} if isinstance(was, dict) else whole


def hex_as_read(hex: Hex, in_brief: bool = False) -> Json:
    budget.spend()
    read: Json = adapter(Hex).dump_python(hex, mode="json", exclude_defaults=in_brief)
    return read


def route_as_read(turn: Turn, id: str) -> Json | None:
    route = turn.atlas.routes.get(id)
    return route.model_dump(mode="json", exclude_defaults=True) | {"id": id} if route else None


def map_as_read(turn: Turn, was: Json) -> Json:
    """As much of `Map.in_brief` as `was` speaks of. Its routes may be given by id."""
    hexes, routes, atlas = was.get("hexes", {}), was.get("routes", {}), turn.atlas
    if not isinstance(hexes, dict) or not all(map(_is_hex_id, hexes)):
        raise Invalid("Give the hexes by id, as the map was read.", "/was/hexes")
    listed = {id: hex for id in hexes if (hex := atlas.hex(id)) is not atlas.unlisted}
    briefs = {id: hex_as_read(hex, in_brief=True) for id, hex in listed.items()}
    whole = {
        "layout": atlas.layout,
        "default_terrain": atlas.default_terrain,
        "hexes": {id: part_of(brief, hexes[id]) for id, brief in briefs.items()},
        "routes": {id: route_as_read(turn, id) for id in routes}
        if isinstance(routes, dict)
        else [route_as_read(turn, id) for id in atlas.routes],
    }
    return part_of(whole, was)


def _is_hex_id(id: str) -> bool:
    try:
        return read_hex(id) == id
    except ValueError:
        return False
