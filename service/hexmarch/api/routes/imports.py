"""The maps and tables that referees already have."""

from typing import Annotated

from fastapi import Query, Response

from hexmarch import limits
from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.responses import RawResponse
from hexmarch.api.http.route import service_router
from hexmarch.fields import Name
from hexmarch.imports.maps import importing as map_files
from hexmarch.imports.maps.importing import ImportedMap, MapOptions
from hexmarch.imports.tables import importing as table_files
from hexmarch.imports.tables.importing import ImportedTables, TableOptions
from hexmarch.questions.tables import TableQuestion, TableResult, table_result
from hexmarch.rules.rulebook import DEFAULT_RULESET

router = service_router("Imports")
_FILE = Policy(long_job=True, body_limit=limits.FILE_BYTES)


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
    """Read a map from Text Mapper, a CSV, TSV or xlsx hex key, Worldographer or Hexmarch's JSON.

    The map can be passed to `POST /sessions` as it is. Nothing is stored.
    """
    rules = request.rules(options.ruleset)
    return RawResponse(map_files.import_map(file, rules, options).to_json())


@router.post("/tables/import", response_model=ImportedTables)
@_FILE
def import_tables(
    request: RequestContext, file: bytes, options: Annotated[TableQuery, Query()]
) -> Response:
    """Read random tables from a Foundry export, Markdown, CSV, xlsx or numbered lines.

    `usage` says when each will be used. Nothing is stored.
    """
    rules = request.rules(options.ruleset)
    return RawResponse(table_files.import_tables(file, rules, options).to_json())


@router.post("/tables/roll")
@Policy(body_limit=limits.FILE_BYTES, refuses=(409,))
def roll_table(ask: TableQuestion) -> TableResult:
    """Roll on a table, and on any that its result leads to."""
    return table_result(ask)
