"""The maps and tables that referees already have."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query
from pydantic import Field

from hexmarch import limits
from hexmarch.api.answer import Answer
from hexmarch.api.call import Call
from hexmarch.api.operation import operation
from hexmarch.api.routes.questions import RolledResolution, Seeded, dice_for, shown
from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables, Total
from hexmarch.fields import Name
from hexmarch.imports.maps import importing as map_files
from hexmarch.imports.maps.importing import ImportedMap, MapOptions
from hexmarch.imports.tables import importing as table_files
from hexmarch.imports.tables.importing import ImportedTables, TableOptions
from hexmarch.rules.rulebook import DEFAULT_RULESET

TAG = "Imports"


_FILE: dict[str, Any] = {
    "heavy": True,
    "takes_file": True,
    "body_limit": limits.FILE_BYTES,
    "openapi_extra": {
        "requestBody": {
            "required": True,
            "description": "The file's own bytes, with any `Content-Type` but a multipart form's.",
            "content": {
                "application/octet-stream": {"schema": {"type": "string", "format": "binary"}}
            },
        }
    },
}


class MapQuery(MapOptions):
    ruleset: Name = DEFAULT_RULESET
    """Whose terrains the file's words are matched to."""


@operation("POST", "/maps/import", TAG, response_model=ImportedMap, **_FILE)
def import_map(call: Call, options: Annotated[MapQuery, Query()]) -> Answer:
    """Read a map from Text Mapper, a CSV, TSV or xlsx hex key, Worldographer or Hexmarch's JSON.

    The map can be passed to `POST /sessions` as it is. Nothing is stored.
    """
    rules = call.desk.rulebook.resolve(options.ruleset)
    return Answer(map_files.import_map(call.body, rules, options).to_json())


class TableQuery(TableOptions):
    ruleset: Name = DEFAULT_RULESET
    """Whose terrains the file's headings are matched to."""


@operation("POST", "/tables/import", TAG, response_model=ImportedTables, **_FILE)
def import_tables(call: Call, options: Annotated[TableQuery, Query()]) -> Answer:
    """Read random tables from a Foundry export, Markdown, CSV, xlsx or numbered lines.

    `usage` says when each will be used. Nothing is stored.
    """
    rules = call.desk.rulebook.resolve(options.ruleset)
    return Answer(table_files.import_tables(call.body, rules, options).to_json())


class TableQuestion(Seeded):
    """Tables, and the one to roll on."""

    tables: Annotated[Tables, Field(min_length=1)]
    name: Name | None = None
    """By default the first."""
    modifier: Total = 0
    """A total that it takes past the end of the table counts as the end."""


@dataclass(slots=True)
class TableResult(RolledResolution):
    """What came up."""

    text: str
    table: str


@operation("POST", "/tables/roll", TAG, body_limit=limits.FILE_BYTES)
def roll_table(ask: TableQuestion) -> TableResult:
    """Roll on a table, and on any that its result leads to."""
    tables, dice = TableSet(ask.tables), dice_for(ask)
    tables.check(None)
    table = tables.named(ask.name, "/name") if ask.name else ask.tables[0]
    drawn = tables.roll(table, dice, ask.modifier)
    steps = [f"{shown(roll)}." for roll in dice.rolls]
    summary = f"{drawn.table}: {drawn.text}"
    result = TableResult(drawn.text, drawn.table, summary=summary, explanation=steps)
    return result.rolled_with(dice)
