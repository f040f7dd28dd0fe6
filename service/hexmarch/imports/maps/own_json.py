"""Hexmarch's own JSON: a map, or anything that holds one under `map`."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from hexmarch import limits
from hexmarch.atlas.maps import Map
from hexmarch.fields import as_invalid
from hexmarch.imports.json_files import json_values, with_location
from hexmarch.imports.maps.builder import MapBuilder
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.places import Place

_OWN_FIELDS = {"layout", "routes", "default_terrain"}


def own_map(text: str) -> tuple[dict[str, Any], str] | None:
    """The object that may be a map in Hexmarch's JSON, and the pointer to it."""
    values = json_values(text)
    if len(values) != 1 or not isinstance(written := values[0], dict):
        return None
    written, prefix = (
        (written["map"], "/map") if isinstance(written.get("map"), dict) else (written, "")
    )
    return (written, prefix) if written.keys() & {"hexes", "default_terrain"} else None


def is_whole_map(written: dict[str, Any]) -> bool:
    """Whether the object has more of a Hexmarch map than hexes, which any key may have."""
    has_own_hexes = isinstance(written.get("hexes", {}), dict)
    return (
        has_own_hexes
        and bool(written.keys() & _OWN_FIELDS)
        and written.keys() <= Map.model_fields.keys()
    )


def read_own_json(
    written: dict[str, Any], prefix: str, options: MapOptions, builder: MapBuilder
) -> Map:
    """Read a map in Hexmarch's JSON. Refuses an invalid one, with a pointer to the fault."""
    try:
        map = Map.model_validate(written)
    except ValidationError as error:
        raise with_location(as_invalid(error).under(prefix)) from None
    # The map may have been made for other house rules, so its terrains are read like any file's.
    hexes = {}
    for id, hex in map.hexes.items():
        reading = builder.words.read(hex.terrain.replace("_", " ")) if hex.terrain else None
        terrain = builder.final_terrain(reading)
        hexes[id] = hex if terrain == hex.terrain else replace(hex, terrain=terrain)
    if not is_whole_map(written) and any(hex.description for hex in hexes.values()):
        message = (
            "Descriptions were kept from the players. To read them aloud, give the file a layout."
        )
        builder.report.warn("secrets_assumed", message)
        for id, hex in hexes.items():
            notes = "\n\n".join(filter(None, (hex.description, hex.notes))) or None
            notes = notes and builder.report.truncated(
                notes, limits.TEXT_LENGTH, Place(item=f"Hex {id}")
            )
            hexes[id] = replace(hex, description=None, notes=notes)
    return map.model_copy(update={"hexes": hexes, "layout": options.layout or map.layout})
