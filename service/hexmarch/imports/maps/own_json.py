"""Hexmarch's own JSON: a map, or anything that holds one under `map`."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from hexmarch import limits
from hexmarch.atlas.maps import Map, Route
from hexmarch.errors import Invalid
from hexmarch.fields import as_invalid
from hexmarch.imports.json_files import json_values
from hexmarch.imports.maps.builder import MapBuilder
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.places import Place
from hexmarch.imports.text import quoted, storable

_OWN_FIELDS = {"layout", "routes", "default_terrain"}
_HEX_OR_ROUTE = re.compile(r"(?:/map)?/(?:hexes/([^/]*+)(?:/features/(\d++))?|routes/(\d++))")
# What a value must be, by the type of Pydantic's error. Its own messages name Python's types.
_MUST_BE = {
    "int_type": "a whole number, with no quotation marks",
    "string_type": "text in quotation marks",
    "bool_type": "true or false, with no quotation marks",
    **dict.fromkeys(("list_type", "tuple_type"), "a list in square brackets"),
    **dict.fromkeys(
        ("dict_type", "model_type", "dataclass_type"), "a set of fields in curly brackets"
    ),
    "greater_than_equal": "at least {ge:,}",
    "less_than_equal": "at most {le:,}",
    "string_too_short": "left out, or hold some text",
    "string_too_long": "at most {max_length:,} characters long",
    "too_short": "a list of at least {min_length:,}",
    "too_long": "a list of at most {max_length:,}",
}


class OwnMap(NamedTuple):
    """An object that may be a map in Hexmarch's JSON, and the pointer to it."""

    written: dict[str, Any]
    pointer: str

    @property
    def has_hexes_by_id(self) -> bool:
        return isinstance(self.written.get("hexes", {}), dict)

    @property
    def is_whole(self) -> bool:
        """Whether the object has more of a Hexmarch map than hexes, which any key may have."""
        names = self.written.keys()
        return self.has_hexes_by_id and bool(names & _OWN_FIELDS) and names <= set(Map.model_fields)


def own_map(text: str) -> OwnMap | None:
    """The object in a JSON file that may be a map."""
    match json_values(text):
        case [{"map": dict(written)}]:
            own = OwnMap(written, "/map")
        case [dict(written)]:
            own = OwnMap(written, "")
        case _:
            return None
    return own if written.keys() & {"hexes", "default_terrain"} else None


def read_own_json(own: OwnMap, options: MapOptions, builder: MapBuilder) -> Map:
    """Read a map in Hexmarch's JSON. Refuses an invalid one, saying what is wrong and where."""
    try:
        map = Map.model_validate(own.written)
    except ValidationError as error:
        fault = _in_plain_words(error).under(own.pointer)
        raise with_hex_or_route(fault, own.written.get("routes", [])) from None
    hexes, report = {}, builder.report
    hides_descriptions = not own.is_whole and any(hex.description for hex in map.hexes.values())
    if hides_descriptions:
        advice = "To read them aloud, give the file a layout."
        report.warn("secrets_assumed", f"Descriptions were kept from the players. {advice}")
    for id, hex in map.hexes.items():
        # The map may have been made for other house rules, so read its terrains like any file's.
        reading = builder.words.read(hex.terrain.replace("_", " ")) if hex.terrain else None
        terrain = builder.final_terrain(reading)
        hexes[id] = hex if terrain == hex.terrain else replace(hex, terrain=terrain)
        if hides_descriptions and hex.description:
            notes = "\n\n".join(filter(None, (hex.description, hex.notes)))
            notes = report.truncated(notes, limits.TEXT_LENGTH, Place(item=f"Hex {id}"))
            hexes[id] = replace(hexes[id], description=None, notes=notes)
    return map.model_copy(update={"hexes": hexes, "layout": options.layout or map.layout})


def with_hex_or_route(error: Invalid, routes: list[Any]) -> Invalid:
    """A copy of `error` whose message starts with the hex or the route of its first fault."""
    (pointer, detail), *more = error.faults
    if not (found := _HEX_OR_ROUTE.match(pointer)):
        return error
    id, feature, number = found.groups()
    if number:
        route = routes[int(number)]
        name = dict(route).get("name") if isinstance(route, dict | Route) else None
        where = f"Route {int(number) + 1}" + (f" ({quoted(str(name))})" if name else "")
    else:
        where = "Hex " + id[:60].replace("~1", "/").replace("~0", "~")
        where += f", feature {int(feature) + 1}" if feature else ""
    return Invalid(storable(f"{where}: {detail}"), pointer, *more)


def _in_plain_words(error: ValidationError) -> Invalid:
    (pointer, detail), *more = as_invalid(error).faults
    # With no pointer, the faults were too many to look at.
    if pointer and (first := error.errors(include_input=False)[0])["type"] in _MUST_BE:
        *within, field = first["loc"]
        what = "it" if isinstance(field, int) or within == ["hexes"] else quoted(field)
        detail = f"{what} must be {_MUST_BE[first['type']].format(**first.get('ctx', {}))}."
    return Invalid(detail, pointer, *more)
