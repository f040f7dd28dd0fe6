"""Writes the OpenAPI document: `python openapi/generate.py [FILE]`.

FastAPI describes the endpoints; `schemas` makes their types fit for generated clients,
`operations` adds each route's policy, and `recording` takes examples from real calls.
"""

# ruff: noqa: E402
from hexmarch import fields

# Reading fields' docstrings is slow, so only this script does it, and before any model is made.
for config in fields.INPUT, fields.Input.model_config, fields.Output.__pydantic_config__:
    config["use_attribute_docstrings"] = True
    config["json_schema_serialization_defaults_required"] = True
    config["defer_build"] = False

import inspect
import json
import sys
from pathlib import Path
from typing import Annotated, Any

from fastapi import Body
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from operations import ROUTES, describe_operations
from recording import add_examples
from schemas import mend_schemas

from hexmarch import __version__
from hexmarch.api.http.problems import Problem

_DESCRIPTION = """\
Overland hex-crawl travel for tabletop games: travel points, getting lost, encounters, and whole \
expeditions in which the referee knows where the party is and the players only think they do.

The stateless rules need no credential. To try a session, create one with `POST /sessions`, then \
authorize with its `referee_token`.

Requests may spell names as people do (`"Tangled Forest"`, `"north-east"`). Every error is \
`application/problem+json` with a stable `code`. Replies may gain fields and event types."""

_TAGS = {
    "Stateless rules": "One question, one answer. Nothing is stored, and no credential is needed.",
    "Rulesets": "The rules as data, which house rules patch.",
    "Sessions": "One party over many days.",
    "Commands": "What the party does. Each reply has a part for the referee and one for players.",
    "Refereeing": "Overrides, secrets, and edits to a session's map, tables and rules.",
    "Players": "What the players know. The player token can read these.",
    "Players' orders": "What the players may do for themselves, where the referee allows it.",
    "Campaigns": "Many parties in one world. A caller with one party needs none of this.",
    "Tokens": "Replacing a token, and named tokens for more referees and players.",
    "Events": "The referee's and the players' logs, by the page or live.",
    "Pictures": "The referee's and the players' maps, drawn.",
    "Planning": "The cheapest way to a goal, and how the journey is likely to go.",
    "Imports": "Maps and random tables from the files that referees already have.",
    "Server": "For the operator.",
}
_WIDTH = 100


def _in_full(route: APIRoute) -> APIRoute:
    """The route with its body and its reply, which a `ServiceRoute` keeps from FastAPI."""
    summary, _, description = inspect.getdoc(route.function).partition("\n\n")
    options = {"summary": summary.rstrip("."), "description": description or summary}
    # Naming Problem as the 422 reply brings its schema in, and keeps FastAPI's own out.
    options |= {
        "operation_id": route.name,
        "responses": route.responses | {422: {"model": Problem}},
    }
    if route.body_name:
        route.function.__annotations__[route.body_name] = Annotated[route.body_type, Body()]
    return APIRoute(route.path, route.function, **route.options | options)


def document() -> dict[str, Any]:
    spec = get_openapi(
        title="Hexmarch",
        version=__version__,
        description=_DESCRIPTION,
        license_info={"name": "MIT", "identifier": "MIT"},
        tags=[{"name": name, "description": text} for name, text in _TAGS.items()],
        routes=list(map(_in_full, ROUTES.values())),
    )
    mend_schemas(spec)
    describe_operations(spec)
    add_examples(spec)
    return spec


def written(value: Any, depth: int = 0) -> str:
    """JSON in which whatever fits on a line stays on one, so that a diff can be read."""
    line = json.dumps(value)
    if len(line) + depth <= _WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        items = [f"{json.dumps(key)}: {written(item, depth + 1)}" for key, item in value.items()]
    else:
        items = [written(item, depth + 1) for item in value]
    inner = ",\n".join(" " * (depth + 1) + item for item in items)
    return f"{line[0]}\n{inner}\n{' ' * depth}{line[-1]}"


if __name__ == "__main__":
    file = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("openapi.json")
    file.write_bytes(f"{written(document())}\n".encode())
