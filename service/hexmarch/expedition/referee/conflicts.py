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


class Edit(Input):
    """An edit that can say what it means to replace."""

    was: Annotated[dict[str, JsonValue] | None, ONLY_IF_SET] = None
    """Any part of what `GET` gave at this path. If that part has changed since, the edit is refused
    with `edit_conflict`. A list is compared whole, and null stands for a field that was absent."""


def unless_changed(
    handler: Callable[[Turn, C], None], was: Json | None, read: Callable[[Turn], Json]
) -> Callable[[Turn, C], None]:
    """`handler`, refused with `edit_conflict` unless `read` still gives all that `was` has."""
    if not was:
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
        for key, part in was.items():
            yield from _differences(part, (now or {}).get(key), pointer + pointer_to(key))
    elif was != now:
        yield pointer


def hex_as_read(hex: Hex, in_brief: bool = False) -> Json:
    budget.spend()
    read: Json = adapter(Hex).dump_python(hex, mode="json", exclude_defaults=in_brief)
    return read


def map_as_read(turn: Turn, was: Json) -> Json:
    """As much of `Map.in_brief` as `was` speaks of, so that a large map need not be read."""
    ids, atlas = was.get("hexes", {}), turn.atlas
    if not isinstance(ids, dict) or not all(map(_is_hex_id, ids)):
        raise Invalid("Give the hexes by id, as the map was read.", "/was/hexes")
    listed = {id: hex for id in ids if (hex := atlas.hex(id)) is not atlas.unlisted}
    routes = atlas.routes if "routes" in was else {}
    return {
        "layout": atlas.layout,
        "default_terrain": atlas.default_terrain,
        "hexes": {id: hex_as_read(hex, in_brief=True) for id, hex in listed.items()},
        "routes": [
            it.model_dump(mode="json", exclude_defaults=True) | {"id": id}
            for id, it in routes.items()
        ],
    }


def _is_hex_id(id: str) -> bool:
    try:
        return read_hex(id) == id
    except ValueError:
        return False
