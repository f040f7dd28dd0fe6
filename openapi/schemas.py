"""Pydantic's schemas, mended so that generated clients get exact types with plain names."""

import json
from collections.abc import Iterator
from typing import Any

from hexmarch.api.routes.batch import BATCHABLE
from hexmarch.fields import SEASONS

Json = dict[str, Any]
_REF = "#/components/schemas/"

# What a reply gives can be sent back as it is, so these have one type in both directions.
# Any other type that differs by direction is `StatedX` in requests and `X` in replies.
_SENT_BACK = {
    "Archive",
    "CampaignArchive",
    "Feature",
    "Hex",
    "Map",
    "MapPatch",
    "HexPatch",
    "Route",
    "Row",
    "SessionTables",
    "Table",
    "When",
}

# A generic type is named after the field that holds it.
_LOOKUPS = {
    "ConsequenceLookup": ("LostRules", "consequences"),
    "DegreesLookup": ("StrayDirection", "degrees"),
    "HazardLookup": ("EncounterRules", "hazards"),
    "MishapLookup": ("PushingRules", "mishaps"),
    "ReactionLookup": ("EncounterRules", "reaction"),
    "WeatherLookup": ("Ruleset", "weather"),
}

# Choices that several fields share, each with one field that has it.
_CHOICES = {
    "Activity": ("Forage", "activity", "A way of finding food."),
    "Direction": ("Move", "direction", "`_q` layouts lack e and w; `_r` layouts lack n and s."),
    "ErrorCode": ("Problem", "code", "Why a request was refused. Later versions may add codes."),
    "Guidance": ("Move", "guided_by", "What keeps a party from getting lost."),
    "Layout": ("Map", "layout", "Which columns or rows are pushed half a hex down or right."),
    "Purpose": ("Roll", "purpose", "What a roll is for."),
    "Role": ("WhoseToken", "role", "Whom a token is for."),
    "RollMode": ("Move", "roll_mode", "What happens when a die has not been entered."),
    "RouteKind": ("Route", "kind", "What a route is."),
    "Difficulty": ("Sleeper", "difficulty", "How hard it is to sleep well."),
    "Secrecy": ("NewSession", "secrecy", "Whether players are told what their characters miss."),
    "Way": ("Move", "route", "How a hex is entered: across the wild, or by a route."),
}

_DESCRIPTIONS = {
    "JsonValue": "Any JSON. In a patch, null removes what it stands for.",
    "PlayerEvent": "An entry in the players' log. Skip types that you do not know.",
    "RefereeEvent": "An entry in the referee's log. Skip types that you do not know.",
} | dict.fromkeys(_LOOKUPS, "Dice, and what each total means.")

_HEX_ID = {
    "type": "string",
    "pattern": r"^([0-9]{4}|-?[0-9]{1,4}\.-?[0-9]{1,4})$",
    "description": "Column then row: `0505`, or `120.7` and `-1.3` outside 0 to 99.",
    "examples": ["0505"],
}


def ref(name: str) -> Json:
    """A `$ref` to the schema of this name."""
    return {"$ref": _REF + name}


def nodes(value: Any) -> Iterator[Json]:
    """Every object in a document, outermost first."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in list(value.values() if isinstance(value, dict) else value):
            yield from nodes(item)


def names_in(value: Any) -> list[str]:
    """The schemas that a part of the document refers to directly."""
    refs = (node.get("$ref", "") for node in nodes(value))
    return [each.removeprefix(_REF) for each in refs if each.startswith(_REF)]


def reached(value: Any, schemas: Json) -> set[str]:
    """The schemas that `value` refers to, directly or through others."""
    found: set[str] = set()
    waiting = names_in(value)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += names_in(schemas[name])
    return found


def mend_schemas(spec: Json) -> None:
    """Rewrite the schemas of `spec` in place, and drop those that no operation uses."""
    _name_inputs_and_outputs(spec)
    _name_lookups(spec)
    schemas = spec["components"]["schemas"]
    for node in nodes(spec):
        _plain_keywords(node)
    for name, schema in schemas.items():
        _describe_defaults(schema)
        if name in _DESCRIPTIONS:
            schema["description"] = _DESCRIPTIONS[name]
    _name_hexes(spec)
    _name_seasons(spec)
    _name_rolls(schemas)
    _name_choices(spec)
    _type_batches(spec)
    used = reached(spec["paths"], schemas)
    spec["components"]["schemas"] = {name: schemas[name] for name in sorted(used)}


def _rename(spec: Json, names: dict[str, str]) -> None:
    """Schemas that are not in `names` are dropped."""
    schemas = spec["components"]["schemas"]
    spec["components"]["schemas"] = {new: schemas[old] for old, new in names.items()}
    for node in nodes(spec):
        for key, value in node.items():
            if isinstance(value, str) and value.startswith(_REF):
                old = value.removeprefix(_REF)
                node[key] = _REF + names.get(old, old.removesuffix("-Output"))


def _name_inputs_and_outputs(spec: Json) -> None:
    schemas = spec["components"]["schemas"]
    for name in _SENT_BACK:
        if f"{name}-Input" in schemas:
            schemas[f"{name}-Output"] = ref(f"{name}-Input")
    used, names = reached(spec["paths"], schemas), {}
    for old in used:
        name, _, side = old.partition("-")
        if name in _SENT_BACK and side == "Output":
            continue
        differs = side == "Input" and f"{name}-Output" in used and name not in _SENT_BACK
        names[old] = f"Stated{name}" if differs else name
    if len(set(names.values())) < len(names):
        raise ValueError("Two schemas would have the same name.")
    _rename(spec, names)


def _name_lookups(spec: Json) -> None:
    schemas = spec["components"]["schemas"]
    names = {name: name for name in schemas}
    for name, (owner, field) in _LOOKUPS.items():
        names[names_in(schemas[owner]["properties"][field])[0]] = name
    _rename(spec, names)


def _plain_keywords(node: Json) -> None:
    # Generators name types after titles, and Pydantic's only repeat the field's name.
    if isinstance(node.get("title"), str) and "version" not in node:
        del node["title"]
    for bound in "minimum", "maximum":
        if isinstance(node.get(bound), float) and node[bound].is_integer():
            node[bound] = int(node[bound])
    # Generators ignore patternProperties, and would make a bare object of it.
    if patterns := node.pop("patternProperties", None):
        ((pattern, values),) = patterns.items()
        node["propertyNames"] = node.get("propertyNames", {}) | {"pattern": pattern}
        node["additionalProperties"] = values


def _describe_defaults(schema: Json) -> None:
    """A `default` makes a field required in TypeScript, and always sent from Python."""
    for name, field in schema.get("properties", {}).items():
        default = field.pop("default", None)
        if name not in schema.get("required", ()) and default not in (None, "", [], {}):
            if isinstance(default, dict):
                continue
            told = default if isinstance(default, str) else json.dumps(default)
            field["description"] = f"{field.get('description', '')} Default: `{told}`.".lstrip()


def _name_hexes(spec: Json) -> None:
    schemas = spec["components"]["schemas"]
    for node in nodes(spec):
        if ref("ColRow") in node.get("anyOf", ()):
            node["anyOf"][node["anyOf"].index({"type": "string"})] = ref("HexId")
        elif node.get("in") in ("path", "query") and node["name"] in ("hex", "goal", "around"):
            node["schema"] = ref("HexId")
            node.setdefault("description", _HEX_ID["description"])
    for name in "Map", "MapPatch":
        schemas[name]["properties"]["hexes"]["propertyNames"] = {"pattern": _HEX_ID["pattern"]}
    schemas["HexId"] = _HEX_ID


def _name_seasons(spec: Json) -> None:
    seasons = [node for node in nodes(spec) if node.get("examples") == list(SEASONS)]
    # One that describes an object's keys has no type.
    season = next(dict(node) for node in seasons if "type" in node)
    for node in seasons:
        _replace(node, "Season")
    about = "The time of year: spring, summer, autumn, winter, or one that house rules add."
    spec["components"]["schemas"]["Season"] = season | {"description": about}


def _name_rolls(schemas: Json) -> None:
    """One type with a field for each purpose, so that an editor can complete them."""
    purposes = schemas["Roll"]["properties"]["purpose"]["enum"]
    faces = schemas["Move"]["properties"]["entered_rolls"]["anyOf"][0]["additionalProperties"]
    for node in nodes(schemas):
        if node.get("propertyNames", {}).get("enum") == purposes:
            _replace(node, "FacesByPurpose")
    schemas["FacesByPurpose"] = {
        "type": "object",
        "description": "Faces of real dice, by what they are rolled for.",
        "properties": {purpose: ref("Faces") for purpose in purposes},
        "additionalProperties": False,
    }
    schemas["Faces"] = faces | {"description": "Faces of real dice, in the order of their use."}


def _name_choices(spec: Json) -> None:
    schemas, named = spec["components"]["schemas"], {}
    for name, (owner, field, description) in _CHOICES.items():
        holder = schemas[owner]["properties"][field]
        values = next(node["enum"] for node in nodes(holder) if "enum" in node)
        named[name] = {"type": "string", "enum": values, "description": description}
    for node in nodes(spec):
        for name, choice in named.items():
            if node.get("enum") == choice["enum"] and node.get("type") == "string":
                _replace(node, name)
    schemas |= named


def _replace(node: Json, name: str) -> None:
    kept = {key: node[key] for key in ("description", "default") if key in node}
    node.clear()
    node |= ref(name) | kept


def _type_batches(spec: Json) -> None:
    """The server reads each item's body by its path, which a Pydantic model cannot say."""
    schemas, items, replies = spec["components"]["schemas"], {}, []
    for path, operation in sorted(BATCHABLE.items()):
        described = spec["paths"][path]["post"]
        (question,) = names_in(described["requestBody"])
        replies += names_in(described["responses"]["200"])
        items[path] = "Batch" + operation.name.title().replace("_", "")
        schemas[items[path]] = _object(
            f"`POST {path}` in a batch.",
            path={"type": "string", "const": path},
            body=ref(question),
        )
        if not schemas[question].get("required"):
            schemas[items[path]]["required"] = ["path"]
    schemas["BatchItem"] = {
        "description": schemas["BatchItem"]["description"],
        "oneOf": [ref(name) for name in items.values()],
        "discriminator": {
            "propertyName": "path",
            "mapping": {path: _REF + name for path, name in items.items()},
        },
    }
    schemas["BatchAnswer"] = _object(
        "A question that was answered. The body is its path's usual reply.",
        status={"type": "integer", "const": 200},
        body={"anyOf": [ref(name) for name in replies]},
    )
    schemas["BatchRefusal"] = _object(
        "A question that was refused, or with 503 not reached in the time and room allowed.",
        status={"type": "integer", "enum": [409, 422, 500, 503]},
        body=ref("Problem"),
    )
    schemas["BatchResult"] = {
        "description": schemas["BatchResult"]["description"],
        "oneOf": [ref("BatchAnswer"), ref("BatchRefusal")],
    }


def _object(description: str, **fields: Json) -> Json:
    return {
        "type": "object",
        "description": description,
        "properties": fields,
        "required": [*fields],
    }
