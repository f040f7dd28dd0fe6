"""Hexmarch's own JSON: a map, or anything that holds one under `map`."""

from dataclasses import replace

from pydantic import ValidationError

from hexmarch.atlas.maps import Map
from hexmarch.errors import Invalid
from hexmarch.fields import as_invalid
from hexmarch.imports.json_files import json_values, with_location
from hexmarch.imports.maps.builder import MapBuilder
from hexmarch.imports.maps.options import MapOptions


def read_own_json(text: str, options: MapOptions, builder: MapBuilder) -> Map:
    """Read a map in Hexmarch's JSON. Refuses an invalid one, with a pointer to the fault."""
    values = json_values(text)
    if len(values) != 1 or not isinstance(written := values[0], dict):
        raise Invalid('A map in JSON is one object, such as {"layout": "even_q", "hexes": {}}.')
    prefix = ""
    if isinstance(written.get("map"), dict):
        written, prefix = written["map"], "/map"
    if not written.keys() & {"hexes", "default_terrain"}:
        raise Invalid("The file is not a Hexmarch map: it has no hexes and no default terrain.")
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
    return map.model_copy(update={"hexes": hexes, "layout": options.layout or map.layout})
