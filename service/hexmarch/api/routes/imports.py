"""The maps and tables that referees already have."""

from dataclasses import replace
from typing import Annotated

from fastapi import Query, Response

from hexmarch import budget, limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import RawResponse, not_json
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import SESSION, read
from hexmarch.atlas.grid import HexId
from hexmarch.atlas.maps import Map
from hexmarch.expedition.model.world import World
from hexmarch.expedition.setup import LandSetup, make_land
from hexmarch.fields import Input, Name
from hexmarch.imports.maps.options import MapOptions
from hexmarch.imports.replies import ImportedMap, ImportedTables
from hexmarch.imports.tables.destination import Destination
from hexmarch.imports.tables.options import TableOptions
from hexmarch.pictures.drawing import draw_svg
from hexmarch.pictures.sessions import campaign_sketch
from hexmarch.questions.map_merge import MapMerge, MergedMap, merged_map
from hexmarch.questions.tables import TableQuestion, TableResult, table_result
from hexmarch.rules.rulebook import DEFAULT_RULESET, RulesetChoice
from hexmarch.rules.ruleset import Ruleset

router = service_router("Imports")
_FILE = Policy("anyone", long_job=True, body_limit=limits.FILE_BYTES)
_MAP = replace(_FILE, body_limit=limits.MAP_BYTES)


class TableQuery(TableOptions, QueryModel):
    ruleset: Name = DEFAULT_RULESET
    """Whose terrains the file's headings are matched to."""


class MapQuery(MapOptions, QueryModel):
    ruleset: Name = DEFAULT_RULESET
    """Whose terrains the file's words are matched to."""


@router.post("/maps/import", response_model=ImportedMap)
@_FILE
def import_map(
    request: RequestContext, file: bytes, options: Annotated[MapQuery, Query()]
) -> Response:
    """Read a map, or a hex key in a spreadsheet, Markdown, JSON, YAML or a zip of notes.

    Maps come from Text Mapper, Worldographer or Hexmarch's JSON. `map` can be passed to
    `POST /sessions` as it is, and `key` to `PATCH /sessions/{session_id}/map`. Nothing is stored.
    """
    return _imported_map(file, request.rules(options.ruleset), options)


def _imported_map(file: bytes, rules: Ruleset, options: MapOptions) -> Response:
    # The readers are imported here and below, so that only a worker holds them in memory.
    from hexmarch.imports.maps import importing as map_files

    return RawResponse(map_files.import_map(file, rules, options).to_json())


class SessionMapQuery(MapOptions, QueryModel):
    pass


@router.post(f"{SESSION}/map/import", response_model=ImportedMap)
@replace(_FILE, access="referee")
async def import_session_map(
    request: RequestContext, file: bytes, options: Annotated[SessionMapQuery, Query()]
) -> Response:
    """Read a map or a hex key, matching its words to a session's own terrains.

    Nothing is stored: `PATCH` the session's `map` with `key` to use it.
    """
    return _imported_map(file, await read(request, lambda it: it.session.world.rules), options)


@router.post("/maps/merge", response_model=MergedMap)
@_MAP
def merge_map(ask: MapMerge) -> Response:
    """Lay a key on a map, and list where they disagree. Nothing is stored.

    In play, `PATCH /sessions/{session_id}/map` with `merge` does the same.
    """
    return RawResponse(merged_map(ask).to_json())


class MapPreview(Input):
    """A map to draw."""

    map: Map
    ruleset: RulesetChoice = DEFAULT_RULESET
    name: Name = "Preview"
    around: HexId | None = None
    """The middle of the picture, if the map is too large to draw whole. By default a settlement."""


@router.post("/maps/preview.svg", **not_json("image/svg+xml", "The picture."))
@_MAP
def preview_map(request: RequestContext, preview: MapPreview) -> Response:
    """Draw a map before any party sets out on it. Nothing is stored."""
    setup = LandSetup.model_construct(map=preview.map, ruleset=preview.ruleset)
    land = make_land(request.app_state.rulebook, setup)
    sketch = campaign_sketch(preview.name, land, [], preview.around)
    picture = draw_svg(replace(sketch, title=preview.name), None)
    return RawResponse(picture.encode(), content_type=b"image/svg+xml")


@router.post("/tables/import", response_model=ImportedTables)
@_FILE
def import_tables(
    request: RequestContext, file: bytes, options: Annotated[TableQuery, Query()]
) -> Response:
    """Read random tables from a Foundry export, Markdown, CSV, xlsx or numbered lines.

    `usage` says when each will be used. Nothing is stored.
    """
    rules = request.rules(options.ruleset)
    return _imported_tables(file, rules, options)


def _imported_tables(
    file: bytes, rules: Ruleset, options: TableOptions, session: Destination | None = None
) -> Response:
    from hexmarch.imports.tables import importing as table_files

    return RawResponse(table_files.import_tables(file, rules, options, session).to_json())


class SessionTableQuery(TableOptions, QueryModel):
    pass


@router.post(f"{SESSION}/tables/import", response_model=ImportedTables)
@replace(_FILE, access="referee")
async def import_session_tables(
    request: RequestContext, file: bytes, options: Annotated[SessionTableQuery, Query()]
) -> Response:
    """Read random tables, fitting them to a session's own terrains, map and tables.

    Nothing is stored: `PUT` the session's `tables`, with `merge`, to use them.
    """

    def look(world: World) -> tuple[Ruleset, Destination]:
        atlas, tables = world.land.atlas, world.land.referees_tables
        budget.spend(len(hexes := atlas.listed()))
        has_rivers = any(route.kind == "river" for route in atlas.routes.values())
        return world.rules, Destination(tables, hexes, atlas.default_terrain, has_rivers)

    rules, session = await read(request, lambda it: look(it.session.world))
    return _imported_tables(file, rules, options, session)


@router.post("/tables/roll")
@Policy("anyone", body_limit=limits.FILE_BYTES, refuses=(409,))
def roll_table(ask: TableQuestion) -> TableResult:
    """Roll on a table, and on any that its result leads to."""
    return table_result(ask)
